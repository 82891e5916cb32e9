"""The lines of an answer without their Markdown, each with its place in the answer's outline."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from adversarial_nli.userdata.prose.sentences import is_unfinished, leads_on

BOLD_LEVEL = 7  # a line in bold is a heading below Markdown's six
_MAX_HEADER = 200  # characters; a table's longer first row is judged as text

# Before an amount, ">" means "more than" and marks no quotation.
_MARKER = re.compile(
    r"(?:>\s+(?![-+\u2212$€£¥]?\.?\d)|>\s+(?=\d{1,2}[.)]\s))*"
    r"(?:(?P<heading>#{1,6})\s+|(?P<item>[-*+•]|(?P<number>\d{1,2})[.)])\s+)?"
)
_NUMBER_IN_LINE = re.compile(r"(?:^\s*|(?<=[.!?;] )|(?<=: )(?=1[.)]))(\d{1,2})[.)] (?=\S)")
_LAYOUT = re.compile(r"(?:```|~~~)(?:python|bash|sh|json|yaml|sql|text|markdown)?|[-=*_|:\s]*")
_BOLD = re.compile(r"\*\*(?=\S)([^*]+)\*\*")
_BOLD_LINE = re.compile(r"\*\*[^*]*[^*.!]\*\*:?")


class Line(NamedTuple):
    """A heading, a paragraph, an item of a list or a row of a table."""

    text: str
    indent: float  # a bullet is half a step further in than a number, under which it may stand
    is_item: bool
    number: int  # of a numbered item, or 0
    level: float  # of a heading, or 0
    leads_in: bool = False


def lines_of(answer: str) -> Iterator[Line]:
    """A line leads in if it is a heading, ends in a colon, or has a list under it."""
    lines = list(_parsed(answer))
    for line, below in zip_longest(lines, lines[1:]):
        is_over = below is not None and _is_over(line, below)
        yield line._replace(leads_in=is_over or bool(line.level) or line.text.endswith(":"))


def _is_over(line: Line, below: Line) -> bool:
    if below.number > 1 or below.level:
        return False
    if line.is_item:
        return below.indent > line.indent
    return below.is_item and below.indent >= line.indent - 1


def _parsed(answer: str) -> Iterator[Line]:
    """A table's row names each cell by its column."""
    lines, header = [item for line in _unwrapped(answer) for item in _items(line)], list[str]()
    for raw, below, after in zip(lines, [*lines[1:], ""], [*lines[2:], "", ""], strict=False):
        text = _BOLD.sub(r"\1", raw.strip())
        if _LAYOUT.fullmatch(text):
            continue
        has_rows = "|" in below and _LAYOUT.fullmatch(below) and "|" in after
        if has_rows and len(text) <= _MAX_HEADER and len(_cells(text)) == len(_cells(after)):
            header = _cells(text)
            continue
        if is_row := "|" in text and len(cells := _cells(text)) == len(header):
            named = zip(header, cells, strict=True)
            text = ", ".join(": ".join(filter(None, pair)) for pair in named)
        marker = _MARKER.match(text)
        assert marker
        is_item, number = is_row or bool(marker["item"]), int(marker["number"] or 0)
        indent = len(raw) - len(raw.lstrip()) + (0.5 if is_item and not number else 0)
        is_bold = not is_item and _BOLD_LINE.fullmatch(raw)
        level = BOLD_LEVEL if is_bold else len(marker["heading"] or "")
        yield Line(text[marker.end() :], indent, is_item, number, level)


def _unwrapped(answer: str) -> Iterator[str]:
    parts: list[str] = []
    for line in answer.expandtabs(4).splitlines():
        if parts and (parts[0][:1] == "#" or not _goes_on(parts[-1], line.strip())):
            yield " ".join(parts)
            parts = []
        parts.append(line.rstrip())
    yield " ".join(parts)


def _goes_on(line: str, below: str) -> bool:
    """Whether the break between them is inside a sentence."""
    if not re.fullmatch(r"[\w,]", line[-1:]) or _LAYOUT.fullmatch(below):
        return False
    if below[0].islower():
        return True
    is_block = _MARKER.sub("", below, count=1) != below or "|" in below or below.startswith("**")
    return not is_block and (leads_on(line) or is_unfinished(line.strip()))


def _items(line: str) -> list[str]:
    """The items of a numbered list that is written on one line, or else the line."""
    marks = list(_NUMBER_IN_LINE.finditer(line))
    if len(marks) < 2 or any(int(b[1]) != int(a[1]) + 1 for a, b in pairwise(marks)):
        return [line]
    indent = " " * (len(line) - len(line.lstrip()) + (2 if marks[0].start() else 0))
    starts = [mark.start(1) for mark in marks]
    items = (indent + line[start:end] for start, end in pairwise([*starts, len(line)]))
    return [line[: starts[0]], *items]


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip("|").split("|")]

"""Find the paragraphs, lists and tables of a text that has only lines: plain text, or a PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from adversarial_nli.userdata.prose.blocks import ASIDES, Block, Kind
from adversarial_nli.userdata.prose.lists import BULLET, number_of
from adversarial_nli.userdata.prose.sentences import (
    ends_sentence,
    is_unfinished,
    leads_on,
    runs_on,
    starts_low,
)
from adversarial_nli.userdata.prose.speakers import split_label

_NARROWEST, _WIDEST = 60, 200  # characters in a line, unless the text shows that it wraps sooner
_FULL = 0.75  # of the width: a line that is shorter, even with the next word, was ended on purpose
_EDGE = 2  # lines at the top of a page, and at the bottom, that may be furniture
_PAGE_NUMBER = re.compile(
    r"(?i)[-–\[ ]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–\] ]*"
)
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Exhibit) \d[\d.]*[:.] ")
_CONTENTS = re.compile(r"(?:\. ?){5}\s*\w{1,5}$")


@dataclass(frozen=True, slots=True)
class Line:
    """A line, with a tab at each wide space. `indent` is in characters; `gap` is space above it."""

    text: str
    page: int
    indent: int
    gap: bool
    kind: Kind


def blocks_of(pages: list[list[Line]]) -> Iterator[Block]:
    lines: list[Line] = []
    marked = _with_furniture(pages) if len(pages) > 1 else pages
    foot: list[Line] = []
    for page in marked:
        yield from (Block(line.kind, line.text) for line in page if line.kind in ASIDES)
        body = [line for line in page if line.kind not in ASIDES]
        lines += [replace(line, gap=_is_parted(foot, body)) for line in body[:1]] + body[1:]
        foot = body[-_EDGE - 1 :] or foot
    yield from _nested(_groups(_with_tables(lines), _width(lines)))


def _is_parted(foot: list[Line], page: list[Line]) -> bool:
    """Whether a caption, a footer or a header may stand in a sentence where the page turns."""
    if not foot or starts_low(page[0].text):
        return False
    has_footer = any(b.gap and is_unfinished(a.text) for a, b in pairwise(foot))
    has_header = is_unfinished(foot[-1].text) and any(line.gap for line in page[1 : _EDGE + 1])
    return has_footer or has_header or _CAPTION.match(page[0].text) is not None


def _nested(groups: Iterator[list[Line]]) -> Iterator[Block]:
    """Each group of lines as a block, at the depth that bullets and indents give it."""
    lists: list[tuple[int, bool]] = []  # the indent of each open list, and whether it has bullets
    previous: list[Line] = []
    for group in groups:
        first = group[0]
        bullet = BULLET.match(first.text) if first.kind is Kind.TEXT else None
        level = first.indent, bool(bullet)
        while lists and lists[-1] != level and first.indent <= lists[-1][0]:
            lists.pop()
        if first.kind is Kind.HEADING:
            lists.clear()
        elif (bullet or _is_unmarked_list(previous, group)) and level not in lists:
            lists.append(level)
        yield _block(group, bullet.end() if bullet else 0, len(lists), level in lists)
        previous = group


def _is_unmarked_list(previous: list[Line], group: list[Line]) -> bool:
    """Whether it is indented under a colon, as a list is whose bullets were drawn as shapes."""
    if not previous or not previous[-1].text.endswith(":"):
        return False
    return min(line.indent for line in group) > previous[-1].indent + 1


def _block(lines: list[Line], start: int, depth: int, is_item: bool) -> Block:
    first = lines[0]
    parts = [first.text[start:]]
    for above, line in pairwise(lines):
        closed_up = re.search(r"\w[–—]$|\d-$", above.text[-2:]) or (
            starts_low(line.text) and re.search(r"://\S*(?<=[./-])$", above.text[-_WIDEST:])
        )
        parts += ["" if closed_up else " ", "\f" * (line.page - above.page), line.text]
    text = "".join(parts)
    if first.kind is Kind.TABLE:
        rows = tuple(tuple(line.text.split("\t")) for line in lines)
        return Block(Kind.TABLE, text, depth, first.page, rows=rows)
    kind = Kind.NOTE if _CAPTION.match(text) else first.kind
    return Block(kind, text, depth, first.page, is_item, number=number_of(first.text[:start]))


def _with_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Mark the pages' numbers, their running heads, and a lone line that parts a sentence."""

    def edges(page: list[Line]) -> list[int]:
        return sorted({*range(len(page))[:_EDGE], *range(len(page))[-_EDGE:]})

    def key(line: Line) -> str:
        return re.sub(r"[\d\s]+", " ", line.text).strip()

    repeats = Counter(text for page in pages for text in {key(page[n]) for n in edges(page)})
    for page in pages:
        for n in edges(page):
            line = page[n]
            apart = line.gap if n >= _EDGE else n + 1 < len(page) and page[n + 1].gap
            outermost = n in (0, len(page) - 1)
            often = repeats[key(line)] >= max(2, len(pages) / 2) and not leads_on(line.text)
            is_prose = ends_sentence(line.text) or is_unfinished(line.text)
            recurs = repeats[key(line)] > 1 and apart and outermost and not is_prose
            numbered = "\t" in line.text and line.text.split()[-1 if n else 0].isdigit() and apart
            if often or recurs or (outermost and numbered) or _PAGE_NUMBER.fullmatch(line.text):
                page[n] = replace(line, kind=Kind.FURNITURE)
    for before, page in pairwise(pages):
        last = next((line for line in reversed(before) if line.kind not in ASIDES), None)
        top = [n for n, line in enumerate(page) if line.kind not in ASIDES][:2]
        if last and len(top) == 2 and page[top[1]].gap and is_unfinished(last.text):
            text = page[top[0]].text
            if not (ends_sentence(text) or starts_low(text) or is_unfinished(text)):
                page[top[0]] = replace(page[top[0]], kind=Kind.FURNITURE)
    return pages


def _with_tables(lines: list[Line]) -> Iterator[Line]:
    """Mark each run of lines with columns. One such line alone is prose with a wide space."""

    def is_row(line: Line) -> bool:
        bullet = BULLET.match(line.text)
        return line.kind is Kind.TEXT and "\t" in line.text[bullet.end() if bullet else 0 :]

    row = None  # the last one, while its table lasts
    for line, following in pairwise([*lines, *lines[-1:]]):
        wraps = row and not line.gap and (line.indent > row.indent + 1 or starts_low(line.text))
        if _CONTENTS.search(line.text[-40:]):
            yield replace(line, kind=Kind.FURNITURE)
        elif is_row(line) and (row or (following is not line and is_row(following))):
            yield (row := replace(line, kind=Kind.TABLE))
        elif wraps:  # the rest of a cell, which leaves the table with rows of unequal length
            yield replace(line, kind=Kind.TABLE)
        else:
            row = None
            yield line


def _width(lines: list[Line]) -> float:
    """How long a line of wrapped prose is here."""
    pairs = ((a.text, b.text) for a, b in pairwise(lines) if not b.gap and a.kind is Kind.TEXT)
    wrapped = [len(a) for a, b in pairs if len(a) > 20 and runs_on(a, b)]
    if wrapped and len(wrapped) * 10 >= len(lines):
        return median(wrapped)
    return max([_NARROWEST, *(len(line.text) for line in lines)])


def _groups(lines: Iterator[Line], width: float) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        if group and not _continues(group, line, width):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _has_tail(line: str) -> bool:
    """Whether a sentence ends in the line, and another starts."""
    return re.search(r"\b[a-z]+ \w{2,}[.!?] [A-Z]", line[-_WIDEST:]) is not None


def _continues(group: list[Line], line: Line, width: float) -> bool:
    """Whether a line belongs to the same block as those above it."""
    above, text = group[-1].text, line.text
    if line.kind is group[0].kind is not Kind.TEXT:
        return line.kind is not Kind.HEADING or not line.gap
    short = len(above) + 1 + len(text.partition(" ")[0]) < _FULL * width
    if line.gap or group[0].kind is not Kind.TEXT:
        return False
    stopped = ends_sentence(above) or above.endswith(":")
    if line.kind is not Kind.TEXT:  # a long path, in the type of code, may fill a line of prose
        return line.kind is Kind.CODE and not stopped and not short
    if BULLET.match(text):
        listed = stopped or short or above.endswith(";") or BULLET.match(group[0].text)
        return not listed and line.indent <= group[-1].indent
    if split_label(text)[0] and (stopped or split_label(group[0].text)[0]):
        return False
    if above.endswith(":"):
        return not short and line.indent <= group[-1].indent + 1
    if stopped:
        outdented = line.indent < group[-1].indent - 1 and len(group) > 1
        return not (short or outdented or width > _WIDEST)
    if runs_on(above, text):
        return True
    if _has_tail(above) or (is_unfinished(above) and len(above) > _FULL * len(text)):
        return True
    is_title = len(group) == 1 and above.istitle() and len(above) < _FULL * width
    return not (short or is_title or width > _WIDEST)

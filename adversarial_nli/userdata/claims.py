"""The claims that an answer makes, each worded so that it can be judged alone.

Text is passed over only if all of it is in the closed vocabulary of `talk.tsv`. So where a sentence
stands, or how it starts, can hide nothing.
"""

import math
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from adversarial_nli.language.segment import split_sentences

MAX_CLAIM = 600  # characters; a longer sentence would leave a model no room for its evidence
_MAX_LEAD_IN = 200  # characters; a longer one is judged once, and not again with each item
_MAX_TALK = 300  # characters

_LINES = Path(__file__).with_name("talk.tsv").read_text(encoding="utf-8").splitlines()
_TALK = {
    tuple(phrase.split()): line.startswith("courtesy")
    for line in _LINES
    if not line.startswith("#")
    for phrase in line.partition("\t")[2].split(", ")
}
_LONGEST_PHRASE = max(map(len, _TALK))
_IN_FULL = {
    "can't": "cannot",
    "n't": " not",
    "'s": " is",
    "'m": " am",
    "'re": " are",
    "'d": " would",
}
_SHORT_FORM = re.compile("|".join(_IN_FULL))
# A sign such as a tick or a currency's is a word, since it can be all that an answer says.
_WORD = re.compile(r"""[^\W_]+|[^\w\s.,:;!?'"“”‘’()\[\]*#`~|=…–—-]""")
_CITATION = re.compile(r"(?:\s*\[\^?\d{1,3}\])+\W*")
_MARKER = re.compile(r"(?:>\s+)*(?:(?P<heading>#{1,6})\s+|(?P<item>[-*+•]|\d{1,2}[.)])\s+)?")
_LAYOUT = re.compile(r"(?:```|~~~)(?:python|bash|sh|json|yaml|sql|text|markdown)?|[-=*_|:\s]*")
_BOLD = re.compile(r"\*\*(?=\S)([^*]+)\*\*")
_OPENING = re.compile(r"[^,:!]+[,:!]\s+")


class _Line(NamedTuple):
    """An item, or a table's row, belongs to the lead-ins before it that are indented no further."""

    text: str
    indent: int
    is_item: bool
    is_heading: bool


def claims_of(answer: str, *, whole: bool = False) -> list[str]:
    """Each sentence that claims something. One that follows a lead-in starts with it.

    With `whole`, it is the answer as it stands, unless that claims nothing.
    """
    claims: list[str] = []
    lead_ins: list[_Line] = []  # those that are open, the outermost first
    is_unused = False  # whether the last lead-in has yet to be joined to anything
    for line in _lines(answer):
        while lead_ins and not _governs(lead_ins[-1], line, is_unused):
            if is_unused:
                claims.append(_joined(lead_ins))
            lead_ins.pop()
            is_unused = False
        sentences = split_sentences(line.text)
        leads_in = line.is_heading or line.text.endswith(":")
        last = _claim_in(sentences.pop(), leads_in=True) if leads_in else ""
        said = [claim for claim in map(_claim_in, sentences) if claim]
        if len(_joined(lead_ins, last)) > _MAX_LEAD_IN and last:
            said, last = [*said, last], ""
        if said:
            claims += [_joined(lead_ins, said[0]), *said[1:]]
            is_unused = False
        if last:
            lead_ins.append(line._replace(text=last if last.endswith(":") else f"{last}:"))
            is_unused = True
    if is_unused:
        claims.append(_joined(lead_ins))
    if whole and claims:
        return [answer]
    return [piece for claim in claims for piece in _pieces(claim)]


def _governs(lead_in: _Line, line: _Line, is_unused: bool) -> bool:
    """A lead-in holds for the next line, and for all the items of a list under it."""
    if lead_in.is_item:
        return line.indent > lead_in.indent or (is_unused and not line.is_item)
    return line.is_item or line.indent > lead_in.indent or (is_unused and not line.is_heading)


def _joined(lead_ins: list[_Line], text: str = "") -> str:
    return " ".join([*(each.text for each in lead_ins), text]).strip().removesuffix(":")


def _lines(answer: str) -> Iterator[_Line]:
    """The lines without their Markdown. A table's row names each cell by its column."""
    lines, header = list(_unwrapped(answer)), list[str]()
    for raw, below, after in zip(lines, [*lines[1:], ""], [*lines[2:], "", ""], strict=False):
        text = _BOLD.sub(r"\1", raw.strip())
        if _LAYOUT.fullmatch(text):
            continue
        has_rows = "|" in below and _LAYOUT.fullmatch(below) and "|" in after
        if has_rows and len(text) <= _MAX_LEAD_IN and len(_cells(text)) == len(_cells(after)):
            header = _cells(text)
            continue
        if is_row := "|" in text and len(cells := _cells(text)) == len(header):
            named = zip(header, cells, strict=True)
            text = ", ".join(": ".join(filter(None, pair)) for pair in named)
        marker, indent = _MARKER.match(text), len(raw) - len(raw.lstrip())
        assert marker
        yield _Line(
            text[marker.end() :], indent, is_row or bool(marker["item"]), bool(marker["heading"])
        )


def _unwrapped(answer: str) -> Iterator[str]:
    """A line goes on in the next if it ends in a word or a comma, and that starts in lower case."""
    parts: list[str] = []
    for line in answer.expandtabs(4).splitlines():
        is_open = parts and re.fullmatch(r"[\w,]", parts[-1][-1:]) and parts[0][:1] != "#"
        if parts and not (is_open and line.lstrip()[:1].islower()):
            yield " ".join(parts)
            parts = []
        parts.append(line.rstrip())
    yield " ".join(parts)


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip("|").split("|")]


def _claim_in(sentence: str, *, leads_in: bool = False) -> str:
    """The sentence without any opening such as "Based on the passages,"; empty if all is such."""
    start = 0
    while start < _MAX_TALK and (opening := _OPENING.match(sentence, start)):
        if not _is_talk(opening[0], opening[0].rstrip().endswith(":")):
            break
        start = opening.end()
    rest = sentence[start:]
    return "" if _CITATION.fullmatch(rest) or _is_talk(rest, leads_in) else rest


def _is_talk(text: str, leads_in: bool) -> bool:
    """Whether it is all phrases of the table, one of them a courtesy unless it `leads_in`."""
    if len(text) > _MAX_TALK:
        return False
    text = _SHORT_FORM.sub(lambda short: _IN_FULL[short[0]], text.casefold().replace("’", "'"))
    text = re.sub(r" (?:is|are)(?: as follows)?:\s*$", "", text)  # as in "The answer is:"
    words = tuple("N" if word.isdecimal() else word for word in _WORD.findall(text))
    # For each number of words that phrases can cover, whether a courtesy can be among those.
    covered = {0: False}
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if start in covered and (is_courtesy := _TALK.get(words[start:end])) is not None:
                covered[end] = covered.get(end, False) or covered[start] or is_courtesy
    return len(words) in covered and (covered[len(words)] or leads_in or not words)


def _pieces(claim: str) -> list[str]:
    """The claim, or if it is too long, parts of about equal length."""
    if len(claim) <= MAX_CLAIM:
        return [claim]
    width = len(claim) // math.ceil(len(claim) / (0.9 * MAX_CLAIM)) + MAX_CLAIM // 10
    return textwrap.wrap(claim, width, break_on_hyphens=False)

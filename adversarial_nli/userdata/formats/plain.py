"""Plain text and subtitles. No mark in plain text hides what comes after it."""

import re
from collections.abc import Iterator

from adversarial_nli.userdata.formats.layout import Line, blocks_of
from adversarial_nli.userdata.prose.blocks import Block, Kind
from adversarial_nli.userdata.prose.sentences import ends_sentence

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?= *[\w\"#-]+ ?[:= ]).*?\n(?:\1|\.\.\.) *$", re.S | re.M
)
_CUE = re.compile(r"(?m)^(?:\S+ *\n)?[\d:.,]{5,12} --> [\d:.,]{5,12}.*\n")
_VTT_ONLY = re.compile(r"(?:\AWEBVTT|(?<=\n\n)(?:NOTE|STYLE|REGION)\b).*\n?(?:(?!.*-->).+\n?)*")
_RULE = re.compile(r"([-=+*_~#|:.] ?){3,}")
_COLUMN_GAP = re.compile(r"(?<=[^\s.!?:,;])(?: {3,}| *\t)\s*")


def without_front_matter(text: str) -> str:
    return _FRONT_MATTER.sub("", text, 1)


def read(text: str) -> Iterator[Block]:
    text = without_front_matter(text)
    if _CUE.search(text):
        text = _spoken(text)
    is_paged = "\f" in text.strip()
    pages = enumerate(text.split("\f"), 1)
    return blocks_of([list(_lines(page, number * is_paged)) for number, page in pages])


def _spoken(subtitles: str) -> str:
    """The cues as running text, with a paragraph for each turn."""
    text = _CUE.sub("", _VTT_ONLY.sub("", subtitles))
    text = re.sub(r"</?(?:[ibuvc]|font)\b[^<>\n]*>", "", re.sub(r"<v ([^<>\n]+)>", r"\1: ", text))
    lines = (line.strip() for line in text.split("\n"))
    turn = re.compile(r"(?:- ?|>> ?)|(?=[A-Z][\w .]{0,30}: )")
    return "".join(
        f"\n\n{line[match.end() :]}" if (match := turn.match(line)) else f" {line}"
        for line in lines
    )


def _lines(page: str, number: int) -> Iterator[Line]:
    lines = page.split("\n")
    fences = [n for n, line in enumerate(lines) if line.lstrip().startswith("```")]
    code = {n for a, b in zip(fences[::2], fences[1::2], strict=False) for n in range(a, b + 1)}
    gap = False
    for n, line in enumerate(lines):
        text = re.sub(r"^(?:> )+|^>$", "", line.strip())
        if not text or _RULE.fullmatch(text):
            gap = gap or "|" not in text
            continue
        kind = Kind.CODE if n in code else Kind.TEXT
        if kind is Kind.TEXT and (heading := re.match(r"#{1,6} ", text)):
            kind, text = Kind.HEADING, text[heading.end() :]
        elif (gap or not n) and _is_underlined(text, "".join(lines[n + 1 : n + 2]).strip()):
            kind = Kind.HEADING
        indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        yield Line(_with_tabs(text), number, indent, gap, kind)
        gap = False


def _is_underlined(text: str, below: str) -> bool:
    is_rule = (
        len(set(below)) == 1 and _RULE.fullmatch(below) and len(below) - len(text) in range(-2, 5)
    )
    return bool(is_rule) and not text.endswith(".") and "  " not in text


def _with_tabs(text: str) -> str:
    """The line with a tab between what may be the cells of a table's row."""
    if text.startswith("|") or (" | " in text and not ends_sentence(text)):
        return "\t".join(cell.strip() for cell in text.strip("|").split("|"))
    if len(text.split()) < 9 and not ends_sentence(text):
        return re.sub(r"\s{2,}", "\t", text)
    return _COLUMN_GAP.sub("\t", text)

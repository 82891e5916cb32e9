"""A block's words without what typesetting, citing and light markup leave among them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from adversarial_nli.userdata.prose.blocks import HOLE
from adversarial_nli.userdata.prose.words import is_word

_RAISED = str.maketrans("0123456789-\u2212+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_CITATION = r"""(?x)
    \ ?\[(?:
        \d{1,3}(?:\ ?[,;–-]\ ?\d{1,3}){0,20}  # [12], [3, 4], [5-7]
      | [a-z] | (?:note|nb|n)\ \d+ | [\^@][^\[\]]{1,80}  # a note, in Wikipedia or in Markdown
      | (?i:laugh(?:s|ter|ing)|chuckles|applause|music|coughs|sighs|pause)
      | edit | sic | update | [a-z ]{1,30}(?:\?|\ needed|\ link|\ verification)
    )\](?::\ ?\d{1,4}(?:[–-]\d+)?(?=\ [A-Z]|$))?(?![a-z])  # a page number may follow
    | \ ?\((?:see\ )?https?://[^\s()]{1,500}\)
"""
_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[\x00\ue000-\uf8ff]|\(cid:\d+\)", HOLE),  # a glyph that a PDF's font did not name
        (r"\x1b\[[0-9;]*m|[\x01-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]", ""),  # colours and controls
        (r"\xad[^\S\f]*|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]", ""),
        (r"[^\S\f]+", " "),
        (r"\{\{[^{}]{0,200}\}\}|\{%[^{}]{0,200}%\}", HOLE),
        (r"~~\w[^~]{0,500}~~ ?", ""),
        (r"(?<![\w*`])(\*\*|`)(?=\S)([^*`]{1,200})\1(?![\w*`])", r"\2"),
        (r"(?<!\w)\[([^\[\]]{1,200})\]\((?:https?:|[/#.])[^\s()]{1,500}\)", r"\1"),
        (_CITATION, ""),
        # A raised number is a note's after a word, a year or punctuation, and else a power.
        (r"(?:(?<=[^\W\d]{3})|(?<=\b[12]\d{3})|(?<=[.,;:!?\"”’)%]))(?<![⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]+", ""),
        (r" [⁰¹²³⁴-⁹]+(?!\w)|(?<=[.!?]) [•▪●](?= )", ""),
        (r"(?:(?<=[a-z]{4}\.)|(?<=\)\.))\d{1,2}(?= [A-Z]|$)", ""),  # one that was set on the line
        (r" {2,}", " "),
    ]
]
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\u2010]([ \f]+)(?!(?:and|or|to)\b)([^\W\d_]+)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


def superscript(text: str) -> str:
    """What stands for raised text: the end of "1st", a raised number, or nothing for a mark."""
    text = text.strip()
    if text in ("st", "nd", "rd", "th"):
        return text
    if re.fullmatch(r"[-\u2212+]?\d+", text):
        return text.translate(_RAISED)
    return "" if re.fullmatch(r"[\W\d]*|\[.*\]|[a-h]|TM|SM", text) else f"^{text}"


def tidy(text: str) -> str:
    """The text on one line, in NFC. Its form feeds stay."""
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text).strip()


class Hyphens:
    """Mends the words that a line's end broke. A document's own words show which hyphens belong."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = texts

    def mend(self, text: str) -> str:
        return _BROKEN_WORD.sub(self._whole, text)

    def _whole(self, match: re.Match[str]) -> str:
        start, space, end = match.groups()
        hyphen = "" if self._is_one_word(start, end) else "-"
        return f"{start}{hyphen}{end}{space.replace(' ', '')}"

    def _is_one_word(self, start: str, end: str) -> bool:
        """Whether they are "acqui" and "sition", rather than "well" and "known"."""
        if f"{start}-{end}".lower() in self._own_words:
            return False
        whole = f"{start}{end}".lower()
        if whole in self._own_words or is_word(whole):
            return True
        # The end of a name is often a short word by chance, as in "Bar-ton".
        return end.islower() and (not is_word(end) or (start.istitle() and len(end) < 4))

    @cached_property
    def _own_words(self) -> set[str]:
        return {word for text in self._texts for word in _WORD.findall(text.lower())}

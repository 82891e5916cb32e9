"""FEVER's tokenised Wikipedia text and page ids, as plain text.

Claims are plain text already, so a premise left tokenised would match no model's training data.
"""

import re
import unicodedata
from itertools import cycle

_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "-COLON-": ":",
}
_ESCAPE = re.compile("|".join(_ESCAPES))
_QUOTE = re.compile(r"""(?<!\S)(?:``|''|")(?!\S)""")

# Applied in order. Each pattern needs an escape or a space that plain text does not have.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # The dump drops templates, which leaves stray separators and empty brackets.
        (r"(?<=-L[RS]B-)(?: [,;])+(?= )|(?: [,;])+(?= -R[RS]B-)", ""),
        (r" ?-LSB- -RSB-", ""),
        (r" ?-LRB-(?: [,;])* -RRB-", ""),
        (r"(?<=\d) -- (?=\d+\b(?! [A-Z][a-z]+ \d)|present\b)", "–"),
        (r"(?<!\S)--(?!\S)", "–"),
        (r"(?i) (n't|'(?:s|m|d|re|ve|ll)?)(?=\s|$|-[a-z])", r"\1"),
        (r"\b([Gg]on|[Ww]an) na\b", r"\1na"),
        (r"\b([Gg]ot) ta\b", r"\1ta"),
        (r"(?<!\S)([A-Z]{0,2}\$|[#£€]) (?=\d)", r"\1"),
        (r"(?<=[^.]\.) \.$", ""),
        (r" ([,;:%.]|[!?]+)(?!\S)", r"\1"),
        (r"(?<!\S)` ", "'"),
        (r"(?<![^\s'])`` ", '"'),
        (r" ''(?!\w)", '"'),
        (r"(-L[RSC]B-) ", r"\1"),
        (r" (-R[RSC]B-)", r"\1"),
    ]
]


def detokenise(sentence: str) -> str:
    """A sentence of a FEVER page as it would be typed, in Unicode NFC."""
    sentence = _paired_quotes(sentence)
    for pattern, replacement in _RULES:
        sentence = pattern.sub(replacement, sentence)
    return _unescape(sentence)


def plain_title(page_id: str) -> str:
    """The title that a FEVER page id spells, in Unicode NFC."""
    return _unescape(page_id).replace("_", " ")


def _paired_quotes(sentence: str) -> str:
    """Some tokenisers write the same mark at both ends of a quotation, so the marks take turns."""
    marks = _QUOTE.findall(sentence)
    if len(marks) % 2 or (marks.count("``") == marks.count("''") and '"' not in marks):
        return sentence
    turns = cycle(("``", "''"))
    paired = _QUOTE.sub(lambda _: next(turns), sentence)
    return sentence if "`` '" in paired else paired  # what comes before 's opens nothing


def _unescape(text: str) -> str:
    return unicodedata.normalize("NFC", _ESCAPE.sub(lambda match: _ESCAPES[match[0]], text))

"""Find the sentences of a text without parsing it, and tell prose from what only looks like it."""

import regex

from adversarial_nli.language.entities.names import split_title

MAX_CHARACTERS = 500  # of a sentence that the large parser is given

_END = regex.compile(r"""[.!?…]["”’')\]]*(?= +["“‘'(\[]?[\p{Lu}\d])""")
_ABBREVIATION = regex.compile(
    r"(?:^|[\s(\"“.-])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Sgt|Capt|Gov|Sen|Rep|Rev"
    r"|Inc|Co|Corp|Ltd|Bros|No|Nos|Vol|Fig|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|vs?|ca?|e\.g|i\.e|cf|al"
    r"|approx|pp?)\.$"
)
_OPENER = regex.compile(
    r" +(?:The|It|He|She|They|We|This|These|In|But|However|His|Her)\b(?! \p{Lu})"
)


def split_sentences(text: str) -> list[str]:
    """The sentences, which give the text again when joined by spaces. A `[title]` is one."""
    text = " ".join(text.split())
    start = split_title(text)[1]
    found = [text[: start - 1]] if start else []
    for end in _END.finditer(text, start):
        shortened = _ABBREVIATION.search(text[max(end.end() - 8, 0) : end.end()])
        if not shortened or _OPENER.match(text, end.end()):
            found.append(text[start : end.end()])
            start = end.end() + 1
    return [*found, text[start:]] if text[start:] else found


def has_open_quote(text: str) -> bool:
    """Whether a quotation or a bracket starts or ends outside `text`."""
    pairs = ("“”", "()", "[]")
    return bool(text.count('"') % 2) or any(text.count(p[0]) != text.count(p[1]) for p in pairs)

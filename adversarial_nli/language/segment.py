"""Find the sentences of a text without parsing it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import segment

from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS
from adversarial_nli.language.en.people.names import split_title

MAX_CHARACTERS = 500  # of a sentence that the large parser is given
_OPENERS = "|".join(sorted(word.title() for word in FUNCTION_WORDS["opener"] | {"the", "a", "an"}))
# Hidden from the library, which would start a sentence at each "(b)" of a clause's own list, and
# at a time zone, or the name after a title that it does not know, such as "Ms." or "Cllr.".
_NO_BOUNDARY = re.compile(
    r"(?<=[\w,;:] )\((?:[A-Za-z]|[ivx]{2,4}|\d{1,2})\)(?= )"
    r"|\b[ap]\.m\.(?= (?:Eastern|Central|Mountain|Pacific|[A-Z]{1,2}T|UTC)\b)"
    rf"|\b(?![JS]r|Ltd)[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{{1,3}}\.(?= (?!(?:{_OPENERS})\b)[A-Z])"
)


def _masked(mark: re.Match[str]) -> str:
    """A title keeps its capital, since it may start a sentence."""
    return ("X" if mark[0][0].isupper() else "x").ljust(len(mark[0]), "x")


def sentence_bounds(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, with some of the space around it.

    A quotation or a bracket is kept whole, however many sentences it holds.
    """
    text, end = _NO_BOUNDARY.sub(_masked, text), 0
    for sentence in segment("en", text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield start, end


def split_sentences(text: str) -> list[str]:
    """The sentences, which give the text again when joined by spaces. A `[title]` is one."""
    text = " ".join(text.split())
    title_end = split_title(text)[1]
    body = text[title_end:]
    # An end with no space beside it, as in "Node.JS", could not be joined again.
    ends = (title_end + end for _, end in sentence_bounds(body) if " " in body[end - 1 : end + 1])
    parts = (text[start:end].strip() for start, end in pairwise([0, title_end, *ends, len(text)]))
    return [part for part in parts if part]


def has_open_quote(text: str) -> bool:
    """Whether a quotation or a bracket starts or ends outside `text`."""
    pairs = ("“”", "()", "[]")
    return bool(text.count('"') % 2) or any(text.count(p[0]) != text.count(p[1]) for p in pairs)

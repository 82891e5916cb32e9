"""The words of a text that carry its content, in a form that matches any inflection."""

import re
from collections.abc import KeysView
from functools import lru_cache

from Stemmer import Stemmer

from adversarial_nli.sources.fever.retrieval.stop_words import STOP_WORDS

# Chinese and Japanese have no spaces, so each of their characters stands for a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_POINTS_BACK = re.compile(
    r"\W*(?:he|she|it|they|his|her|its|their|this|these|that|those)\b", re.IGNORECASE
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Snowball's stem. Each call has its own stemmer, since one may not be shared by threads."""
    return Stemmer("english", 0).stemWord(word.casefold())


def family(word: str) -> str:
    """A stem that a verb shares with the noun for its doer: "direct" and "director"."""
    own = stem(word.casefold().removeprefix("co-"))
    return stem(f"{own[:-2]}ing") if len(own) > 4 and own.endswith(("er", "or")) else own


@lru_cache(maxsize=4096)
def families(text: str) -> frozenset[str]:
    return frozenset(map(family, _WORD.findall(text)))


def is_piece(text: str, whole: str) -> bool:
    """Whether `whole` holds the words of `text` in a row, case and punctuation aside."""
    part, everything = (" ".join(re.findall(r"\w+", each.casefold())) for each in (text, whole))
    return f" {part} " in f" {everything} "


def content_stems(text: str) -> KeysView[str]:
    """A set, in the order in which they first occur."""
    words = _WORD.findall(text.casefold())
    return dict.fromkeys(stem(word) for word in words if word not in STOP_WORDS).keys()


def shared_share(text: str, other: str) -> float:
    """The share of the text's content words that the other has too."""
    own = content_stems(text)
    return len(own & content_stems(other)) / max(len(own), 1)


def words_found_only_in(text: str, one: str, other: str) -> tuple[int, int]:
    """How many of the text's content words are in `one` alone, and in `other` alone."""
    own, first, second = map(content_stems, (text, one, other))
    return len(own & first - second), len(own & second - first)


def opens_with_pronoun(sentence: str) -> bool:
    return bool(_POINTS_BACK.match(sentence))

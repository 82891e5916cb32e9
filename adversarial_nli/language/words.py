"""The words of a text that carry its content, in a form that matches any inflection."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from adversarial_nli.sources.fever.retrieval.terms import STOP_WORDS

# Chinese and Japanese have no spaces, so each of their characters stands for a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_POINTS_BACK = re.compile(
    r"\W*(?:he|she|it|they|his|her|its|their|this|these|that|those)\b", re.IGNORECASE
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Snowball's stem. Each call has its own stemmer, since one may not be shared by threads."""
    return Stemmer("english", 0).stemWord(word.casefold())


def content_stems(text: str) -> frozenset[str]:
    return frozenset(
        stem(word) for word in _WORD.findall(text.casefold()) if word not in STOP_WORDS
    )


def opens_with_pronoun(sentence: str) -> bool:
    return bool(_POINTS_BACK.match(sentence))

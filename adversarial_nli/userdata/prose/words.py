"""What a dictionary can tell about a word, with no parser."""

import gzip
import re
from bisect import bisect_right
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution

from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, NAME_CUES, NOUNS, PLACES

# No sentence ends on one of these unless it has its stop.
LINKS = frozenset(
    re.findall(
        r"\w+",
        """a an the and or nor but of to in on at by for with from as than that whether if unless
        because when while where which who whose into between against is are was were be been has
        have had not never must shall should may can cannot will would""",
    )
)
_GRAMMAR = LINKS | FUNCTION_WORDS["opener"] | FUNCTION_WORDS["scope"] | {"i", "you", "our", "your"}
_TITLES = NAME_CUES["honorific"] | NOUNS["occupation"] | {"assistant", "attorney", "department"}
_PLACES = frozenset().union(*PLACES.values())


def parts_of_speech(word: str) -> frozenset[str]:
    """Of "noun", "plural", "verb", "aux", "adj" and "adv", those that a common word can be."""
    return _dictionary().get(word.lower(), frozenset())


def is_word(word: str) -> bool:
    return word.lower() in _GRAMMAR or word.lower() in _dictionary()


def is_opener(word: str) -> bool:
    """Whether it has its capital only because a sentence starts with it."""
    is_no_name = is_word(word) and parts_of_speech(word).isdisjoint({"noun", "adj"})
    return word.istitle() and (word.lower() in _GRAMMAR or is_no_name)


def may_be_abbreviation(word: str) -> bool:
    """Whether it is no word, and has no vowel, starts a longer word or shortens a title."""
    plain = word.lower()
    if not 1 < len(word) < 7 or not word[1:].islower() or is_word(word) or word in _PLACES:
        return False
    if not re.search("[aeiouy]", plain):
        return True
    words = _in_order()
    after = bisect_right(words, plain)
    starts = any(w.startswith(plain) and len(w) > len(plain) + 2 for w in words[after : after + 9])
    shortened = re.compile(plain[:2] + ".*".join(plain[2:]))
    return (starts and plain[-1] not in "aeiosy") or any(map(shortened.fullmatch, _TITLES))


@cache
def _in_order() -> list[str]:
    return sorted(_dictionary())


@cache
def _dictionary() -> dict[str, frozenset[str]]:
    """lemminflect's forms of words, read as a file because importing it imports spaCy."""
    path = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    parts = defaultdict(set)
    with gzip.open(str(path), "rt", encoding="utf-8") as file:
        for word, part, lemmas in (line.rstrip().split(",") for line in file):
            if word.islower():
                parts[word].add(part)
                if part == "noun" and word not in lemmas.split("/"):
                    parts[word].add("plural")
    return {word: frozenset(own) for word, own in parts.items()}

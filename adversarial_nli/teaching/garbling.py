"""Damaged pairs, on which a model is to keep its own answers. Their labels go unused.

A model is sure of most clean pairs, and the answers that it loses are those that it hesitates over.
Damaged pairs are meant to stand in for those.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from adversarial_nli.language.statements.writing import capitalised
from adversarial_nli.runtime.hashing import stable_hash, stable_random
from adversarial_nli.schema import Pair

_WORD = re.compile(r"\b[a-z]{4,}\b")
_SENTENCE = range(50, 220)  # characters
_REPLACED_IN_PAIR, _REPLACED_IN_EXCERPT = 0.5, 0.3  # shares of the words
_EXCERPT, _OPENING = (5, 12), (0, 4)  # words, at least and at most


def garbled(pairs: Iterable[Pair], sentences: Sequence[Pair], seed: int) -> Iterator[Pair]:
    """Each pair with some words replaced, alike on both sides, by those of `sentences`."""
    replacer = _Replacer(sentences)
    for pair in pairs if sentences else ():
        edit = replacer.edit(stable_random(seed, "garbled", pair.id), _REPLACED_IN_PAIR)
        yield replace(
            pair,
            id=f"{pair.id}:garbled",
            premise=edit(pair.premise),
            hypothesis=edit(pair.hypothesis),
        )


def excerpts(sentences: Sequence[Pair], seed: int) -> Iterator[Pair]:
    """Each premise beside its opening and some later words of it, a few of them replaced."""
    replacer = _Replacer(sentences)
    for row in sorted(sentences, key=lambda row: stable_hash(seed, "excerpt", row.id)):
        words = row.premise.rstrip(".").split()
        if len(row.premise) in _SENTENCE and len(words) > _EXCERPT[0] + _OPENING[1]:
            random = stable_random(seed, "excerpt", row.id)
            opening, length = random.randint(*_OPENING), random.randint(*_EXCERPT)
            start = random.randint(opening, len(words) - _EXCERPT[0])
            text = " ".join([*words[:opening], *words[start:]][:length]).rstrip(",")
            text = replacer.edit(random, _REPLACED_IN_EXCERPT)(text)
            yield replace(row, id=f"{row.id}:excerpt", hypothesis=f"{capitalised(text)}.")


class _Replacer:
    """A word's stand-in has the same ending, so that most sentences keep their grammar."""

    def __init__(self, sentences: Iterable[Pair]) -> None:
        self._by_ending: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted({word for row in sentences for word in _WORD.findall(row.premise)}):
            self._by_ending[word[-2:]].append(word)

    def edit(self, random: Random, share: float) -> Callable[[str], str]:
        """An edit that treats a word alike wherever it meets it."""

        @cache
        def stand_in(word: str) -> str:
            others = self._by_ending.get(word[-2:])
            return random.choice(others) if others and random.random() < share else word

        return lambda text: _WORD.sub(lambda found: stand_in(found[0]), text)

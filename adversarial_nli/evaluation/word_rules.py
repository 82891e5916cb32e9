"""Rules that judge a claim by its words alone, and the contrast sets that each of them passes.

A rule reads only the two texts, in up to four ways: every word or the stems of the content words,
against the whole premise or its closest sentence. It is credited with its best way and its best
threshold on the rows at hand, so its figure is the most that such a rule could get there.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adversarial_nli.schema import SET_SIZE, Label

RULES = {
    "string_match": "string matching",
    "word_overlap": "overlap of words",
    "pair_overlap": "overlap of word pairs",
    "triple_overlap": "overlap of word triples",
    "same_order": "checking for the same word order",
    "other_order": "checking for a changed word order",
}
_GRAMMAR = frozenset(
    {"a", "an", "the", "is", "are", "was", "were", "be", "being", "been", "by", "to", "has", "have"}
)
_STEM = 4  # letters, so that "rides" is "ride"
_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"'”’)\]]*\s+(?=[^a-z])|\n+")
_WAYS = 4
# The rule of each of the numbers that `scores` gives.
_RULE_OF = np.array(["string_match", *list(RULES)[1:] * _WAYS])

Words = tuple[str, ...]


class Row(Protocol):
    """A row of a contrast set, such as a `Pair` or a `ScoredRow`."""

    @property
    def premise(self) -> str: ...
    @property
    def hypothesis(self) -> str: ...
    @property
    def label(self) -> Label: ...
    @property
    def set_id(self) -> str | None: ...
    @property
    def tags(self) -> Sequence[str]: ...


def shortcuts(rows: Iterable[Row]) -> dict[str, float]:
    """The set accuracy of each rule, by its name. Empty if the rows hold no whole set."""
    return accuracies(passes([margin for _, margin in _margins(rows)]))


def shortcuts_by_kind(rows: Iterable[Row]) -> dict[str, dict[str, float]]:
    """`shortcuts` for the sets of each kind, which is a row's first tag, at its own thresholds."""
    kinds = defaultdict(list)
    for row, margin in _margins(rows):
        kinds[row.tags[0] if row.tags else ""].append(margin)
    return {kind: accuracies(passes(margins)) for kind, margins in kinds.items()}


def plain_score(rule: str, premise: str, hypothesis: str) -> float:
    """A rule's support for a claim, from 0 to 1, in the one way that needs no tuning.

    The whole premise is read. Overlap is of every word, and order is of stems, all or nothing.
    """
    ways = scores(premise, hypothesis)[rule == _RULE_OF]
    if rule == "same_order":
        return float(ways[2] == 1)
    return float(ways[2] > 0 if rule == "other_order" else ways[0])


def margin(rows: Iterable[Row]) -> NDArray[np.float32]:
    """A set's highest score for a false claim and lowest for a true one, in each rule's ways.

    A threshold above the first and up to the second passes the set.
    """
    highest, lowest = np.full((2, len(_RULE_OF)), [[-1], [2]], np.float32)
    for row in rows:
        if row.label == Label.ENTAILMENT:
            lowest = np.minimum(lowest, scores(row.premise, row.hypothesis))
        else:
            highest = np.maximum(highest, scores(row.premise, row.hypothesis))
    return np.stack([highest, lowest])


def passes(margins: ArrayLike) -> dict[str, NDArray[np.bool_]]:
    """Which sets each rule passes at its best, given the `margin` of each."""
    best: dict[str, NDArray[np.bool_]] = {}
    if not np.size(margins):
        return best
    for rule, (false, true) in zip(_RULE_OF.tolist(), np.transpose(margins), strict=True):
        passed = apart = false < true
        if apart.any():
            starts, ends = np.sort(false[apart]), np.sort(true[apart])
            threshold = ends[np.argmax(starts.searchsorted(ends) - ends.searchsorted(ends))]
            passed = (false < threshold) & (threshold <= true)
        if rule not in best or passed.sum() > best[rule].sum():
            best[rule] = passed
    return best


def accuracies(passed: dict[str, NDArray[np.bool_]]) -> dict[str, float]:
    return {rule: float(sets.mean()) for rule, sets in passed.items()}


def scores(premise: str, hypothesis: str) -> NDArray[np.float32]:
    """One pair's score in each way of each rule."""
    whole, claim = _read(premise, words), _read(hypothesis, words)
    found = [float(f" {' '.join(claim.words)} " in f" {' '.join(whole.words)} ")]
    for split in (words, _stems):
        claim = _read(hypothesis, split)
        found += (of_whole := _compare([_read(premise, split)], claim))
        parts = _sentences(premise, split)
        found += _compare(parts, claim) if len(parts) > 1 else of_whole
    return np.array(found, np.float32)


def words(text: str) -> Words:
    return tuple(_WORD.findall(text.casefold()))


def sentences(text: str) -> list[str]:
    """A rough split, which needs no model."""
    return _SENTENCE_END.split(text)


def _stems(text: str) -> Words:
    return tuple(word[:_STEM] for word in words(text) if word not in _GRAMMAR)


class _Text(NamedTuple):
    words: Words
    runs: tuple[frozenset[Words], ...]  # of one, two and three words


@lru_cache(maxsize=256)  # the rows of a set, and the sets of a passage, share most sentences
def _read(text: str, split: Callable[[str], Words]) -> _Text:
    one = split(text)
    shifted = (one, one[1:], one[2:])
    return _Text(one, tuple(frozenset(zip(*shifted[:n], strict=False)) for n in (1, 2, 3)))


@lru_cache(maxsize=8)
def _sentences(text: str, split: Callable[[str], Words]) -> list[_Text]:
    return [_read(sentence, split) for sentence in sentences(text)]


def _compare(parts: list[_Text], claim: _Text) -> list[float]:
    """The three overlaps and the two rules of order, each with the part that suits it best."""
    shared = [[len(a & b) for a, b in zip(part.runs, claim.runs, strict=True)] for part in parts]
    most = list(map(max, zip(*shared, strict=True)))
    closest = (part for part, counts in zip(parts, shared, strict=True) if counts[0] == most[0])
    order = max(_share_in_order(part.words, claim.words) for part in closest)
    overlaps = (count / max(len(runs), 1) for count, runs in zip(most, claim.runs, strict=True))
    return [*overlaps, order, 1 - order]


def _share_in_order(premise: Words, claim: Words) -> float:
    """Of the claim's words that the premise has, the most that stand in its order, as a share.

    That is their longest common subsequence, by Hyyrö's method with a bit for each word.
    """
    known = set(premise)
    shared = [word for word in claim if word in known]
    places: dict[str, int] = defaultdict(int)
    for place, word in enumerate(shared):
        places[word] |= 1 << place
    unmatched = every = (1 << len(shared)) - 1
    for word in filter(places.__contains__, premise):
        matched = unmatched & places[word]
        unmatched = ((unmatched + matched) | (unmatched - matched)) & every
    return 1 - unmatched.bit_count() / max(len(shared), 1)


def _margins(rows: Iterable[Row]) -> Iterator[tuple[Row, NDArray[np.float32]]]:
    """The first row and the `margin` of each whole set."""
    sets = defaultdict(list)
    for row in rows:
        if row.set_id:
            sets[row.set_id].append(row)
    for members in sets.values():
        if len(members) == SET_SIZE:
            yield members[0], margin(members)

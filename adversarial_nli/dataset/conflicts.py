"""Find pairs that repeat or that carry two labels, ignoring case, spacing and final punctuation."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from adversarial_nli.schema import Label, Pair, Skip


class Screen:
    """Decides which generated rows to keep. `family` is every original and generated row."""

    def __init__(self, family: Iterable[Pair]) -> None:
        self._labels = _labels_by_pair(family)
        self._kept: set[tuple[str, str]] = set()

    def admit(self, row: Pair, source: Pair) -> Pair | Skip:
        """`row`, which was made from `source`, or the reason to drop it. Call it in row order."""
        key = pair_key(row)
        if key == pair_key(source):
            return Skip("same_as_source")
        if _disagree([row.label, *self._labels.get(key, ())]):
            return Skip("conflicting_label")
        if key in self._kept:
            return Skip("duplicate")
        self._kept.add(key)
        return row


class Repeats(NamedTuple):
    """`duplicates` are rows that repeat an earlier one; `conflicts` are pairs with two labels."""

    duplicates: int
    conflicts: int


def count_repeats(pairs: Iterable[Pair]) -> Repeats:
    """Count what `snli` and `fever` keep of upstream's repeats."""
    labels = _labels_by_pair(pairs).values()
    return Repeats(sum(len(each) - 1 for each in labels), sum(map(_disagree, labels)))


def pair_key(pair: Pair) -> tuple[str, str]:
    """Equal for two rows that ask the same question."""
    return _plain(pair.premise), _plain(pair.hypothesis)


def _plain(text: str) -> str:
    return "".join(text.casefold().split()).rstrip(".!?,;:…")


def _labels_by_pair(pairs: Iterable[Pair]) -> dict[tuple[str, str], list[Label]]:
    labels = defaultdict(list)
    for pair in pairs:
        labels[pair_key(pair)].append(pair.label)
    return labels


def _disagree(labels: Iterable[Label]) -> bool:
    distinct = set(labels)
    if Label.ENTAILMENT not in distinct:
        distinct.discard(Label.NOT_ENTAILMENT)  # it agrees with neutral and with contradiction
    return len(distinct) > 1

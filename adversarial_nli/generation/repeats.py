"""Find pairs that repeat or that carry two labels, ignoring case, spacing and final punctuation."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from adversarial_nli.schema import Label, Pair


class Repeats(NamedTuple):
    """`duplicates` are rows that repeat an earlier one; `conflicts` are pairs with two labels."""

    duplicates: int
    conflicts: int


def count_repeats(pairs: Iterable[Pair]) -> Repeats:
    """Count what `snli` and `fever` keep of upstream's repeats."""
    labels = defaultdict(list)
    for pair in pairs:
        labels[pair_key(pair)].append(pair.label)
    repeated = [each for each in labels.values() if len(each) > 1]
    return Repeats(sum(len(each) - 1 for each in repeated), sum(map(disagree, repeated)))


def pair_key(pair: Pair) -> bytes:
    """Equal for two rows that ask the same question."""
    sides = (
        "".join(t.casefold().split()).rstrip(".!?,;:…") for t in (pair.premise, pair.hypothesis)
    )
    return blake2b("\n".join(sides).encode(), digest_size=12).digest()


def disagree(labels: Iterable[str]) -> bool:
    distinct = set(labels)
    if Label.ENTAILMENT not in distinct:
        distinct.discard(Label.NOT_ENTAILMENT)  # it agrees with neutral and with contradiction
    return len(distinct) > 1

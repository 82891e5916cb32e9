"""Keep what is scored and what is trained on apart."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from adversarial_nli.language.overlap import Passages
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Pair
from adversarial_nli.teaching.parts import Rows

HOLD_OUT_ONE_IN = 4  # of the sets from documents


def hold_out(sets: Sequence[Rows], seed: int) -> tuple[list[Rows], list[Rows]]:
    """Sets from documents, to train on and to score. A passage's near-duplicates go with it.

    So does its document, unless one holds too large a share of the rows to go to one side.
    """
    rows = [each[0] for each in sets]
    share = len(rows) / HOLD_OUT_ONE_IN
    keys = _joined(rows, [row.source_id for row in rows])
    if max(Counter(keys).values()) > share:
        keys = _joined(rows, [row.group_id for row in rows])
    sizes, held, count = Counter(keys), set[str](), 0
    drawn = sorted(sizes, key=lambda key: stable_hash(seed, "hold out", key))
    for key in sorted(drawn, key=lambda key: sizes[key] > len(rows) / 2):
        if count < share and (not held or count + sizes[key] < len(rows)):
            held.add(key)
            count += sizes[key]
    sides: tuple[list[Rows], list[Rows]] = ([], [])
    for each, key in zip(sets, keys, strict=True):
        sides[key in held].append(each)
    return sides


def _joined(rows: Sequence[Pair], keys: Sequence[str]) -> list[str]:
    """Each row's key, with one key for all those whose rows hold near-duplicates."""
    parents = {key: key for key in keys}

    def root(key: str) -> str:
        while parents[key] != key:
            parents[key] = parents[parents[key]]
            key = parents[key]
        return key

    passages, owners = Passages(), list[str]()
    for premise, key in dict.fromkeys(zip((row.premise for row in rows), keys, strict=True)):
        if (number := passages.find(premise)) is not None:
            parents[root(key)] = root(owners[number])
        passages.update([premise])
        owners.append(key)
    return [root(key) for key in keys]


def leaking(trained: Collection[str], scored: Collection[str]) -> set[str]:
    """The premises to leave out of `trained`, so that neither side repeats the other.

    A scored passage may be spread over several others, or be a small part of one.
    """
    known, lesson = Passages(scored), Passages(trained)
    seen = Passages(text for text in scored if text in lesson)
    return {text for text in trained if text in known or seen.shares_sentence(text)}


def without(units: Iterable[Rows], premises: Container[str]) -> Iterator[Rows]:
    """Those that have none of the `premises`."""
    return (unit for unit in units if not any(row.premise in premises for row in unit))

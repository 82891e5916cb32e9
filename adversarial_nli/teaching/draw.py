"""Generate as many rows as are asked for, and parse little more than that takes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from adversarial_nli.generation.generate import generate
from adversarial_nli.language.sentences import split_sentences
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Pair
from adversarial_nli.transforms.protocol import Transform

_SHARD = 250  # pairs; the first round is one shard, and each later one adds half of those so far


def drawn(
    pairs: Iterable[Pair],
    transform: Transform,
    *,
    seed: int,
    workers: int | None,
    index: Path | None = None,
) -> Iterator[Pair]:
    """What the transform makes of the pairs in a seeded order, generated as it is consumed."""
    ranked, start = sorted(pairs, key=lambda pair: stable_hash(seed, "draw", pair.id)), 0
    while start < len(ranked):
        stop = start + _SHARD * max(1, start // _SHARD // 2)
        made = generate(
            ranked[start:stop],
            [transform],
            seed=seed,
            workers=workers,
            title=f"Drawing {transform.name}",
            index=index,
            shard_rows=_SHARD,
        )
        # A round is read to its end, so that a reader who stops early leaves nothing open.
        yield from [row for each in made for row in each[transform.name] if isinstance(row, Pair)]
        start = stop


def units(rows: Iterable[Pair]) -> Iterator[list[Pair]]:
    """Each contrast set, and each row that is in none."""
    return (list(unit) for _, unit in groupby(rows, lambda row: row.set_id or row.id))


def with_twin(unit: Sequence[Pair]) -> list[Pair]:
    """A reversal beside the true sentence that it was made from, lest its words alone decide."""
    [row] = unit
    if not (row.contrast_hypothesis and row.contrast_label):
        return [row]
    twin = replace(
        row,
        id=f"{row.id}:twin",
        hypothesis=row.contrast_hypothesis,
        label=row.contrast_label,
        contrast_hypothesis=row.hypothesis,
        contrast_label=row.label,
    )
    return [row, twin]


def trimmed(rows: Sequence[Pair]) -> list[Pair]:
    """A set from a passage, without the sentences before and after those that its edit changed."""
    one, other = split_sentences(rows[0].premise), split_sentences(rows[-1].premise)
    if len(one) != len(other):
        return list(rows)
    changed = [number for number, sentence in enumerate(one) if sentence != other[number]]
    kept = slice(changed[0], changed[-1] + 1)
    return [replace(row, premise=" ".join(split_sentences(row.premise)[kept])) for row in rows]


def take(offered: Iterable[Sequence[Pair]], most: int) -> list[Pair]:
    """Whole units, none of which repeats a pair, until another would make more than `most` rows."""
    rows: list[Pair] = []
    seen: set[tuple[str, str]] = set()
    for unit in offered:
        texts = {(row.premise, row.hypothesis) for row in unit}
        if seen.isdisjoint(texts) and len(rows) + len(unit) <= most:
            rows += unit
            seen |= texts
        if len(rows) + len(unit) > most:
            break
    return rows

"""Generate as many rows as are asked for, and parse little more than that takes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from adversarial_nli.generation.generate import generate
from adversarial_nli.runtime.cache import cache_root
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
    usable: Callable[[Pair], bool] | None = None,
) -> Iterator[Pair]:
    """What the transform makes of the `usable` pairs in a seeded order, as it is consumed."""
    ranked = filter(usable, sorted(pairs, key=lambda pair: stable_hash(seed, "draw", pair.id)))
    done = 0
    while batch := list(islice(ranked, _SHARD * max(1, done // _SHARD // 2))):
        made = generate(
            batch,
            [transform],
            seed=seed,
            workers=workers,
            title=f"Drawing {transform.name}",
            cache=cache_root(),
            index=index,
            shard_rows=_SHARD,
        )
        # A round is read to its end, so that a reader who stops early leaves nothing open.
        yield from [row for each in made for row in each[transform.name] if isinstance(row, Pair)]
        done += len(batch)


def units(rows: Iterable[Pair]) -> Iterator[list[Pair]]:
    """Each contrast set, and each row that is in none."""
    return (list(unit) for _, unit in groupby(rows, lambda row: row.set_id or row.id))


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

"""Generate as many rows as are asked for, and parse little more than that takes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from adversarial_nli.generation.generate import generate
from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Pair
from adversarial_nli.transforms.protocol import Transform, rows_of

Rows = Sequence[Pair]  # of one set, or a row that is in none: a unit, which is taken whole

_SHARD = 250  # pairs; the first round is one shard, and each later one adds half of those so far


def drawn(
    pairs: Iterable[Pair],
    transform: Transform,
    *,
    seed: int,
    workers: int | None,
    index: Path | None = None,
    usable: Callable[[Pair], bool] | None = None,
) -> Iterator[Rows]:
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
        yield from filter(None, [rows_of(o) for each in made for o in each[transform.name]])
        done += len(batch)


def take(offered: Iterable[Rows], most: int) -> list[Rows]:
    """Whole units, none of which repeats a pair, until another would make more than `most` rows."""
    taken: list[Rows] = []
    seen: set[tuple[str, str]] = set()
    count = 0
    for unit in offered:
        texts = {(row.premise, row.hypothesis) for row in unit}
        if seen.isdisjoint(texts) and count + len(unit) <= most:
            taken.append(unit)
            seen |= texts
            count += len(unit)
        if count + len(unit) > most:
            break
    return taken

"""Run one function over shards of work, in this process or in several."""

import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_shards(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """Consecutive runs of `size` items; the last may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def map_shards(
    work: Callable[[Item], Result], shards: Sequence[Item], *, workers: int, title: str
) -> Iterator[Result]:
    """Yield `work(shard)` for each shard, in order, under a progress bar."""
    # Ctrl-C reaches the workers too. They ignore it, and the parent ends them.
    pool = Parallel(
        max(1, min(workers, len(shards))),
        return_as="generator",
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    results = pool(delayed(work)(shard) for shard in shards)
    yield from tqdm(results, title, len(shards), unit="shard", leave=False, disable=None)

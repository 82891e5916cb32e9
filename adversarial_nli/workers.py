"""Run one function over shards of work, in this process or in several."""

import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

# With no number given. Each worker holds its own models, and takes seconds to load them.
MAX_WORKERS = 4
SHARDS_A_WORKER = 4

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_shards(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """Consecutive runs of `size` items; the last may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def map_shards(
    work: Callable[[Item], Result], shards: Sequence[Item], *, workers: int | None, title: str
) -> Iterator[Result]:
    """Yield `work(shard)` for each shard, in order, under a progress bar."""
    workers = workers or min(cpu_count(), MAX_WORKERS, len(shards) // SHARDS_A_WORKER)
    # joblib replaces a worker whose memory has grown, between two shards. No work is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    # Ctrl-C reaches the workers too. They ignore it, and the parent ends them.
    pool = Parallel(
        max(1, min(workers, len(shards))),
        return_as="generator",
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    results = pool(delayed(work)(shard) for shard in shards)
    yield from tqdm(results, title, len(shards), unit="shard", leave=False, disable=None)

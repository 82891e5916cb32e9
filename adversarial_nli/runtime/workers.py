"""Run one function over shards of work, in this process or in several."""

import signal
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.garbage import seek_garbage_rarely
from adversarial_nli.runtime.interrupts import ctrl_c_put_off

# With no number given. Each worker holds its own models, and takes seconds to load them.
MAX_WORKERS = 4
SHARDS_A_WORKER = 4

Item = TypeVar("Item")
Result = TypeVar("Result")


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Consecutive runs of `size` items; the last may be shorter."""
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def map_shards(
    work: Callable[[Item], Result],
    shards: Sequence[Item],
    *,
    workers: int | None,
    title: str,
    kind: str = "",
) -> Iterator[Result]:
    """Yield `work(shard)` for each shard, in order, under a progress bar.

    Workers, and the models that they have loaded, last until a call with another `kind` of work.
    """
    if workers is not None and workers < 1:
        raise UsageError(f"workers must be at least 1, not {workers}")
    workers = workers or min(cpu_count(), MAX_WORKERS, len(shards) // SHARDS_A_WORKER)
    workers = min(workers, len(shards))
    results = _in_pool(work, shards, workers, kind) if workers > 1 else (work(s) for s in shards)
    with closing(results):
        yield from tqdm(results, title, len(shards), unit="shard", leave=False, disable=None)


def _in_pool(
    work: Callable[[Item], Result], shards: Sequence[Item], workers: int, kind: str
) -> Generator[Result, None, None]:
    # joblib replaces a worker whose memory has grown, between two shards. No work is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    # Results go unused only when the build is being stopped.
    warnings.filterwarnings("ignore", ".*You could benefit from adjusting the input task iterator")
    # joblib reuses its workers only if their initargs are the same.
    pool = Parallel(workers, return_as="generator", initializer=_start, initargs=(kind,))
    with ExitStack() as stack:
        with ctrl_c_put_off():
            results = pool(delayed(work)(shard) for shard in shards)
            stack.callback(results.close)
        yield from results


def _start(kind: str) -> None:
    """Ctrl-C reaches the workers too. They ignore it, and the parent ends them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    seek_garbage_rarely()

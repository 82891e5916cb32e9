"""Run one function over shards of work, in this process or in several."""

import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import resource_tracker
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
    workers = min(workers, len(shards))
    results = _in_pool(work, shards, workers) if workers > 1 else (work(shard) for shard in shards)
    with closing(results):
        yield from tqdm(results, title, len(shards), unit="shard", leave=False, disable=None)


def _in_pool(
    work: Callable[[Item], Result], shards: Sequence[Item], workers: int
) -> Generator[Result, None, None]:
    # joblib replaces a worker whose memory has grown, between two shards. No work is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    # Results go unused only when the build is being stopped.
    warnings.filterwarnings("ignore", ".*You could benefit from adjusting the input task iterator")
    # Ctrl-C reaches the workers too. They ignore it, and the parent ends them.
    pool = Parallel(
        workers,
        return_as="generator",
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    with ExitStack() as stack:
        with _ctrl_c_put_off():
            results = pool(delayed(work)(shard) for shard in shards)
            stack.callback(results.close)
        yield from results


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Hold Ctrl-C until the block ends, since a half-made pool cannot be stopped cleanly.

    Workers inherit the signal mask, which covers them until their initializer has run.
    """
    handler = signal.getsignal(signal.SIGINT)
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not (in_main_thread and callable(handler) and hasattr(signal, "pthread_sigmask")):
        yield
        return
    resource_tracker.ensure_running()  # left to the pool, its start would clear the mask
    pressed: list[int] = []
    # The mask is this thread's alone: another can still take the signal, and so run the handler.
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)

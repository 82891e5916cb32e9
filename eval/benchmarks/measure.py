"""Time a piece of work, and watch the memory of this process and its children meanwhile."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing import active_children, get_context
from pathlib import Path
from threading import Event, Thread
from typing import Any, Generic, TypeVar
from unittest.mock import patch

import psutil
from cpuinfo import get_cpu_info

from adversarial_nli.runtime.cache import CACHE_VARIABLE, cache_root

T = TypeVar("T")
Work = Callable[[], Any]

_started: list[Work] = []


@dataclass(frozen=True)
class Measured(Generic[T]):
    """`megabytes` is the peak of private memory. `mapped` adds files that the system may evict."""

    result: T
    seconds: float
    megabytes: float
    mapped: float

    def __str__(self) -> str:
        memory = f"{self.megabytes:,.0f} MB ({self.mapped:,.0f} with mapped files)"
        return f"{self.seconds:,.1f} s, {memory}"


def measure(work: Callable[[], T]) -> Measured[T]:
    done, peaks = Event(), [_memory()]

    def watch() -> None:
        while not done.wait(0.25):
            peaks.append(_memory())

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    private, mapped = map(max, zip(*peaks, _memory(), strict=True))
    return Measured(result, seconds, private, mapped)


def in_turns(rounds: int, **siblings: Callable[[], Work]) -> dict[str, Measured[Any]]:
    """The fastest of each rival's rounds. They take turns, so that drift hits all alike.

    Each has a process of its own, in which it starts up and returns the work to time. Work that
    returns a function has it called after the clock stops, for its result.
    """
    with ExitStack() as stack:
        pools = {
            name: stack.enter_context(
                ProcessPoolExecutor(1, get_context("spawn"), _start, (rival,))
            )
            for name, rival in siblings.items()
        }
        turns = [
            {n: pool.submit(_round).result() for n, pool in pools.items()} for _ in range(rounds)
        ]
        for pool in pools.values():
            pool.submit(_end_workers).result()
    return {name: min((turn[name] for turn in turns), key=lambda m: m.seconds) for name in siblings}


def _start(rival: Callable[[], Work]) -> None:
    _started.append(rival())


def _end_workers() -> None:
    """Idle ones would hold up their parent's exit for minutes."""
    for worker in active_children():
        worker.terminate()


def _round() -> Measured[Any]:
    run = measure(_started[0])
    return replace(run, result=run.result()) if callable(run.result) else run


@contextmanager
def empty_cache(parent: Path | None = None) -> Iterator[Path]:
    """Build in a cache that holds only the spaCy pipeline, which must be there already."""
    with tempfile.TemporaryDirectory(dir=parent) as cache:
        (Path(cache) / "spacy").symlink_to(cache_root() / "spacy")
        with patch.dict(os.environ, {CACHE_VARIABLE: cache}):
            yield Path(cache)


def machine() -> str:
    return f"{get_cpu_info()['brand_raw']}, {os.cpu_count()} cores"


def _memory() -> tuple[float, float]:
    """Processes share the files that they map, so the largest mapping counts once."""
    private, mapped = 0, 0
    for process in (own := psutil.Process(), *own.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            used = process.memory_info()
            shared = getattr(used, "shared", 0)  # Linux alone tells them apart
            private, mapped = private + used.rss - shared, max(mapped, shared)
    return private / 1e6, (private + mapped) / 1e6

"""Keep several slow calls going at once, such as requests to a server."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def as_finished(
    work: Callable[[Item], Result], items: Iterable[Item], most: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, as they finish. A call starts only once a result has been taken.

    The first goes alone, so that a fault which all would meet is met once. After a failure, the
    calls under way are still yielded before it is raised. Ctrl-C does not wait for them, as it
    would with a `ThreadPoolExecutor`.
    """
    remaining = iter(items)
    for item in islice(remaining, 1 if most > 1 else None):
        yield item, work(item)
    finished: SimpleQueue[tuple[Item, Any, BaseException | None]] = SimpleQueue()

    def call(item: Item) -> None:
        try:
            finished.put((item, work(item), None))
        except BaseException as error:
            finished.put((item, None, error))

    running, failure = 0, None
    while True:
        for item in islice(remaining, 0 if failure else most - running):
            Thread(target=call, args=(item,), daemon=True).start()
            running += 1
        if not running:
            break
        item, result, error = finished.get()
        running, failure = running - 1, failure or error
        if not error:
            yield item, result
    if failure:
        raise failure

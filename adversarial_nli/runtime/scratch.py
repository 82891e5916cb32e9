"""Temporary files that stand in for memory, where a job's size has no bound."""

import errno
import mmap
import os
import pickle
import sqlite3
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

T = TypeVar("T")


@contextmanager
def scratch_database(schema: str, path: Path | None = None) -> Iterator[sqlite3.Connection]:
    """A database that spills to a temporary file, or with a `path` one that outlasts a kill."""
    try:
        with closing(sqlite3.connect(path or "")) as database:
            database.executescript(schema if path else f"PRAGMA journal_mode = OFF; {schema}")
            yield database
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise
        raise OSError(errno.ENOSPC, str(error), str(path or tempfile.gettempdir())) from error


def scratch_table(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> pa.Table:
    """A table that is mapped from a temporary file, which goes when the table does."""
    with tempfile.TemporaryFile() as file:
        with pa.ipc.new_stream(file, schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
        file.flush()
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return pa.ipc.open_stream(pa.py_buffer(mapped)).read_all()


class Spool(Sequence[T]):
    """A list whose items wait in a temporary file. Any thread may read it."""

    def __init__(self, items: Iterable[T]) -> None:
        self._starts, self._lock = [], threading.Lock()
        with tempfile.TemporaryFile() as file:
            for item in items:
                self._starts.append(file.tell())
                pickle.dump(item, file)
            file.flush()
            self._file = os.fdopen(os.dup(file.fileno()), "rb")
        weakref.finalize(self, self._file.close)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: Any) -> Any:
        with self._lock:
            self._file.seek(self._starts[number])
            return pickle.load(self._file)

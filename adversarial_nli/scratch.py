"""Temporary files that stand in for memory, where a job's size has no bound."""

import errno
import mmap
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import pyarrow as pa


@contextmanager
def scratch_database(schema: str) -> Iterator[sqlite3.Connection]:
    """An unnamed database, which spills to a temporary file once it outgrows its cache."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript(f"PRAGMA journal_mode = OFF; {schema}")
            yield database
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise
        raise OSError(errno.ENOSPC, str(error), tempfile.gettempdir()) from error


def scratch_table(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> pa.Table:
    """A table that is mapped from a temporary file, which goes when the table does."""
    with tempfile.TemporaryFile() as file:
        with pa.ipc.new_stream(file, schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
        file.flush()
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return pa.ipc.open_stream(pa.py_buffer(mapped)).read_all()

"""Read an upstream JSON Lines file, loose or in a zip, naming it if it is damaged."""

import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile, ZipFile

from adversarial_nli.errors import SourceError

Record = TypeVar("Record")


@dataclass(frozen=True)
class JsonlFile:
    """The file at `path`, or the `member` of the zip at `path`."""

    path: Path
    member: str | None = None

    def __str__(self) -> str:
        return f"{self.path} ({self.member})" if self.member else str(self.path)

    def size(self) -> int:
        """Its bytes, unpacked."""
        if self.member is None:
            return self.path.stat().st_size
        with ZipFile(self.path) as archive:
            return archive.getinfo(self.member).file_size

    def read(self, parse: Callable[[Any], Record], what: str) -> Iterator[Record]:
        """Stream `parse(value)` for each line's value. `what` names a record in a message."""
        empty = True
        for number, line in enumerate(self._lines(), 1):
            if line.isspace():
                continue
            try:
                record = parse(json.loads(line))
            except (ValueError, LookupError, TypeError) as error:
                cause = f"{type(error).__name__}: {error}"
                raise SourceError(f"{self}, line {number}: not {what} ({cause})") from error
            empty = False
            yield record
        if empty:
            raise SourceError(f"{self} is empty")

    def _lines(self) -> Iterator[str]:
        try:
            with ExitStack() as stack:
                stream = (
                    stack.enter_context(ZipFile(self.path)).open(self.member)
                    if self.member
                    else self.path.open("rb")
                )
                yield from stack.enter_context(io.TextIOWrapper(stream, encoding="utf-8-sig"))
        except (BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
            raise SourceError(f"{self} is damaged ({error})") from error


def text_field(record: Any, key: str) -> str:
    """The string under `key`. Anything else is an error that `JsonlFile.read` reports."""
    value = record[key]
    if not isinstance(value, str):
        raise TypeError(f"{key!r} is not text")
    value.encode()  # JSON can spell half a surrogate pair, which cannot be stored
    return value

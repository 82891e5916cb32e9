"""The text of a user's file, gzipped or not."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from adversarial_nli.errors import InputError

MAX_LINE = 10_000_000  # characters
MAX_DOCUMENT = 50_000_000  # characters


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file, unpacking it as it is read if its name ends in .gz."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}") from error
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 10]
        raise InputError(f"{path} is not UTF-8 near {near!r}; save it as UTF-8") from error


def whole_text(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(MAX_DOCUMENT + 1)
    if len(text) > MAX_DOCUMENT:
        raise InputError(f"{path} is over {MAX_DOCUMENT:,} characters long; cut it into parts")
    if "\0" in text:
        raise InputError(f"{path} is not text; save it as UTF-8")
    return text


def lines(path: Path) -> Iterator[str]:
    """Each line with its ending."""
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise InputError(f"{path}, line {number}: over {MAX_LINE:,} characters long")
            yield line

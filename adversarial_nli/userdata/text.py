"""The text of a user's file, gzipped or not."""

import gzip
import logging
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from adversarial_nli.errors import InputError

logger = logging.getLogger(__name__)

MAX_LINE = 10_000_000  # characters
MAX_DOCUMENT = 50_000_000  # characters
MAX_BLANK_LINES = 1_100_000  # in a row; a spreadsheet may save 1,048,576
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the three in which Excel saves text, the surest first
_UTF8_MARKS = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")  # accents, quotes, dashes
_SAMPLE = 65_536  # bytes
_MOST_SAMPLES = 2_000  # a file that is ASCII this far is taken for UTF-8


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """Open a text file, unpacking it as it is read if its name ends in .gz."""
    try:
        stat = path.stat()
        encoding = _encoding(path, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
        with _open(path, "rt", encoding=encoding, newline="") as file:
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
    filled = 0
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise InputError(f"{path}, line {number}: over {MAX_LINE:,} characters long")
            if number == 1 and "\0" in line:
                raise InputError(f"{path} is not text; save it as UTF-8")
            if line.lstrip(' \t\r\n,;|"{}'):
                filled = number
            elif number - filled > MAX_BLANK_LINES:
                cause = f"over {MAX_BLANK_LINES:,} blank lines follow one another"
                raise InputError(f"{path}, line {filled + 1}: {cause}")
            # A byte-order mark starts the file, or each of several that were joined.
            yield line.removeprefix("\ufeff")


def _open(path: Path, mode: str, **options: Any) -> Any:
    return (gzip.open if path.suffix.lower() == ".gz" else open)(path, mode, **options)


@lru_cache
def _encoding(path: Path, version: object) -> str:
    """The file's encoding. It is remembered for each `version`, so that it is announced once."""
    sample = _sample(path)
    # The library is asked only which of them fit. How odd the text then looks is no evidence.
    matches = from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False, steps=1
    )
    fitting = [name for match in matches for name in match.could_be_from_charset]
    encoding = min(fitting, key=_ENCODINGS.index, default="utf_8")
    if encoding == "cp1252" and _UTF8_MARKS.search(sample):
        return "utf-8-sig"  # reading will name its stray byte, and not garble the rest
    if encoding == "cp1252" and (word := re.search(rb"\w{0,20}[\x80-\xff]+\w{0,20}", sample)):
        shown = word[0][:40].decode(encoding)
        logger.warning("%s is not UTF-8, so it is read as Windows-1252, as in %r", path, shown)
    return "utf-8-sig" if encoding == "utf_8" else encoding


def _sample(path: Path) -> bytes:
    """The first stretch of the file that is not ASCII, ending between two characters."""
    with _open(path, "rb") as file:
        for _ in range(_MOST_SAMPLES):
            if not (sample := file.read(_SAMPLE)):
                break
            if not sample.isascii():
                sample += file.read(_SAMPLE)
                # In any of the encodings, a character starts at a space or a zero in an even place.
                end = 2 * max(0, *map(sample[::2].rfind, b" \0"))
                return sample[:end] if file.read(1) else sample
    return b""

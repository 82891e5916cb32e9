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
MAX_BINARY = 200_000_000  # bytes of a PDF or a Word file
MAX_BLANK_LINES = 1_100_000  # in a row; a spreadsheet may save 1,048,576
# The three in which Excel saves text, each with the codec that reads it.
_ENCODINGS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252"}
# Almost any bytes are valid Windows-1252, but no text in it has UTF-8's accents, quotes or emoji,
# a byte-order mark, or five accented letters together, as another script would seem to.
_GARBLED = re.compile("Ã[\xa0-¿]|â€|ðŸ|ï»¿|^ÿþ|^þÿ|(?:[À-ÿ][^\0-\x7fÀ-ÿ]{0,3}){5}")
_MOST_NULS = 0.05  # of the characters; PDF tools write one for each glyph that they cannot name
_SAMPLE = 65_536  # bytes
_MOST_SAMPLES = 2_000  # a file that is ASCII this far is taken for UTF-8


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """Open a text file, unpacking it as it is read if its name ends in .gz."""
    try:
        with _gzip_errors(path):
            stat = path.stat()
            encoding = _encoding(path, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
            with _open(path, "rt", encoding=encoding, newline="") as file:
                yield file
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 10]
        raise InputError(f"{path} is not UTF-8 near {near!r}; save it as UTF-8") from error


def whole_text(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(MAX_DOCUMENT + 1)
    if len(text) > MAX_DOCUMENT:
        raise InputError(f"{path} is over {MAX_DOCUMENT:,} characters long; cut it into parts")
    if text.count("\0") > _MOST_NULS * len(text):
        raise InputError(f"{path} is not text; save it as UTF-8")
    return text


def whole_bytes(path: Path) -> bytes:
    with _gzip_errors(path), _open(path, "rb") as file:
        too_large = path.stat().st_size > MAX_BINARY
        data = b"" if too_large else file.read(MAX_BINARY + 1)
    if too_large or len(data) > MAX_BINARY:
        raise InputError(f"{path} is over {MAX_BINARY:,} bytes long; cut it into parts")
    return data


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


@contextmanager
def _gzip_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}") from error


def _open(path: Path, mode: str, **options: Any) -> Any:
    return (gzip.open if path.suffix.lower() == ".gz" else open)(path, mode, **options)


@lru_cache
def _encoding(path: Path, version: object) -> str:
    """The file's encoding. It is remembered for each `version`, so that it is announced once."""
    sample = _sample(path)
    # Shown one byte to judge by, the library takes the first that fits, however odd the text looks.
    match = from_bytes(
        sample,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=list(_ENCODINGS),
        preemptive_behaviour=False,
    ).best()
    if match is None or (match.encoding == "cp1252" and _GARBLED.search(str(match))):
        return _ENCODINGS["utf_8"]  # which refuses the file, and names its first stray byte
    if match.encoding == "cp1252":
        word = re.findall(r"\w{0,20}[^\0-\x7f]\w{0,20}", str(match))[0]
        logger.warning("%s is not UTF-8, so it is read as Windows-1252, as in %r", path, word)
    return _ENCODINGS[match.encoding]


def _sample(path: Path) -> bytes:
    """The first stretch of the file that is not ASCII, ending between two characters."""
    with _open(path, "rb") as file:
        for _ in range(_MOST_SAMPLES):
            if not (sample := file.read(_SAMPLE)):
                break
            if not sample.isascii():
                sample += file.read(_SAMPLE)
                # In any of the encodings, two ASCII bytes in an even place start a character.
                whole = re.match(rb"(?s)(?:..)*(?=[\0-\x7f]{2})", sample)
                return sample[: whole.end() if whole else 0] if file.read(1) else sample
    return b""

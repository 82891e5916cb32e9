"""The Wikipedia pages that FEVER was annotated on, streamed one file at a time."""

import re
import unicodedata
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from adversarial_nli.sources.jsonl import JsonlFile, text_field
from adversarial_nli.sources.upstream import Upstream

# A line is its number, its sentence and then its links, between tabs. Some have no tab.
_NUMBERED = re.compile(r"(\d{1,5})\t")


class Page(NamedTuple):
    """A page as the dump has it, tokenised. A sentence's position is its line number."""

    id: str
    text: str
    sentences: list[str]


def wiki_files(folder: Path | None) -> Upstream:
    return Upstream(folder, "wiki-*.jsonl", "wiki-pages.zip")


def read_pages(file: JsonlFile) -> Iterator[Page]:
    """Every record, empty ones too: the baseline counts them as documents."""
    return file.read(_parse, "a Wikipedia page")


def find_pages(file: JsonlFile, ids: Container[str]) -> Iterator[Page]:
    """The pages named. No other is split into sentences, which is most of the work."""
    found = file.read(lambda each: _parse(each) if _id(each) in ids else None, "a Wikipedia page")
    return filter(None, found)


def _id(record: Any) -> str:
    return unicodedata.normalize("NFC", record["id"])


def _parse(record: Any) -> Page:
    sentences = _sentences(text_field(record, "lines"))
    return Page(_id(record), text_field(record, "text"), sentences)


def _sentences(text: str) -> list[str]:
    """Each sentence at its line's own number. A piece with no number follows a stray newline."""
    lines: dict[int, str] = {}
    number = -1
    for piece in text.split("\n"):
        if start := _NUMBERED.match(piece):
            number = int(start[1])
            lines[number] = piece[start.end() :]
        elif piece == str(number + 1):
            number += 1
            lines[number] = ""
        elif piece and lines:
            lines[number] = f"{lines[number].rstrip(' ')} {piece.lstrip(' ')}".lstrip(" ")
    return [lines.get(n, "").partition("\t")[0] for n in range(max(lines, default=0) + 1)]

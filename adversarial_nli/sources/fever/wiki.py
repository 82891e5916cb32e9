"""The Wikipedia pages that FEVER was annotated on, streamed one file at a time."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from adversarial_nli.sources.jsonl import JsonlFile, text_field
from adversarial_nli.sources.upstream import Upstream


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


def _parse(record: Any) -> Page:
    # A line is its number, its sentence and then its links, between tabs. Some have no tab.
    lines = (line.split("\t", 2) for line in text_field(record, "lines").split("\n"))
    sentences = [fields[1] if len(fields) > 1 else "" for fields in lines]
    return Page(unicodedata.normalize("NFC", record["id"]), text_field(record, "text"), sentences)

"""Write rows in the format that a file's name asks for, whole or not at all."""

from __future__ import annotations

import csv
import gzip
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from adversarial_nli.errors import UsageError
from adversarial_nli.sources.user_rows import name_and_suffix
from adversarial_nli.sources.user_tables import guard_cell
from adversarial_nli.storage import staged

Row = dict[str, Any]
TEXT_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv")


def check_output(path: Path, *, keep: Iterable[Path], overwrite: bool) -> None:
    """Refuse, before any work, a path that we cannot or may not write. `keep` is never replaced."""
    if name_and_suffix(path)[1] not in TEXT_SUFFIXES and path.suffix.lower() != ".parquet":
        raise UsageError(f"{path}: the name must end in {', '.join(TEXT_SUFFIXES)} or .parquet")
    if any(path.resolve().is_relative_to(other.resolve()) for other in keep):
        raise UsageError(f"{path} would overwrite the input or another output; choose another name")
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} exists and is not a file")
    if path.exists() and not overwrite:
        raise UsageError(f"{path} exists; pass --overwrite to replace it")


@contextmanager
def text_writer(path: Path, columns: Sequence[str]) -> Iterator[Callable[[Row], object]]:
    """A function that writes one row to a JSONL, JSON, CSV or TSV file, gzipped if so named."""
    suffix = name_and_suffix(path)[1]
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with staged(path) as draft, opener(draft, "wt", encoding="utf-8", newline="") as file:
        if suffix == ".jsonl":
            yield lambda row: file.write(f"{to_json(row)}\n")
        elif suffix == ".json":
            yield from _json_list(file)
        else:
            table = csv.writer(file, delimiter="," if suffix == ".csv" else "\t")
            table.writerow(map(guard_cell, columns))
            yield lambda row: table.writerow(guard_cell(to_text(row.get(c)) or "") for c in columns)


def to_json(value: object) -> str:
    """Strict JSON: a date becomes text, and NaN null."""
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def to_text(value: object) -> str | None:
    """A value for a column of text: lists and objects as JSON."""
    if (value := _finite(value)) is None:
        return None
    return to_json(value) if isinstance(value, list | dict | bool) else str(value)


def _finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _json_list(file: TextIO) -> Iterator[Callable[[Row], object]]:
    separator = ""

    def write(row: Row) -> None:
        nonlocal separator
        file.write(f"{separator}\n{to_json(row)}")
        separator = ","

    file.write("[")
    yield write
    file.write("\n]\n")

"""Write rows in the format that a file's name asks for, whole or not at all."""

import csv
import gzip
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

import pyarrow.parquet as pq
from datasets import Features

from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.files import claimed, staged
from adversarial_nli.userdata.in_memory import BATCH
from adversarial_nli.userdata.rows import name_and_suffix
from adversarial_nli.userdata.tables import guard_cell
from adversarial_nli.userdata.values import Row, to_json, to_table, to_text

Write = Callable[[Row], object]
_TEXT_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv")


@contextmanager
def claimed_outputs(
    paths: Iterable[Path | None], *, keep: Iterable[Path], overwrite: bool
) -> Iterator[None]:
    """Refuse, before any work, a path that we cannot or may not write. `keep` is never touched.

    Until the block ends, any other command is refused these paths.
    """
    keep = list(keep)
    with ExitStack() as stack:
        for path in filter(None, paths):
            _check_name(path, keep)
            stack.enter_context(claimed(path))
            if path.exists() and not overwrite:
                raise UsageError(f"{path} exists; pass --overwrite to replace it")
            keep.append(path)
        yield


def _check_name(path: Path, keep: Iterable[Path]) -> None:
    if name_and_suffix(path)[1] not in _TEXT_SUFFIXES and path.suffix.lower() != ".parquet":
        raise UsageError(f"{path}: the name must end in {', '.join(_TEXT_SUFFIXES)} or .parquet")
    if any(path.resolve().is_relative_to(other.resolve()) for other in keep):
        raise UsageError(f"writing {path} would change the input or another output")
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} exists and is not a file")


@contextmanager
def row_writer(path: Path, features: Features) -> Iterator[Write]:
    """A function that writes one row. The file appears only if the block ends without error."""
    suffix = name_and_suffix(path)[1]
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with staged(path) as draft:
        if suffix == ".parquet":
            yield from _parquet(draft, features)
            return
        with opener(draft, "wt", encoding="utf-8", newline="") as file:
            if suffix == ".jsonl":
                yield lambda row: file.write(f"{to_json(row)}\n")
            elif suffix == ".json":
                yield from _json_list(file)
            else:
                yield _table(file, list(features), "," if suffix == ".csv" else "\t")


def _table(file: TextIO, columns: list[str], delimiter: str) -> Write:
    table = csv.writer(file, delimiter=delimiter)
    table.writerow(map(guard_cell, columns))
    return lambda row: table.writerow(guard_cell(to_text(row.get(name)) or "") for name in columns)


def _json_list(file: TextIO) -> Iterator[Write]:
    separator = ""

    def write(row: Row) -> None:
        nonlocal separator
        file.write(f"{separator}\n{to_json(row)}")
        separator = ","

    file.write("[")
    yield write
    file.write("\n]\n")


def _parquet(path: Path, features: Features) -> Iterator[Write]:
    batch: list[Row] = []

    def write(row: Row) -> None:
        batch.append(row)
        if len(batch) == BATCH:
            file.write_table(to_table(batch, features))
            batch.clear()

    with pq.ParquetWriter(path, features.arrow_schema) as file:
        yield write
        if batch:
            file.write_table(to_table(batch, features))

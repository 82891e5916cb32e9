"""A user's file, folder, Hub dataset or table in memory as a stream of rows in their columns."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from adversarial_nli.errors import InputError
from adversarial_nli.userdata import hub_data
from adversarial_nli.userdata.cells import check_row, check_width, is_blank
from adversarial_nli.userdata.columns import REQUIRED
from adversarial_nli.userdata.in_memory import BATCH, is_a, is_table, memory_rows, unbatched
from adversarial_nli.userdata.json_files import json_rows, jsonl_rows
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.tables import table_rows
from adversarial_nli.userdata.workbook import workbook_rows

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict
    from pandas import DataFrame

# One set of a user's rows: a file, a folder, a Hub id, or a table in memory.
Data: TypeAlias = "str | Path | Dataset | DatasetDict | DataFrame | Sequence[Mapping[str, Any]]"

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".txt", ".xlsx", ".parquet")


@dataclass(frozen=True)
class UserRows:
    """`read()` starts again from the top, and yields each row after its line number, if any.

    `name` names results and `title` is for messages. `features` are the columns' types, where
    the data states them.
    """

    name: str
    title: str
    read: Callable[[], Iterable[tuple[int | None, object]]]
    features: dict[str, Any] = field(default_factory=dict)


def as_sets(data: Data | Sequence[Data] | None) -> list[Data]:
    """An argument that takes one set or several, as a list of sets. A list of dicts is one."""
    if data is None:
        return []
    return list(data) if isinstance(data, list | tuple) and not is_table(data) else [data]


def name_and_suffix(path: Path) -> tuple[str, str]:
    """The stem of a file, and the suffix that tells its format, both without any .gz."""
    inner = Path(path.stem) if path.suffix.lower() == ".gz" else path
    return inner.stem, inner.suffix.lower()


def names_sheet(data: object) -> tuple[Path, str] | None:
    """The workbook and the sheet, if it is written `FILE.xlsx:SHEET`."""
    parts = re.fullmatch(r"(.+\.xlsx):([^:/\\]+)", str(data), re.IGNORECASE)
    path = Path(parts[1]).expanduser() if parts else None
    return (path, parts[2]) if parts and path and path.is_file() else None


def set_name(data: Data) -> str:
    """The name of the data's results, without reading it."""
    if not isinstance(data, str | os.PathLike):
        return "dataset"
    if sheet := names_sheet(data):
        return f"{sheet[0].stem}-{sheet[1]}"
    path = Path(data).expanduser()
    return (
        name_and_suffix(path)[0] if path.is_file() else hub_data.DatasetName.parse(str(data)).name
    )


def open_rows(
    data: Data, split: str | None, options: ReadOptions, *, needs: Sequence[str] = REQUIRED
) -> UserRows:
    """Find the data. `split` picks among the splits of data that has them; a file has none.

    A table's header is the line that names the columns in `needs`.
    """
    if not isinstance(data, str | os.PathLike):
        if is_a(data, "datasets", "DatasetDict"):
            data = hub_data.one_split(data, split, "the dataset")
        return _table_rows(data, set_name(data), "the dataset")
    path = Path(data).expanduser()
    if path.is_file():
        return _file_rows(path, options, needs)
    if sheet := names_sheet(data):
        return UserRows(set_name(data), str(data), partial(workbook_rows, *sheet, options, needs))
    if path.is_dir() or (isinstance(data, str) and hub_data.names_dataset(data)):
        named = hub_data.DatasetName.parse(str(data))
        loaded = hub_data.load(named.place, named.subset or options.subset)
        if is_a(loaded, "datasets", "DatasetDict"):
            written = ":".join(filter(None, (named.place, named.subset)))
            loaded = hub_data.one_split(loaded, named.split or split, named.place, written)
        elif named.split:
            raise InputError(f"{named.place} has no splits, so it has no {named.split!r}")
        return _table_rows(loaded, named.name, str(data))
    if path.exists():
        raise InputError(f"{path} is a pipe or a device; save the data to a file first")
    hint = "" if path.suffix or len(path.parts) > 1 else " (a Hub dataset is written owner/name)"
    raise InputError(f"no such file or folder: {data}{hint}")


def filled_rows(rows: UserRows) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Each row that is not blank, after its number and the words that lead a user to it."""
    number = 0
    columns: set[str] = set()
    for line, values in rows.read():
        if isinstance(values, dict) and all(map(is_blank, values.values())):
            continue
        number += 1
        place = f"row {number}" if line in (None, number) else f"row {number} (line {line})"
        try:
            if not isinstance(values, dict):
                kind = type(values).__name__
                raise InputError(f"expected an object of named columns, found {kind}")
            columns.update(values)
            check_width(len(columns))
            check_row(values)
        except InputError as error:
            raise InputError(f"{rows.title}, {place}: {error}") from None
        yield number, place, values


def _file_rows(path: Path, options: ReadOptions, needs: Sequence[str]) -> UserRows:
    name, suffix = name_and_suffix(path)
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: the name must end in one of {', '.join(SUFFIXES)}")
    if suffix == ".parquet":
        return _parquet_rows(path, name)
    if suffix == ".xlsx":
        return UserRows(name, str(path), lambda: workbook_rows(path, None, options, needs))
    if suffix == ".json":
        return UserRows(name, str(path), lambda: json_rows(path))
    if suffix in (".jsonl", ".ndjson"):
        return UserRows(name, str(path), lambda: jsonl_rows(path))
    return UserRows(name, str(path), lambda: table_rows(path, options, needs))


def _parquet_rows(path: Path, name: str) -> UserRows:
    import pyarrow as pa
    import pyarrow.parquet as pq
    from datasets import Features

    def read() -> Iterator[tuple[None, object]]:
        try:
            with pq.ParquetFile(path) as file:
                yield from unbatched(file.iter_batches(BATCH))
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{path} is a damaged Parquet file: {error}") from error

    try:
        schema = pq.read_schema(path)
        check_width(len(schema), f"{path}: ")
        features = Features.from_arrow_schema(schema)
    except (pa.ArrowException, ValueError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error
    return UserRows(name, str(path), read, features)


def _table_rows(data: Any, name: str, title: str) -> UserRows:
    if not (is_table(data) or (isinstance(data, list | tuple) and not data)):
        raise InputError(
            "expected a path, a Hub id, a Dataset, a DataFrame or a list of dicts, "
            f"not {type(data).__name__}"
        )
    features = data.features if is_a(data, "datasets", "Dataset") else {}
    return UserRows(name, title, lambda: memory_rows(data), features)

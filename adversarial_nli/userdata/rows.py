"""A user's file, folder, Hub dataset or `Dataset` as a stream of rows, still in their columns."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.json_files import json_rows, jsonl_rows
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.tables import table_rows

if TYPE_CHECKING:
    from datasets import Dataset

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".txt", ".parquet")
_BATCH = 1000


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


def name_and_suffix(path: Path) -> tuple[str, str]:
    """The stem of a file, and the suffix that tells its format, both without any .gz."""
    inner = Path(path.stem) if path.suffix.lower() == ".gz" else path
    return inner.stem, inner.suffix.lower()


def open_rows(data: str | Path | Dataset, split: str | None, options: ReadOptions) -> UserRows:
    """Find the data. `split` picks among the splits of data that has them; a file has none."""
    if not isinstance(data, str | os.PathLike):
        return _dataset_rows(data, "dataset", "the dataset", split)
    path = Path(data).expanduser()
    if path.is_file():
        return _file_rows(path, options)
    if path.is_dir():
        return _dataset_rows(_load(str(path), options), path.resolve().name, str(path), split)
    if path.exists():
        raise InputError(f"{path} is a pipe or a device; save the data to a file first")
    if isinstance(data, str) and _is_hub_id(data):
        return _dataset_rows(_load(data, options), path.name, data, split)
    hint = "" if path.suffix or len(path.parts) > 1 else " (a Hub dataset is written owner/name)"
    raise InputError(f"no such file or folder: {data}{hint}")


def _is_hub_id(text: str) -> bool:
    """Whether it reads as owner/name, and not as a slip in the name of a local file."""
    return (
        re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text) is not None
        and not re.search(r"\.[A-Za-z]+$", text)
        and not Path(text).parent.is_dir()
    )


def _file_rows(path: Path, options: ReadOptions) -> UserRows:
    name, suffix = name_and_suffix(path)
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: the name must end in one of {', '.join(SUFFIXES)}")
    if suffix == ".parquet":
        return _parquet_rows(path, name)
    if suffix == ".json":
        return UserRows(name, str(path), lambda: json_rows(path))
    if suffix in (".jsonl", ".ndjson"):
        return UserRows(name, str(path), lambda: jsonl_rows(path))
    return UserRows(name, str(path), lambda: table_rows(path, options))


def _parquet_rows(path: Path, name: str) -> UserRows:
    import pyarrow as pa
    import pyarrow.parquet as pq
    from datasets import Features

    def read() -> Iterator[tuple[None, object]]:
        try:
            with pq.ParquetFile(path) as file:
                yield from _unbatched(file.iter_batches(_BATCH))
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{path} is a damaged Parquet file: {error}") from error

    try:
        features = Features.from_arrow_schema(pq.read_schema(path))
    except (pa.ArrowException, ValueError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error
    return UserRows(name, str(path), read, features)


def _load(location: str, options: ReadOptions) -> Any:
    import datasets

    saved = any(Path(location, name).is_file() for name in ("state.json", "dataset_dict.json"))
    try:
        if saved:
            return datasets.load_from_disk(location)
        return datasets.load_dataset(location, options.subset)
    except Exception as error:  # datasets, the Hub client and each file reader raise their own
        kind = "folder" if Path(location).is_dir() else "is no local file, and as a Hub dataset it"
        hint = "; choose with --subset" if "config" in str(error).lower() else ""
        cause = str(error.__cause__ or error).split("Example of usage")[0].strip()
        raise InputError(f"{location} {kind} could not be loaded: {cause}{hint}") from error


def _dataset_rows(data: Any, name: str, title: str, split: str | None) -> UserRows:
    from datasets import Dataset, DatasetDict

    if isinstance(data, DatasetDict):
        if split is None and len(data) == 1:
            [split] = data
        if split not in data:
            lacks = f"has no split {split!r}" if split else "has several splits"
            raise InputError(f"{title} {lacks}; choose one of {', '.join(data)} with --split")
        data = data[split]
    if not isinstance(data, Dataset):
        raise InputError(f"expected a path, a Hub id or a Dataset, not {type(data).__name__}")
    tables = data.with_format("arrow")  # leaves images and the like undecoded
    return UserRows(name, title, lambda: _unbatched(tables.iter(_BATCH)), data.features)


def _unbatched(batches: Iterable[Any]) -> Iterator[tuple[None, object]]:
    return ((None, row) for batch in batches for row in batch.to_pylist())

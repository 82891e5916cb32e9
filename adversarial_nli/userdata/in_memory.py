"""Rows of a `Dataset`, a DataFrame or a list of dicts. It imports none of their libraries."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from adversarial_nli.errors import InputError

BATCH = 1000


def is_table(data: object) -> bool:
    """Whether it is one set of rows, rather than a name or a list of sets."""
    if isinstance(data, list | tuple):
        return bool(data) and isinstance(data[0], Mapping) and not is_table(data[0])
    return is_a(data, "datasets", "Dataset", "DatasetDict") or is_a(data, "pandas", "DataFrame")


def is_a(data: object, library: str, *classes: str) -> bool:
    """`isinstance`, for a library that need not be imported unless `data` came from it."""
    module = sys.modules.get(library)
    return bool(module) and isinstance(data, tuple(getattr(module, name) for name in classes))


def memory_rows(data: Any) -> Iterator[tuple[None, object]]:
    """Each row of a table that `is_table` accepts, other than a `DatasetDict`."""
    if is_a(data, "datasets", "Dataset"):
        return unbatched(data.with_format("arrow").iter(BATCH))  # leaves images undecoded
    rows = _frame_rows(data) if is_a(data, "pandas", "DataFrame") else data
    return ((None, plain_value(row)) for row in rows)


def unbatched(batches: Iterable[Any]) -> Iterator[tuple[None, object]]:
    return ((None, row) for batch in batches for row in batch.to_pylist())


def _frame_rows(frame: Any) -> Iterator[object]:
    if frame.columns.has_duplicates:
        raise InputError(f"two columns are called {frame.columns[frame.columns.duplicated()][0]!r}")
    if named := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(named)  # as after `set_index("id")`
    for start in range(0, len(frame), BATCH):
        part = frame.iloc[start : start + BATCH]
        yield from part.astype(object).where(part.notna(), None).to_dict("records")


def plain_value(value: Any, depth: int = 0) -> object:
    """NumPy's values, tuples, documents and any mapping as the types that JSON would have given."""
    if isinstance(value, str) or depth > 100:  # what is too deep is refused later
        return value
    if isinstance(value, Mapping):
        return {str(key): plain_value(item, depth + 1) for key, item in value.items()}
    for name in ("page_content", "text", "content"):  # of a retriever's own objects
        if isinstance(text := getattr(value, name, None), str):
            return {name: text}
    if hasattr(value, "tolist"):
        value = value.tolist()
    return (
        [plain_value(item, depth + 1) for item in value]
        if isinstance(value, list | tuple)
        else value
    )

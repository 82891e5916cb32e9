"""Tags of the form `column=value`, by which a run reports on parts of a user's data."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.cells import text_of
from adversarial_nli.userdata.columns import column_called, listed

MAX_SLICES = 200  # values of one column
_NO_VALUE = "(none)"


class Slicer:
    """Tags rows by the columns named. `features` name the values of a `ClassLabel` column."""

    def __init__(self, names: str | Sequence[str], features: Mapping[str, Any]) -> None:
        names = [names] if isinstance(names, str) else names
        self._tags: dict[str, set[str]] = {name: set() for name in names}
        self._absent = dict.fromkeys(names)
        self._features = features
        self._column = lru_cache(column_called)

    def __bool__(self) -> bool:
        return bool(self._tags)

    def tags(self, row: Mapping[str, Any]) -> list[str]:
        """A tag for each column, or for each item of one that holds a list."""
        tags = []
        for name, seen in self._tags.items():
            cell = None
            if column := self._column(name, tuple(row)):
                self._absent.pop(name, None)
                cell = row[column]
            items = cell if cell and isinstance(cell, list) else [cell]
            new = [f"{name}={self._value(item, column or name)}" for item in items]
            if len(seen) + len(set(new) - seen) > MAX_SLICES:
                raise InputError(
                    f"--slice-by {name}: the column has over {MAX_SLICES} values; "
                    "name one that sorts rows into a few kinds"
                )
            seen.update(new)
            tags += new
        return tags

    def check(self, title: str, columns: Sequence[str]) -> None:
        """After the last row, fail if none had one of the columns."""
        for name in self._absent:
            cause = f"--slice-by names {name!r}, but the columns are {listed(columns)}"
            raise InputError(f"{title}: {cause}")

    def _value(self, item: object, column: str) -> str:
        names = getattr(self._features.get(column), "names", ())
        if isinstance(item, int) and 0 <= item < len(names):
            item = names[item]
        return " ".join(text_of(item, column).split()) or _NO_VALUE

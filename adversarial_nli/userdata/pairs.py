"""A user's rows as pairs in our schema, one at a time."""

import json
import logging
import re
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import scratch_database
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.sources.fever.detokenise import detokenise
from adversarial_nli.userdata.columns import (
    REQUIRED,
    match_columns,
    missing_column,
    other_columns,
)
from adversarial_nli.userdata.json_files import MAX_NESTING
from adversarial_nli.userdata.labels import LabelReader
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.rows import UserRows

logger = logging.getLogger(__name__)

MAX_TEXT = 200_000  # characters
_ROWS_NAMED = 5


@dataclass(frozen=True, slots=True)
class UserRow:
    """One row: its pair or the reason it has none, and the columns that are not ours."""

    id: str
    premise: str
    hypothesis: str
    outcome: Pair | Skip
    others: dict[str, Any]


@dataclass(frozen=True)
class Totals:
    """What only the whole of the data can tell. `dropped` counts unusable rows by reason."""

    kept: int
    dropped: dict[str, int]
    two_way: bool


class PairReader:
    """Iterates over `UserRow`s, any number of times. After a full pass, `totals()` sums it up."""

    def __init__(self, rows: UserRows, options: ReadOptions) -> None:
        self._rows = rows
        self._options = options
        self._labels = LabelReader(options.data_labels)
        self._match = lru_cache(lambda columns: match_columns(columns, options))
        self._others = lru_cache(lambda columns: other_columns(columns, options))

    def __iter__(self) -> Iterator[UserRow]:
        self._kept: Counter[Label | None] = Counter()
        self._noted: Counter[str] = Counter()
        self._places: dict[str, list[str]] = defaultdict(list)
        self._columns: dict[str, None] = {}
        number = 0
        with scratch_database("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID") as ids:
            for line, values in self._rows.read():
                if isinstance(values, dict) and all(map(_is_blank, values.values())):
                    continue
                number += 1
                place = f"row {number}" if line in (None, number) else f"row {number} (line {line})"
                try:
                    row = self._read(values, number, place, ids)
                except InputError as error:
                    raise InputError(f"{self._rows.title}, {place}: {error}") from None
                if isinstance(row.outcome, Skip):
                    self._note(row.outcome.reason, place)
                else:
                    self._kept[row.outcome.label] += 1
                yield row

    def totals(self) -> Totals:
        """Warn of the rows that the last pass dropped or renamed; fail if it kept none."""
        title, columns = self._rows.title, tuple(self._columns)
        if not self._kept:
            if not self._noted:
                raise InputError(f"{title} has no rows")
            for role in REQUIRED:
                if role not in self._match(columns):
                    raise InputError(f"{title}: {missing_column(role, columns, self._options)}")
            cause = "label is hidden or missing" if "no_label" in self._noted else "text is empty"
            raise InputError(f"{title} has no usable row: every {cause}")
        for reason, count in self._noted.items():
            verb = "added #<row number> to" if reason == "repeated_id" else "dropped"
            places = ", ".join(self._places[reason]) + (", ..." if count > _ROWS_NAMED else "")
            logger.warning("%s: %s %d with %s: %s", title, verb, count, reason, places)
        dropped = {reason: n for reason, n in self._noted.items() if reason != "repeated_id"}
        return Totals(self._kept.total(), dropped, Label.NOT_ENTAILMENT in self._kept)

    def _note(self, reason: str, place: str) -> None:
        self._noted[reason] += 1
        if self._noted[reason] <= _ROWS_NAMED:
            self._places[reason].append(place)

    def _read(self, values: object, number: int, place: str, ids: sqlite3.Connection) -> UserRow:
        if not isinstance(values, dict):
            raise InputError(f"expected an object of named columns, found {type(values).__name__}")
        _check(values)
        columns = self._match(tuple(values))
        if not self._kept:
            self._columns |= dict.fromkeys(values)

        def text(role: str) -> str:
            return _text(values[columns[role]], columns[role]) if role in columns else ""

        def label(role: str) -> Label | None:
            feature = self._rows.features.get(columns.get(role, ""))
            return self._labels.read(text(role), getattr(feature, "names", ()))

        row_id = text("id") or str(number)
        while not ids.execute("INSERT OR IGNORE INTO ids VALUES (?)", (row_id,)).rowcount:
            row_id = f"{row_id}#{number}"
            self._note("repeated_id", place)
        premise, hypothesis = (unicodedata.normalize("NFC", text(role)) for role in REQUIRED[:2])
        if self._options.detokenise:
            premise = detokenise(premise)
        outcome: Pair | Skip
        if not (premise and hypothesis):
            outcome = Skip("empty_hypothesis" if premise else "empty_premise")
        elif not (gold := label("label")):
            outcome = Skip("no_label")
        else:
            outcome = Pair(
                id=row_id,
                source_id=text("source_id") or row_id,
                group_id=text("group_id") or stable_hash(premise),
                premise=premise,
                hypothesis=hypothesis,
                label=gold,
                tags=_tags(values.get(columns.get("tags"))),
            )
            if (twin := text("contrast_hypothesis")) and (twin_label := label("contrast_label")):
                outcome = replace(outcome, contrast_hypothesis=twin, contrast_label=twin_label)
        others = {new: values[old] for old, new in self._others(tuple(values)).items()}
        return UserRow(row_id, premise, hypothesis, outcome, others)


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and value != value)


def _text(value: object, column: str) -> str:
    if isinstance(value, list | dict | bytes):
        raise InputError(f"column {column!r} holds a {type(value).__name__}, not text")
    text = "" if _is_blank(value) else str(value).strip()
    if len(text) > MAX_TEXT:
        raise InputError(f"column {column!r} is over {MAX_TEXT:,} characters long")
    return text


def _tags(value: Any) -> tuple[str, ...]:
    """Tags from a list, a list written as JSON in a cell, or words between commas."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if not isinstance(value, list):
        value = [] if _is_blank(value) else str(value).split(",")
    return tuple(dict.fromkeys(str(tag).strip() for tag in value if not _is_blank(tag)))


def _check(value: object, depth: int = 0) -> None:
    """Refuse what JSON can say but no later step could store."""
    if depth > MAX_NESTING:
        raise InputError(f"nested over {MAX_NESTING} levels deep")
    if isinstance(value, str):
        if not value.isascii() and (half := re.search("[\ud800-\udfff]", value)):
            raise InputError(f"{half[0]!a} is half of a character; the text was cut inside it")
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check(item, depth + 1)

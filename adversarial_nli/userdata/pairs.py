"""A user's rows as pairs in our schema."""

import logging
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import Spool, scratch_database
from adversarial_nli.runtime.workers import batches
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.userdata.cells import is_blank, tags_of, text_of
from adversarial_nli.userdata.columns import (
    REQUIRED,
    flags_not_for,
    is_log,
    is_ours,
    match_columns,
    missing_column,
    other_columns,
    rival_columns,
)
from adversarial_nli.userdata.in_memory import BATCH
from adversarial_nli.userdata.labels import LabelReader, UnknownLabel
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.pair_texts import check_rivals, pair_texts
from adversarial_nli.userdata.rows import UserRows, filled_rows
from adversarial_nli.userdata.sets import surveyed
from adversarial_nli.userdata.slices import Slicer

logger = logging.getLogger(__name__)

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
    """What only the whole of the data can tell.

    `dropped` counts unusable rows by reason. `notes` say how the data may have been misread.
    """

    kept: int
    dropped: dict[str, int]
    two_way: bool
    notes: list[str]


class PairReader:
    """Reads and checks all the rows into a temporary file; then iterates over them at will.

    `others` holds the columns named in `keep`, or all of them. A `set_id` that does not hold
    contrast sets is one of these, and is renamed `original_set_id` if the caller `makes_sets`.
    """

    def __init__(
        self,
        rows: UserRows,
        options: ReadOptions,
        *,
        slice_by: str | Sequence[str] = (),
        keep: Container[str] | None = None,
        makes_sets: bool = False,
    ) -> None:
        self._rows, self._options, self._keep = rows, options, keep
        self._labels = LabelReader(options.data_labels)
        self._slicer = Slicer(slice_by, rows.features)
        self._match = lru_cache(lambda columns: match_columns(columns, options))
        self._others = lru_cache(lambda columns: other_columns(columns, options))
        self._rivals = lru_cache(lambda columns: rival_columns(columns, options))
        self._is_log = lru_cache(lambda columns: is_log(columns, options))
        self._kept: Counter[Label] = Counter()
        self._noted: Counter[str] = Counter()
        self._places: dict[str, list[str]] = defaultdict(list)
        self._columns: dict[str, None] = {}
        self._has_set_ids = False
        self.is_log = False
        self.other_columns: set[str] = set()
        self._batches = Spool(batches(self._first_pass(), BATCH))
        self._check()
        if flags := " ".join(flags_not_for(tuple(self._columns), options).values()):
            logger.info("%s: read by its own columns, since it has none for %s", rows.title, flags)
        doubts = (*self._labels.notes(), *self._settle_sets(makes_sets))
        notes = [f"{rows.title}: {note}" for note in doubts]
        for note in notes:
            logger.warning("%s", note)
        dropped = {reason: n for reason, n in self._noted.items() if reason != "repeated_id"}
        self.totals = Totals(self._kept.total(), dropped, Label.NOT_ENTAILMENT in self._kept, notes)

    def __iter__(self) -> Iterator[UserRow]:
        for batch in self._batches:
            for row in batch:
                if not self._has_set_ids:
                    row.others.pop("set_id", None)
                yield row

    def _first_pass(self) -> Iterator[UserRow]:
        with scratch_database("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID") as ids:
            for number, place, values in filled_rows(self._rows):
                try:
                    row = self._read(values, number, place, ids)
                except InputError as error:
                    advice = f"; {self._advice(values)}" if isinstance(error, UnknownLabel) else ""
                    raise InputError(f"{self._rows.title}, {place}: {error}{advice}") from None
                if isinstance(row.outcome, Skip):
                    self._note(row.outcome.reason, place)
                else:
                    self._kept[row.outcome.label] += 1
                self._has_set_ids |= not is_blank(row.others.get("set_id"))
                self.other_columns.update(row.others)
                yield row

    def _advice(self, row: dict[str, Any]) -> str:
        """How to name the labels, which takes a look at the whole column."""
        columns = self._match(tuple(row))
        names = [columns[role] for role in ("label", "contrast_label") if role in columns]

        def labels() -> Iterator[object]:
            with suppress(InputError):  # a later fault can wait for its turn
                for *_, values in filled_rows(self._rows):
                    yield from (text_of(values.get(name), name) for name in names)

        return self._labels.advice(labels(), self._class_names(names[0]))

    def _class_names(self, column: str) -> Sequence[str]:
        return getattr(self._rows.features.get(column), "names", ())

    def _check(self) -> None:
        """Warn of the rows that were dropped or renamed; fail if none was kept."""
        title, columns = self._rows.title, tuple(self._columns)
        if not self._kept:
            if not self._noted:
                raise InputError(f"{title} has no rows")
            for role in REQUIRED:
                if role not in self._match(columns):
                    raise InputError(f"{title}: {missing_column(role, columns, self._options)}")
            cause = "label is hidden or missing" if "no_label" in self._noted else "text is empty"
            raise InputError(f"{title} has no usable row: every {cause}")
        self._slicer.check(title, columns)
        for reason, count in self._noted.items():
            verb = "added #<row number> to" if reason == "repeated_id" else "dropped"
            places = ", ".join(self._places[reason]) + (", ..." if count > _ROWS_NAMED else "")
            logger.warning("%s: %s %d with %s: %s", title, verb, count, reason, places)

    def _settle_sets(self, makes_sets: bool) -> list[str]:
        """Make the `set_id` column ours if it holds contrast sets. Returns any note on it."""

        def set_id(value: object) -> str:
            return "" if is_blank(value) else str(value).strip()

        def settled(row: UserRow) -> UserRow:
            value = row.others.pop("set_id", None)
            if not sets.whole:
                name = "original_set_id"
                while name in row.others:
                    name = f"original_{name}"
                row.others[name] = value
            elif isinstance(row.outcome, Pair):
                return replace(row, outcome=sets.complete(row.outcome, set_id(value)))
            return row

        if not self._has_set_ids:
            return []
        with surveyed((set_id(row.others.get("set_id")), row.outcome) for row in self) as sets:
            if sets.whole or makes_sets:
                self._batches = Spool(batches(map(settled, self), BATCH))
        return [sets.damage] if sets.damage else []

    def _note(self, reason: str, place: str) -> None:
        self._noted[reason] += 1
        if self._noted[reason] <= _ROWS_NAMED:
            self._places[reason].append(place)

    def _read(
        self, values: dict[str, Any], number: int, place: str, ids: sqlite3.Connection
    ) -> UserRow:
        columns = self._match(tuple(values))
        if not self._kept:
            self._columns |= dict.fromkeys(values)
        check_rivals(values, self._rivals(tuple(values)))

        def text(role: str) -> str:
            return text_of(values[columns[role]], columns[role]) if role in columns else ""

        def label(role: str) -> Label | None:
            names = self._class_names(columns.get(role, ""))
            return self._labels.read(text(role), names, ours=is_ours(values))

        row_id = text("id") or str(number)
        while not ids.execute("INSERT OR IGNORE INTO ids VALUES (?)", (row_id,)).rowcount:
            row_id = f"{row_id}#{number}"
            self._note("repeated_id", place)
        self.is_log |= (in_log := self._is_log(tuple(values)))
        premise, hypothesis = pair_texts(values, columns, self._options, in_log=in_log)
        outcome: Pair | Skip
        if not (premise and hypothesis):
            outcome = Skip("empty_hypothesis" if premise else "empty_premise")
        elif not (gold := label("label")):
            outcome = Skip("no_label")
        else:
            tags = (*tags_of(values.get(columns.get("tags", ""))), *self._slicer.tags(values))
            outcome = Pair(
                id=row_id,
                source_id=text("source_id") or row_id,
                group_id=text("group_id") or stable_hash(premise),
                premise=premise,
                hypothesis=hypothesis,
                label=gold,
                tags=tuple(dict.fromkeys(tags)),
            )
            if (twin := text("contrast_hypothesis")) and (twin_label := label("contrast_label")):
                twin = unicodedata.normalize("NFC", twin)
                outcome = replace(outcome, contrast_hypothesis=twin, contrast_label=twin_label)
        others = {
            new: values[old]
            for old, new in self._others(tuple(values)).items()
            if self._keep is None or new in self._keep or new == "set_id"
        }
        return UserRow(row_id, premise, hypothesis, outcome, others)

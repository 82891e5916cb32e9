"""A user's rows as pairs in our schema."""

import logging
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import compress, groupby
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
from adversarial_nli.userdata.row_blocks import RowBlock, UserRow
from adversarial_nli.userdata.rows import UserRows, filled_rows
from adversarial_nli.userdata.sets import surveyed
from adversarial_nli.userdata.slices import Slicer
from adversarial_nli.userdata.values import Row

logger = logging.getLogger(__name__)

_ROWS_NAMED = 5
_IDS = "CREATE TABLE ids (id TEXT PRIMARY KEY, number INT) WITHOUT ROWID"
_Filled = tuple[int, str, dict[str, Any]]  # as `filled_rows` gives a row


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

    Neighbours that have the same columns are read together, a column at a time.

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
        self.blocks = Spool(self._first_pass())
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
        for block in self.blocks:
            for row in block:
                if not self._has_set_ids:
                    row.others.pop("set_id", None)
                yield row

    def _first_pass(self) -> Iterator[RowBlock]:
        with scratch_database(_IDS) as ids:
            for batch in _batches_before_fault(filled_rows(self._rows)):
                block = RowBlock()
                for _, alike in groupby(batch, lambda row: tuple(row[2])):
                    block.extend(self._read_or_blame(list(alike), ids))
                yield block

    def _read_or_blame(self, rows: list[_Filled], ids: sqlite3.Connection) -> RowBlock:
        """After a fault the rows are read one at a time, so that the first such row is named."""
        try:
            return self._read(rows, ids)
        except InputError as error:
            for row in rows if len(rows) > 1 else ():
                self._read_or_blame([row], ids)
            _, place, values = rows[0]
            advice = f"; {self._advice(values)}" if isinstance(error, UnknownLabel) else ""
            raise InputError(f"{self._rows.title}, {place}: {error}{advice}") from None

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
                self.blocks = Spool(map(RowBlock.of, batches(map(settled, self), BATCH)))
        return [sets.damage] if sets.damage else []

    def _note(self, reason: str, place: str) -> None:
        self._noted[reason] += 1
        if self._noted[reason] <= _ROWS_NAMED:
            self._places[reason].append(place)

    def _read(self, filled: list[_Filled], taken: sqlite3.Connection) -> RowBlock:
        """Rows that all have the same columns."""
        rows = [values for *_, values in filled]
        names, options = tuple(rows[0]), self._options
        columns, in_log = self._match(names), self._is_log(names)
        if not self._kept:
            self._columns |= dict.fromkeys(names)
        self.is_log |= in_log
        for row in rows if self._rivals(names) else ():
            check_rivals(row, self._rivals(names))
        ids = self._unique(_texts(rows, columns.get("id")), filled, taken)
        premises, hypotheses = pair_texts(rows, columns, options, in_log=in_log)
        has_texts = list(map(all, zip(premises, hypotheses, strict=True)))
        labels = self._labels_in(rows, columns.get("label"), has_texts)
        others = self._others_in(rows)
        skipped = {}
        for n in (n for n, label in enumerate(labels) if not label):
            empty = "empty_hypothesis" if premises[n] else "empty_premise"
            self._note(reason := "no_label" if has_texts[n] else empty, filled[n][1])
            skipped[n] = UserRow(ids[n], premises[n], hypotheses[n], Skip(reason), others[n])
        read: dict[str, list[Any]] = {"id": ids, "premise": premises, "hypothesis": hypotheses}
        pairs = {k: list(compress(v, labels)) for k, v in (read | {"label": labels}).items()}
        pairs |= self._optional(list(compress(rows, labels)), columns, pairs)
        self._kept.update(filter(None, labels))
        return RowBlock(pairs, list(compress(others, labels)), skipped)

    def _optional(
        self, rows: list[Row], columns: Mapping[str, str], pairs: dict[str, list[Any]]
    ) -> dict[str, list[Any]]:
        """The remaining fields of the usable rows."""
        sources, groups, twins = (
            _texts(rows, columns.get(role))
            for role in ("source_id", "group_id", "contrast_hypothesis")
        )
        twin_labels = self._labels_in(rows, columns.get("contrast_label"), twins)
        group_of = cache(stable_hash)
        tags: list[tuple[str, ...]] = [()] * len(rows)
        if (column := columns.get("tags", "")) or self._slicer:
            both = ((*tags_of(row.get(column)), *self._slicer.tags(row)) for row in rows)
            tags = [tuple(dict.fromkeys(each)) for each in both]
        return {
            "source_id": [own or id_ for own, id_ in zip(sources, pairs["id"], strict=True)],
            "group_id": [
                own or group_of(premise)
                for own, premise in zip(groups, pairs["premise"], strict=True)
            ],
            "contrast_hypothesis": [
                label and unicodedata.normalize("NFC", twin)
                for twin, label in zip(twins, twin_labels, strict=True)
            ],
            "contrast_label": twin_labels,
            "tags": tags,
            "set_id": [None] * len(rows),
        }

    def _labels_in(
        self, rows: list[Row], column: str | None, wanted: Sequence[object]
    ) -> list[Label | None]:
        """The label of each row that is `wanted`. Each distinct cell is read once."""

        @cache
        def label(text: str) -> Label | None:
            return self._labels.read(text, self._class_names(column or ""), ours=is_ours(rows[0]))

        texts = iter(_texts(list(compress(rows, wanted)), column))
        return [label(next(texts)) if each else None for each in wanted]

    def _others_in(self, rows: list[Row]) -> list[Row]:
        others: list[Row] = [{} for _ in rows]
        for old, new in self._others(tuple(rows[0])).items():
            if self._keep is None or new in self._keep or new == "set_id":
                self.other_columns.add(new)
                for own, row in zip(others, rows, strict=True):
                    own[new] = row[old]
                self._has_set_ids |= new == "set_id" and not all(is_blank(r[old]) for r in rows)
        return others

    def _unique(
        self, given: list[str], filled: list[_Filled], taken: sqlite3.Connection
    ) -> list[str]:
        """Each row's id, or else its number. One that an earlier row has gets the number added."""
        numbers = [number for number, *_ in filled]
        ids = [own or str(number) for own, number in zip(given, numbers, strict=True)]
        claim = "INSERT OR IGNORE INTO ids VALUES (?, ?)"
        if taken.executemany(claim, zip(ids, numbers, strict=True)).rowcount < len(ids):
            # Again in order, since a new id may be one that a later row has.
            taken.executemany(
                "DELETE FROM ids WHERE id = ? AND number = ?", zip(ids, numbers, strict=True)
            )
            for n, (number, place, _) in enumerate(filled):
                while not taken.execute(claim, (ids[n], number)).rowcount:
                    ids[n] = f"{ids[n]}#{number}"
                    self._note("repeated_id", place)
        return ids


def _texts(rows: list[Row], column: str | None) -> list[str]:
    return [""] * len(rows) if column is None else [text_of(row[column], column) for row in rows]


def _batches_before_fault(rows: Iterator[_Filled]) -> Iterator[list[_Filled]]:
    """The rows before a fault are given before it is raised, since they may hold an earlier one."""
    batch: list[_Filled] = []
    try:
        for row in rows:
            batch.append(row)
            if len(batch) == BATCH:
                yield batch
                batch = []
    except InputError:
        yield batch
        raise
    yield batch

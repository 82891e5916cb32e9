"""Whether a user's `set_id` column holds contrast sets, and what their rows then share."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import scratch_database
from adversarial_nli.schema import SET_SIZE, Label, Pair, Skip

_SCHEMA = """
    CREATE TABLE rows (set_id TEXT, premise TEXT, hypothesis TEXT, label TEXT, group_id TEXT);
    CREATE INDEX by_set ON rows (set_id);
"""
_Cell = tuple[str, str, str]  # a premise, a hypothesis and their label


class Sets:
    """A survey of the rows that have a `set_id`. They are `whole` if every value names a set."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._merged: dict[str, str] = {}
        self._count = self._faulty = 0
        self._fault = ""
        self._resembles_sets = False
        for set_id, found in groupby(
            database.execute("SELECT * FROM rows ORDER BY set_id"), itemgetter(0)
        ):
            rows = [row for row in found if row[3]]
            cells = [(premise, hypothesis, label) for _, premise, hypothesis, label, _ in rows]
            self._count += 1
            self._resembles_sets |= _is_grid(cells)
            if fault := _fault(cells):
                self._faulty += 1
                self._fault = self._fault or f"{set_id[:60]!r} {fault}"
            elif not self._faulty:
                first, *others = sorted({self._group(row[4]) for row in rows})
                self._merged |= dict.fromkeys(others, first)

    @property
    def whole(self) -> bool:
        return not self._faulty

    @property
    def damage(self) -> str | None:
        """Why the column is not read as sets, if it seems to have been meant so."""
        if self.whole or not self._resembles_sets:
            return None
        return (
            f"set_id is read as an ordinary column, since {self._faulty:,} of its "
            f"{self._count:,} values are not whole contrast sets: {self._fault}"
        )

    def complete(self, pair: Pair, set_id: str) -> Pair:
        """The pair with its set, its twin, and a group that holds all of the set."""
        pair = replace(pair, set_id=set_id or None, group_id=self._group(pair.group_id))
        if not set_id or pair.contrast_hypothesis:
            return pair
        twin, label = self._database.execute(
            "SELECT hypothesis, label FROM rows WHERE set_id = ? AND premise = ? "
            "AND hypothesis != ?",
            (set_id, stable_hash(pair.premise), pair.hypothesis),
        ).fetchone()
        return replace(pair, contrast_hypothesis=twin, contrast_label=Label(label))

    def _group(self, group: str) -> str:
        """Groups that share a set become one, under the least of their ids."""
        path = []
        while group in self._merged:
            path.append(group)
            group = self._merged[group]
        self._merged |= dict.fromkeys(path, group)
        return group


@contextmanager
def surveyed(rows: Iterable[tuple[str, Pair | Skip]]) -> Iterator[Sets]:
    """Survey rows, each given after its `set_id`, on disk."""
    with scratch_database(_SCHEMA) as database:
        database.executemany(
            "INSERT INTO rows VALUES (?, ?, ?, ?, ?)",
            (
                (set_id, stable_hash(row.premise), row.hypothesis, row.label.value, row.group_id)
                if isinstance(row, Pair)
                else (set_id, None, None, None, None)
                for set_id, row in rows
                if set_id
            ),
        )
        yield Sets(database)


def _is_grid(cells: list[_Cell]) -> bool:
    """Whether most of two premises by two hypotheses are there, and nothing else."""
    pairs = {cell[:2] for cell in cells}
    return len(pairs) >= SET_SIZE - 1 and all(
        len(set(side)) == 2 for side in zip(*pairs, strict=True)
    )


def _fault(cells: list[_Cell]) -> str | None:
    if len(cells) != SET_SIZE:
        return f"has {len(cells):,} usable rows, not {SET_SIZE}"
    if not _is_grid(cells) or len({cell[:2] for cell in cells}) != SET_SIZE:
        return "does not cross two premises with two hypotheses"
    entailed = [cell[:2] for cell in cells if cell[2] == Label.ENTAILMENT]
    if len(entailed) != 2 or any(a == b for a, b in zip(*entailed, strict=True)):
        return "does not have each sentence once under entailment and once not"
    return None

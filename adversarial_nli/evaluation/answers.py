"""Every answer of a run, and the pairs that still lack one, in one database."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import scratch_database

Texts = tuple[str, str]  # a premise and a hypothesis

_SCHEMA = """
CREATE TABLE IF NOT EXISTS answers (pair TEXT PRIMARY KEY, answer TEXT) WITHOUT ROWID;
CREATE TEMP TABLE wanted (pair TEXT UNIQUE, premise TEXT, hypothesis TEXT, length INTEGER);
"""
_WANT = """
INSERT OR IGNORE INTO wanted SELECT ?1, ?2, ?3, length(?2) + length(?3)
WHERE NOT EXISTS (SELECT 1 FROM answers WHERE pair = ?1)
"""


class Answer(NamedTuple):
    """What a model said of one pair. `choice` is the index of its largest logit."""

    choice: int
    probabilities: list[float]
    cut: bool


class Answers:
    """`key` stands for all but the pair that could change an answer."""

    def __init__(self, database: sqlite3.Connection, key: str) -> None:
        self._database, self._key = database, key

    def __getitem__(self, pair: Texts) -> Answer:
        query = "SELECT answer FROM answers WHERE pair = ?"
        [answer] = self._database.execute(query, (stable_hash(self._key, *pair),)).fetchone()
        return Answer(*json.loads(answer))

    def want(self, pairs: Iterable[Texts]) -> int:
        """Queue the distinct pairs that have no answer, and count them."""
        self._database.execute("DELETE FROM wanted")
        rows = ((stable_hash(self._key, *pair), *pair) for pair in pairs)
        count = self._database.executemany(_WANT, rows).rowcount
        order = "SELECT premise, hypothesis FROM wanted ORDER BY length DESC, rowid"
        self._queue = self._database.execute(order)
        return count

    def next_wanted(self, most: int) -> list[Texts]:
        """Pairs from the queue. The longest come first, so that a part needs little padding."""
        return self._queue.fetchmany(most)

    def add(self, answers: dict[Texts, Answer]) -> None:
        rows = ((stable_hash(self._key, *pair), json.dumps(a)) for pair, a in answers.items())
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)


@contextmanager
def open_answers(path: Path | None = None, key: str = "") -> Iterator[Answers]:
    """With a `path` they outlast a kill, so that the same command goes on from there."""
    with scratch_database(_SCHEMA, path) as database:
        yield Answers(database, key)

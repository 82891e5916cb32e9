"""Every answer of a run, and the pairs that still lack one, kept on disk."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from adversarial_nli.harness.journal import Answer, Journal
from adversarial_nli.hashing import stable_hash
from adversarial_nli.scratch import scratch_database

Texts = tuple[str, str]  # a premise and a hypothesis

_SCHEMA = """
CREATE TABLE answers (pair TEXT PRIMARY KEY, answer TEXT) WITHOUT ROWID;
CREATE TABLE wanted (pair TEXT UNIQUE, premise TEXT, hypothesis TEXT, length INTEGER);
"""
_WANT = """
INSERT OR IGNORE INTO wanted SELECT :pair, :premise, :hypothesis, :length
WHERE NOT EXISTS (SELECT 1 FROM answers WHERE pair = :pair)
"""


class Answers:
    """Starts from what the journal holds, and adds to it."""

    def __init__(self, database: sqlite3.Connection, journal: Journal | None) -> None:
        self._database, self._journal = database, journal
        for saved in journal.read() if journal else ():
            self._keep(saved)

    def __getitem__(self, pair: Texts) -> Answer:
        query = "SELECT answer FROM answers WHERE pair = ?"
        [answer] = self._database.execute(query, (stable_hash(*pair),)).fetchone()
        return Answer(*json.loads(answer))

    def want(self, pairs: Iterable[Texts]) -> int:
        """Queue the distinct pairs that have no answer, and count them."""
        self._database.execute("DELETE FROM wanted")
        rows = (
            {"pair": stable_hash(p, h), "premise": p, "hypothesis": h, "length": len(p) + len(h)}
            for p, h in pairs
        )
        count = self._database.executemany(_WANT, rows).rowcount
        order = "SELECT premise, hypothesis FROM wanted ORDER BY length DESC, rowid"
        self._queue = self._database.execute(order)
        return count

    def next_wanted(self, most: int) -> list[Texts]:
        """Pairs from the queue. The longest come first, so that a part needs little padding."""
        return self._queue.fetchmany(most)

    def add(self, answers: dict[Texts, Answer]) -> None:
        hashed = {stable_hash(*pair): answer for pair, answer in answers.items()}
        self._keep(hashed)
        if self._journal:
            self._journal.add(hashed)

    def _keep(self, answers: dict[str, Answer]) -> None:
        rows = ((pair, json.dumps(answer)) for pair, answer in answers.items())
        self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)


@contextmanager
def open_answers(journal: Journal | None) -> Iterator[Answers]:
    with scratch_database(_SCHEMA) as database:
        yield Answers(database, journal)

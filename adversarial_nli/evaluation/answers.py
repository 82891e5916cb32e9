"""Every answer of a run, as arrays that are searched by a hash of the pair, and saved in parts."""

import json
import mmap
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import IO, Any

import numpy as np
from mmh3 import hash64
from numpy.typing import NDArray

from adversarial_nli.models.checker import Predictions
from adversarial_nli.runtime.scratch import scratch_database

Texts = tuple[str, str]  # a premise and a hypothesis
Keys = NDArray[np.int64]

WITNESSES = 16  # accepted pairs, and as many rejected ones, by which a checker is known again

# A part is saved for each request to a server, so saving must not wait for the disk. With a
# write-ahead log, even a loss of power then costs only the last parts.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS parts (checker TEXT, answers BLOB, unreadable TEXT, usage TEXT);
CREATE TABLE IF NOT EXISTS witnesses (checker TEXT, side INT, key INT, pair TEXT);
"""


def keys_of(pairs: Sequence[Texts]) -> Keys:
    hashes = (hash64(f"{len(premise)} {premise}{hypothesis}")[0] for premise, hypothesis in pairs)
    return np.fromiter(hashes, np.int64, len(pairs))


def positions(keys: Keys, ordered: Keys) -> NDArray[np.intp]:
    """Where each key stands among the `ordered` ones, or -1."""
    if not len(ordered):
        return np.full(len(keys), -1)
    places = ordered.searchsorted(keys).clip(max=len(ordered) - 1)
    return np.where(ordered[places] == keys, places, -1)


class Answers:
    """`checker` stands for all but the pair that could change an answer of `columns` labels.

    They are read from `scratch`, a temporary file; only their index is held in memory.
    `usage` adds up what they cost, in earlier tries at this run too.
    """

    def __init__(
        self, database: sqlite3.Connection, scratch: IO[bytes], checker: str, columns: int
    ) -> None:
        self._database, self._scratch, self._checker = database, scratch, checker
        self._kind = np.dtype([("key", "<i8"), ("probabilities", "<f4", (columns,)), ("cut", "?")])
        self._load()

    def _load(self) -> None:
        self.usage: Counter[str] = Counter()
        self._replies: dict[int, str] = {}
        self._rows: NDArray[Any] = np.zeros(0, self._kind)
        self._keys, self._order = np.zeros(0, np.int64), np.zeros(0, np.uint32)
        self._scratch.seek(0)
        self._cutoffs = [np.iinfo(np.int64).max] * 2
        query = "SELECT answers, unreadable, usage FROM parts WHERE checker = ?"
        for part in self._database.execute(query, (self._checker,)):
            self._take(*part)

    @property
    def keys(self) -> Keys:
        """Those of the answered pairs, in order."""
        if (size := self._scratch.tell()) > self._rows.nbytes:
            self._scratch.flush()
            mapped = mmap.mmap(self._scratch.fileno(), size, access=mmap.ACCESS_READ)
            self._rows = np.frombuffer(mapped, self._kind)
            self._order = self._rows["key"].argsort().astype(np.uint32)
            self._keys = self._rows["key"][self._order]
        return self._keys

    def __getitem__(self, keys: Keys) -> Predictions:
        """A pair that has no answer yet gets zeros."""
        places, rows = positions(keys, self.keys), np.zeros(len(keys), self._kind)
        rows[places >= 0] = self._rows[self._order[places[places >= 0]]]
        unread = np.isnan(rows["probabilities"][:, 0]).nonzero()[0].tolist()
        replies = {row: self._replies[int(keys[row])] for row in unread}
        return Predictions(rows["probabilities"], rows["cut"], replies)

    def add(self, keys: Keys, found: Predictions) -> None:
        rows = np.zeros(len(keys), self._kind)
        rows["key"], rows["probabilities"], rows["cut"] = keys, found.probabilities, found.cut
        rows["probabilities"][list(found.unreadable)] = np.nan
        replies = [(int(keys[row]), reply) for row, reply in found.unreadable.items()]
        self._save(rows.tobytes(), json.dumps(replies), json.dumps(dict(found.usage)))

    def add_usage(self, usage: Mapping[str, int]) -> None:
        """Count the cost of answers that are not kept."""
        self._save(b"", "[]", json.dumps(dict(usage)))

    def _save(self, *part: Any) -> None:
        with self._database:
            self._database.execute("INSERT INTO parts VALUES (?, ?, ?, ?)", (self._checker, *part))
        self._take(*part)

    def offer_witnesses(self, pairs: Sequence[Texts], keys: Keys, found: Predictions) -> None:
        """Keep the texts of the pairs with the least keys on each side: a fair sample of all."""
        first = found.probabilities.argmax(axis=1) == 0
        whole = ~found.cut & ~np.isin(range(len(keys)), list(found.unreadable))
        for side in (0, 1):
            rows = (whole & (first == side) & (keys < self._cutoffs[side])).nonzero()[0]
            if not len(rows):
                continue
            rows = rows[keys[rows].argsort()[:WITNESSES]]
            new = [(self._checker, side, int(keys[row]), json.dumps(pairs[row])) for row in rows]
            with self._database:
                self._database.executemany("INSERT INTO witnesses VALUES (?, ?, ?, ?)", new)
            if len(kept := self._witnesses(side)) == WITNESSES:
                self._cutoffs[side] = kept[-1][0]

    def witnesses(self) -> list[Texts]:
        """A sample of the answered pairs."""
        pairs = [tuple(json.loads(pair)) for side in (0, 1) for _, pair in self._witnesses(side)]
        answered = positions(keys_of(pairs), self.keys) >= 0
        return list(compress(pairs, answered))

    def _witnesses(self, side: int) -> list[tuple[int, str]]:
        query = "SELECT DISTINCT key, pair FROM witnesses WHERE checker = ? AND side = ?"
        values = (self._checker, side, WITNESSES)
        return self._database.execute(f"{query} ORDER BY key LIMIT ?", values).fetchall()

    def forget(self) -> None:
        """Drop every saved answer, whichever checker gave it."""
        self._database.executescript("BEGIN; DELETE FROM parts; DELETE FROM witnesses; COMMIT")
        self._load()

    def forget_unreadable(self) -> None:
        """Have the parts with such a reply asked again. What they cost still counts."""
        with self._database:
            self._database.execute(
                "UPDATE parts SET answers = X'', unreadable = '[]' WHERE unreadable != '[]'"
            )
        self._load()

    def _take(self, rows: bytes, replies: str, usage: str) -> None:
        self._scratch.write(rows)
        self._replies.update(json.loads(replies))
        self.usage.update(json.loads(usage))


@contextmanager
def open_answers(columns: int, path: Path | None = None, checker: str = "") -> Iterator[Answers]:
    """With a `path` they outlast a kill, so that the same command goes on from there."""
    with scratch_database(_SCHEMA, path) as database, tempfile.TemporaryFile() as scratch:
        yield Answers(database, scratch, checker, columns)

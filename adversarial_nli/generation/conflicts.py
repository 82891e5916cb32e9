"""Find pairs that repeat or that carry two labels, ignoring case, spacing and final punctuation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from sqlite3 import Connection
from typing import NamedTuple

from adversarial_nli.runtime.scratch import scratch_database
from adversarial_nli.schema import Label, Pair, Skip

_SCHEMA = """
CREATE TABLE labels (pair, label, PRIMARY KEY (pair, label)) WITHOUT ROWID;
CREATE TABLE taken (key PRIMARY KEY) WITHOUT ROWID;
"""


class RowFilter:
    """Decides which generated rows to keep, once it has seen every row. It lives on disk."""

    def __init__(self, database: Connection) -> None:
        self._database = database

    def see(self, pairs: Iterable[Pair]) -> None:
        """Note labels that a new row must not contradict."""
        rows = ((_key(pair), pair.label.value) for pair in pairs)
        self._database.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?)", rows)

    def reserve(self, pairs: Iterable[Pair]) -> None:
        """Note rows whose text and id a new row must not repeat."""
        keys = ((key,) for pair in pairs for key in (_key(pair), pair.id))
        self._database.executemany("INSERT OR IGNORE INTO taken VALUES (?)", keys)

    def admit(self, row: Pair, source: Pair) -> Pair | Skip:
        """`row`, which was made from `source`, or the reason to drop it. Call it in row order."""
        key, execute = _key(row), self._database.execute
        if key == _key(source):
            return Skip("same_as_source")
        seen = execute("SELECT label FROM labels WHERE pair = ?", (key,))
        if _disagree([row.label, *(label for (label,) in seen)]):
            return Skip("conflicting_label")
        for reason, value in ("duplicate", key), ("id_taken", row.id):
            if execute("SELECT 1 FROM taken WHERE key = ?", (value,)).fetchone():
                return Skip(reason)
        self.reserve([row])
        return row


@contextmanager
def row_filter() -> Iterator[RowFilter]:
    with scratch_database(_SCHEMA) as database:
        yield RowFilter(database)


class Repeats(NamedTuple):
    """`duplicates` are rows that repeat an earlier one; `conflicts` are pairs with two labels."""

    duplicates: int
    conflicts: int


def count_repeats(pairs: Iterable[Pair]) -> Repeats:
    """Count what `snli` and `fever` keep of upstream's repeats."""
    labels = defaultdict(list)
    for pair in pairs:
        labels[_key(pair)].append(pair.label)
    repeated = [each for each in labels.values() if len(each) > 1]
    return Repeats(sum(len(each) - 1 for each in repeated), sum(map(_disagree, repeated)))


def _key(pair: Pair) -> bytes:
    """Equal for two rows that ask the same question."""
    sides = (
        "".join(t.casefold().split()).rstrip(".!?,;:…") for t in (pair.premise, pair.hypothesis)
    )
    return blake2b("\n".join(sides).encode(), digest_size=12).digest()


def _disagree(labels: Iterable[str]) -> bool:
    distinct = set(labels)
    if Label.ENTAILMENT not in distinct:
        distinct.discard(Label.NOT_ENTAILMENT)  # it agrees with neutral and with contradiction
    return len(distinct) > 1

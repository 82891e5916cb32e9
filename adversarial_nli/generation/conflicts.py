"""Find pairs that repeat or that carry two labels, ignoring case, spacing and final punctuation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from itertools import groupby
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

    def admit(self, made: Sequence[Pair | Skip], source: Pair) -> list[Pair | Skip]:
        """What was `made` from `source`, with a reason in place of each row or set that must go.

        Call it in row order.
        """
        kept: list[Pair | Skip] = []
        for _, found in groupby(made, lambda row: getattr(row, "set_id", None) or object()):
            unit = list(found)
            rows = [row for row in unit if isinstance(row, Pair)]
            fault = next(filter(None, (self._fault(row, source) for row in rows)), None)
            if not fault:
                keys = ((key,) for row in rows for key in (_own_key(row), row.id))
                self._database.executemany("INSERT OR IGNORE INTO taken VALUES (?)", keys)
            kept += [Skip(fault)] if fault else unit
        return kept

    def _fault(self, row: Pair, source: Pair) -> str | None:
        key, execute = _key(row), self._database.execute
        if key == _key(source) and not row.set_id:
            return "same_as_source"
        seen = execute("SELECT label FROM labels WHERE pair = ?", (key,))
        if _disagree([row.label, *(label for (label,) in seen)]):
            return "conflicting_label"
        for reason, value in ("duplicate", _own_key(row)), ("id_taken", row.id):
            if execute("SELECT 1 FROM taken WHERE key = ?", (value,)).fetchone():
                return reason
        return None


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


def _own_key(row: Pair) -> bytes:
    """A row of a set repeats only a row of another set: its first one is often the input."""
    return _key(row) + b"set" * bool(row.set_id)


def _disagree(labels: Iterable[str]) -> bool:
    distinct = set(labels)
    if Label.ENTAILMENT not in distinct:
        distinct.discard(Label.NOT_ENTAILMENT)  # it agrees with neutral and with contradiction
    return len(distinct) > 1

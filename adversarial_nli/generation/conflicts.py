"""Drop the new rows and sets that repeat or contradict another row, or that one verb would fill."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from adversarial_nli.generation.repeats import disagree, pair_key
from adversarial_nli.runtime.scratch import scratch_database
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.protocol import Outcomes, rows_of

_VERB_SHARE, _FEW = 0.2, 3
_SCHEMA = """
CREATE TABLE labels (pair, label, PRIMARY KEY (pair, label)) WITHOUT ROWID;
CREATE TABLE taken (key PRIMARY KEY) WITHOUT ROWID;
"""


class RowFilter:
    """Decides which generated rows to keep, once it has seen every row. It lives on disk."""

    def __init__(self, database: Connection, spread_verbs: bool) -> None:
        self._database, self._spreads_verbs = database, spread_verbs
        self._shapes: Counter[tuple[str, ...]] = Counter()

    def see(self, pairs: Iterable[Pair]) -> None:
        """Note labels that a new row must not contradict."""
        rows = ((pair_key(pair), pair.label.value) for pair in pairs)
        self._database.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?)", rows)

    def reserve(self, pairs: Iterable[Pair]) -> None:
        """Note rows whose text and id a new row must not repeat."""
        keys = ((key,) for pair in pairs for key in (pair_key(pair), pair.id))
        self._database.executemany("INSERT OR IGNORE INTO taken VALUES (?)", keys)

    def admit(self, made: Outcomes, source: Pair) -> Outcomes:
        """What was `made` from `source`, with a reason in place of each row or set that must go.

        Call it in row order.
        """
        kept: Outcomes = []
        for outcome in made:
            rows = rows_of(outcome)
            fault = next(filter(None, (self._fault(row, source) for row in rows)), None)
            if self._spreads_verbs and not fault and isinstance(outcome, ContrastSet):
                fault = self._crowds(outcome)
            if not fault:
                keys = ((key,) for row in rows for key in (_own_key(row), row.id))
                self._database.executemany("INSERT OR IGNORE INTO taken VALUES (?)", keys)
            kept.append(Skip(fault) if fault else outcome)
        return kept

    def _crowds(self, new: ContrastSet) -> str | None:
        """No verb may fill the sets of one tag, or a model could learn the verb for the shape."""
        shape = new.kind, new.tag
        if not new.verb:
            return None
        if self._shapes[*shape, new.verb] >= max(_FEW, _VERB_SHARE * self._shapes[shape]):
            return "verb_has_its_share"
        self._shapes.update([shape, (*shape, new.verb)])
        return None

    def _fault(self, row: Pair, source: Pair) -> str | None:
        key, execute = pair_key(row), self._database.execute
        if key == pair_key(source) and not row.set_id:
            return "same_as_source"
        seen = execute("SELECT label FROM labels WHERE pair = ?", (key,))
        if disagree([row.label, *(label for (label,) in seen)]):
            return "conflicting_label"
        for reason, value in ("duplicate", _own_key(row)), ("id_taken", row.id):
            if execute("SELECT 1 FROM taken WHERE key = ?", (value,)).fetchone():
                return reason
        return None


@contextmanager
def row_filter(*, spread_verbs: bool = False) -> Iterator[RowFilter]:
    with scratch_database(_SCHEMA) as database:
        yield RowFilter(database, spread_verbs)


def _own_key(row: Pair) -> bytes:
    """A row of a set repeats only a row of another set: its first one is often the input."""
    return pair_key(row) + b"set" * bool(row.set_id)

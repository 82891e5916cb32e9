"""Read a set's saved rows once, and keep what its page shows: the worst failures and a curve."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Generic, TypeVar

from adversarial_nli.evaluation.results import ConfigResult, ScoredRow
from adversarial_nli.report.measures import strictest
from adversarial_nli.report.tradeoff import Sweep, Tradeoff
from adversarial_nli.schema import SET_SIZE, Label

EXAMPLES = 100  # of each set, so that the page stays small

T = TypeVar("T")


@dataclass(frozen=True)
class Grid:
    """A contrast set: a line of `cells` for each premise, and a column for each hypothesis."""

    cells: list[list[ScoredRow]]

    @classmethod
    def of(cls, rows: Sequence[ScoredRow]) -> "Grid | None":
        """The original premise and its true hypothesis come first. None for any other shape."""
        ordered = sorted(rows, key=lambda r: ("counterfactual" in r.tags, r.label != "entailment"))
        premises = dict.fromkeys(row.premise for row in ordered)
        hypotheses = dict.fromkeys(row.hypothesis for row in ordered)
        by_texts = {(row.premise, row.hypothesis): row for row in rows}
        if (len(premises), len(hypotheses), len(by_texts)) != (2, 2, SET_SIZE):
            return None
        return cls([[by_texts[p, h] for h in hypotheses] for p in premises])

    @property
    def first(self) -> ScoredRow:
        return self.cells[0][0]

    @property
    def wrong(self) -> list[ScoredRow]:
        return [row for line in self.cells for row in line if row.prediction != row.label]


@dataclass(frozen=True)
class Examples:
    """`rows` holds the failures that are in no contrast set."""

    sets: list[Grid]
    rows: list[ScoredRow]
    tradeoff: Tradeoff | None


def examples(result: ConfigResult, rows: Iterable[ScoredRow]) -> Examples:
    sweep, open_sets = Sweep(strictest(result).unit), dict[str, list[ScoredRow]]()
    grids, loose = _Top[Grid](lambda grid: max(map(confidence, grid.wrong))), _Top(confidence)
    for row in rows:
        sweep.add_row(row)
        members = [row]
        if row.set_id:
            members = [*open_sets.pop(row.set_id, ()), row]
            if len(members) < SET_SIZE:
                open_sets[row.set_id] = members
                continue
            sweep.add_set(members)
        if wrong := _wrong(members):
            if row.set_id and (grid := Grid.of(members)):
                grids.add([grid])
            else:
                loose.add(wrong)
    for members in open_sets.values():
        loose.add(_wrong(members))
    return Examples(grids.items(), loose.items(), sweep.tradeoff())


def confidence(row: ScoredRow) -> float:
    """The probability of the prediction; a three-way model's two-way "no" is two labels."""
    if row.prediction is None:
        return 1.0
    if row.prediction == Label.NOT_ENTAILMENT:
        return 1 - row.probabilities[Label.ENTAILMENT]
    return row.probabilities[row.prediction]


def most_confident(rows: Iterable[ScoredRow]) -> list[ScoredRow]:
    return nlargest(EXAMPLES, rows, key=confidence)


def _wrong(rows: Iterable[ScoredRow]) -> list[ScoredRow]:
    return [row for row in rows if row.prediction != row.label]


class _Top(Generic[T]):
    """The `EXAMPLES` largest items of a stream."""

    def __init__(self, key: Callable[[T], float]) -> None:
        self._key, self._items = key, list[T]()

    def add(self, items: Iterable[T]) -> None:
        self._items += items
        if len(self._items) > 10 * EXAMPLES:
            self._items = self.items()

    def items(self) -> list[T]:
        return nlargest(EXAMPLES, self._items, key=self._key)

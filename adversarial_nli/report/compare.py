"""Compare two runs row by row, on the rows that both scored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import Interval, Results, ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report.facts import cautions
from adversarial_nli.report.measures import Unit
from adversarial_nli.report.words import counted
from adversarial_nli.schema import SET_SIZE, Label, two_way

BETTER, WORSE, UNCLEAR = "better", "worse", "no clear change"

Shared = Sequence[tuple[ScoredRow, ScoredRow]]  # each row as the two runs scored it


class NoSharedRowsError(InputError):
    """Two runs cannot be compared."""


class Outcome(NamedTuple):
    """Whether a row, a pair or a set was right in each run."""

    group: str
    before: bool
    after: bool


@dataclass(frozen=True)
class Change:
    """The share of `unit`s that each run got right, and the interval of the paired difference."""

    unit: Unit
    outcomes: Sequence[Outcome]

    @property
    def n(self) -> int:
        return len(self.outcomes)

    @property
    def before(self) -> float:
        return sum(outcome.before for outcome in self.outcomes) / self.n

    @property
    def after(self) -> float:
        return sum(outcome.after for outcome in self.outcomes) / self.n

    @property
    def difference(self) -> float:
        return self.after - self.before

    @property
    def fixed(self) -> int:
        return sum(after and not before for _, before, after in self.outcomes)

    @property
    def broken(self) -> int:
        return sum(before and not after for _, before, after in self.outcomes)

    @cached_property
    def ci95(self) -> Interval:
        differences = (after - before for _, before, after in self.outcomes)
        return interval(differences, (outcome.group for outcome in self.outcomes), bounds=(-1, 1))

    @property
    def reading(self) -> str:
        low, high = self.ci95
        return BETTER if low > 0 else WORSE if high < 0 else UNCLEAR


@dataclass(frozen=True)
class SetComparison:
    """The shared rows of one set of data, or of one of its slices."""

    shared: Shared

    @cached_property
    def changes(self) -> dict[Unit, Change]:
        """The accuracies that these rows have, the strictest last."""
        rows = [Outcome(a.group_id, _right(a), _right(b)) for a, b in self.shared]
        pairs = [
            Outcome(a.group_id, _both_right(a), _both_right(b))
            for a, b in self.shared
            if a.contrast_label
            and (a.contrast_hypothesis, a.contrast_label)
            == (b.contrast_hypothesis, b.contrast_label)
        ]
        members = defaultdict(list)
        for (a, b), outcome in zip(self.shared, rows, strict=True):
            if a.set_id and a.set_id == b.set_id:
                members[a.set_id].append(outcome)
        sets = [
            Outcome(own[0].group, all(row.before for row in own), all(row.after for row in own))
            for own in members.values()
            if len(own) == SET_SIZE
        ]
        every = zip(Unit, (rows, pairs, sets), strict=True)
        return {unit: Change(unit, outcomes) for unit, outcomes in every if outcomes}

    @property
    def accuracy(self) -> Change:
        return self.changes[Unit.ROW]

    @property
    def strictest(self) -> Change:
        return [*self.changes.values()][-1]

    @cached_property
    def slices(self) -> dict[str, "SetComparison"]:
        """By the later run's tags, the largest first. A tag of every row is no slice."""
        tagged = defaultdict(list)
        for both in self.shared:
            for tag in dict.fromkeys(both[1].tags):
                tagged[tag].append(both)
        ranked = sorted(tagged.items(), key=lambda item: (-len(item[1]), item[0]))
        return {tag: SetComparison(rows) for tag, rows in ranked if len(rows) < len(self.shared)}

    def among(self, *, entailed: bool) -> Change | None:
        """How often the rows that follow were accepted, or those that do not were rejected."""
        outcomes = [
            Outcome(a.group_id, _decided_right(a), _decided_right(b))
            for a, b in self.shared
            if (a.label == Label.ENTAILMENT) == entailed
        ]
        return Change(Unit.ROW, outcomes) if outcomes else None

    @property
    def fixed(self) -> list[ScoredRow]:
        """As the earlier run, which got them wrong, scored them."""
        return [a for a, b in self.shared if _right(b) and not _right(a)]

    @property
    def broken(self) -> list[ScoredRow]:
        """As the later run scored them."""
        return [b for a, b in self.shared if _right(a) and not _right(b)]


@dataclass(frozen=True)
class Comparison:
    """`runs` is the earlier and then the later, each with its folder."""

    runs: tuple[tuple[str, Results], ...]
    sets: dict[str, SetComparison]
    notes: list[str]


def compare(first: RunFolder, second: RunFolder) -> Comparison:
    """Rows are the same if their set, id, texts and gold label are: an id alone proves nothing."""
    a, b = first.read_results(), second.read_results()
    rows_a, rows_b = first.read_rows(a), second.read_rows(b)
    runs = ((str(first.path), a), (str(second.path), b))
    notes = [f"{path}: {caution}" for path, results in runs for caution in cautions(results)]
    sets = {}
    for name in rows_a | rows_b:
        if name not in rows_a or name not in rows_b:
            notes.append(f"{name} is only in {first.path if name in rows_a else second.path}.")
            continue
        before, after = rows_a[name], rows_b[name]
        if a.configs[name].two_way != b.configs[name].two_way:
            before, after = list(map(_folded, before)), list(map(_folded, after))
            notes.append(f"{name} is compared two-way: entailment against all else.")
        later = {_identity(row): row for row in after}
        shared = [(row, later[_identity(row)]) for row in before if _identity(row) in later]
        if len(shared) < max(len(before), len(after)):
            sizes = f"{len(before):,} and {len(after):,}"
            notes.append(f"{name}: the runs share {counted(len(shared), 'row')} of their {sizes}.")
        if shared:
            sets[name] = SetComparison(shared)
    if not sets:
        raise NoSharedRowsError(
            f"{first.path} and {second.path} share no rows: score the same sets from the same "
            "source, with the same --split and --seed (or --sample-seed)"
        )
    return Comparison(runs, sets, notes)


def _right(row: ScoredRow) -> bool:
    return row.prediction == row.label


def _decided_right(row: ScoredRow) -> bool:
    return row.prediction is not None and two_way(row.prediction) == two_way(row.label)


def _both_right(row: ScoredRow) -> bool:
    return _right(row) and row.contrast_prediction == row.contrast_label


def _identity(row: ScoredRow) -> tuple[str, ...]:
    return row.id, row.premise, row.hypothesis, row.label


def _folded(row: ScoredRow) -> ScoredRow:
    return replace(
        row,
        label=two_way(row.label),
        prediction=row.prediction and two_way(row.prediction),
        contrast_label=row.contrast_label and two_way(row.contrast_label),
        contrast_prediction=row.contrast_prediction and two_way(row.contrast_prediction),
    )

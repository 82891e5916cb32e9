"""Compare two runs row by row, on the rows that both scored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import Interval, ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report.facts import cautions_of
from adversarial_nli.report.measures import Unit
from adversarial_nli.report.rates import Error, is_misjudged
from adversarial_nli.report.seen import counted_rows, is_all_seen, is_left_out
from adversarial_nli.report.words import counted
from adversarial_nli.schema import SET_SIZE, two_way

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
    """The shared rows of one set of data, or of one of its slices.

    The earlier run's other rows are `missing` from the later one, or left out of it as `seen`.
    """

    shared: Shared
    missing: Sequence[ScoredRow] = ()
    seen: Sequence[ScoredRow] = ()
    is_all_seen: bool = False  # by the later run's model

    @property
    def earlier_rows(self) -> list[ScoredRow]:
        return [*(a for a, _ in self.shared), *self.missing, *self.seen]

    def tagged(self, tag: str) -> "SetComparison":
        """The rows that have this tag in the earlier run."""
        missing, seen = ([r for r in rows if tag in r.tags] for rows in (self.missing, self.seen))
        return SetComparison([both for both in self.shared if tag in both[0].tags], missing, seen)

    @cached_property
    def changes(self) -> dict[Unit, Change]:
        """The accuracies that these rows have, the strictest last."""
        rows = [Outcome(a.group_id, _right(a), _right(b)) for a, b in self.shared]
        pairs = [Outcome(a.group_id, _both_right(a), _both_right(b)) for a, b in self._twinned]
        members = defaultdict(list)
        for (a, _), outcome in zip(self.shared, rows, strict=True):
            if a.set_id:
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

    @cached_property
    def decisions(self) -> dict[Error, Change]:
        """How often each error was avoided. Twins stand for a class that the rows lack."""
        own, twins = defaultdict(list), defaultdict(list)
        for a, b in self.shared:
            right = (not is_misjudged(a.label, row.prediction) for row in (a, b))
            own[Error.possible_on(a.label)].append(Outcome(a.group_id, *right))
        for a, b in self._twinned:
            assert a.contrast_label
            right = (not is_misjudged(a.contrast_label, row.contrast_prediction) for row in (a, b))
            twins[Error.possible_on(a.contrast_label)].append(Outcome(a.group_id, *right))
        return {error: Change(Unit.ROW, outcomes) for error, outcomes in (twins | own).items()}

    @property
    def _twinned(self) -> Shared:
        return [(a, b) for a, b in self.shared if a.contrast_label and _twin(a) == _twin(b)]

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
    """`runs` is the earlier and then the later. `earlier_sets` has every set of the earlier."""

    runs: tuple[RunFolder, RunFolder]
    earlier_sets: dict[str, SetComparison]
    notes: list[str]

    @property
    def sets(self) -> dict[str, SetComparison]:
        """Those that have shared rows."""
        return {name: found for name, found in self.earlier_sets.items() if found.shared}


def compare(first: RunFolder, second: RunFolder) -> Comparison:
    """As `match`, for runs that must have some rows in common."""
    comparison = match(first, second)
    if not comparison.sets:
        raise NoSharedRowsError(
            f"{first.path} and {second.path} share no rows: score the same sets from the same "
            "source, with the same --split and --seed (or --sample-seed)"
        )
    return comparison


def match(first: RunFolder, second: RunFolder) -> Comparison:
    """Rows of sets of one name are the same if their texts and gold label are, whatever their ids.

    Rows that either run leaves out as seen are not compared.
    """
    a, b = first.read_results(), second.read_results()
    notes, sets = cautions_of({str(first.path): a, str(second.path): b}), {}
    for name in a.configs:
        if name not in b.configs:
            notes.append(f"{name} is only in {first.path}.")
            sets[name] = SetComparison([])
            continue
        before, after = list(counted_rows(first, a, name)), list(second.iter_rows(b, name))
        if a.configs[name].two_way != b.configs[name].two_way:
            before, after = list(map(_folded, before)), list(map(_folded, after))
            notes.append(f"{name} is compared two-way: entailment against all else.")
        shared, missing, seen = [], [], []
        for row, later in _counterparts(before, after):
            if later is None:
                missing.append(row)
            elif is_left_out(later, b.configs[name]):
                seen.append(row)
            else:
                shared.append((row, later))
        if len(shared) < max(len(before), b.configs[name].n):
            sizes = f"{len(before):,} and {b.configs[name].n:,}"
            notes.append(f"{name}: the runs share {counted(len(shared), 'row')} of their {sizes}.")
        sets[name] = SetComparison(shared, missing, seen, is_all_seen(b.configs[name]))
    notes += [f"{name} is only in {second.path}." for name in b.configs if name not in a.configs]
    return Comparison((first, second), sets, notes)


def _counterparts(
    before: Iterable[ScoredRow], after: Iterable[ScoredRow]
) -> Iterator[tuple[ScoredRow, ScoredRow | None]]:
    """Among duplicates, the one with the same twin is preferred, and then the same id."""

    def keys(row: ScoredRow) -> list[tuple[object, ...]]:
        texts = row.premise, row.hypothesis, row.label
        return [(*texts, _twin(row), row.id), (*texts, _twin(row)), texts]

    later = {key: row for row in after for key in keys(row)}
    for row in before:
        yield row, next(filter(None, map(later.get, keys(row))), None)


def _right(row: ScoredRow) -> bool:
    return row.prediction == row.label


def _both_right(row: ScoredRow) -> bool:
    return _right(row) and row.contrast_prediction == row.contrast_label


def _twin(row: ScoredRow) -> tuple[str | None, ...]:
    return row.contrast_hypothesis, row.contrast_label


def _folded(row: ScoredRow) -> ScoredRow:
    return replace(
        row,
        label=two_way(row.label),
        prediction=row.prediction and two_way(row.prediction),
        contrast_label=row.contrast_label and two_way(row.contrast_label),
        contrast_prediction=row.contrast_prediction and two_way(row.contrast_prediction),
    )

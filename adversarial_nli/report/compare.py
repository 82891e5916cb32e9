"""Compare two runs row by row, on the rows that both scored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import Interval, Results, ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report.words import counted
from adversarial_nli.schema import two_way


@dataclass(frozen=True)
class Change:
    """A share in each run, and the interval of the paired difference."""

    n: int
    before: float
    after: float
    ci95: Interval

    @property
    def difference(self) -> float:
        return self.after - self.before

    @property
    def reading(self) -> str:
        low, high = self.ci95
        return "better" if low > 0 else "worse" if high < 0 else "no clear change"


@dataclass(frozen=True)
class SetComparison:
    """`fixed` and `broken` hold each such row as the run that got it wrong scored it."""

    accuracy: Change
    pair_accuracy: Change | None
    fixed: list[ScoredRow]
    broken: list[ScoredRow]

    @property
    def changes(self) -> dict[str, Change]:
        both = {"accuracy": self.accuracy, "pair accuracy": self.pair_accuracy}
        return {title: change for title, change in both.items() if change}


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
    notes = [f"{path}: {warning}" for path, results in runs for warning in results.warnings]
    notes += [f"{path} is unfinished." for path, results in runs if not results.complete]
    sets = {}
    for name in rows_a | rows_b:
        if name not in rows_a or name not in rows_b:
            notes.append(f"{name} is only in {first.path if name in rows_a else second.path}.")
            continue
        before, after = rows_a[name], rows_b[name]
        if a.configs[name].two_way or b.configs[name].two_way:
            before, after = list(map(_folded, before)), list(map(_folded, after))
            notes.append(f"{name} is compared two-way: entailment against all else.")
        later = {_identity(row): row for row in after}
        shared = [(row, later[_identity(row)]) for row in before if _identity(row) in later]
        if len(shared) < max(len(before), len(after)):
            sizes = f"{len(before):,} and {len(after):,}"
            notes.append(f"{name}: the runs share {counted(len(shared), 'row')} of their {sizes}.")
        if shared:
            sets[name] = _compare_rows(shared)
    if not sets:
        raise InputError(
            f"{first.path} and {second.path} share no rows: score the same sets from the same "
            "source, with the same --split and --seed"
        )
    return Comparison(runs, sets, notes)


def _compare_rows(shared: Sequence[tuple[ScoredRow, ScoredRow]]) -> SetComparison:
    twinned = [
        (a.group_id, _both_right(a), _both_right(b))
        for a, b in shared
        if a.contrast_label
        and (a.contrast_hypothesis, a.contrast_label) == (b.contrast_hypothesis, b.contrast_label)
    ]
    return SetComparison(
        _change([(a.group_id, _right(a), _right(b)) for a, b in shared]),
        _change(twinned) if twinned else None,
        fixed=[a for a, b in shared if _right(b) and not _right(a)],
        broken=[b for a, b in shared if _right(a) and not _right(b)],
    )


def _change(outcomes: Sequence[tuple[str, bool, bool]]) -> Change:
    groups, before, after = zip(*outcomes, strict=True)
    differences = [b - a for _, a, b in outcomes]
    n = len(outcomes)
    return Change(n, sum(before) / n, sum(after) / n, interval(differences, groups, bounds=(-1, 1)))


def _right(row: ScoredRow) -> bool:
    return row.prediction == row.label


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

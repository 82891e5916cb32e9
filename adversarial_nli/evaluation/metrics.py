"""The metrics, from the outcomes of rows that come in groups. `docs/metrics.md` defines each."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from adversarial_nli.evaluation.intervals import interval_of_kinds
from adversarial_nli.evaluation.results import Figures, Interval
from adversarial_nli.schema import Label


class Outcome(NamedTuple):
    """The labels of one row, by name. One with no twin has "" for the last two."""

    gold: str
    said: str
    twin_gold: str = ""
    twin_said: str = ""


# Groups with the same outcomes are alike to every metric, so only their number is kept.
Groups = Counter[tuple[Outcome, ...]]


def figures(groups: Groups) -> Figures:
    n, accuracy, ci95 = _share(groups, lambda row: row.said == row.gold)
    n_pairs, pair_accuracy, pair_ci95 = _share(groups, _both_right)
    assert accuracy is not None and ci95 is not None
    return Figures(
        n=n,
        n_groups=groups.total(),
        accuracy=accuracy,
        ci95=ci95,
        kappa=_kappa(confusion(groups, list(Label))),
        n_pairs=n_pairs,
        pair_accuracy=pair_accuracy,
        pair_ci95=pair_ci95,
        false_accept_rate=_share(groups, _falsely_accepted)[1],
    )


def confusion(groups: Groups, labels: Sequence[str]) -> list[list[int]]:
    """Counts with a row for each gold label and a column for each prediction."""
    counts: Counter[tuple[str, str]] = Counter()
    for rows, copies in groups.items():
        for row in rows:
            counts[row.gold, row.said] += copies
    return [[counts[gold, said] for said in labels] for gold in labels]


def _share(
    groups: Groups, test: Callable[[Outcome], bool | None]
) -> tuple[int, float | None, Interval | None]:
    """How many rows the test applies to, the share that pass it, and that share's interval."""
    kinds: Counter[tuple[int, int]] = Counter()
    for rows, copies in groups.items():
        if passed := [found for found in map(test, rows) if found is not None]:
            kinds[sum(passed), len(passed)] += copies
    total, n = (sum(kind[i] * copies for kind, copies in kinds.items()) for i in (0, 1))
    return (n, total / n, interval_of_kinds(kinds)) if n else (0, None, None)


def _both_right(row: Outcome) -> bool | None:
    return (row.said, row.twin_said) == (row.gold, row.twin_gold) if row.twin_gold else None


def _falsely_accepted(row: Outcome) -> bool | None:
    return None if row.gold == Label.ENTAILMENT else row.said == Label.ENTAILMENT


def _kappa(matrix: list[list[int]]) -> float | None:
    """Cohen's kappa. None with one gold class, where it would be 0 or 0/0 for any model."""
    gold, said = list(map(sum, matrix)), map(sum, zip(*matrix, strict=True))
    n, chance = sum(gold), sum(a * b for a, b in zip(gold, said, strict=True))
    right = sum(row[i] for i, row in enumerate(matrix))
    return None if n in gold else (n * right - chance) / (n * n - chance)

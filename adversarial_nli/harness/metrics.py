"""The metrics, as `evaluate.Metric` classes that need no network. Labels are given by name.

Each takes an optional `copies`: for every row, the number of like groups that its own stands for.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeVar

import evaluate
from datasets import Features, Value

from adversarial_nli.harness.intervals import interval
from adversarial_nli.schema import Label

Names = Sequence[str]
Copies = Sequence[int] | None

T = TypeVar("T")


class _Metric(evaluate.Metric):
    columns: ClassVar[tuple[str, ...]] = ("predictions", "references")

    def __init__(self) -> None:
        super().__init__(keep_in_memory=True)

    def _info(self) -> evaluate.MetricInfo:
        features = Features({column: Value("string") for column in self.columns})
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)


class Accuracy(_Metric):
    """The share of rows that are right, with a 95% interval that resamples whole groups."""

    columns = (*_Metric.columns, "groups")

    def _compute(
        self, predictions: Names, references: Names, groups: Names, copies: Copies = None
    ) -> dict[str, Any]:
        right = [said == gold for said, gold in zip(predictions, references, strict=True)]
        counts = _count(right, copies)
        return {
            "accuracy": counts[True] / counts.total(),
            "ci95": interval(right, groups, copies=_by_group(groups, copies)),
        }


class PairAccuracy(_Metric):
    """Among rows that have a twin, the share where both are right. Null if none has one.

    A row with no twin has "" for both contrast columns.
    """

    columns = (*Accuracy.columns, "contrast_predictions", "contrast_references")

    def _compute(
        self,
        predictions: Names,
        references: Names,
        groups: Names,
        contrast_predictions: Names,
        contrast_references: Names,
        copies: Copies = None,
    ) -> dict[str, Any]:
        rows = [row for row, gold in enumerate(contrast_references) if gold]
        if not rows:
            return {"n_pairs": 0, "pair_accuracy": None, "pair_ci95": None}
        right = [
            predictions[row] == references[row]
            and contrast_predictions[row] == contrast_references[row]
            for row in rows
        ]
        counts = _count(right, copies and [copies[row] for row in rows])
        paired = [groups[row] for row in rows]
        return {
            "n_pairs": counts.total(),
            "pair_accuracy": counts[True] / counts.total(),
            "pair_ci95": interval(right, paired, copies=_by_group(groups, copies)),
        }


class Kappa(_Metric):
    """Cohen's kappa. Null with one gold class, where it would be 0 or 0/0 for any model."""

    def _compute(
        self, predictions: Names, references: Names, copies: Copies = None
    ) -> dict[str, Any]:
        said, gold = _count(predictions, copies), _count(references, copies)
        if len(gold) < 2:
            return {"kappa": None}
        right = _count((a == b for a, b in zip(predictions, references, strict=True)), copies)[True]
        n, chance = gold.total(), sum(said[label] * count for label, count in gold.items())
        return {"kappa": (n * right - chance) / (n * n - chance)}


class FalseAcceptRate(_Metric):
    """The share of non-entailments that are called entailment. Null if there are none."""

    def _compute(
        self, predictions: Names, references: Names, copies: Copies = None
    ) -> dict[str, Any]:
        accepted = (
            None if gold == Label.ENTAILMENT else said == Label.ENTAILMENT
            for said, gold in zip(predictions, references, strict=True)
        )
        counts = _count(accepted, copies)
        n = counts[True] + counts[False]
        return {"false_accept_rate": counts[True] / n if n else None}


class Confusion(_Metric):
    """Counts with a row for each gold label and a column for each prediction, as in `labels`."""

    def _compute(
        self, predictions: Names, references: Names, labels: Names, copies: Copies = None
    ) -> dict[str, Any]:
        counts = _count(zip(references, predictions, strict=True), copies)
        return {"confusion": [[counts[gold, said] for said in labels] for gold in labels]}


def _count(values: Iterable[T], copies: Copies) -> Counter[T]:
    counts: Counter[T] = Counter()
    for row, value in enumerate(values):
        counts[value] += copies[row] if copies else 1
    return counts


def _by_group(groups: Names, copies: Copies) -> dict[str, int] | None:
    return dict(zip(groups, copies, strict=True)) if copies else None

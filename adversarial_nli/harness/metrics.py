"""The metrics, as `evaluate.Metric` classes that need no network. Labels are given by name."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

import evaluate
from datasets import Features, Value

from adversarial_nli.harness.intervals import interval
from adversarial_nli.schema import Label

Names = Sequence[str]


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

    def _compute(self, predictions: Names, references: Names, groups: Names) -> dict[str, Any]:
        right = [said == gold for said, gold in zip(predictions, references, strict=True)]
        return {"accuracy": sum(right) / len(right), "ci95": interval(right, groups)}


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
    ) -> dict[str, Any]:
        rows = [row for row, gold in enumerate(contrast_references) if gold]
        right = [
            predictions[row] == references[row]
            and contrast_predictions[row] == contrast_references[row]
            for row in rows
        ]
        return {
            "n_pairs": len(rows),
            "pair_accuracy": sum(right) / len(rows) if rows else None,
            "pair_ci95": interval(right, [groups[row] for row in rows]) if rows else None,
        }


class Kappa(_Metric):
    """Cohen's kappa. Null with one gold class, where it would be 0 or 0/0 for any model."""

    def _compute(self, predictions: Names, references: Names) -> dict[str, Any]:
        said, gold, n = Counter(predictions), Counter(references), len(references)
        if len(gold) < 2:
            return {"kappa": None}
        right = sum(a == b for a, b in zip(predictions, references, strict=True))
        chance = sum(said[label] * count for label, count in gold.items())
        return {"kappa": (n * right - chance) / (n * n - chance)}


class FalseAcceptRate(_Metric):
    """The share of non-entailments that are called entailment. Null if there are none."""

    def _compute(self, predictions: Names, references: Names) -> dict[str, Any]:
        accepted = [
            said == Label.ENTAILMENT
            for said, gold in zip(predictions, references, strict=True)
            if gold != Label.ENTAILMENT
        ]
        return {"false_accept_rate": sum(accepted) / len(accepted) if accepted else None}


class Confusion(_Metric):
    """Counts with a row for each gold label and a column for each prediction, as in `labels`."""

    def _compute(self, predictions: Names, references: Names, labels: Names) -> dict[str, Any]:
        counts = Counter(zip(references, predictions, strict=True))
        return {"confusion": [[counts[gold, said] for said in labels] for gold in labels]}

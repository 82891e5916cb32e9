"""Score rows with their twins, running the model once for each distinct pair in a whole run."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from datasets import Dataset

from adversarial_nli.harness.predict import predict
from adversarial_nli.harness.results import ScoredRow, two_way
from adversarial_nli.models.classifier import Classifier
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label


class _Answer(NamedTuple):
    label: Label
    probabilities: list[float]
    cut: bool


class Scorer:
    """Remembers its answers, since one configuration's twins are another's rows."""

    def __init__(self, classifier: Classifier, precision: str) -> None:
        self._classifier = classifier
        self._precision = precision
        self._answers: dict[tuple[str, str], _Answer] = {}

    def labels_for(self, dataset: Dataset) -> tuple[Label, ...]:
        """Two labels if the model or the data knows only two, else three."""
        known = (*self._classifier.labels, *dataset.features["label"].names)
        return TWO_WAY if Label.NOT_ENTAILMENT in known else THREE_WAY

    def score(
        self, name: str, dataset: Dataset, shuffled: Sequence[str] | None = None
    ) -> list[ScoredRow]:
        """The rows in order, each also scored under its `shuffled` premise if those are given."""
        rows = list(zip(dataset.to_list(), shuffled or [None] * len(dataset), strict=True))
        self._answer(
            name,
            (
                (premise, hypothesis)
                for row, other in rows
                for premise in (row["premise"], other)
                for hypothesis in (row["hypothesis"], _twin(row))
                if premise is not None and hypothesis is not None
            ),
        )
        fold = two_way if self.labels_for(dataset) == TWO_WAY else Label
        gold = [fold(Label(name)) for name in dataset.features["label"].names]

        def said(premise: str | None, hypothesis: str | None) -> Label | None:
            if premise is None or hypothesis is None:
                return None
            return fold(self._answers[premise, hypothesis].label)

        scored = []
        for row, other in rows:
            answer, twin = self._answers[row["premise"], row["hypothesis"]], _twin(row)
            scored.append(
                ScoredRow(
                    id=row["id"],
                    prediction=fold(answer.label),
                    probabilities=dict(
                        zip(self._classifier.labels, answer.probabilities, strict=True)
                    ),
                    label=gold[row["label"]],
                    premise=row["premise"],
                    hypothesis=row["hypothesis"],
                    group_id=row["group_id"],
                    tags=tuple(row["tags"] or ()),
                    cut=answer.cut,
                    contrast_hypothesis=twin,
                    contrast_label=gold[row["contrast_label"]] if twin else None,
                    contrast_prediction=said(row["premise"], twin),
                    shuffled_premise=other,
                    shuffled_prediction=said(other, row["hypothesis"]),
                    shuffled_contrast_prediction=said(other, twin),
                )
            )
        return scored

    def _answer(self, name: str, pairs: Iterable[tuple[str, str]]) -> None:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._answers]
        found = predict(
            self._classifier,
            [premise for premise, _ in new],
            [hypothesis for _, hypothesis in new],
            precision=self._precision,
            description=name,
        )
        for pair, values, cut in zip(new, found.probabilities, found.cut, strict=True):
            label = self._classifier.labels[values.argmax()]
            self._answers[pair] = _Answer(label, [round(p, 6) for p in values.tolist()], bool(cut))


def _twin(row: dict[str, Any]) -> str | None:
    """A twin counts only with both its text and its label; datasets marks no label by -1 too."""
    return None if row["contrast_label"] in (None, -1) else row["contrast_hypothesis"] or None

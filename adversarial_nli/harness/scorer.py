"""Score rows with their twins, running the model once for each distinct pair in a whole run."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from datasets import Dataset
from tqdm.auto import tqdm

from adversarial_nli.harness.journal import Answer, Journal
from adversarial_nli.harness.predict import predict
from adversarial_nli.harness.processes import on_main, processes
from adversarial_nli.harness.results import ScoredRow, two_way
from adversarial_nli.hashing import stable_hash
from adversarial_nli.models.classifier import Classifier
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label

# Pairs for each process between two saves: the most that a kill can lose.
CPU_PART = 512
GPU_PART = 16384


class Scorer:
    """Remembers its answers, since one configuration's twins are another's rows."""

    def __init__(self, classifier: Classifier, precision: str, journal: Journal | None) -> None:
        self._classifier = classifier
        self._precision = precision
        self._journal = journal
        self._answers = on_main(journal.read) if journal else {}

    def labels_for(self, dataset: Dataset) -> tuple[Label, ...]:
        """Two labels if the model or the data knows only two, else three."""
        known = (*self._classifier.labels, *dataset.features["label"].names)
        return TWO_WAY if Label.NOT_ENTAILMENT in known else THREE_WAY

    def score(
        self, name: str, dataset: Dataset, shuffled: Sequence[str] | None = None
    ) -> list[ScoredRow]:
        """The rows in order, each also scored under its `shuffled` premise if those are given."""
        others: Sequence[str | None] = [None] * len(dataset)
        rows = list(zip(dataset.to_list(), shuffled or others, strict=True))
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
        chosen = [fold(label) for label in self._classifier.labels]

        def said(premise: str | None, hypothesis: str | None) -> Label | None:
            if premise is None or hypothesis is None:
                return None
            return chosen[self._answers[stable_hash(premise, hypothesis)].choice]

        scored = []
        for row, other in rows:
            answer, twin = self._answers[stable_hash(row["premise"], row["hypothesis"])], _twin(row)
            scored.append(
                ScoredRow(
                    id=row["id"],
                    prediction=chosen[answer.choice],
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
        """Answer the new pairs a part at a time, and save each part in the journal."""
        state = processes()
        new = [pair for pair in dict.fromkeys(pairs) if stable_hash(*pair) not in self._answers]
        new.sort(key=lambda pair: -sum(map(len, pair)))  # so that a part needs little padding
        size = (CPU_PART if state.device.type == "cpu" else GPU_PART) * state.num_processes
        quiet = not state.is_main_process or None
        with tqdm(total=len(new), desc=name, unit="pair", leave=False, disable=quiet) as bar:
            for start in range(0, len(new), size):
                part = new[start : start + size]
                premises, hypotheses = zip(*part, strict=True)
                found = predict(
                    self._classifier, premises, hypotheses, precision=self._precision, bar=bar
                )
                answers = {
                    stable_hash(*pair): Answer(
                        int(values.argmax()), [round(p, 6) for p in values.tolist()], bool(cut)
                    )
                    for pair, values, cut in zip(part, found.probabilities, found.cut, strict=True)
                }
                self._answers |= answers
                if self._journal:
                    on_main(partial(self._journal.add, answers))


def _twin(row: dict[str, Any]) -> str | None:
    """A twin counts only with both its text and its label; datasets marks no label by -1 too."""
    return None if row["contrast_label"] in (None, -1) else row["contrast_hypothesis"] or None

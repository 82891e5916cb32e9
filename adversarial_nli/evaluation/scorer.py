"""Score rows with their twins, running the model once for each distinct pair in a whole run."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from datasets import Dataset
from tqdm.auto import tqdm

from adversarial_nli.evaluation.answers import Answer, Answers
from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.models.checker import Checker, choose
from adversarial_nli.runtime.processes import on_main, processes
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, two_way

# Pairs for each process between two saves: the most that a kill can lose.
CPU_PART = 512
GPU_PART = 16384
_ROWS_AT_ONCE = 4096

Shuffled = Sequence[str] | None  # another premise for each row


class Scorer:
    """Remembers its answers, since one configuration's twins are another's rows.

    Only the main process touches `answers`.
    """

    def __init__(self, checker: Checker, answers: Answers, threshold: float | None = None) -> None:
        self._threshold = threshold
        self._checker = checker
        self._answers = answers

    def labels_for(self, dataset: Dataset) -> tuple[Label, ...]:
        """Two labels if the model or the data knows only two, else three."""
        known = (*self._checker.labels, *dataset.features["label"].names)
        return TWO_WAY if Label.NOT_ENTAILMENT in known else THREE_WAY

    def answer(self, name: str, dataset: Dataset, shuffled: Shuffled = None) -> None:
        """Run the model on the set's new pairs, a part at a time. Every process calls this."""
        state = processes()
        pairs = (
            (premise, hypothesis)
            for row, other in _rows(dataset, shuffled)
            for premise in (row["premise"], other)
            for hypothesis in (row["hypothesis"], _twin(row))
            if premise is not None and hypothesis is not None
        )
        total = on_main(partial(self._answers.want, pairs))
        size = (CPU_PART if state.device.type == "cpu" else GPU_PART) * state.num_processes
        quiet = not state.is_main_process or None
        with tqdm(total=total, desc=name, unit="pair", leave=False, disable=quiet) as bar:
            while part := on_main(partial(self._answers.next_wanted, size)):
                premises, hypotheses = zip(*part, strict=True)
                found = self._checker.answer(premises, hypotheses)
                bar.update(len(part))
                answers = {
                    pair: Answer(
                        int(values.argmax()), [round(p, 6) for p in values.tolist()], bool(cut)
                    )
                    for pair, values, cut in zip(part, found.probabilities, found.cut, strict=True)
                }
                on_main(partial(self._answers.add, answers))

    def scored(self, dataset: Dataset, shuffled: Shuffled = None) -> Iterator[ScoredRow]:
        """The rows of a set that has been answered, in order. For the main process alone."""
        fold = two_way if self.labels_for(dataset) == TWO_WAY else Label
        gold = [fold(Label(name)) for name in dataset.features["label"].names]
        labels = self._checker.labels
        chosen = [fold(label) for label in labels]

        def said(premise: str | None, hypothesis: str | None) -> Label | None:
            if premise is None or hypothesis is None:
                return None
            answer = self._answers[premise, hypothesis]
            if self._threshold is None:
                return chosen[answer.choice]
            return chosen[choose(np.array([answer.probabilities]), labels, self._threshold)[0]]

        def odds(premise: str | None, hypothesis: str | None) -> dict[Label, float] | None:
            if premise is None or hypothesis is None:
                return None
            return dict(zip(labels, self._answers[premise, hypothesis].probabilities, strict=True))

        for row, other in _rows(dataset, shuffled):
            answer, twin = self._answers[row["premise"], row["hypothesis"]], _twin(row)
            yield ScoredRow(
                id=row["id"],
                prediction=said(row["premise"], row["hypothesis"]),
                probabilities=dict(zip(self._checker.labels, answer.probabilities, strict=True)),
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
                set_id=row["set_id"],
                document=row.get("document"),
                contrast_probabilities=odds(row["premise"], twin),
                shuffled_probabilities=odds(other, row["hypothesis"]),
                shuffled_contrast_probabilities=odds(other, twin),
            )


def _rows(dataset: Dataset, shuffled: Shuffled) -> Iterator[tuple[dict[str, Any], str | None]]:
    others = iter(shuffled or ())
    for batch in dataset.iter(_ROWS_AT_ONCE):
        for values in zip(*batch.values(), strict=True):
            yield dict(zip(batch, values, strict=True)), next(others, None)


def _twin(row: dict[str, Any]) -> str | None:
    """A twin counts only with both its text and its label; datasets marks no label by -1 too."""
    return None if row["contrast_label"] in (None, -1) else row["contrast_hypothesis"] or None

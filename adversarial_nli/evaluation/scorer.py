"""Turn a set's rows into scored rows, a block of columns at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, starmap
from typing import Any

import numpy as np

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.answers import Answers, Texts, keys_of
from adversarial_nli.evaluation.asking import Asker
from adversarial_nli.evaluation.questions import QUESTIONS, TEXT_COLUMNS, Task, asked
from adversarial_nli.evaluation.results import Columns, ScoredRow
from adversarial_nli.evaluation.windows import Windowing
from adversarial_nli.models.checker import Checker, HypothesisTooLong, Predictions, Traits, choose
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.runtime.processes import on_main
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, two_way

_EASY = list(zip(PREMISES, HYPOTHESES, strict=True))
_COPIED = (*TEXT_COLUMNS, "id", "label", "group_id", "tags", "set_id", "document")
_DECIMALS = 6


class Scorer:
    """Remembers its answers, since one configuration's twins are another's rows."""

    def __init__(
        self, checker: Checker, traits: Traits, answers: Answers, threshold: float | None = None
    ) -> None:
        self._labels, self._answers, self._threshold = checker.labels, answers, threshold
        self._yes = checker.labels.index(Label.ENTAILMENT)
        self._asker = Asker(checker, traits, answers)
        self._easy = getattr(checker, "easy", None)  # if it was asked them as it loaded

    def labels_for(self, task: Task) -> tuple[Label, ...]:
        """Two labels if the model or the data knows only two, else three."""
        known = (*self._labels, *task.dataset.features["label"].names)
        return TWO_WAY if Label.NOT_ENTAILMENT in known else THREE_WAY

    def count(self, tasks: Iterable[Task], *, easy: bool) -> int:
        """How many pairs the model has yet to answer, unless it cuts some."""
        return self._asker.count(chain([_EASY] if easy else [], *map(self._pairs, tasks)))

    def easy_answers(self) -> Predictions:
        """Every process calls this."""
        if isinstance(known := self._easy, Predictions):
            on_main(lambda: self._answers.add(keys_of(_EASY), known))
        self._asker.ask("easy pairs", [_EASY], on_trial=False)
        return on_main(lambda: self._answers[keys_of(_EASY)])

    def repeats(self, pairs: list[Texts]) -> bool:
        """Whether the model still gives these pairs their saved answers."""
        return self._asker.repeats(pairs)

    def answer(self, name: str, task: Task) -> None:
        """Run the model on the set's new pairs. Every process calls this."""
        try:
            # Only its answers show which windows did not fit, so those are asked in a next round.
            while self._asker.ask(name, self._pairs(task)) and task.windowing.field:
                pass
        except HypothesisTooLong as error:
            raise InputError(f"{task.title}{_place_of(error.hypothesis, task)}: {error}") from None

    def scored(self, task: Task) -> Iterator[Columns]:
        """The rows of a set that has been answered, in order. For the main process alone."""
        fold = two_way if self.labels_for(task) == TWO_WAY else Label
        gold = [fold(Label(name)).value for name in task.dataset.features["label"].names]
        said = [fold(label).value for label in self._labels]
        for block in task.blocks(_COPIED):
            twins = zip(block["contrast_hypothesis"], block["contrast_label"], strict=True)
            block["contrast_label"] = [text and gold[label] for text, label in twins]
            block["label"] = [gold[label] for label in block["label"]]
            block["tags"] = [tags or () for tags in block["tags"]]
            size = len(block["id"])
            for prefix in QUESTIONS:
                rows, pairs = asked(block, prefix)
                for field, values in self._columns(pairs, task.windowing, said).items():
                    block[prefix + field] = _spread(values, rows, size)
            yield {field: block.get(field) or [None] * size for field in ScoredRow.__slots__}

    def _pairs(self, task: Task) -> Iterator[list[Texts]]:
        for block in task.blocks(TEXT_COLUMNS):
            pairs = [pair for prefix in QUESTIONS for pair in asked(block, prefix)[1]]
            yield self._windows(pairs, task.windowing)[1]

    def _windows(
        self, pairs: list[Texts], windowing: Windowing
    ) -> tuple[Sequence[int], list[Texts]]:
        """The pairs that stand for these, as far as is known, and the number of each one's own."""
        owners: Sequence[int] = range(len(pairs))
        pieces = pairs
        if windowing.eager:
            owners, pieces = _divided(owners, pairs, starmap(windowing.first, pairs))
        while windowing.field and (cut := self._answers[keys_of(pieces)].cut).any():
            texts = (
                windowing.smaller(*piece) if too_long else piece[:1]
                for piece, too_long in zip(pieces, cut, strict=True)
            )
            coarser, (owners, pieces) = pieces, _divided(owners, pieces, texts)
            if pieces == coarser:
                break
        return owners, pieces

    def _best(self, owners: Sequence[int], found: Predictions) -> list[int]:
        """For each owner, the number of its window with the most support.

        A window with no readable answer might have been the best, unless another one accepts.
        """
        support, best = np.nan_to_num(found.probabilities[:, self._yes], nan=-1), []
        accepts = (support >= 0) & (choose(found.probabilities, self._labels) == self._yes)
        for _, group in groupby(range(len(owners)), owners.__getitem__):
            own = list(group)
            top, unread = max(own, key=support.item), [n for n in own if n in found.unreadable]
            best.append(unread[0] if unread and not accepts[top] else top)
        return best

    def _columns(self, pairs: list[Texts], windowing: Windowing, said: list[str]) -> Columns:
        """The fields that the answers to these pairs give. `said` names the model's labels."""
        if not pairs:
            return {}
        columns: Columns = {"unreadable": [None] * len(pairs)}
        owners, pieces = self._windows(pairs, windowing)
        found = self._answers[keys_of(pieces)]
        if windowing.field and pieces != pairs:
            best, cut = self._best(owners, found), np.bincount(owners, found.cut) > 0
            chosen = [pieces[number] for number in best]
            found = replace(self._answers[keys_of(chosen)], cut=cut)
            columns[windowing.field] = [
                piece[0] if piece != pair else None
                for piece, pair in zip(chosen, pairs, strict=True)
            ]
        # A threshold applies to what is saved, so that a report finds the same.
        saved = found.probabilities.astype(np.float64).round(_DECIMALS)
        judged = found.probabilities if self._threshold is None else saved
        choices = choose(judged, self._labels, self._threshold).tolist()
        names = [label.value for label in self._labels]
        columns["prediction"] = [said[choice] for choice in choices]
        columns["probabilities"] = [dict(zip(names, row, strict=False)) for row in saved.tolist()]
        columns["cut"] = found.cut.tolist()
        for row, reply in found.unreadable.items():
            columns["prediction"][row], columns["probabilities"][row] = None, {}
            columns["unreadable"][row] = reply
        return columns


def _divided(
    owners: Sequence[int], pairs: list[Texts], windows: Iterable[Sequence[str]]
) -> tuple[list[int], list[Texts]]:
    """A pair for each of the `windows` of each pair's premise, and its owner."""
    numbers, pieces = [], []
    for owner, (_, hypothesis), texts in zip(owners, pairs, windows, strict=True):
        for text in texts:
            numbers.append(owner)
            pieces.append((text, hypothesis))
    return numbers, pieces


def _spread(values: list[Any], rows: Sequence[int], size: int) -> list[Any]:
    """A column that has `values` in these `rows`, and `None` in the others."""
    return (
        values
        if len(rows) == size
        else list(map(dict(zip(rows, values, strict=True)).get, range(size)))
    )


def _place_of(hypothesis: str, task: Task) -> str:
    """The row that has it. Spaces are ignored, since a model may have put some in."""
    wanted = hypothesis.replace(" ", "")
    for block in task.blocks(("id", *TEXT_COLUMNS)):
        for column in ("hypothesis", "contrast_hypothesis"):
            for row_id, text in zip(block["id"], block[column], strict=True):
                if text and text.replace(" ", "") == wanted:
                    return f", row {row_id}" if row_id.isdecimal() else f", row with id {row_id!r}"
    return ""

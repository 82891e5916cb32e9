"""Turn a set's rows into scored rows, a block of columns at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, groupby
from typing import Any

import numpy as np

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.answers import Answers, Texts, keys_of
from adversarial_nli.evaluation.asking import Asker
from adversarial_nli.evaluation.chunks import Chunking
from adversarial_nli.evaluation.questions import QUESTIONS, TEXT_COLUMNS, Task, asked
from adversarial_nli.evaluation.results import Columns, ScoredRow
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

    def answer(self, name: str, task: Task) -> None:
        """Run the model on the set's new pairs. Every process calls this."""
        try:
            # Only its answers show which windows did not fit, so those are asked in a next round.
            while self._asker.ask(name, self._pairs(task)) and task.chunking:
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
            block["seen"] = [False] * size
            for prefix in QUESTIONS:
                rows, pairs = asked(block, prefix)
                for field, values in self._columns(pairs, task.chunking, said).items():
                    block[prefix + field] = _spread(values, rows, size)
            yield {field: block.get(field) or [None] * size for field in ScoredRow.__slots__}

    def _pairs(self, task: Task) -> Iterator[list[Texts]]:
        for block in task.blocks(TEXT_COLUMNS):
            pairs = [pair for prefix in QUESTIONS for pair in asked(block, prefix)[1]]
            yield self._windows(pairs, task.chunking)[1] if task.chunking else pairs

    def _windows(self, pairs: list[Texts], chunking: Chunking) -> tuple[list[int], list[Texts]]:
        """The pairs that stand for these, as far as is known, and the number of each one's own."""
        first, smaller = cache(chunking.first), cache(chunking.smaller)
        pieces = [(n, (text, pair[1])) for n, pair in enumerate(pairs) for text in first(pair[0])]
        while True:
            cut = self._answers[keys_of([pair for _, pair in pieces])].cut
            finer = [
                (number, (text, hypothesis))
                for (number, (premise, hypothesis)), too_long in zip(pieces, cut, strict=True)
                for text in (smaller(premise) if too_long else [premise])
            ]
            if len(finer) == len(pieces):
                return [number for number, _ in pieces], [pair for _, pair in pieces]
            pieces = finer

    def _best(self, pairs: list[Texts], chunking: Chunking) -> tuple[Predictions, list[str | None]]:
        """For each pair, the answer of the window with the most support, and that window.

        A window with no readable answer might have been the best, unless another one accepts.
        """
        owners, pieces = self._windows(pairs, chunking)
        found, best = self._answers[keys_of(pieces)], []
        support = np.nan_to_num(found.probabilities[:, self._yes], nan=-1)
        accepts = (support >= 0) & (choose(found.probabilities, self._labels) == self._yes)
        for _, group in groupby(range(len(pieces)), owners.__getitem__):
            own = list(group)
            top, unread = max(own, key=support.item), [n for n in own if n in found.unreadable]
            best.append(unread[0] if unread and not accepts[top] else top)
        chosen = self._answers[keys_of([pieces[number] for number in best])]
        cut = np.bincount(owners, found.cut) > 0
        windows = (
            pieces[n][0] if pieces[n] != p else None for n, p in zip(best, pairs, strict=True)
        )
        return replace(chosen, cut=cut), list(windows)

    def _columns(self, pairs: list[Texts], chunking: Chunking | None, said: list[str]) -> Columns:
        """The fields that the answers to these pairs give. `said` names the model's labels."""
        if not pairs:
            return {}
        columns: Columns = {"unreadable": [None] * len(pairs)}
        if chunking:
            found, columns["chunk"] = self._best(pairs, chunking)
        else:
            found = self._answers[keys_of(pairs)]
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

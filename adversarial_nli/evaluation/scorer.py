"""Turn a set's rows into scored rows, a block of columns at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.answers import Texts
from adversarial_nli.evaluation.judge import EASY, Judge
from adversarial_nli.evaluation.questions import QUESTIONS, TEXT_COLUMNS, Task, asked, claims_in
from adversarial_nli.evaluation.results import Columns, ScoredRow
from adversarial_nli.evaluation.weakest import by_weakest
from adversarial_nli.models.checker import HypothesisTooLong
from adversarial_nli.schema import CLAIMS, THREE_WAY, TWO_WAY, Label, two_way

_COPIED = (*TEXT_COLUMNS, "id", "label", "group_id", "tags", "set_id", "document", "location")


class Scorer(Judge):
    """A judge of whole sets, with their twins and their shuffled premises."""

    def labels_for(self, task: Task) -> tuple[Label, ...]:
        """Two labels if the model or the data knows only two, else three."""
        known = (*self._labels, *task.dataset.features["label"].names)
        return TWO_WAY if Label.NOT_ENTAILMENT in known else THREE_WAY

    def count(self, tasks: Iterable[Task], *, easy: bool) -> int:
        """How many pairs the model has yet to answer, unless it cuts some."""
        blocks = (self._pieces(_pairs(task), task.windowing) for task in tasks)
        return self._asker.count(chain([EASY] if easy else [], *blocks))

    def answer(self, name: str, task: Task) -> None:
        """Run the model on the set's new pairs. Every process calls this."""
        try:
            self.ask(name, partial(_pairs, task), task.windowing)
        except HypothesisTooLong as error:
            raise InputError(f"{task.title}{_place_of(error.hypothesis, task)}: {error}") from error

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
                judged = self.columns(pairs, task.windowing, said)
                if claims := claims_in(block, prefix):
                    judged = by_weakest(judged, claims, self._labels, said)
                for field, values in judged.items():
                    block[prefix + field] = _spread(values, rows, size)
            yield {field: block.get(field) or [None] * size for field in ScoredRow.__slots__}


def _pairs(task: Task) -> Iterator[list[Texts]]:
    for block in task.blocks(TEXT_COLUMNS):
        yield [pair for prefix in QUESTIONS for pair in asked(block, prefix)[1]]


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
        for row, row_id in enumerate(block["id"]):
            claims = block[CLAIMS][row] if CLAIMS in block else [block["hypothesis"][row]]
            texts = filter(None, (*claims, block["contrast_hypothesis"][row]))
            if any(text.replace(" ", "") == wanted for text in texts):
                return f", row {row_id}" if row_id.isdecimal() else f", row with id {row_id!r}"
    return ""

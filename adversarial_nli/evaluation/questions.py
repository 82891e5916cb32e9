"""The pairs that a set's rows put to a model: each row's own, its twin's, and both shuffled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from datasets import Dataset

from adversarial_nli.evaluation.answers import Texts
from adversarial_nli.evaluation.chunks import Chunking
from adversarial_nli.evaluation.results import ROWS_AT_ONCE, Columns

_BYTES_AT_ONCE = 16_000_000
TEXT_COLUMNS = ("premise", "hypothesis", "contrast_hypothesis", "contrast_label")
# The prefix of each answer's fields in a `ScoredRow`, and the columns that it is about.
QUESTIONS = {
    "": ("premise", "hypothesis"),
    "contrast_": ("premise", "contrast_hypothesis"),
    "shuffled_": ("shuffled_premise", "hypothesis"),
    "shuffled_contrast_": ("shuffled_premise", "contrast_hypothesis"),
}


@dataclass(frozen=True)
class Task:
    """A set of rows, another premise for each if `shuffled`, and how long premises are read."""

    title: str
    dataset: Dataset
    shuffled: Sequence[str] | None = None
    chunking: Chunking | None = None

    def blocks(self, columns: Sequence[str]) -> Iterator[Columns]:
        """Those of the columns that the rows have, and `shuffled_premise`."""
        table, names = self.dataset.data, self.dataset.column_names
        size = min(ROWS_AT_ONCE, 1 + _BYTES_AT_ONCE * table.num_rows // max(table.nbytes, 1))
        rows = self.dataset.select_columns([name for name in columns if name in names])
        for number, block in enumerate(rows.iter(size)):
            # A twin counts only with its text and its label; datasets marks no label by -1 too.
            twins = zip(block["contrast_hypothesis"], block["contrast_label"], strict=True)
            block["contrast_hypothesis"] = [
                text if text and label not in (None, -1) else None for text, label in twins
            ]
            others: Sequence[Any] = (self.shuffled or ())[number * size : (number + 1) * size]
            yield block | {"shuffled_premise": list(others) or [None] * len(block["premise"])}


def asked(block: Columns, prefix: str) -> tuple[Sequence[int], list[Texts]]:
    """The numbers of the rows that have this kind of question, and their pairs."""
    premises, hypotheses = (block[column] for column in QUESTIONS[prefix])
    if premises[0] is None:
        return [], []
    if None not in hypotheses:
        return range(len(premises)), list(zip(premises, hypotheses, strict=True))
    rows = [row for row, hypothesis in enumerate(hypotheses) if hypothesis is not None]
    return rows, [(premises[row], hypotheses[row]) for row in rows]

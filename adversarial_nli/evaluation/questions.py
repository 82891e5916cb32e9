"""The pairs that a set's rows put to a model: each row's own, its twin's, and both shuffled."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from datasets import Dataset

from adversarial_nli.evaluation.answers import Texts
from adversarial_nli.evaluation.results import ROWS_AT_ONCE, Columns
from adversarial_nli.evaluation.windows import Windowing
from adversarial_nli.schema import CLAIMS

_BYTES_AT_ONCE = 16_000_000
_PREMISES_KEPT = 1024
TEXT_COLUMNS = ("premise", "hypothesis", "contrast_hypothesis", "contrast_label", CLAIMS)
# The prefix of each answer's fields in a `ScoredRow`, and the columns that it is about.
QUESTIONS = {
    "": ("premise", "hypothesis"),
    "contrast_": ("premise", "contrast_hypothesis"),
    "shuffled_": ("shuffled_premise", "hypothesis"),
    "shuffled_contrast_": ("shuffled_premise", "contrast_hypothesis"),
}


@dataclass(frozen=True)
class Task:
    """A set of rows, and how long premises are read.

    For each row, `shuffled` has another premise, and `seen` whether the model was trained on it.
    """

    title: str
    dataset: Dataset
    windowing: Windowing
    shuffled: Sequence[str] | None = None
    seen: Sequence[bool] | None = None

    def blocks(self, columns: Sequence[str]) -> Iterator[Columns]:
        """Those of the columns that the rows have, with `shuffled_premise` and `seen`."""
        table, names = self.dataset.data, self.dataset.column_names
        size = min(ROWS_AT_ONCE, 1 + _BYTES_AT_ONCE * table.num_rows // max(table.nbytes, 1))
        rows = self.dataset.select_columns([name for name in columns if name in names])
        for number, block in enumerate(rows.iter(size)):
            # A twin counts only with its text and its label; datasets marks no label by -1 too.
            twins = zip(block["contrast_hypothesis"], block["contrast_label"], strict=True)
            block["contrast_hypothesis"] = [
                text if text and label not in (None, -1) else None for text, label in twins
            ]
            own, count = slice(number * size, (number + 1) * size), len(block["premise"])
            block["shuffled_premise"] = (
                list(self.shuffled[own]) if self.shuffled else [None] * count
            )
            block["seen"] = list(self.seen[own]) if self.seen else [False] * count
            yield block


def seen_rows(dataset: Dataset, passages: Container[str]) -> list[bool]:
    """Whether each row's premise is among `passages`. A contrast set stays on one side."""
    is_known = lru_cache(_PREMISES_KEPT)(passages.__contains__)
    blocks = dataset.select_columns(["premise", "set_id"]).iter(_PREMISES_KEPT)
    rows = [
        (is_known(premise), set_id)
        for block in blocks
        for premise, set_id in zip(block["premise"], block["set_id"], strict=True)
    ]
    sets = {set_id for known, set_id in rows if known and set_id}
    return [known or set_id in sets for known, set_id in rows]


def claims_in(block: Columns, prefix: str) -> list[list[str]] | None:
    """Each row's claims, if the rows have this kind of question and it is about a log's answer."""
    premise, hypothesis = QUESTIONS[prefix]
    return block.get(CLAIMS) if hypothesis == "hypothesis" and block[premise][0] else None


def asked(block: Columns, prefix: str) -> tuple[Sequence[int], list[Texts]]:
    """The numbers of the rows that have this kind of question, and their pairs.

    The answer in a log's row has a pair for each of its claims.
    """
    premises, hypotheses = (block[column] for column in QUESTIONS[prefix])
    if premises[0] is None:
        return [], []
    if claims := claims_in(block, prefix):
        pairs = [(p, claim) for p, own in zip(premises, claims, strict=True) for claim in own]
        return range(len(premises)), pairs
    if None not in hypotheses:
        return range(len(premises)), list(zip(premises, hypotheses, strict=True))
    rows = [row for row, hypothesis in enumerate(hypotheses) if hypothesis is not None]
    return rows, [(premises[row], hypotheses[row]) for row in rows]

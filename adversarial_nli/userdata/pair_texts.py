"""The two texts of a user's row: a premise and a hypothesis, or a log's contexts and answer."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.sources.fever.detokenise import detokenise
from adversarial_nli.userdata.cells import text_of, texts_of
from adversarial_nli.userdata.columns import rivals_differ
from adversarial_nli.userdata.labels import same_label
from adversarial_nli.userdata.list_cells import may_be_packed, unpacked
from adversarial_nli.userdata.options import ReadOptions

TEXT_ROLES = ("premise", "hypothesis")


def pair_texts(
    rows: Sequence[Mapping[str, Any]],
    columns: Mapping[str, str],
    options: ReadOptions,
    *,
    in_log: bool,
) -> tuple[list[str], list[str]]:
    """The rows' premises and hypotheses, from the `columns` of those roles. Any may be empty."""
    readers = (premise_of, answer_of) if in_log else (_joined, _joined)
    premises, hypotheses = (
        [""] * len(rows) if column is None else [read(row[column], column) for row in rows]
        for column, read in zip(map(columns.get, TEXT_ROLES), readers, strict=True)
    )
    return list(map(detokenise, premises)) if options.detokenise else premises, hypotheses


def check_rivals(row: Mapping[str, Any], rivals: Mapping[str, list[str]]) -> None:
    """Raise unless the columns that could each fill one role agree."""
    for role, names in rivals.items():
        texts = {text_of(row[name], name) for name in names}
        if len(texts) > 1 and not (role == "label" and same_label(texts)):
            raise InputError(rivals_differ(rivals))


def _joined(cell: object, column: str) -> str:
    """A premise or a hypothesis, which may be given as a list of sentences."""
    if not isinstance(cell, str) or may_be_packed(cell):
        cell = " ".join(texts_of(cell, column))
    return unicodedata.normalize("NFC", text_of(cell, column))


def premise_of(contexts: object, column: str) -> str:
    """The contexts as one text, in which no sentence runs from one into the next."""
    return text_of("\n\n".join(contexts_of(contexts, column)), column)


def contexts_of(cell: object, column: str) -> list[str]:
    """DeepEval saves a list with a bar between its items, which shows after a full stop."""
    parts = (part for text in texts_of(cell, column) for part in re.split(r"(?<=[.!?])\|\b", text))
    return list(map(_tidy, parts))


def answer_of(answer: object, column: str) -> str:
    """An answer that is itself JSON stays as it was written."""
    held = unpacked(answer)
    if isinstance(held, list) and all(isinstance(item, str) for item in held):
        answer = held
    return _tidy(text_of(answer, column))


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))

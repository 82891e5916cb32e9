"""The contexts and the answer in a row of a log."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from adversarial_nli.userdata.cells import text_of, texts_of
from adversarial_nli.userdata.columns import TEXT, candidates, is_log
from adversarial_nli.userdata.list_cells import unpacked
from adversarial_nli.userdata.options import ReadOptions


def log_contexts(row: Mapping[str, Any], options: ReadOptions) -> list[str] | None:
    """Each context of a log's row, or None if the row is not a log's. It needs no answer or label.

    The contexts of one row are unrelated texts, and the same one often comes in many rows.
    """
    column = _contexts_column(tuple(row), options.text_column)
    return None if column is None else list(map(_tidy, texts_of(row[column], column)))


@lru_cache
def _contexts_column(columns: tuple[str, ...], named: str | None) -> str | None:
    options = ReadOptions(text_column=named)
    found = candidates(columns, options)
    is_ours = is_log(columns, options) and found[TEXT][:1] == found["premise"][:1]
    return found[TEXT][0] if is_ours and found[TEXT] else None


def premise_of(contexts: object, column: str = "contexts") -> str:
    """The contexts as one text, in which no sentence runs from one into the next."""
    return _tidy(text_of("\n\n".join(texts_of(contexts, column)), column))


def answer_of(answer: object, column: str = "answer") -> str:
    """An answer that is itself JSON stays as it was written."""
    held = unpacked(answer)
    if isinstance(held, list) and all(isinstance(item, str) for item in held):
        answer = held
    return _tidy(text_of(answer, column))


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))

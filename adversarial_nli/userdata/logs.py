"""The rows of a log of contexts and answers, which needs no labels."""

from collections.abc import Iterator, Mapping, Set, ValuesView
from functools import lru_cache
from typing import Any, NamedTuple

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.cells import check_row, is_blank, text_of
from adversarial_nli.userdata.claims import claims_of
from adversarial_nli.userdata.columns import (
    TEXT,
    candidates,
    is_log,
    match_columns,
    missing_column,
    question_column,
    rival_columns,
)
from adversarial_nli.userdata.in_memory import plain_value
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.pair_texts import (
    TEXT_ROLES,
    answer_of,
    check_rivals,
    contexts_of,
    pair_texts,
    premise_of,
)
from adversarial_nli.userdata.rows import Data, filled_rows, open_rows


class LogRow(NamedTuple):
    """An answer to be checked. `premise` holds all its contexts, and is empty if there are none."""

    premise: str
    answer: str
    claims: list[str]
    id: str = ""
    question: str = ""


def log_row(contexts: object, answer: object, *, split: bool) -> LogRow:
    """The row for what a program has in hand, such as a tuple of LangChain's documents."""
    if isinstance(contexts, Iterator | Set | ValuesView):
        contexts = list(contexts)
    held = {"contexts": plain_value(contexts), "answer": plain_value(answer)}
    for name, value in held.items():
        if not (is_blank(value) or isinstance(value, str | list | dict)):
            raise InputError(f"{name} must be text or a list of texts, not {type(value).__name__}")
    check_row(held)
    said = answer_of(held["answer"], "answer")
    return LogRow(premise_of(held["contexts"], "contexts"), said, claims_of(said, whole=not split))


def read_log(data: Data, split: str | None, options: ReadOptions) -> Iterator[LogRow]:
    """Every row that is not blank, with the texts and the claims that `run` would score."""
    rows = open_rows(data, split, options, needs=TEXT_ROLES)

    @lru_cache
    def find(names: tuple[str, ...]) -> tuple[Any, ...]:
        rivals = {r: own for r, own in rival_columns(names, options).items() if r in TEXT_ROLES}
        return match_columns(names, options), rivals, is_log(names, options), question_column(names)

    seen: dict[str, None] = {}
    for number, place, values in filled_rows(rows):
        seen |= dict.fromkeys(values)
        try:
            columns, rivals, in_log, question = find(tuple(values))
            check_rivals(values, rivals)
            [premise], [answer] = pair_texts([values], columns, options, in_log=in_log)
            name = text_of(values.get(columns.get("id")), "id") or str(number)
        except InputError as error:
            raise InputError(f"{rows.title}, {place}: {error}") from None
        claims = [answer] if answer else []
        if in_log or options.split_answers:
            claims = claims_of(answer, whole=options.split_answers is False)
        asked = values.get(question)
        yield LogRow(premise, answer, claims, name, "" if is_blank(asked) else str(asked))
    if not seen:
        raise InputError(f"{rows.title} has no rows")
    for role in TEXT_ROLES:
        if role not in find(tuple(seen))[0]:
            raise InputError(f"{rows.title}: {missing_column(role, tuple(seen), options)}")


def log_contexts(row: Mapping[str, Any], options: ReadOptions) -> list[str] | None:
    """Each context of a log's row, or None if the row is not a log's. It needs no answer or label.

    The contexts of one row are unrelated texts, and the same one often comes in many rows.
    """
    column = _contexts_column(tuple(row), options.text_column)
    return None if column is None else contexts_of(row[column], column)


@lru_cache
def _contexts_column(columns: tuple[str, ...], named: str | None) -> str | None:
    options = ReadOptions(text_column=named)
    found = candidates(columns, options)
    holds_contexts = is_log(columns, options) and found[TEXT][:1] == found["premise"][:1]
    return found[TEXT][0] if holds_contexts and found[TEXT] else None

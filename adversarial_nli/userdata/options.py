"""What a user can say about their own data, where its names are not the usual ones."""

from argparse import BooleanOptionalAction
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.options import comma_separated, option

LOG_OPTIONS = (  # those that need no labels
    *("premise_column", "hypothesis_column", "id_column", "split_answers", "subset", "detokenise"),
)


def _meanings(words: list[str]) -> tuple[str, ...] | dict[str, str]:
    items = comma_separated(words)
    if not any("=" in item for item in items):
        return tuple(items)
    if not all("=" in item for item in items):
        raise UsageError(f"--data-labels {' '.join(words)}: write all as VALUE=LABEL, or none")
    return dict(item.rsplit("=", 1) for item in items)


def _column(help: str) -> str | None:
    return option(None, help, metavar="NAME")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a user's data. A column left as None is found by its usual names."""

    premise_column: str | None = _column(
        "a name or number (default: premise, sentence1, evidence, contexts, ...)"
    )
    hypothesis_column: str | None = _column("default: hypothesis, sentence2, claim, answer, ...")
    label_column: str | None = _column("default: label, gold_label, ...")
    text_column: str | None = _column("of documents (default: text, content, body, passage, ...)")
    id_column: str | None = _column("default: id, pairID, uid or idx, else the row number")
    group_column: str | None = _column(
        "shared by rows that are not independent (default: group_id, else the premise)"
    )
    data_labels: Sequence[str] | Mapping[str, str] = option(
        (),
        "what the data's labels mean: names for 0, 1, 2 in order (entailment neutral "
        "contradiction), or VALUE=LABEL for each (yes=entailment no=not_entailment)",
        nargs="+",
        metavar="LABEL",
        parse=_meanings,
    )
    split_answers: bool | None = option(
        None,
        "judge each sentence of a hypothesis by itself (default: if the columns are a log's)",
        action=BooleanOptionalAction,
    )
    subset: str | None = option(None, "the configuration of a Hub dataset", metavar="NAME")
    detokenise: bool = option(
        False, "turn premises tokenised as FEVER's are (-LRB-, spaced commas) into plain text"
    )

"""The flags that say how to read a user's own data."""

import argparse

from adversarial_nli.errors import UsageError
from adversarial_nli.sources.user_options import ReadOptions

_COLUMNS = {
    "premise": "default: premise, sentence1, evidence, ...",
    "hypothesis": "default: hypothesis, sentence2, claim, ...",
    "label": "default: label, gold_label, ...",
    "id": "default: id, pairID, uid or idx, else the row number",
    "group": "shared by rows that are not independent (default: group_id, else the premise)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading your own data")
    for name, summary in _COLUMNS.items():
        group.add_argument(f"--{name}-column", metavar="NAME", help=summary)
    group.add_argument(
        "--data-labels",
        nargs="+",
        default=[],
        metavar="LABEL",
        help="what the data's labels mean: names for 0, 1, 2 in order (entailment neutral "
        "contradiction), or VALUE=LABEL for each (yes=entailment no=not_entailment)",
    )
    group.add_argument("--subset", metavar="NAME", help="the configuration of a Hub dataset")
    group.add_argument(
        "--detokenise",
        action="store_true",
        help="turn premises tokenised as FEVER's are (-LRB-, spaced commas) into plain text",
    )


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        premise_column=args.premise_column,
        hypothesis_column=args.hypothesis_column,
        label_column=args.label_column,
        id_column=args.id_column,
        group_column=args.group_column,
        data_labels=_meanings(args.data_labels),
        subset=args.subset,
        detokenise=args.detokenise,
    )


def _meanings(words: list[str]) -> tuple[str, ...] | dict[str, str]:
    items = [item for word in words for item in word.split(",") if item.strip()]
    if not any("=" in item for item in items):
        return tuple(items)
    if not all("=" in item for item in items):
        raise UsageError(f"--data-labels {' '.join(words)}: write all as VALUE=LABEL, or none")
    return dict(item.rsplit("=", 1) for item in items)

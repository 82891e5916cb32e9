"""What an audit asks of a judge about each transform, and which answers make a row clean."""

import csv
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import DOCUMENTS, PROSE_CONFIG, Pair
from adversarial_nli.transforms.registry import TRANSFORMS

ROWS = 200  # or sets
SETS_OF_A_KIND = 50  # where the sets are of many kinds
DECOYS_OF_A_KIND = 10
VERDICTS = Path(__file__).parent / "verdicts"
# The section of `instructions.md` that each transform's sheet is judged by.
MIXED = (DOCUMENTS, PROSE_CONFIG)
TASKS = {name: each.audit for name, each in TRANSFORMS.items()} | dict.fromkeys(MIXED, "sets")
COLUMNS = (
    *("item", "transform", "id", "digest", "decoy", "label"),
    *("grammatical", "answer", "person", "believable", "mistake", "reversible"),
)

Verdict = Mapping[str, str]


class Item(NamedTuple):
    """What the sheet shows, and what only the key holds."""

    shown: dict[str, str]
    hidden: dict[str, str]


def with_wrong_agreement(text: str) -> str | None:
    """A decoy's sentence, if the text has a verb to spoil."""
    swaps = {"is": "are", "are": "is", "was": "were", "were": "was"}
    broken = re.sub(r"\b(is|are|was|were)\b", lambda verb: swaps[verb[0]], text, count=1)
    return broken if broken != text else None


def digest(*rows: Pair) -> str:
    """Ties a verdict to the row or the set it was given for, without storing that text."""
    return stable_hash(*(x for row in rows for x in (row.premise, row.hypothesis, row.label)))[:8]


def read_verdicts(path: Path) -> list[dict[str, str]]:
    """The rows of a key or of a finished audit."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_verdicts(path: Path, verdicts: list[dict[str, str]]) -> None:
    """Write a key or a finished audit."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(verdicts)


def has_right_label(verdict: Verdict) -> bool:
    """A rewrite must mean the same, and a reversal must not be entailed. The rest must agree."""
    task = TASKS[verdict["transform"]]
    if task == "rewrite":
        return verdict["answer"] == "same"
    if task == "inference":
        return verdict["answer"] in ("contradiction", "neutral")
    return verdict["answer"] == verdict["label"]


def is_clean(verdict: Verdict) -> bool:
    """Grammatical, rightly labelled and, where that was asked, about a real person."""
    return (
        verdict["grammatical"] == "yes" and has_right_label(verdict) and verdict["person"] != "no"
    )

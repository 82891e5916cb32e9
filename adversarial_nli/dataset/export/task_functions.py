"""Functions for the lm-evaluation-harness tasks. An export holds a copy, as `contrast_sets.py`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import datasets


def load(config: str, **_: Any) -> datasets.DatasetDict:
    """The test rows, from the export that this file is in."""
    path = Path(__file__).parents[1] / config / "test.parquet"
    return datasets.DatasetDict(test=datasets.Dataset.from_parquet(str(path)))


def marks(row: dict[str, Any], results: Sequence[tuple[float, bool]]) -> dict[str, Any]:
    """`results` holds the log-likelihoods of "yes" and of "no". Label 0 is entailment."""
    (yes, _), (no, _) = results
    right = (yes > no) == (row["label"] == 0)
    return {"acc": float(right), "set_accuracy": (row["set_id"], right)}


def set_accuracy(marked: Sequence[tuple[str, bool]]) -> float:
    """The share of sets with all four rows right. One that `--limit` cut short is left out."""
    sets = defaultdict(list)
    for set_id, right in marked:
        sets[set_id].append(right)
    whole = [all(rows) for rows in sets.values() if len(rows) == 4]
    return sum(whole) / len(whole) if whole else float("nan")

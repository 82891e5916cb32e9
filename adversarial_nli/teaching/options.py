"""The options of `teach`. Light enough for `--help` to import."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.runtime.options import option
from adversarial_nli.training.options import RECIPES, TrainSettings

if TYPE_CHECKING:
    from adversarial_nli.userdata.documents import Documents
    from adversarial_nli.userdata.rows import Data

# The sets that are scored, where the source has them.
SCORED = ("snli", "passive", "passive_rev", "role_swap", "entity_swap", "person_rev")


@dataclass(frozen=True)
class TeachOptions(TrainSettings, ScoreOptions):
    """Those of `train`, with other defaults."""

    _: KW_ONLY
    output: str | Path = field()
    documents: Documents | None = option(
        None,
        "your own text, to make contrast sets from; a quarter of them is held out and scored",
        nargs="+",
        metavar="PATH",
    )
    train_on: Data | Sequence[Data] | None = option(
        None, "more labelled pairs to train on", nargs="+", metavar="DATA"
    )
    configs: str | Sequence[str] | None = option(
        None,
        f"the configurations to score (default: {', '.join(SCORED)})",
        nargs="+",
        metavar="NAME",
    )
    limit: int | None = option(2000, "score at most N rows of each set", type=int, metavar="N")
    train_limit: int | None = option(
        3200, "train on at most N rows of each set", type=int, metavar="N"
    )
    epochs: int | None = option(1, "passes over the lesson", type=int, metavar="N")
    blend: float | None = option(
        0.2,
        "the share of the starting weights to average into the saved ones",
        type=float,
        metavar="X",
    )
    recipe: str = option("quick", "the settings to train with, as for run", choices=RECIPES)

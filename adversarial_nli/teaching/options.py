"""The options of `teach` and of `onnx`. Light enough for `--help` to import."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from adversarial_nli.evaluation.options import JudgeOptions, ScoreOptions, number_or_all
from adversarial_nli.runtime.options import option
from adversarial_nli.training.options import RECIPES, TrainSettings
from adversarial_nli.userdata.options import ReadOptions

if TYPE_CHECKING:
    from adversarial_nli.userdata.documents import Documents
    from adversarial_nli.userdata.rows import Data

ADDED_ROWS = 3200  # of each set that the user adds, by default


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
        None,
        "labelled pairs or logs to train on too; the supported ones also give contrast sets",
        nargs="+",
        metavar="DATA",
    )
    without: str | Sequence[str] = option(
        (), "kinds of set, or parts, to leave out of the lesson", nargs="+", metavar="NAME"
    )
    configs: str | Sequence[str] | None = option(
        None,
        "the configurations to score (default: prose)",
        nargs="+",
        metavar="NAME",
    )
    validate_on: Data | Sequence[Data] | None = option(
        None,
        "labelled pairs or logs to choose the threshold on, and the best of several epochs "
        "(default: the validation splits of the scored configurations, with everyday pairs beside "
        "prose)",
        nargs="+",
        metavar="DATA",
    )
    max_false_accepts: float | None = option(
        None,
        "save the threshold that accepts at most this share of unsupported rows (default: the one "
        "with the best balanced accuracy)",
        type=float,
        metavar="X",
    )
    limit: int | Literal["all"] | None = option(
        2000, "score at most N rows of each set", type=number_or_all, metavar="N|all"
    )
    train_limit: int | None = option(
        None,
        f"train on at most N rows of each part and each added set (default: {ADDED_ROWS:,} of an "
        "added set)",
        type=int,
        metavar="N",
    )
    epochs: int | None = option(1, "passes over the lesson", type=int, metavar="N")
    blend: float | None = option(
        0.1,
        "the share of the starting weights to average into the saved ones",
        type=float,
        metavar="X",
    )
    recipe: str = option("quick", "the settings to train with, as for run", choices=RECIPES)

    @property
    def left_out(self) -> set[str]:
        return {self.without} if isinstance(self.without, str) else set(self.without or ())


@dataclass(frozen=True, kw_only=True)
class ExportOptions(JudgeOptions):
    output: str | Path
    dataset: Data | None = option(
        None,
        "logs or pairs, with or without labels, to compare the export's verdicts on (default: "
        "pairs that come with the package)",
        metavar="FILE",
    )
    limit: int = option(500, "compare on at most N rows", type=int, metavar="N")
    precision: str = option(
        "auto",
        "auto is int8 if that keeps 99%% of the verdicts, else fp32",
        choices=("auto", "fp32"),
    )
    overwrite: bool = option(False, "replace the export that --output holds")
    options: ReadOptions = ReadOptions()

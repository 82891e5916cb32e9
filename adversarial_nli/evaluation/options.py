"""The options of `score`, which are the flags of `run`. Light enough for `--help` to import."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from adversarial_nli.dataset.options import BuildOptions
from adversarial_nli.evaluation.results import ConfigResult
from adversarial_nli.runtime.options import comma_separated, option
from adversarial_nli.schema import ALL_CONFIGS
from adversarial_nli.userdata.options import ReadOptions

if TYPE_CHECKING:
    from datasets import Dataset


@dataclass(frozen=True)
class ScoreOptions(BuildOptions):
    model: str | Path
    _: KW_ONLY
    configs: str | Sequence[str] | None = option(
        None,
        f"any of {', '.join(ALL_CONFIGS)}, or all (default: the first six, or none if --dataset "
        "is given)",
        nargs="+",
        metavar="NAME",
    )
    dataset: str | Path | Dataset | Sequence[str | Path | Dataset] | None = option(
        None,
        "your own pairs: JSONL, JSON, CSV, TSV or Parquet files, or Hub dataset ids",
        nargs="+",
        metavar="FILE",
    )
    split: str | None = option(
        None, "train, validation or test (default: test), or a split of --dataset"
    )
    limit: int | None = option(
        None,
        "score a seeded sample of N rows of each set, rounded down to whole contrast sets",
        type=int,
        metavar="N",
    )
    sample_seed: int | None = option(
        None,
        "holds the scored rows fixed while --seed varies (default: --seed)",
        type=int,
        metavar="N",
    )
    threshold: float | None = option(
        None,
        "accept a pair if entailment has a probability of at least X (default: if likeliest)",
        type=float,
        metavar="X",
    )
    output: str | Path | None = option(
        None, "the run's folder (default: a new one in runs/)", metavar="DIR"
    )
    label_order: Sequence[str] | None = option(
        None,
        "what the model's logits mean, in order (default: by their names, else by easy pairs)",
        nargs="+",
        metavar="LABEL",
        parse=comma_separated,
    )
    precision: str = option(
        "auto",
        "auto is bf16 where the hardware has it, else fp32",
        choices=("auto", "fp32", "bf16", "fp16"),
    )
    shuffle_premises: bool = option(
        False, "also score each row under another row's premise, to expose guessing"
    )
    overwrite: bool = option(False, "replace another run's results in --output", incidental=True)
    trust_remote_code: bool = option(False, "let the checkpoint run code of its own")
    options: ReadOptions = ReadOptions()
    on_result: Callable[[str, ConfigResult], object] | None = None

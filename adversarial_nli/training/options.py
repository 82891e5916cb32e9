"""The options that `train` adds to those of `score`. Light enough for `--help` to import."""

from __future__ import annotations

import math
from argparse import BooleanOptionalAction
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.models.recipe import Recipe
from adversarial_nli.runtime.options import flag, option

if TYPE_CHECKING:
    from adversarial_nli.userdata.rows import Data

RECIPES = ("reference", "quick")
_ON_FEVER = "(default: on for da and esim on FEVER)"


def _count(help: str, **settings: Any) -> int | None:
    return option(None, help, type=int, metavar="N", **settings)


def _number(help: str) -> float | None:
    return option(None, help, type=float, metavar="X")


def _counts(words: list[str]) -> dict[str, int]:
    parts = [word.rpartition("=") for word in words]
    if not all(name and count.isdecimal() for name, _, count in parts):
        raise UsageError(f"--mix {' '.join(words)}: write each as SET=N, such as passive=2000")
    return {name: int(count) for name, _, count in parts}


@dataclass(frozen=True, kw_only=True)
class TrainSettings:
    """None leaves the choice to the model's recipe."""

    recipe: str = option(
        "reference",
        "the model's usual settings, or quick ones that learn more in a short run",
        choices=RECIPES,
    )
    validate_on: Data | Sequence[Data] | None = option(
        None,
        "what chooses the best epoch (default: the validation split of each configuration, "
        "and groups held out from other data)",
        nargs="+",
        metavar="DATA",
    )
    distil_on: Data | Sequence[Data] | None = option(
        None,
        "pairs on which the model is to keep its present answers, whatever their labels",
        nargs="+",
        metavar="DATA",
    )
    train_limit: int | None = _count("a seeded sample of N rows of each set, for validation too")
    mix: Mapping[str, int] | None = option(
        None,
        "training rows of the sets named, in place of --train-limit",
        nargs="+",
        metavar="SET=N",
        parse=_counts,
    )
    validation_limit: int | None = _count("validation rows of each set (default: --train-limit)")
    epochs: int | None = _count("at most N passes over the data")
    batch_size: int | None = _count("rows in one update, over all processes")
    micro_batch_size: int | None = _count(
        "accumulate gradients over passes of at most N rows, to save memory", incidental=True
    )
    learning_rate: float | None = _number("the peak rate")
    weight_decay: float | None = _number("applied to weight matrices only")
    warmup: float | None = _number("the share of updates over which the rate rises from zero")
    blend: float | None = _number(
        "the share of the starting weights to average into the saved ones"
    )
    class_weights: bool | None = option(
        None,
        f"weigh each class by the inverse of its count {_ON_FEVER}",
        action=BooleanOptionalAction,
    )
    vectors: str | Path | None = option(
        None,
        "for da, esim and hypothesis-only: word vectors in GloVe's text format, plain, .gz or .zip "
        "(default: download GloVe)",
        metavar="FILE",
    )
    hash_unknown: bool | None = option(
        None,
        f"give an unknown word one of 10,000 random vectors, by its hash {_ON_FEVER}",
        action=BooleanOptionalAction,
    )
    hidden_size: int | None = _count("the width of the layers of da, esim or hypothesis-only")
    log_with: Sequence[str] = option(
        (),
        "accelerate's trackers, such as tensorboard or wandb",
        nargs="+",
        metavar="TRACKER",
        incidental=True,
    )
    checkpoint_minutes: float = option(
        5.0,
        "time between the checkpoints that a killed run resumes from",
        type=float,
        metavar="X",
        incidental=True,
    )

    def __post_init__(self) -> None:
        if self.recipe not in RECIPES:
            raise UsageError(f"unknown recipe {self.recipe!r}; choose from {', '.join(RECIPES)}")
        names = (f.name for f in fields(TrainSettings) if f.metadata.get("type") is int)
        counts = [(name, getattr(self, name)) for name in names]
        for name, count in (*counts, *(("mix", count) for count in (self.mix or {}).values())):
            if count is not None and (not isinstance(count, int) or count < 1):
                raise UsageError(f"{flag(name)} must be a whole number from 1 up, not {count!r}")
        for name in ("weight_decay", "checkpoint_minutes"):
            if not 0 <= (getattr(self, name) or 0) < math.inf:
                raise UsageError(f"{flag(name)} must be 0 or more, not {getattr(self, name)}")
        if self.learning_rate is not None and not 0 < self.learning_rate < math.inf:
            raise UsageError(f"--learning-rate must be above 0, not {self.learning_rate}")
        if not 0 <= (self.warmup or 0) < 1:
            raise UsageError(f"--warmup is a share of the updates, below 1, not {self.warmup}")
        if not 0 <= (self.blend or 0) < 1:
            raise UsageError(f"--blend is a share of the weights, below 1, not {self.blend}")

    def apply_to(self, recipe: Recipe) -> Recipe:
        """`recipe`, with the settings that were given in place of its own."""
        given = {field.name: getattr(self, field.name, None) for field in fields(recipe)}
        return replace(recipe, **{name: v for name, v in given.items() if v is not None})


@dataclass(frozen=True)
class TrainOptions(TrainSettings, ScoreOptions):
    train_on: Data | Sequence[Data]
    _: KW_ONLY
    output: str | Path = field()

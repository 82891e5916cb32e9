"""What a user may change about a training run. Light enough for `--help` to import."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from adversarial_nli.errors import UsageError
from adversarial_nli.models.recipe import Recipe

_COUNTS = (
    "train_limit",
    "validation_limit",
    "epochs",
    "batch_size",
    "micro_batch_size",
    "hidden_size",
)


@dataclass(frozen=True, kw_only=True)
class TrainSettings:
    """Each is the command-line flag of the same name. None leaves the choice to the recipe."""

    train_limit: int | None = None
    validation_limit: int | None = None
    epochs: int | None = None
    batch_size: int | None = None
    micro_batch_size: int | None = None
    learning_rate: float | None = None
    weight_decay: float | None = None
    warmup: float | None = None
    class_weights: bool | None = None
    vectors: str | Path | None = None
    hash_unknown: bool | None = None
    hidden_size: int | None = None
    log_with: Sequence[str] = ()
    checkpoint_minutes: float = 5.0

    def __post_init__(self) -> None:
        for name in _COUNTS:
            count = getattr(self, name)
            if count is not None and (not isinstance(count, int) or count < 1):
                raise UsageError(f"{flag(name)} must be a whole number from 1 up, not {count!r}")
        for name in ("weight_decay", "checkpoint_minutes"):
            if not 0 <= (getattr(self, name) or 0) < math.inf:
                raise UsageError(f"{flag(name)} must be 0 or more, not {getattr(self, name)}")
        if self.learning_rate is not None and not 0 < self.learning_rate < math.inf:
            raise UsageError(f"--learning-rate must be above 0, not {self.learning_rate}")
        if not 0 <= (self.warmup or 0) < 1:
            raise UsageError(f"--warmup is a share of the updates, below 1, not {self.warmup}")

    def apply_to(self, recipe: Recipe) -> Recipe:
        """`recipe`, with the settings that were given in place of its own."""
        given = {field.name: getattr(self, field.name, None) for field in fields(recipe)}
        return replace(recipe, **{name: v for name, v in given.items() if v is not None})


def flag(setting: str) -> str:
    """A setting's name on the command line."""
    return "--" + setting.replace("_", "-")

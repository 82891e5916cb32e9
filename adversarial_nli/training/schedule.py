"""Where a run stands, and what follows from that: its learning rate, and when it stops."""

from dataclasses import dataclass, field
from typing import Any

from adversarial_nli.models.recipe import Recipe


@dataclass
class Progress:
    """All of a run's state but its tensors. `validations` holds (updates, accuracy)."""

    updates: int = 0
    rate_factor: float = 1.0
    setbacks: int = 0
    setbacks_in_a_row: int = 0
    validations: list[tuple[int, float]] = field(default_factory=list)

    @property
    def best(self) -> tuple[int, float] | None:
        """The last validation with the highest accuracy."""
        return max(reversed(self.validations), key=lambda validation: validation[1], default=None)

    def learning_rate(self, recipe: Recipe, total_updates: int) -> float:
        """The rate of the next update, taken at its midpoint so that none is zero."""
        done = (self.updates + 0.5) / total_updates
        rising = min(1.0, done / recipe.warmup) if recipe.warmup else 1.0
        falling = 1 - done if recipe.linear_decay else 1.0
        return recipe.learning_rate * self.rate_factor * rising * falling

    def validated(self, accuracy: float) -> bool:
        """Record a validation, and say whether it is the best so far."""
        self.validations.append((self.updates, accuracy))
        return self.best == self.validations[-1]

    def end_epoch(self, recipe: Recipe, *, setback: bool) -> None:
        self.rate_factor *= recipe.epoch_factor * (recipe.setback_factor if setback else 1.0)
        self.setbacks += setback
        self.setbacks_in_a_row = self.setbacks_in_a_row + 1 if setback else 0

    def summary(self) -> dict[str, Any]:
        """For a saved model's record. Its weights are those after `kept_updates` updates."""
        return {
            "updates": self.updates,
            "kept_updates": self.best[0] if self.best else self.updates,
            "validations": [{"updates": u, "accuracy": a} for u, a in self.validations],
        }

    def stops_early(self, recipe: Recipe) -> bool:
        return self.setbacks == recipe.max_setbacks or self.setbacks_in_a_row == recipe.patience

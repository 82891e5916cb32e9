"""Which of the paper's runs to repeat, and how much to spend on each. Imports nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from adversarial_nli.report.paper import TABLES, Experiment
from adversarial_nli.training.options import TrainSettings

MODELS = ("da", "hypothesis-only", "esim", "ftlm")  # the cheapest first
TASKS = ("snli", "fever")

_QUICK = {"recipe": "quick", "validation_limit": 1000, "limit": 2000}

# For each model, the arguments of `train` that depart from its paper's recipe.
BUDGETS: dict[str, dict[str, dict[str, Any]]] = {
    "laptop": {
        "da": _QUICK | {"train_limit": 140_000},
        "hypothesis-only": _QUICK | {"train_limit": 20_000},
        "esim": _QUICK | {"train_limit": 140_000},
        "ftlm": _QUICK | {"train_limit": 20_000},
    },
    "full": {model: {} for model in MODELS},
}


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`train_limit`, `epochs` and `limit` take the place of the budget's, for every model."""

    budget: str
    models: Sequence[str] = MODELS
    tasks: Sequence[str] = TASKS
    vectors: str | Path | None = None
    train_limit: int | None = None
    epochs: int | None = None
    limit: int | None = None

    def __post_init__(self) -> None:
        TrainSettings(train_limit=self.train_limit, epochs=self.epochs)

    def experiments(self) -> list[Experiment]:
        """The chosen runs, model by model, so that the cheap ones finish first."""
        runs = (run for table in TABLES.values() for run in table)
        chosen = [r for r in runs if r.model in self.models and r.train_on[0] in self.tasks]
        return sorted(chosen, key=lambda run: MODELS.index(run.model))

    def arguments(self, model: str) -> dict[str, Any]:
        """All in which a run of `model` departs from the paper's."""
        given = {
            "train_limit": self.train_limit,
            "epochs": self.epochs,
            "limit": self.limit,
            "vectors": None if model == "ftlm" else self.vectors,
        }
        return BUDGETS[self.budget][model] | {k: v for k, v in given.items() if v is not None}

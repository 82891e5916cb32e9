"""The three accuracies: of rows, of a row with its twin, and of a contrast set's four rows."""

from enum import StrEnum
from typing import NamedTuple

from adversarial_nli.evaluation.results import Figures, Interval

# The shares at which a verdict changes.
MOST = 0.5
RELIABLE = 0.8


class Unit(StrEnum):
    """What must be right as a whole. Each is stricter than the one before."""

    ROW = "row"
    PAIR = "pair"
    SET = "set"

    @property
    def measure(self) -> str:
        return "accuracy" if self is Unit.ROW else f"{self} accuracy"


class Score(NamedTuple):
    """The share of `n` units that are right."""

    unit: Unit
    n: int
    value: float
    ci95: Interval


def scores(figures: Figures) -> dict[Unit, Score]:
    """The accuracies that these rows have, the strictest last."""
    every = (
        (Unit.ROW, figures.n, figures.accuracy, figures.ci95),
        (Unit.PAIR, figures.n_pairs, figures.pair_accuracy, figures.pair_ci95),
        (Unit.SET, figures.n_sets, figures.set_accuracy, figures.set_ci95),
    )
    return {
        unit: Score(unit, n, value, ci95)
        for unit, n, value, ci95 in every
        if value is not None and ci95
    }


def strictest(figures: Figures) -> Score:
    return [*scores(figures).values()][-1]

"""What evaluation asks of a model, whatever kind it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.errors import UsageError
from adversarial_nli.schema import Label


@dataclass(frozen=True)
class Predictions:
    """One row a pair: probabilities in the order of the model's labels, and whether it was cut."""

    probabilities: NDArray[np.float32]
    cut: NDArray[np.bool_]


def choose(
    probabilities: NDArray[np.floating[Any]],
    labels: Sequence[Label],
    threshold: float | None = None,
) -> NDArray[np.intp]:
    """The column that each row predicts: the one rule for scoring and for training's validation.

    It is the likeliest of the model's own `labels`. Only after that are neutral and contradiction
    read as `not_entailment` against two-way gold, so their probabilities are never added up.
    With a `threshold`, it is entailment if that has at least so much, else the likeliest other.
    """
    if threshold is not None:
        yes, probabilities = labels.index(Label.ENTAILMENT), probabilities.copy()
        probabilities[:, yes] = np.where(probabilities[:, yes] >= threshold, np.inf, -np.inf)
    return probabilities.argmax(axis=1)


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise UsageError(f"--threshold is a probability from 0 to 1, not {threshold}")


class Checker(Protocol):
    """Says whether premises support hypotheses."""

    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Stands for all that could change an answer, so that saved ones are reused safely."""

    @property
    def labels(self) -> tuple[Label, ...]: ...

    @property
    def warnings(self) -> Sequence[str]:
        """What a reader of its scores should know."""

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        """Under `accelerate launch`, every process calls this with the same pairs."""


@dataclass(frozen=True)
class FoundModel:
    """A model that is known to exist, so that a run can check its folder before the slow `load`."""

    revision: str | None
    load: Callable[[], Checker]
    training: dict[str, object] | None = None

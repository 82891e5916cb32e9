"""What evaluation asks of a model, whatever kind it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.schema import Label


@dataclass(frozen=True)
class Predictions:
    """One row a pair: probabilities in the order of the model's labels, and whether it was cut."""

    probabilities: NDArray[np.float32]
    cut: NDArray[np.bool_]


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

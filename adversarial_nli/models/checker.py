"""What evaluation asks of a model, whatever kind it is."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.schema import Label


@dataclass(frozen=True)
class Predictions:
    """One row a pair: probabilities in the order of the model's labels, and whether it was cut.

    `unreadable` holds, by row, each reply that gave no answer; that row's probabilities are not
    read. `usage` counts what the answers cost, such as requests and tokens.
    """

    probabilities: NDArray[np.float32]
    cut: NDArray[np.bool_]
    unreadable: Mapping[int, str] = field(default_factory=dict)
    usage: Mapping[str, int] = field(default_factory=dict)


class HypothesisTooLong(InputError):
    """Carries the whole hypothesis, so that the caller can name its row."""

    def __init__(self, hypothesis: str, model: str, limit: int) -> None:
        super().__init__(hypothesis, model, limit)
        self.hypothesis = hypothesis

    def __str__(self) -> str:
        hypothesis, model, limit = self.args
        return (
            f"the hypothesis that starts {hypothesis[:40]!r} leaves no room for its premise "
            f"in the {limit} tokens that {model} reads"
        )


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


@runtime_checkable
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
        """One row of `Predictions` for each pair."""


@dataclass(frozen=True, kw_only=True)
class Traits:
    """How a checker is to be asked, and what its results record. The defaults suit a function."""

    part: int = 64  # pairs in one call of `answer`, and so the most that a kill loses of it
    concurrency: int = 1  # calls at once, each in a thread
    shared: bool = False  # under `accelerate launch`, every process calls with the same pairs
    metered: bool = False  # each pair is a request, and the run first says how many there will be
    chunk_words: int | None = None  # it was built to read a long premise in chunks of this size
    long_premise: str | None = None  # the way of reading that was saved with it
    threshold: float | None = None  # that was saved with it
    precision: str | None = None
    device: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)  # such as its prompt; they key answers

    @property
    def kind(self) -> str | None:
        """A user's own `Checker` has none."""
        return self.details.get("kind")

    @property
    def reads_sentences(self) -> bool:
        """Whether it is an NLI classifier, which learnt from premises of a sentence or two."""
        return self.kind == "classifier" and "prompt" not in self.details

    @property
    def is_opaque(self) -> bool:
        """Whether it can change while its fingerprint does not, as we cannot see its weights."""
        return self.kind in ("function", "server")


@dataclass(frozen=True)
class FoundModel:
    """A model that is known to exist, so that a run can check its folder before the slow `load`."""

    revision: str | None
    load: Callable[[], Checker]
    traits: Traits = field(default_factory=Traits)
    training: dict[str, object] | None = None
    passages: Container[str] | None = None  # those of a user's own that it was trained on

    @property
    def is_ours(self) -> bool:
        """Whether our own training set its labels."""
        return self.training is not None

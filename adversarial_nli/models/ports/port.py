"""What a port gives the training loop, and what it is given to start from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.recipe import Recipe
from adversarial_nli.schema import Label

FORMAT_VERSION = 1  # of a saved port's layout, kept in its config.json


@dataclass(frozen=True, kw_only=True)
class Start:
    """The head's labels, the training texts, which labels those lack, and the user's settings."""

    labels: tuple[Label, ...]
    texts: Sequence[str] = ()
    absent: Sequence[bool] = ()
    vectors: Path | None = None
    hash_unknown: bool = False
    hidden_size: int | None = None


@dataclass(frozen=True)
class Port:
    """Two classes of transformers, their paper's recipe, and the `settings` that `new` reads."""

    name: str
    network: Any
    tokenizer: Any
    recipe: Recipe
    new: Callable[[Start], Classifier]
    settings: tuple[str, ...] = ()

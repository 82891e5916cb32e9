"""What a port gives the training loop, and what it is given to start from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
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
    config: Mapping[str, Any] = field(default_factory=dict)  # in place of the reference's values


@dataclass(frozen=True)
class Quick:
    """For short runs, which the references' settings starve: a recipe, and a network's settings."""

    recipe: Recipe
    config: Mapping[str, Any]


@dataclass(frozen=True)
class Port:
    """Two classes of transformers, their two recipes, and the `settings` that `new` reads."""

    name: str
    network: Any
    tokenizer: Any
    recipe: Recipe
    quick: Quick
    new: Callable[[Start], Classifier]
    settings: tuple[str, ...] = ()

    def quick_departures(self) -> dict[str, Any]:
        """Every setting in which the quick recipe is not the paper's."""
        papers, quick = asdict(self.recipe), asdict(self.quick.recipe)
        return {name: quick[name] for name in quick if quick[name] != papers[name]} | dict(
            self.quick.config
        )

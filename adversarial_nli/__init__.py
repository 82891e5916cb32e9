"""Show whether an NLI model reads word order, and teach it to."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adversarial_nli.dataset.load import load
    from adversarial_nli.jobs.augment import augment
    from adversarial_nli.jobs.score import score
    from adversarial_nli.jobs.train import train

__version__ = "0.1.0"
__all__ = ["augment", "load", "score", "train"]

_HOMES = {
    "augment": "jobs.augment",
    "load": "dataset.load",
    "score": "jobs.score",
    "train": "jobs.train",
}


def __getattr__(name: str) -> Any:
    """Import each verb on first use: torch, datasets and spaCy take seconds to load."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

"""Show whether an NLI model reads word order, and teach it to."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wrapt import register_post_import_hook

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

# Runs now if datasets is already imported, and otherwise when it is.
register_post_import_hook(f"{__name__}.dataset.hook:install", "datasets")


def __getattr__(name: str) -> Any:
    """Import each verb on first use: torch, datasets and spaCy take seconds to load."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

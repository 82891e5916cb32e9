"""Where cached work lives, and how to write it so that a killed process leaves nothing partial."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CACHE_VARIABLE = "ADVERSARIAL_NLI_CACHE"


def cache_root() -> Path:
    """The folder for downloads, indexes and parses: beside Hugging Face's caches unless set."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).expanduser()
    from huggingface_hub.constants import HF_HOME

    return Path(HF_HOME) / "adversarial_nli"


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at, and move it to `target` only on success.

    A file replaces an existing one; a folder needs `target` to be absent or empty.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / target.name
        yield draft
        draft.replace(target)

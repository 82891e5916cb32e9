"""Write files so that a killed process leaves nothing partial, and tell one from another."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def expanded(name: str | Path) -> str | Path:
    """A path with its "~" spelled out. Anything else, such as a Hub id, stays as it is."""
    return Path(name).expanduser() if str(name).startswith("~") else name

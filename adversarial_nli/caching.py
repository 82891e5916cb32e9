"""Do slow work once: the keys that say whether it is stale, and the lock that guards it."""

import hashlib
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock

from adversarial_nli.hashing import stable_hash
from adversarial_nli.storage import cache_root, staged

_PACKAGE = Path(__file__).parent


def made_once(folder: Path, fill: Callable[[Path], object]) -> Path:
    """Return `folder`, which `fill` writes if it is not there yet.

    The folder appears whole or not at all. A second process waits for the first, and what a
    killed one left is cleared.
    """
    if folder.exists():
        return folder
    draft = folder.with_name(f"{folder.name}.partial")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                fill(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


def sha256(path: Path) -> str:
    """The SHA-256 of a file's bytes."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def remembered_sha256(path: Path) -> str:
    """The same, without reading a file that has not been touched since the last time."""
    stat = path.stat()
    key = stable_hash(str(path), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    note = cache_root() / "checksums" / key
    if not note.exists():
        with staged(note) as draft:
            draft.write_text(sha256(path))
    return note.read_text()


@cache
def code_digest(*patterns: str) -> str:
    """A hash of the package's files that match, so that editing one retires what it made."""
    paths = sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern))
    return stable_hash([sha256(path) for path in paths])

"""Write files so that a killed process leaves nothing partial, and tell one from another."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from adversarial_nli.errors import UsageError

_PARTIAL = ".partial-"


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at, and move it to `target` only on success.

    A file replaces an existing one; a folder needs `target` to be absent or empty.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=_PARTIAL) as scratch:
        draft = Path(scratch) / target.name
        yield draft
        draft.replace(target)


@contextmanager
def claimed(target: Path) -> Iterator[None]:
    """Be the only command that writes `target`, and remove the drafts of any that was killed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    lock = target.with_name(f".{target.name}.lock")
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise UsageError(f"another command is writing {target} now") from None
    with held:
        try:
            for scratch in list(target.parent.glob(f"{_PARTIAL}*")):
                with suppress(OSError):  # someone else's, in a shared folder
                    if (scratch / target.name).exists():
                        shutil.rmtree(scratch)
            yield
        finally:
            with suppress(OSError):  # Windows keeps an open file; there, filelock removes it
                lock.unlink()


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def expanded(name: str | Path) -> str | Path:
    """A path with its "~" spelled out. Anything else, such as a Hub id, stays as it is."""
    return Path(name).expanduser() if str(name).startswith("~") else name

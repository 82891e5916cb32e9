"""Where slow work on a user's own text is kept. It never goes in the shared cache."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from adversarial_nli.errors import InputError

_IN_OUTPUT = ".adversarial-nli-work"
_USER = os.getuid() if hasattr(os, "getuid") else 0  # as `stat` has it on Windows


@contextmanager
def work_folder(key: str, output: Path | None = None) -> Iterator[Path]:
    """A folder that only this user can read, and that the same `key` finds again after a failure.

    In an `output` folder it stays, until another key takes its place. Otherwise it is among the
    temporary files, and goes when the block ends without error.
    """
    temporary = Path(tempfile.gettempdir(), f"adversarial-nli-{_USER}-{key}")
    root = output / _IN_OUTPUT if output else temporary
    with ExitStack() as stack:
        if not _hold(root, stack):
            yield Path(stack.enter_context(tempfile.TemporaryDirectory()))
            return
        try:
            yield root / key
        except InputError:  # there is nothing to resume
            shutil.rmtree(root / key if output else root, ignore_errors=True)
            raise
        for each in list(root.iterdir()) if output else [root]:
            if each.is_dir() and each != root / key:
                shutil.rmtree(each, ignore_errors=True)


def _hold(folder: Path, stack: ExitStack) -> bool:
    """Make and lock `folder`. False if it is someone else's, or another command is using it."""
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700, parents=True)
    found = folder.lstat()
    if found.st_uid != _USER or not stat.S_ISDIR(found.st_mode):
        return False
    try:
        stack.enter_context(FileLock(folder / "lock").acquire(blocking=False))
    except Timeout:
        return False
    return True

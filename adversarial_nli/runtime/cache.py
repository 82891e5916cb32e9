"""Do slow work once: where its results are kept, and the two forms that they take."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from adversarial_nli.runtime.files import sha256, staged
from adversarial_nli.runtime.hashing import stable_hash

CACHE_VARIABLE = "ADVERSARIAL_NLI_CACHE"

T = TypeVar("T")


def cache_root() -> Path:
    """The folder for downloads, indexes and rows: beside Hugging Face's caches unless set."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).expanduser()
    from huggingface_hub.constants import HF_HOME

    return Path(HF_HOME) / "adversarial_nli"


def cached_json(path: Path, compute: Callable[[], T]) -> T:
    """The JSON value at `path`, which is computed and saved if it is missing or damaged."""
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    value = compute()
    with staged(path) as draft:
        draft.write_text(json.dumps(value))
    return value


def cached_folder(folder: Path, fill: Callable[[Path], object]) -> Path:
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


def cached_sha256(path: Path) -> str:
    """A file's checksum, without reading one that has not been touched since the last time."""
    stat = path.stat()
    key = stable_hash(str(path), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    return cached_json(cache_root() / "checksums" / f"{key}.json", lambda: sha256(path))

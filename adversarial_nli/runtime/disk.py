"""Check that the cache has room for a job before the job starts."""

import shutil

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import CACHE_VARIABLE, cache_root


def check_space(job: str, needed: float) -> None:
    """Raise unless the cache's disk has `needed` bytes free."""
    root = cache_root()
    nearest = next(path for path in (root, *root.absolute().parents) if path.exists())
    if needed > (free := shutil.disk_usage(nearest).free):
        raise SourceError(
            f"{job} needs {size_text(needed)} in {root}, which has {size_text(free)} free: "
            f"make room, or set {CACHE_VARIABLE} to another folder"
        )


def size_text(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.1f} MB"

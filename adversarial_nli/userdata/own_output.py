"""Tell what our commands wrote from a user's documents, in a folder that holds both."""

import re
from pathlib import Path

from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.sources.exported import MANIFEST

# By a file that shows what a folder is, the names in it that are ours.
_WRITTEN = {
    "training.json": r".*",
    "results.json": r"results\.json|report\.html|predictions|model|checkpoints|logs",
    "before/results.json": r"before|after|report\.html|lesson\.jsonl",
    MANIFEST: rf"{MANIFEST}|README\.md|tasks",
}


def own_output(folder: Path, names: list[str]) -> set[str]:
    """Those of the names in `folder` that a model, a run, a lesson, an export or the cache has."""
    if folder.resolve() == cache_root().resolve():
        return set(names)
    patterns = [pattern for mark, pattern in _WRITTEN.items() if _is_ours(folder / mark)]
    return {name for name in names if any(re.fullmatch(pattern, name) for pattern in patterns)}


def is_report(path: Path) -> bool:
    """Whether it is one of our pages, which can be saved anywhere."""
    return path.suffix.lower() == ".html" and " · adversarial-nli</title>".encode() in _start(path)


def _is_ours(path: Path) -> bool:
    return re.match(rb'\{\s*"format_version": \d+,', _start(path)) is not None


def _start(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(2048)
    except OSError:
        return b""

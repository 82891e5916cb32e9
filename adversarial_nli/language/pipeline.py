"""Find the spaCy pipeline, fetching the default one on first use."""

from __future__ import annotations

import asyncio
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import cache_root, cached_sha256
from adversarial_nli.runtime.files import staged

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)

PIPELINE_VARIABLE = "ADVERSARIAL_NLI_SPACY"
DEFAULT_PIPELINE = "en_core_web_sm-3.8.0"
# Explosion does not publish its pipelines on PyPI; conda-forge packages them.
_PACKAGE = "spacy-model-en_core_web_sm ==3.8.0"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def pipeline_name(pipeline: str | None = None) -> str:
    """The pipeline that `load_pipeline` would load. Imports no spaCy."""
    return pipeline or os.environ.get(PIPELINE_VARIABLE) or DEFAULT_PIPELINE


def pipeline_key() -> list[str]:
    """The pipeline's name and, if it is the user's own, the checksums of its files."""
    name = pipeline_name()
    if name == DEFAULT_PIPELINE:
        return [name]
    spec = find_spec(name) if name.isidentifier() else None
    folder = Path(spec.origin).parent if spec and spec.origin else Path(name).resolve()
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".pyc")
    return [name, *map(cached_sha256, files)]


@cache
def load_pipeline(name: str) -> Language:
    """Load an installed pipeline, a folder or the default, without its entity recogniser."""
    import spacy

    location = _default_folder() if name == DEFAULT_PIPELINE else name
    try:
        nlp = spacy.load(location, exclude=["ner", "senter"])
    except OSError as error:
        raise SourceError(
            f"spaCy pipeline {name!r} is neither an installed pipeline nor a pipeline's folder"
        ) from error
    if not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise SourceError(f"spaCy pipeline {name!r} lacks a tagger or a dependency parser")
    return nlp


def _default_folder() -> Path:
    folder = cache_root() / "spacy" / DEFAULT_PIPELINE
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            logger.info("Downloading the spaCy pipeline %s (13 MB)", DEFAULT_PIPELINE)
            # A thread of its own, because a notebook's event loop is already running.
            with staged(folder) as draft, ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _fetch(draft)).result()
    return folder / "site-packages" / "en_core_web_sm" / DEFAULT_PIPELINE


async def _fetch(destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    try:
        found = await Gateway().query(["conda-forge"], ["noarch"], [_PACKAGE], recursive=False)
        record = next(r for records in found for r in records if r.sha256 == bytes.fromhex(_SHA256))
        await download_and_extract(Client(), record.url, destination, record.sha256)
    except Exception as error:  # rattler's errors share no base class
        raise SourceError(
            f"could not fetch the spaCy pipeline {DEFAULT_PIPELINE} from conda-forge ({error}); "
            f"set {PIPELINE_VARIABLE} to an installed pipeline or a folder"
        ) from error

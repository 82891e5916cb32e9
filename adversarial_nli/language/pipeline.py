"""Find the two spaCy pipelines, fetching a default one on first use."""

from __future__ import annotations

import asyncio
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

from filelock import FileLock

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import cache_root, cached_sha256
from adversarial_nli.runtime.files import staged
from adversarial_nli.sources.download import Remote, fetch

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)

_RELEASE = "3.8.0"
_WHEELS = "https://github.com/explosion/spacy-models/releases/download"
_TIMEOUT = 1_800  # seconds, for a whole download from conda-forge


@dataclass(frozen=True)
class Pipeline:
    """A default pipeline, and the variable that names another.

    Explosion does not publish pipelines on PyPI. They come as its own wheel, where we hold that
    file's checksum, or else as conda-forge's package.
    """

    package: str
    variable: str
    megabytes: int
    conda_sha256: str
    wheel_sha256: str | None = None

    @property
    def name(self) -> str:
        return f"{self.package}-{_RELEASE}"


SMALL = Pipeline(
    "en_core_web_sm",
    "ADVERSARIAL_NLI_SPACY",
    13,
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85",
)
# The small one misreads long sentences, and its entities are too weak to exchange.
PROSE = Pipeline(
    "en_core_web_trf",
    "ADVERSARIAL_NLI_SPACY_PROSE",
    451,
    "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf",
)
_DEFAULTS = {each.name: each for each in (SMALL, PROSE)}


def pipeline_name(pipeline: str | None = None, default: Pipeline = SMALL) -> str:
    """The pipeline that `load_pipeline` would load. Imports no spaCy."""
    return pipeline or os.environ.get(default.variable) or default.name


def pipeline_key(default: Pipeline = SMALL) -> list[str]:
    """The pipeline's name and, if it is the user's own, the checksums of its files."""
    name = pipeline_name(default=default)
    if name in _DEFAULTS:
        return [name]
    spec = find_spec(name) if name.isidentifier() else None
    folder = Path(spec.origin).parent if spec and spec.origin else Path(name).resolve()
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".pyc")
    return [name, *map(cached_sha256, files)]


@cache
def load_pipeline(name: str, *, entities: bool = False) -> Language:
    """Load an installed pipeline, a folder or a default one."""
    import spacy

    location = default_location(_DEFAULTS[name]) if name in _DEFAULTS else name
    exclude = ["senter", *["ner"] * (not entities)]
    if name == PROSE.name:
        from adversarial_nli.language.mapped_weights import load_mapped

        return load_mapped(location, cache_root() / "spacy" / f"{name}-mapped", exclude)
    try:
        nlp = spacy.load(location, exclude=exclude)
    except OSError as error:
        raise SourceError(
            f"spaCy pipeline {name!r} is neither an installed pipeline nor a pipeline's folder"
        ) from error
    if not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise SourceError(f"spaCy pipeline {name!r} lacks a tagger or a dependency parser")
    if entities and "ner" not in nlp.pipe_names:
        raise SourceError(f"spaCy pipeline {name!r} lacks an entity recogniser")
    return nlp


def default_location(pipeline: Pipeline) -> str | Path:
    """What `spacy.load` takes for a default pipeline, which is fetched if need be."""
    with suppress(PackageNotFoundError):
        if version(pipeline.package) == _RELEASE:
            return pipeline.package
    folder = cache_root() / "spacy" / pipeline.name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            logger.warning(
                "Downloading the spaCy pipeline %s (%d MB)", pipeline.name, pipeline.megabytes
            )
            with staged(folder) as draft:
                _download(pipeline, draft)
    return folder / "site-packages" / pipeline.package / pipeline.name


def _download(pipeline: Pipeline, destination: Path) -> None:
    if pipeline.wheel_sha256:
        url = f"{_WHEELS}/{pipeline.name}/{pipeline.name}-py3-none-any.whl"
        with suppress(SourceError):
            [wheel] = fetch(Remote(url, sha256=pipeline.wheel_sha256), advice="")
            with ZipFile(wheel) as archive:
                return archive.extractall(destination / "site-packages")
    # A thread of its own, because a notebook's event loop is already running.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, _from_conda(pipeline, destination)).result()


async def _from_conda(pipeline: Pipeline, destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package, sha256 = f"spacy-model-{pipeline.package}", bytes.fromhex(pipeline.conda_sha256)
    try:
        async with asyncio.timeout(_TIMEOUT):
            gateway = Gateway(cache_dir=cache_root() / "spacy" / "index")
            found = await gateway.query(["conda-forge"], ["noarch"], [package], recursive=False)
            record = next(r for records in found for r in records if r.sha256 == sha256)
            await download_and_extract(Client(), record.url, destination, record.sha256)
    except Exception as error:  # rattler's errors share no base class
        raise SourceError(
            f"could not fetch the spaCy pipeline {pipeline.name} from conda-forge ({error!r}); "
            f"install it, or set {pipeline.variable} to an installed pipeline or a folder"
        ) from error

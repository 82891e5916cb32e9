"""Find the two spaCy pipelines, fetching a default one on first use."""

from __future__ import annotations

import os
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
from adversarial_nli.runtime.disk import check_space
from adversarial_nli.runtime.files import staged
from adversarial_nli.sources.download import Remote, fetch

if TYPE_CHECKING:
    from spacy.language import Language

_RELEASE = "3.8.0"
_CHANNEL = "conda-forge"
_WHEELS = "https://github.com/explosion/spacy-models/releases/download"
_COPIES = 2.3  # on disk, for each byte that is downloaded: unpacked, and with its weights set apart


@dataclass(frozen=True)
class Pipeline:
    """A default pipeline, and the variable that names another.

    Explosion does not publish pipelines on PyPI. They come as its own wheel, where we hold that
    file's checksum, or else as conda-forge's package, which is `size` bytes long.
    """

    package: str
    variable: str
    size: int
    conda_build: str
    conda_sha256: str
    wheel_sha256: str | None = None

    @property
    def name(self) -> str:
        return f"{self.package}-{_RELEASE}"

    @property
    def disk(self) -> float:
        return _COPIES * self.size

    @property
    def folder(self) -> Path:
        return cache_root() / "spacy" / self.name


SMALL = Pipeline(
    "en_core_web_sm",
    "ADVERSARIAL_NLI_SPACY",
    12_733_133,
    "pyhd8ed1ab_0",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85",
)
# The small one misreads long sentences, and its entities are too weak to exchange.
PROSE = Pipeline(
    "en_core_web_trf",
    "ADVERSARIAL_NLI_SPACY_PROSE",
    450_929_867,
    "pyh55bf090_0",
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


def must_fetch(default: Pipeline) -> bool:
    """Whether it is in use, and is neither installed nor in the cache."""
    is_used = pipeline_name(default=default) == default.name
    return is_used and not _is_installed(default) and not default.folder.exists()


def default_location(pipeline: Pipeline) -> str | Path:
    """What `spacy.load` takes for a default pipeline, which is fetched if need be."""
    if _is_installed(pipeline):
        return pipeline.package
    folder = pipeline.folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            check_space(f"the spaCy pipeline {pipeline.name}", pipeline.disk)
            with staged(folder) as draft:
                archive = _from_wheel(pipeline, draft) or _from_conda(pipeline, draft)
            archive.unlink()
    return folder / "site-packages" / pipeline.package / pipeline.name


def _is_installed(pipeline: Pipeline) -> bool:
    with suppress(PackageNotFoundError):
        return version(pipeline.package) == _RELEASE
    return False


def _from_wheel(pipeline: Pipeline, destination: Path) -> Path | None:
    """The archive that was unpacked, if it could be had."""
    if not pipeline.wheel_sha256:
        return None
    url = f"{_WHEELS}/{pipeline.name}/{pipeline.name}-py3-none-any.whl"
    try:
        [wheel] = fetch(Remote(url, sha256=pipeline.wheel_sha256), advice="")
    except SourceError:
        return None
    with ZipFile(wheel) as archive:
        archive.extractall(destination / "site-packages")
    return wheel


def _from_conda(pipeline: Pipeline, destination: Path) -> Path:
    from rattler import Channel
    from rattler.package_streaming import extract

    file = f"noarch/spacy-model-{pipeline.name}-{pipeline.conda_build}.conda"
    [archive] = fetch(
        Remote(Channel(_CHANNEL).base_url + file, pipeline.size, pipeline.conda_sha256),
        advice=f"install the spaCy pipeline {pipeline.name}, or set {pipeline.variable} to an "
        "installed pipeline or a folder",
    )
    extract(archive, destination)
    return archive

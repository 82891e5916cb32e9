"""The key of a built split: everything that could change its rows, and little else."""

from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from adversarial_nli.caching import code_digest, remembered_sha256
from adversarial_nli.dataset.table import DATASET_VERSION, Config
from adversarial_nli.hashing import stable_hash
from adversarial_nli.language.pipeline import DEFAULT_PIPELINE, pipeline_name
from adversarial_nli.sources.exported import split_path
from adversarial_nli.sources.locate import Source

_SHARED_CODE = (
    "hashing.py",
    "schema.py",
    "sources/jsonl.py",
    "dataset/conflicts.py",
    "dataset/store.py",
)
ORIGINAL_CODE = {
    "snli": (*_SHARED_CODE, "sources/snli.py"),
    "fever": (
        *_SHARED_CODE,
        "sources/claims.py",
        "sources/wiki.py",
        "sources/detokenise.py",
        "retrieval/*.py",
        "retrieval/*.txt",
        "dataset/pairing.py",
        "dataset/fever.py",
    ),
}
DERIVED_CODE = (
    "transforms/*.py",
    "language/**/*.py",
    "language/**/*.txt",
    "dataset/table.py",
    "dataset/derive.py",
)
_LIBRARIES = ("spacy", "lemminflect")


def fingerprint(config: Config, source: Source, split: str, seed: int) -> str:
    """Imports no spaCy, downloads nothing, and reads a source file only the first time."""
    if source.manifest and source.folder:
        return stable_hash(remembered_sha256(split_path(source.folder, config.name, split)))
    checksums = [upstream.checksums() for upstream in config.upstreams(source, split)]
    key = stable_hash(
        DATASET_VERSION, split, checksums, code_digest(*ORIGINAL_CODE[config.original])
    )
    if not config.is_derived:
        return key
    libraries = [version(library) for library in _LIBRARIES]
    return stable_hash(key, seed, code_digest(*DERIVED_CODE), libraries, _pipeline())


def _pipeline() -> list[str]:
    """The spaCy pipeline's name and, if it is the user's own, the checksums of its files."""
    name = pipeline_name()
    if name == DEFAULT_PIPELINE:
        return [name]
    spec = find_spec(name) if name.isidentifier() else None
    folder = Path(spec.origin).parent if spec and spec.origin else Path(name).resolve()
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".pyc")
    return [name, *map(remembered_sha256, files)]

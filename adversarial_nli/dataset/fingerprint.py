"""The key of a built split: everything that could change its rows, and little else."""

from adversarial_nli.dataset.table import DATASET_VERSION, Config
from adversarial_nli.runtime.cache import cached_sha256
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.sources.locate import Source
from adversarial_nli.transforms.registry import TRANSFORMS

_READERS = {"snli": "adversarial_nli.sources.snli", "fever": "adversarial_nli.sources.fever.pairs"}


def fingerprint(config: Config, source: Source, split: str, seed: int) -> str:
    """Imports no spaCy, downloads nothing, and reads a source file only the first time."""
    if path := config.finished(source, split):
        return stable_hash(DATASET_VERSION, cached_sha256(path))
    checksums = [upstream.checksums() for upstream in config.upstreams(source, split)]
    code = code_digest(_READERS[config.original], "adversarial_nli.dataset.store")
    key = stable_hash(DATASET_VERSION, split, checksums, code)
    if not config.is_derived:
        return key
    versions = [TRANSFORMS[name].as_configured.version for name in config.transforms]
    others = [fingerprint(config, source, s, seed) for s in config.held_out_from(source, split)]
    return stable_hash(key, seed, versions, others, code_digest("adversarial_nli.dataset.derive"))

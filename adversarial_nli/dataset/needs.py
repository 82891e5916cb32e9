"""What a first build has to download and to store, said and checked before it starts."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adversarial_nli.dataset.table import Config
from adversarial_nli.language.en.people import recogniser
from adversarial_nli.language.pipeline import PROSE, SMALL, Pipeline, must_fetch
from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.runtime.disk import check_space, size_text
from adversarial_nli.sources.fever.retrieval.indexing import index_space
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import Source
from adversarial_nli.sources.upstream import Upstream
from adversarial_nli.transforms.registry import TRANSFORMS

logger = logging.getLogger(__name__)

_LARGE = 200e6  # bytes of disk; a smaller build goes unannounced


class _Need(NamedTuple):
    """In bytes. `disk` includes the download."""

    name: str
    download: float
    disk: float


def announce(config: Config, source: Source, upstreams: Sequence[Upstream]) -> None:
    """Say what is still missing for a build that reads `upstreams`, and raise if it cannot fit."""
    needs = list(_needs(config, source, upstreams))
    downloads, disk = sum(need.download for need in needs), sum(need.disk for need in needs)
    if disk >= _LARGE:
        # A warning, so that it also reaches a caller who has not set up logging.
        logger.warning(
            "Building %s for the first time takes %sabout %s of disk in %s, for %s",
            config.name,
            f"{size_text(downloads)} of downloads and " if downloads else "",
            size_text(disk),
            cache_root(),
            ", ".join(need.name for need in needs),
        )
    check_space(f"building {config.name}", disk)


def _needs(config: Config, source: Source, upstreams: Sequence[Upstream]) -> Iterator[_Need]:
    for remote in dict.fromkeys(each.remote for each in upstreams if each.folder is None):
        if size := remote.bytes_to_fetch():
            yield _Need(remote.name, size, size)
    if config.uses_index and (size := index_space(wiki_files(source.folder))):
        yield _Need("an index of Wikipedia", 0, size)
    if config.uses_index and config.is_derived and not recogniser.is_downloaded():
        yield _Need(recogniser.MODEL, recogniser.SIZE, recogniser.SIZE)
    for pipeline in filter(must_fetch, _pipelines(config)):
        yield _Need(pipeline.name, pipeline.size, pipeline.disk)


def _pipelines(config: Config) -> list[Pipeline]:
    if not config.is_derived:
        return []
    kind = TRANSFORMS[config.name].as_configured.kind
    return [SMALL, PROSE] if kind and "large" in kind.parsers else [SMALL]

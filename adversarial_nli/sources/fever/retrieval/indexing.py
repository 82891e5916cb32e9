"""Index the Wikipedia dump on disk: each of its files apart, then one merge."""

import logging
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import cache_root, cached_folder
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.disk import check_space
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.workers import batches, map_shards
from adversarial_nli.sources.fever.retrieval.pages import merge_pages, write_pages
from adversarial_nli.sources.fever.retrieval.terms import (
    BUCKET_SHIFT,
    BUCKETS,
    MAX_TEXTS,
    TEXT_SHIFT,
    packed_postings,
    unpack,
)
from adversarial_nli.sources.fever.wiki import read_pages
from adversarial_nli.sources.jsonl import JsonlFile
from adversarial_nli.sources.upstream import Upstream

logger = logging.getLogger(__name__)

# The index is one flat file for each of these, and the number of pages in the file TOTAL.
COLUMNS = {
    "buckets": np.uint32,  # the buckets that occur, ascending
    "ends": np.int64,  # where the postings of each end
    "peaks": np.uint16,  # the highest count among them
    "pages": np.uint32,  # each posting's page, ascending within a bucket
    "counts": np.uint16,  # each posting's count
}
TOTAL = "total"
_POSTINGS = "postings.npy"
_PARTS = ".parts"
_BATCH = 50_000  # pages tokenised at once
_INDEX_SIZE = 1.1  # bytes for each byte of the dump; the full-size benchmark takes 0.99
_UNZIPPED = 2.75  # a guess at the bytes of the dump for each of a zip that is yet to be downloaded


def index_folder(wiki: Upstream, *, workers: int | None = None) -> Path:
    """The folder of the index, built now if need be. A killed build keeps its finished files."""
    folder = _folder(wiki)

    def fill(draft: Path) -> None:
        jobs = _jobs(wiki)
        check_space("indexing Wikipedia", index_space(wiki))
        logger.info("Indexing the Wikipedia pages, once, in %s", folder)
        parts = list(map_shards(_index_part, jobs, workers=workers, title="Indexing pages"))
        _merge_postings(draft, parts)
        merge_pages(draft, parts)

    cached_folder(folder, fill)
    shutil.rmtree(folder.with_suffix(_PARTS), ignore_errors=True)
    return folder


def index_space(wiki: Upstream) -> int:
    """Bytes for the parts that are still to do, and then the merged index. Downloads nothing."""
    if _folder(wiki).exists():
        return 0
    if wiki.folder is None and not wiki.remote.path.exists():
        return int(2 * _UNZIPPED * (wiki.remote.size or 0) * _INDEX_SIZE)
    copies = sum(file.size() * (1 if part.exists() else 2) for file, part in _jobs(wiki))
    return int(copies * _INDEX_SIZE)


def _folder(wiki: Upstream) -> Path:
    return cache_root() / "index" / stable_hash(wiki.checksums(), code_digest(__name__))


def _jobs(wiki: Upstream) -> list[tuple[JsonlFile, Path]]:
    """Each file of the dump, and the folder of its part of the index."""
    parts = _folder(wiki).with_suffix(_PARTS)
    return [(file, parts / str(number)) for number, file in enumerate(wiki.files())]


def _index_part(job: tuple[JsonlFile, Path]) -> Path:
    file, folder = job
    return cached_folder(folder, partial(_write_part, file))


def _write_part(file: JsonlFile, folder: Path) -> None:
    pages = list(read_pages(file))
    postings = [
        packed_postings([page.text for page in batch]) + (number * _BATCH << TEXT_SHIFT)
        for number, batch in enumerate(batches(pages, _BATCH))
    ]
    np.save(folder / _POSTINGS, np.sort(np.concatenate(postings)))
    write_pages(folder, pages)
    (folder / TOTAL).write_text(str(len(pages)))


def _merge_postings(folder: Path, parts: list[Path]) -> None:
    """Merge one range of buckets at a time, each about as large as one part."""
    *firsts, total = np.cumsum([0, *(int((part / TOTAL).read_text()) for part in parts)]).tolist()
    if total > MAX_TEXTS:
        raise SourceError(f"the dump has {total:,} pages, and the index holds {MAX_TEXTS:,}")
    (folder / TOTAL).write_text(str(total))
    width = -(-BUCKETS // len(parts))
    written = 0
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in COLUMNS}
        for low in tqdm(range(0, BUCKETS, width), "Merging the index", leave=False, disable=None):
            runs = [
                _in_buckets(part, low, min(low + width, BUCKETS)) + (first << TEXT_SHIFT)
                for part, first in zip(parts, firsts, strict=True)
            ]
            merged = unpack(np.sort(np.concatenate(runs)))
            buckets, lengths = np.unique(merged.buckets, return_counts=True)
            ends = np.cumsum(lengths)
            peaks = np.maximum.reduceat(merged.counts, ends - lengths)
            columns = (buckets, written + ends, peaks, merged.texts, merged.counts)
            for (name, kind), column in zip(COLUMNS.items(), columns, strict=True):
                files[name].write(column.astype(kind).tobytes())
            written += len(merged.texts)


def _in_buckets(part: Path, low: int, high: int) -> NDArray[np.uint64]:
    """The part's postings from bucket `low` up to, but not including, `high`."""
    postings = np.load(part / _POSTINGS, mmap_mode="r")
    start = postings.searchsorted(np.uint64(low << BUCKET_SHIFT))
    stop = postings.searchsorted(np.uint64((high << BUCKET_SHIFT) - 1), "right")
    return np.array(postings[start:stop])

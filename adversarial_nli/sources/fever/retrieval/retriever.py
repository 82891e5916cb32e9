"""Five pages and then five sentences for each claim, cached a shard of claims at a time."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from adversarial_nli.runtime.cache import cached_json
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.workers import batches, map_shards
from adversarial_nli.sources.fever.claims import Pointer
from adversarial_nli.sources.fever.retrieval.pages import PageStore
from adversarial_nli.sources.fever.retrieval.ranking import PageRanker, top_sentences
from adversarial_nli.sources.fever.retrieval.terms import Postings, packed_postings, unpack

# As in the FEVER baseline (Thorne et al. 2018).
PAGES_PER_CLAIM = 5
SENTENCES_PER_CLAIM = 5
_SHARD = 1_000

Evidence = dict[Pointer, str]  # tokenised sentences, best first


def retrieve(
    index: Path, claims: Sequence[str], *, workers: int | None = None
) -> Iterator[Evidence]:
    """The sentences found for each claim. Ties go to the better page, then the earlier line."""
    search = partial(_cached, index, index / "retrieved" / code_digest(__name__))
    for shard in map_shards(
        search, list(batches(claims, _SHARD)), workers=workers, title="Retrieving"
    ):
        for found in shard:
            yield {Pointer(page, line): sentence for page, line, sentence in found}


def _cached(index: Path, folder: Path, claims: Sequence[str]) -> list[list[tuple[str, int, str]]]:
    return cached_json(folder / f"{stable_hash(claims)}.json", lambda: list(_search(index, claims)))


def _search(index: Path, claims: Sequence[str]) -> Iterator[list[tuple[str, int, str]]]:
    queries = unpack(packed_postings(claims)).by_text(len(claims))
    ranker = PageRanker(index)
    tops = [ranker.top(query, PAGES_PER_CLAIM) for query in queries]
    lines: dict[int, list[tuple[str, int, str]]] = {}
    with closing(PageStore(index)) as store:
        for number in sorted({number for top in tops for number in top}):
            id_, sentences = store.page(number)
            lines[number] = [(id_, line, sentence) for line, sentence in enumerate(sentences)]
    texts = [sentence for page in lines.values() for _, _, sentence in page]
    each_line = iter(unpack(packed_postings(texts)).by_text(len(texts)))
    postings = {number: [next(each_line) for _ in page] for number, page in lines.items()}
    for query, top in zip(queries, tops, strict=True):
        candidates = [line for number in top for line in lines[number]]
        if not candidates:
            yield []
            continue
        collection = _collection([line for number in top for line in postings[number]])
        ranked = top_sentences(query, collection, len(candidates), SENTENCES_PER_CLAIM)
        yield [candidates[position] for position in ranked]


def _collection(lines: list[Postings]) -> Postings:
    """The postings of `lines` together, with the lines numbered afresh."""
    return Postings(
        np.concatenate([line.buckets for line in lines]),
        np.repeat(np.arange(len(lines)), [len(line.buckets) for line in lines]),
        np.concatenate([line.counts for line in lines]),
    )

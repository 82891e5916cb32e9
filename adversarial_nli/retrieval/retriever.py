"""Five pages and then five sentences for each claim, cached a shard of claims at a time."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from adversarial_nli.caching import code_digest
from adversarial_nli.hashing import stable_hash
from adversarial_nli.retrieval.pages import PageStore
from adversarial_nli.retrieval.ranking import PageRanker, top_sentences
from adversarial_nli.retrieval.terms import Postings, packed_postings, unpack
from adversarial_nli.sources.claims import Pointer
from adversarial_nli.storage import staged
from adversarial_nli.workers import in_shards, map_shards

# As in the FEVER baseline (Thorne et al. 2018).
PAGES_PER_CLAIM = 5
SENTENCES_PER_CLAIM = 5
_SHARD = 1_000

Evidence = dict[Pointer, str]  # tokenised sentences, best first


def retrieve(
    index: Path, claims: Sequence[str], *, workers: int | None = None
) -> Iterator[Evidence]:
    """The sentences found for each claim. Ties go to the better page, then the earlier line."""
    shards = in_shards(claims, _SHARD)
    for path in map_shards(partial(_cached, index), shards, workers=workers, title="Retrieving"):
        for found in json.loads(path.read_text()):
            yield {Pointer(page, line): sentence for page, line, sentence in found}


def _cached(index: Path, claims: Sequence[str]) -> Path:
    path = index / "retrieved" / f"{stable_hash(code_digest('retrieval/*.py'), claims)}.json"
    if not path.exists():
        with staged(path) as draft:
            draft.write_text(json.dumps(list(_search(index, claims))))
    return path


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

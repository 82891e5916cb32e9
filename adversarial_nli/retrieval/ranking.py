"""Rank the pages of the whole dump against a claim, and then the sentences of the best."""

from pathlib import Path

import numpy as np

from adversarial_nli.retrieval.indexing import COLUMNS, TOTAL
from adversarial_nli.retrieval.terms import Ints, Postings, best, claim_weights, points


class PageRanker:
    """Reads an index folder through memory maps."""

    def __init__(self, index: Path) -> None:
        self._total = int((index / TOTAL).read_text())
        self._buckets, self._ends, self._peaks, self._pages, self._counts = (
            np.asarray(np.memmap(path, kind, "r") if path.stat().st_size else [], kind)
            for path, kind in ((index / name, kind) for name, kind in COLUMNS.items())
        )

    def top(self, claim: Postings, limit: int) -> list[int]:
        """The numbers of the best pages: exactly those that scoring every page would give.

        This is MaxScore (Turtle and Flood 1995). Terms are taken by the most that they can add.
        Once those left cannot lift a new page into the top, their postings, which are the long
        ones, are only probed for the pages still in the running.
        """
        known, terms = _find(self._buckets, claim.buckets)
        starts, ends = np.where(terms > 0, self._ends[terms - 1], 0), self._ends[terms]
        weights = claim_weights(claim.counts[known], ends - starts, self._total)
        bounds = points(weights, self._peaks[terms])
        left = bounds.sum()
        pages, scores = np.empty(0, np.uint32), np.empty(0, np.int64)
        for term in best(bounds, len(bounds)):
            span = slice(starts[term], ends[term])
            holders, counts = self._pages[span], self._counts[span]
            bar = np.partition(scores, -limit)[-limit] if len(scores) >= limit else 0
            alive = scores + left >= bar
            pages, scores = pages[alive], scores[alive]
            seen, at = _find(holders, pages)
            scores[seen] += points(weights[term], counts[at])
            if left >= bar:
                gains = points(weights[term], counts)
                fresh = gains + (left - bounds[term]) >= bar
                fresh[at] = False
                slots = np.searchsorted(pages, holders[fresh])
                pages = np.insert(pages, slots, holders[fresh])
                scores = np.insert(scores, slots, gains[fresh])
            left -= bounds[term]
        return pages[best(scores, limit)].tolist()


def top_sentences(claim: Postings, sentences: Postings, total: int, limit: int) -> list[int]:
    """The numbers of the best of `total` sentences, which are a collection of their own."""
    shared, terms = _find(claim.buckets, sentences.buckets)
    holding = np.bincount(terms, minlength=len(claim.buckets))
    gains = points(claim_weights(claim.counts, holding, total)[terms], sentences.counts[shared])
    return best(np.bincount(sentences.texts[shared], gains, total), limit).tolist()


def _find(ascending: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Which of `values` are in `ascending`, and where they are in it."""
    at = np.searchsorted(ascending, values)
    inside = np.flatnonzero(at < len(ascending))
    found = inside[ascending[at[inside]] == values[inside]]
    return found, at[found]

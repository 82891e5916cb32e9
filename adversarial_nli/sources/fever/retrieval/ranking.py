"""Rank the pages of the whole dump against a claim, and then the sentences of the best."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from adversarial_nli.sources.fever.retrieval.indexing import COLUMNS, TOTAL
from adversarial_nli.sources.fever.retrieval.terms import (
    Ints,
    Postings,
    best,
    claim_weights,
    points,
)


class _Term(NamedTuple):
    """The pages that hold a term, ascending; how often each does; and what each count is worth."""

    pages: Ints
    counts: Ints
    worth: Ints

    def add_to(self, scores: Ints, pages: Ints) -> None:
        """Add its points to the `scores` of ascending `pages`, searching for the shorter list."""
        if len(pages) <= len(self.pages):
            holders, at = _find(self.pages, pages)
        else:
            at, holders = _find(pages, self.pages)
        scores[holders] += self.worth.take(self.counts[at])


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

        This is MaxScore (Turtle and Flood 1995). Terms are taken by the most that they can add,
        and each brings in only the pages that the terms after it could still lift into the top.
        So the long lists of common terms are inferred for a few pages, and seldom read.
        """
        terms = self._terms(claim)
        # The most that the terms from each on can add.
        left = np.cumsum([0, *(term.worth[-1] for term in reversed(terms))])[::-1].tolist()
        leaders: dict[int, int] = {}
        bar = 1
        for first, term in enumerate(terms):
            if left[first] < bar:
                break
            least = int(term.worth.searchsorted(bar - left[first + 1]))
            enough = np.flatnonzero(term.counts >= least) if least > 1 else slice(None)
            pages, scores = term.pages[enough], term.worth.take(term.counts[enough])
            for later in range(first + 1, len(terms)):
                terms[later].add_to(scores, pages)
                if len(scores) > limit and not leaders:
                    bar = max(bar, int(np.partition(scores, -limit)[-limit]))
                alive = np.flatnonzero(scores >= bar - left[later + 1])
                pages, scores = pages[alive], scores[alive]
                if not len(alive):
                    break
            # A page that also holds an earlier term was scored in full then, and is lower here.
            top = best(scores, limit)
            found = dict(zip(pages[top].tolist(), scores[top].tolist(), strict=True)) | leaders
            leaders = dict(sorted(found.items(), key=lambda page: (-page[1], page[0]))[:limit])
            if len(leaders) == limit:
                bar = max(bar, min(leaders.values()))
        return list(leaders)

    def _terms(self, claim: Postings) -> list[_Term]:
        """The claim's terms that count for anything, the weightiest first."""
        known, slots = _find(self._buckets, claim.buckets)
        starts, ends = np.where(slots > 0, self._ends[slots - 1], 0), self._ends[slots]
        weights = claim_weights(claim.counts[known], ends - starts, self._total)
        peaks = self._peaks[slots].astype(np.int64)
        return [
            _Term(
                self._pages[starts[n] : ends[n]],
                self._counts[starts[n] : ends[n]],
                points(weights[n], np.arange(peaks[n] + 1)),
            )
            for n in best(points(weights, peaks), len(slots))
        ]


def top_sentences(claim: Postings, sentences: Postings, total: int, limit: int) -> list[int]:
    """The numbers of the best of `total` sentences, which are a collection of their own."""
    shared, terms = _find(claim.buckets, sentences.buckets)
    holding = np.bincount(terms, minlength=len(claim.buckets))
    gains = points(claim_weights(claim.counts, holding, total)[terms], sentences.counts[shared])
    return best(np.bincount(sentences.texts[shared], gains, total), limit).tolist()


def _find(ascending: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Which of `values` are in `ascending`, and where they are in it."""
    at = ascending.searchsorted(values)
    found = np.flatnonzero(ascending.take(at, mode="clip") == values) if len(ascending) else at[:0]
    return found, at[found]

"""Hashed unigrams and bigrams of many texts at once, and their TF-IDF weights (as in DrQA)."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import mmh3
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import ArrayLike, NDArray

from adversarial_nli.sources.fever.retrieval.stop_words import STOP_WORDS

Ints = NDArray[np.integer[Any]]

BUCKETS = 1 << 24
# A posting is one unsigned 64-bit number: bucket (24 bits), text (24), count (16).
MAX_TEXTS = 1 << 24
BUCKET_SHIFT, TEXT_SHIFT = 40, 16
_MAX_COUNT = (1 << TEXT_SHIFT) - 1
# The group is empty for punctuation, which separates terms but is never part of one.
_TOKEN = regex.compile(r"\p{P}|([\p{L}\p{N}\p{M}]+|[^\p{Z}\p{C}])")


class Postings(NamedTuple):
    """Text number `texts[i]` holds `counts[i]` terms of bucket `buckets[i]`."""

    buckets: Ints
    texts: Ints
    counts: Ints

    def by_text(self, total: int) -> list["Postings"]:
        """The postings of each of `total` texts, in order of bucket."""
        order = np.argsort(self.texts, kind="stable")
        buckets, texts, counts = (column[order] for column in self)
        cuts = pairwise(np.searchsorted(texts, np.arange(total + 1)).tolist())
        return [Postings(buckets[a:b], texts[a:b], counts[a:b]) for a, b in cuts]


def packed_postings(texts: Sequence[str]) -> NDArray[np.uint64]:
    """The postings of `texts`, ordered by bucket and then by text."""
    vocabulary, tokens, owners = _tokenise(texts)
    usable = np.array([word != "" and word not in STOP_WORDS for word in vocabulary], bool)[tokens]
    firsts = np.flatnonzero(usable[:-1] & usable[1:] & (owners[:-1] == owners[1:]))
    words = pa.array(vocabulary, pa.string())
    bigrams = pc.binary_join_element_wise(
        words.take(tokens[firsts]), words.take(tokens[firsts + 1]), " "
    )
    buckets = np.concatenate([_buckets(words)[tokens[usable]], _buckets(bigrams)])
    holders = np.concatenate([owners[usable], owners[firsts]]).astype(np.uint64)
    keys, counts = np.unique(buckets << BUCKET_SHIFT | holders << TEXT_SHIFT, return_counts=True)
    return keys | np.minimum(counts, _MAX_COUNT).astype(np.uint64)


def unpack(packed: NDArray[np.uint64]) -> Postings:
    return Postings(
        (packed >> BUCKET_SHIFT).astype(np.uint32),
        (packed >> TEXT_SHIFT & MAX_TEXTS - 1).astype(np.uint32),
        (packed & _MAX_COUNT).astype(np.uint16),
    )


def claim_weights(counts: Ints, holding: Ints, total: int) -> NDArray[np.float64]:
    """Each term's weight in a claim, times its IDF once more for the document's side.

    The term occurs `counts` times in the claim, and in `holding` of `total` documents.
    """
    idf = np.maximum(0, np.log((total - holding + 0.5) / (holding + 0.5)))
    return np.log1p(counts, dtype=np.float64) * idf * idf


def points(weights: ArrayLike, counts: ArrayLike) -> NDArray[np.int64]:
    """What terms add to a document's score, in whole millionths, so that ties are exact."""
    return np.rint(np.log1p(counts, dtype=np.float64) * weights * 1e6).astype(np.int64)


def best(scores: NDArray[Any], limit: int) -> Ints:
    """The positions of the highest scores above zero. Of two equal scores the earlier wins."""
    top = np.argsort(-scores, kind="stable")[:limit]
    return top[scores[top] > 0]


def _tokenise(texts: Sequence[str]) -> tuple[list[str], Ints, Ints]:
    """Lower-case words; the position of each token among them; and the text that it is in.

    Arrow splits at spaces, so that Python sees each distinct stretch between spaces only once.
    """
    stretches = pc.split_pattern(pa.array(texts, pa.large_string()), " ")
    encoded = stretches.flatten().dictionary_encode()
    words = [
        _TOKEN.findall(unicodedata.normalize("NFD", stretch))
        for stretch in encoded.dictionary.to_pylist()
    ]
    vocabulary = [word.lower() for stretch in words for word in stretch]
    offsets = np.cumsum([0, *map(len, words)])
    tokens = pa.LargeListArray.from_arrays(offsets, np.arange(offsets[-1])).take(encoded.indices)
    owners = pc.list_parent_indices(stretches).take(pc.list_parent_indices(tokens))
    return vocabulary, tokens.flatten().to_numpy(), owners.to_numpy()


def _buckets(terms: pa.Array) -> NDArray[np.uint64]:
    hashes = map(mmh3.mmh3_32_uintdigest, terms.cast(pa.binary()).to_numpy(zero_copy_only=False))
    return np.fromiter(hashes, np.uint64, len(terms)) % BUCKETS

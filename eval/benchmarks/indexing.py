"""Turn pages into hashed unigram and bigram counts, against scikit-learn, on one core.

python -m eval.benchmarks.indexing FOLDER
"""

import argparse
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import correlation

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer

from adversarial_nli.sources.fever.retrieval.stop_words import STOP_WORDS
from adversarial_nli.sources.fever.retrieval.terms import (
    BUCKETS,
    packed_postings,
    unpack,
)
from adversarial_nli.sources.fever.wiki import read_pages, wiki_files
from eval.benchmarks.measure import Work, in_turns, machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds FEVER's wiki pages, real or generated")
    parser.add_argument("--pages", type=int, default=50_000)
    args = parser.parse_args()
    pages = (page for file in wiki_files(args.folder).files() for page in read_pages(file))
    texts = [page.text for page in islice(pages, args.pages)]
    timed = in_turns(3, ours=partial(_ours, texts), HashingVectorizer=partial(_peer, texts))
    print(f"{machine()}; {len(texts):,} pages")
    for name, run in timed.items():
        speed, postings = len(texts) / run.seconds, len(run.result) / len(texts)
        print(f"{name}: {speed:,.0f} pages/s, {postings:.0f} postings a page, {run}")
    # The two split words and sign hashes differently, so only the counts can be compared.
    counts = [np.bincount(run.result, minlength=len(texts)).tolist() for run in timed.values()]
    ratio = timed["HashingVectorizer"].seconds / timed["ours"].seconds
    print(f"ratio {ratio:.2f}; correlation of postings a page {correlation(*counts):.3f}")


def _ours(texts: list[str]) -> Work:
    return lambda: unpack(packed_postings(texts)).texts


def _peer(texts: list[str]) -> Work:
    vectorizer = HashingVectorizer(
        n_features=BUCKETS,
        ngram_range=(1, 2),
        stop_words=sorted(word for word in STOP_WORDS if word.isalpha()),
        norm=None,
        alternate_sign=False,
    )
    return lambda: vectorizer.transform(texts).tocoo().row


if __name__ == "__main__":
    main()

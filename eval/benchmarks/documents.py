"""Make contrast sets from documents, against the bare parser and recogniser on every sentence.

python -m eval.benchmarks.documents PATH... [--growth 10000 100000]
"""

import argparse
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import spacy

from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.generation.passages import sentence_pairs
from adversarial_nli.language.pipeline import PROSE, default_location
from adversarial_nli.schema import DEFAULT_SEED, SET_SIZE
from adversarial_nli.transforms.protocol import rows_of
from adversarial_nli.userdata.documents import Document, read_documents
from adversarial_nli.userdata.options import ReadOptions
from eval.benchmarks.measure import Work, empty_cache, in_turns, machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="as for --documents")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument(
        "--growth", nargs="+", type=int, metavar="N", help="time ours alone on N sentences each"
    )
    args = parser.parse_args()
    documents = list(read_documents(args.paths, ReadOptions()))
    size = len(_sentences(documents))
    print(f"{machine()}; {args.workers} workers")
    for wanted in args.growth or [size]:
        ours = partial(_ours, documents, wanted, args.workers)
        peers = {} if args.growth else {"bare pipeline": partial(_peer, documents)}
        for name, run in in_turns(1, ours=ours, **peers).items():
            sentences, made = run.result
            print(f"{name}: {sentences / run.seconds:.1f} of {sentences:,} a second, {made}, {run}")


def _sentences(documents: list[Document]) -> list[str]:
    return [pair.hypothesis for each in documents for pair in sentence_pairs(each)]


def _peer(documents: list[Document]) -> Work:
    nlp, texts = spacy.load(default_location(PROSE)), sorted(_sentences(documents), key=len)
    return lambda: (sum(1 for _ in nlp.pipe(texts, batch_size=16)), "parsed")


def _ours(documents: list[Document], sentences: int, workers: int) -> Work:
    def make(documents: Iterator[Document]) -> tuple[int, str]:
        with empty_cache():
            sets = DocumentSets(documents, seed=DEFAULT_SEED, workers=workers)
            rows = sum(len(rows_of(made)) for _, _, made in sets.outcomes())
        return sets.sentences_read, f"{rows // SET_SIZE:,} sets"

    make(_grown(documents, 150 * workers, first_copy=-1))  # starts the workers
    return lambda: make(_grown(documents, sentences))


def _grown(documents: list[Document], sentences: int, first_copy: int = 0) -> Iterator[Document]:
    """The documents over and over. A copy respells each sentence's last word, so none repeats."""
    for copy in count(first_copy):
        mark = "".join(Random(copy).choices("aeilnorst", k=4)) if copy else ""
        for document in documents:
            if sentences <= 0:
                return
            sentences -= len(_sentences([document]))
            texts = [re.sub(r"(?=\W*[.?!]\W*( |$))\b", mark, p) for p in document.paragraphs]
            yield Document(f"{copy}/{document.name}", texts)


if __name__ == "__main__":
    main()

"""AUROC and time on labelled rows for each way of reading a long premise, beside word overlap.

python -m eval.benchmarks.long_premises ragtruth.test.jsonl.gz wice_dev.jsonl.gz
"""

import argparse
import time
from collections.abc import Sequence
from typing import Any

from adversarial_nli import score
from adversarial_nli.language.en.words import content_stems
from adversarial_nli.models.easy_pairs import EASY_PAIRS

WAYS = ("overlap", "evidence", "chunks", "cut")


def word_overlap(premises: Sequence[str], claims: Sequence[str]) -> list[float]:
    """The share of a claim's content words that its premise has."""
    stems = zip(map(content_stems, premises), map(content_stems, claims), strict=True)
    return [len(have & claimed) / max(len(claimed), 1) for have, claimed in stems]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="labelled pairs")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--limit", type=int)
    args = parser.parse_args()
    premise, claim, *_ = EASY_PAIRS[0]
    # So that the first way does not pay for imports and the download.
    score(args.model, dataset=[{"premise": premise, "hypothesis": claim, "label": "entailment"}])
    for file in args.files:
        for way in args.ways:
            how: dict[str, Any] = {"model": args.model, "long_premise": way}
            start = time.perf_counter()
            how = {"model": word_overlap} if way == "overlap" else how
            [found] = score(dataset=file, limit=args.limit, **how).configs.values()
            print(
                f"{file} {way}: AUROC {found.auroc:.3f} on {found.n} rows, false accepts "
                f"{found.false_accept_rate:.3f}, false rejects {found.false_reject_rate:.3f}, "
                f"{time.perf_counter() - start:.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""AUROC on a labelled log, with each answer judged by its sentences or whole, beside word overlap.

python -m eval.benchmarks.answers ragtruth_traces.test.jsonl.gz --limit 400
"""

import argparse
import re
from itertools import product

from adversarial_nli import ReadOptions, score
from adversarial_nli.userdata.rows import filled_rows, open_rows
from eval.benchmarks.long_premises import word_overlap

WHOLE_WORDS = 250  # of an answer that the model judges whole, since its evidence must fit beside it


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="rows of contexts, answer and label")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--limit", type=int)
    args = parser.parse_args()
    rows = [row for *_, row in filled_rows(open_rows(args.file, None, ReadOptions()))]
    start = re.compile(rf"\s*(?:\S+\s*){{0,{WHOLE_WORDS}}}")
    short = [row | {"answer": start.findall(row["answer"])[0]} for row in rows]
    print(f"{sum(a != b for a, b in zip(rows, short, strict=True))} of {len(rows)} answers are cut")
    for model, split in product((word_overlap, args.model), (True, False)):
        dataset = rows if split or model is word_overlap else short
        options = ReadOptions(split_answers=split)
        [found] = score(model, dataset=dataset, limit=args.limit, options=options).configs.values()
        print(
            f"{getattr(model, '__name__', model)}, {'by sentence' if split else 'whole'}: AUROC "
            f"{found.auroc:.3f} on {found.n} rows, false accepts {found.false_accept_rate:.3f}, "
            f"false rejects {found.false_reject_rate:.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()

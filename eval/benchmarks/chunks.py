"""AUROC on long documents, with premises cut and in chunks of several sizes.

python -m eval.benchmarks.chunks wice_dev.jsonl.gz --rows 0 174 --words 30 60 120
"""

import argparse
import gzip
import json
import time
from typing import Any

from adversarial_nli import score
from adversarial_nli.evaluation.options import CHUNK_WORDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="WiCE's claims, as gzipped JSON lines")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--rows", type=int, nargs=2, default=(0, None), metavar=("START", "END"))
    parser.add_argument("--longest", type=int, help="leave out documents of more words than this")
    parser.add_argument("--words", type=int, nargs="+", default=[CHUNK_WORDS], help="0 is cut")
    parser.add_argument("--output", help="a folder for the runs, which can then be resumed")
    args = parser.parse_args()
    with gzip.open(args.file, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines][slice(*args.rows)]
    if args.longest:
        rows = [row for row in rows if len(" ".join(row["evidence"]).split()) <= args.longest]
    print(f"{args.model}, {len(rows)} rows")
    for words in args.words:
        how: dict[str, Any] = {"chunk_words": words} if words else {"long_premise": "cut"}
        output, start = args.output and f"{args.output}/{words}", time.process_time()
        [found] = score(args.model, dataset=rows, output=output, **how).configs.values()
        print(
            f"{words or 'cut'}: AUROC {found.auroc:.3f}, {found.n_cut} cut, {found.n_chunked} in "
            f"chunks, {time.process_time() - start:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()

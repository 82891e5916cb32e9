"""A whole `score` with a function that costs nothing, against tokenising the same rows.

python -m eval.benchmarks.harness SOURCE
"""

import argparse
import tempfile
from functools import partial

from tokenizers import Tokenizer

from adversarial_nli import load, score
from eval.benchmarks.measure import Work, in_turns, machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli run`")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--split", default="train")
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    count = len(load("snli", split=args.split, source=args.source))  # builds it, off the clock
    timed = in_turns(
        args.rounds,
        encode_batch=partial(_peer, args.source, args.split, args.model),
        score=partial(_ours, args.source, args.split),
    )
    print(f"{machine()}; {count:,} SNLI rows")
    for name, run in timed.items():
        ratio = run.seconds / timed["encode_batch"].seconds
        print(f"{name}: {run.result / run.seconds:,.0f} rows/s, {ratio:.2f}x the time, {run}")


def _free(premises: list[str], hypotheses: list[str]) -> list[float]:
    return [len(hypothesis) % 100 / 100 for hypothesis in hypotheses]


def _ours(source: str, split: str) -> Work:
    def work(limit: int | None = None) -> int:
        with tempfile.TemporaryDirectory() as output:
            found = score(
                _free, configs="snli", split=split, source=source, limit=limit, output=output
            )
            return found.configs["snli"].n

    work(8)  # the imports
    return work


def _peer(source: str, split: str, model: str) -> Work:
    rows, tokenizer = load("snli", split=split, source=source), Tokenizer.from_pretrained(model)
    pairs = list(zip(rows["premise"][:], rows["hypothesis"][:], strict=True))
    return lambda: len(tokenizer.encode_batch(pairs))


if __name__ == "__main__":
    main()

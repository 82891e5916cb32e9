"""A whole `score` with a function that costs nothing, against tokenising the same rows.

python -m eval.benchmarks.harness SOURCE

The rows are scored as a configuration, and as a user's own Parquet and JSON Lines files.
"""

import argparse
import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from tokenizers import Tokenizer

from adversarial_nli import load, score
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from eval.benchmarks.measure import Work, in_turns, machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli run`")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--split", default="train")
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    snli = load("snli", split=args.split, source=args.source)  # builds it, off the clock
    labels = snli.features["label"].names
    rows = [
        row | {"label": labels[row["label"]]}
        for row in snli.select_columns(["id", "premise", "hypothesis", "label"]).to_list()
    ]
    with TemporaryDirectory() as scratch:
        parquet, lines = Path(scratch, "rows.parquet"), Path(scratch, "rows.jsonl")
        pq.write_table(pa.Table.from_pylist(rows), parquet)
        lines.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        timed = in_turns(
            args.rounds,
            encode_batch=partial(_peer, parquet, args.model),
            configuration=partial(_ours, configs="snli", split=args.split, source=args.source),
            parquet=partial(_ours, dataset=parquet),
            jsonl=partial(_ours, dataset=lines),
        )
    print(f"{machine()}; {len(rows):,} SNLI rows")
    for name, run in timed.items():
        ratio = run.seconds / timed["encode_batch"].seconds
        print(f"{name}: {run.result / run.seconds:,.0f} rows/s, {ratio:.2f}x the time, {run}")


def _free(premises: list[str], hypotheses: list[str]) -> list[float]:
    """The other way round, it would get the easy pairs backwards, which stops a run."""
    return [1 - len(hypothesis) % 100 / 100 for hypothesis in hypotheses]


def _ours(**rows: Any) -> Work:
    def work(**rows: Any) -> int:
        with TemporaryDirectory() as output:
            [found] = score(_free, output=output, **rows).configs.values()
        return found.n

    work(dataset=SAMPLE_FOLDER / "snli_1.0_test.jsonl")  # the imports
    return partial(work, **rows)


def _peer(file: Path, model: str) -> Work:
    rows, tokenizer = pq.read_table(file).to_pydict(), Tokenizer.from_pretrained(model)
    pairs = list(zip(rows["premise"], rows["hypothesis"], strict=True))
    return lambda: len(tokenizer.encode_batch(pairs))


if __name__ == "__main__":
    main()

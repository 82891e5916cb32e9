"""From the command to its first result on a small file, against a bare `pipeline` script.

python -m eval.benchmarks.first_result [--documents PATH...]

With documents, the peer is left out, and the whole of one `run` at the default limit is timed.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from adversarial_nli.sources.locate import SAMPLE_FOLDER
from eval.benchmarks.measure import machine, measure

RUN = str(Path(__file__).parents[1] / "run.py")
BARE = """
import json, sys
from transformers import pipeline
rows = [json.loads(line) for line in open(sys.argv[2])]
pairs = [{"text": row["sentence1"], "text_pair": row["sentence2"]} for row in rows]
found = pipeline("text-classification", sys.argv[1])(pairs, batch_size=16)
print(sum(f["label"].lower() == row["gold_label"] for f, row in zip(found, rows)), flush=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--rows", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--documents", nargs="+", metavar="PATH")
    args = parser.parse_args()
    if args.documents:
        return _first_verdict(args.model, args.documents)
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / "rows.jsonl"
        lines = (SAMPLE_FOLDER / "snli_1.0_test.jsonl").read_bytes().splitlines(keepends=True)
        file.write_bytes(b"".join(lines[: args.rows]))
        ours = [RUN, "--model", args.model, "--dataset", str(file), "--overwrite"]
        commands = ["-c", BARE, args.model, str(file)], [*ours, "--output", f"{scratch}/run"]
        # An install compiles a package and a clone does not, so an untimed turn compiles all alike.
        os.environ |= {"PYTHONPYCACHEPREFIX": f"{scratch}/compiled", "PYTHONDONTWRITEBYTECODE": ""}
        _, *turns = (list(map(_seconds, commands)) for _ in range(1 + args.rounds))
    bare, run = map(median, zip(*turns, strict=True))
    print(f"{machine()}; {args.model}, {args.rows} rows")
    print(f"pipeline: {bare:.1f} s; run: {run:.1f} s, {run / bare:.2f}x the time")


def _first_verdict(model: str, documents: list[str]) -> None:
    with TemporaryDirectory() as output:
        command = [sys.executable, RUN, "--model", model, "--output", output, "--documents"]
        run = measure(lambda: subprocess.run([*command, *documents], check=True))
    print(f"\n{machine()}; {run.seconds / 60:.2f}x a minute: {run}")


def _seconds(words: list[str]) -> float:
    """Until the first byte of output."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.read(1)
        seconds = time.perf_counter() - start
        process.stdout.read()
    assert process.returncode == 0
    return seconds


if __name__ == "__main__":
    main()

"""The speed of an ONNX export against fp32 torch, in checking the answers of a log one at a time.

python -m eval.benchmarks.onnx ragtruth_traces.test.jsonl.gz --limit 100
"""

import argparse
import tempfile
import time
from heapq import nsmallest
from pathlib import Path

from adversarial_nli import ReadOptions, export_onnx, load_checker
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.userdata.logs import read_log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="a log, or pairs")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--limit", type=int, default=100)
    args = parser.parse_args()
    rows = nsmallest(args.limit, read_log(args.file, None, ReadOptions()), key=stable_hash)
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "onnx")
        export = export_onnx(args.model, output=output, dataset=args.file, limit=args.limit)
        print(f"Verdicts kept: {export.kept}", flush=True)
        checkers = {
            "torch, fp32": load_checker(args.model, precision="fp32", device="cpu"),
            f"ONNX, {export.precision}": load_checker(output),
        }
    seconds = dict.fromkeys(checkers, 0.0)
    for row in rows:  # in turns, so that a busy spell slows both
        for name, checker in checkers.items():
            start = time.perf_counter()
            checker.check(row.premise, row.answer)
            seconds[name] += time.perf_counter() - start
    for name, taken in seconds.items():
        speed = seconds["torch, fp32"] / taken
        print(f"{name}: {len(rows)} answers in {taken:.1f} s, {speed:.2f} times torch's speed")


if __name__ == "__main__":
    main()

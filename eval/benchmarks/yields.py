"""Sets and sentences a second from `augment --documents`, against another checkout's.

python -m eval.benchmarks.yields OLDER_CHECKOUT PATH...

Each command runs once, in this Python, from its start-up to its last row. Both get the same files.
"""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from adversarial_nli.generation.passages import sentence_pairs
from adversarial_nli.schema import SET_SIZE
from adversarial_nli.userdata.documents import read_documents
from eval.benchmarks.measure import empty_cache, machine, measure

_THIS = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", type=Path, help="the folder of the other checkout")
    parser.add_argument("paths", nargs="+", type=Path, help="files or folders, as for --documents")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    if not (args.older / "builders" / "augment.py").is_file():
        parser.error(f"{args.older} is not a checkout")
    # Releases differ in which of a folder's files they read, so each is named.
    files = [
        str(file.resolve())
        for path in args.paths
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if file.is_file()
    ]
    sentences = sum(1 for document in read_documents(files) for _ in sentence_pairs(document))
    print(f"{machine()}; {args.workers} workers; {sentences:,} sentences in {len(files)} files")
    rates = []
    for name, checkout in ("older", args.older.resolve()), ("this", _THIS):
        run = measure(partial(_sets, checkout, files, args.workers))
        rates.append((run.result / run.seconds, sentences / run.seconds))
        shown = "{:.2f} sets/s, {:.1f} sentences/s".format(*rates[-1])
        print(f"{name}: {run.result:,} sets, {shown}, {run}", flush=True)
    sets, read = (new / old for old, new in zip(*rates, strict=True))
    print(f"{sets:.1f}x the sets a second, {read:.2f}x the sentences a second")


def _sets(checkout: Path, files: list[str], workers: int) -> int:
    with empty_cache(), TemporaryDirectory() as scratch:
        output = Path(scratch, "sets.jsonl")
        command = [sys.executable, checkout / "builders" / "augment.py", "--documents", *files]
        subprocess.run(
            [*map(str, command), "--workers", str(workers), "--output", str(output)],
            env=os.environ | {"PYTHONPATH": str(checkout), "TMPDIR": scratch},
            cwd=scratch,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return len(output.read_bytes().splitlines()) // SET_SIZE


if __name__ == "__main__":
    main()

"""Time the command line where it has nothing to do but answer, against a bare interpreter.

python -m eval.benchmarks.startup
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

from eval.benchmarks.measure import machine

RUN = str(Path(__file__).parents[1] / "run.py")
COMMANDS = {"python": ["-c", ""], "--help": [RUN, "--help"], "a mistyped flag": [RUN, "--modle"]}


def main() -> None:
    print(machine())
    for name, words in COMMANDS.items():
        call = partial(subprocess.run, [sys.executable, *words], capture_output=True)
        seconds = median(repeat(call, number=1, repeat=9))
        print(f"{name}: {seconds:.2f} s, exit status {call().returncode}")


if __name__ == "__main__":
    main()

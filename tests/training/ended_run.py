"""`ended_run.py FOLDER COMMAND...`: run it, noting gloo's threads after it and as Python exits."""

import atexit
import json
import os
import sys
from pathlib import Path

from adversarial_nli.cli.main import main

folder, command = Path(sys.argv[1]), sys.argv[2:]
seen = []


def note_threads():
    names = (path.read_text() for path in Path("/proc/self/task").glob("*/comm"))
    seen.append([name for name in names if "gloo" in name])
    (folder / f"threads.{os.environ['RANK']}").write_text(json.dumps(seen))


atexit.register(note_threads)  # the first to be registered is the last to run
assert main([*command, "--output", str(folder / "run")]) == 0
note_threads()

"""The command line in a process of its own, which meets a fault.

A fork server does the slow imports once, for all of these processes.
"""

import io
import multiprocessing
import os
import re
import resource
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import datasets

from adversarial_nli.cli.main import main

SERVER = multiprocessing.get_context("forkserver")
SERVER.set_forkserver_preload(["tests.faults.preload"])


class Outcome(NamedTuple):
    status: int
    errors: str


def run(words, fault=None, *arguments):
    """Run a command after `fault(*arguments)`, in our folder and environment."""
    ours, theirs = SERVER.Pipe(duplex=False)
    command = [str(word) for word in words]
    process = SERVER.Process(
        target=_command, args=(command, dict(os.environ), theirs, fault, arguments)
    )
    process.start()
    theirs.close()
    try:
        errors = ours.recv()
    except EOFError:  # it was killed
        errors = ""
    process.join()
    return Outcome(process.exitcode, errors)


def no_room_beyond(size):
    """No file can grow past `size` bytes: to the writer, the disk is full."""
    sys.dont_write_bytecode = True  # Python would keep a cut-off .pyc
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def kill_before_each_new_file(log):
    """Die as a finished file is about to get its name, unless an earlier process died there.

    `log` gets a line for each kill, and for each file that does get its name.
    """

    def watch(event, arguments):
        if event == "os.rename" and _is_final(target := Path(arguments[1]).absolute()):
            killed = f"killed {target}\n"
            new = killed not in log.read_text()
            with log.open("a") as stream:
                stream.write(killed if new else f"made {target}\n")
            if new:
                signal.raise_signal(signal.SIGKILL)

    log.touch()
    sys.addaudithook(watch)


def _is_final(path):
    return not re.search(r"__pycache__|\.partial|\.incomplete", str(path))


def _command(words, environment, pipe, fault, arguments):
    os.environ.update(environment)
    datasets.config.HF_DATASETS_CACHE = Path(environment["HF_DATASETS_CACHE"])
    if fault:
        fault(*arguments)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        status = main(words)
    pipe.send(errors.getvalue())
    sys.exit(status)

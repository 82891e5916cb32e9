"""The console command: pick a subcommand, run it, and turn a failure into one line."""

import argparse
import logging
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from adversarial_nli import __version__
from adversarial_nli.cli.failures import explain
from adversarial_nli.runtime.garbage import seek_garbage_rarely
from adversarial_nli.runtime.interrupts import interruptible

# Each names a module of this package with `add_arguments(parser)` and `run(args) -> int`.
COMMANDS = {
    "run": "score a model, after fine-tuning it if asked",
    "teach": "fine-tune a model to catch more mistakes, and say what changed",
    "check": "say which answers in a log their contexts support",
    "onnx": "export a checkpoint to ONNX, to run without torch",
    "reproduce": "run the grid of the paper's Tables 2 and 3",
    "report": "show a saved run, or compare runs",
    "build": "generate configurations and count their rows and skips",
    "augment": "make contrast sets from your own documents or pairs",
    "export": "write every configuration as Parquet, with a Hub card",
}
EXIT_ERROR = 1
EXIT_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    # argparse would take the pair in `--data-labels -1=contradiction` for a flag.
    words = [f" {word}" if re.match(r"-[\d.]*=", word) else word for word in words]
    # datasets would show a bar, amid our tables, for its quick copy of each split.
    os.environ.setdefault("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
    # After Ctrl-C, joblib's tracker process frees what a pool left, and would call that a leak.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    seek_garbage_rarely()
    try:
        with interruptible():
            args = _parser(words[0] if words else None).parse_args(words)
            _log_to_stderr()
            status: int = args.handler(args)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return EXIT_INTERRUPTED
    except Exception as error:
        if (line := explain(error)) is None:
            raise
        print("error:", _printable(line), file=sys.stderr)
        return EXIT_ERROR
    return status


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="adversarial-nli",
        description="Find the hallucinations that a checker misses, and teach it to catch them.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        # No abbreviations: a flag added later would break a script that relied on one.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module = import_module(f"{__package__}.{name}")
            module.add_arguments(command)
            command.set_defaults(handler=module.run)
    return parser


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _printable(super().format(record))


def _printable(message: str) -> str:
    """Keep a terminal from obeying the escapes in a file's name, or in any other user's text."""
    from adversarial_nli.report.words import printable  # too slow to load before Ctrl-C is handled

    return "\n".join(map(printable, message.split("\n")))


def _log_to_stderr() -> None:
    logger = logging.getLogger("adversarial_nli")
    logger.handlers = [logging.StreamHandler()]
    logger.handlers[0].setFormatter(_Printable())
    logger.setLevel(logging.INFO)

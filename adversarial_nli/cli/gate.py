"""The gate's flags, which turn a run's figures into an exit status for CI."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from adversarial_nli.errors import UsageError
from adversarial_nli.report.words import printable
from adversarial_nli.runtime.options import flag

if TYPE_CHECKING:
    from adversarial_nli.evaluation.run_folder import RunFolder
    from adversarial_nli.report.compare import Comparison

EXIT_GATE = 3
_FAILS_IF = {
    "fail_under": "accuracy, pair accuracy or set accuracy is below X",
    "max_false_accepts": "the share of unsupported claims that are accepted is above X",
    "max_false_rejects": "the share of true claims that are rejected is above X",
}
_ALSO = {
    "fail_under": "; or if the model does not clearly beat the best word rule on contrast sets"
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, condition in _FAILS_IF.items():
        parser.add_argument(
            flag(name),
            nargs="+",
            action="extend",
            type=_bound,
            default=[],
            metavar="[SET[/TAG]=]X",
            help=f"exit with status {EXIT_GATE} if {condition} (0 to 1) on any set or transform, "
            f"or on the set or the slice named{_ALSO.get(name, '')}",
        )


def flags_given(args: argparse.Namespace) -> list[str]:
    return [flag(name) for name in _FAILS_IF if getattr(args, name)]


def check_names(args: argparse.Namespace, names: Collection[str]) -> None:
    """A bound for a set that the run lacks would guard nothing."""
    from adversarial_nli.report.parts import set_named

    for option in _FAILS_IF:
        for name, _ in getattr(args, option):
            if name is not None and set_named(name, names) is None:
                known = printable(", ".join(names))
                raise UsageError(f"{flag(option)} names {name!r}, but the run has {known}")


def exit_status(
    args: argparse.Namespace, folder: RunFolder, *, baseline: Comparison | None = None
) -> int:
    """Say which figures are out of bounds, or have fallen in the comparison with `baseline`."""
    from adversarial_nli.report.baseline import regressions
    from adversarial_nli.report.limits import breaches
    from adversarial_nli.report.rates import Error

    failures = []
    if flags := flags_given(args):
        _check_finished(flags[0], folder)
        check_names(args, folder.read_results().configs)
        limits = {
            Error.ACCEPTS: _strictest(args.max_false_accepts, min),
            Error.REJECTS: _strictest(args.max_false_rejects, min),
        }
        failures += breaches(folder, _strictest(args.fail_under, max), limits)
    if baseline:
        for run in baseline.runs:
            _check_finished("--baseline", run)
        failures += regressions(baseline)
    lines = [f"failed: {failure}" for failure in dict.fromkeys(failures)]
    if failures and "LOCAL_RANK" in os.environ:
        lines.append(
            f"note: the launcher will turn status {EXIT_GATE} into 1. To tell the gate from an "
            "error, pass its flags to `adversarial-nli report` after the run"
        )
    sys.stdout.flush()
    for line in lines:
        print(printable(line), file=sys.stderr)
    return EXIT_GATE if failures else 0


def _strictest(
    bounds: Sequence[tuple[str | None, float]], pick: Callable[[list[float]], float]
) -> dict[str | None, float]:
    """By name. One that is given twice must meet both."""
    return {name: pick([x for each, x in bounds if each == name]) for name, _ in bounds}


def _check_finished(gate: str, run: RunFolder) -> None:
    if not run.read_results().complete:
        raise UsageError(f"{gate} needs a finished run: run the command of {run.path} again")


def _bound(text: str) -> tuple[str | None, float]:
    """The set or `SET/TAG` that is named, if any, and its share."""
    name, _, number = text.rpartition("=")
    try:
        value = float(number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"{number!r} is not a share from 0 to 1, such as 0.8")
    return name or None, value

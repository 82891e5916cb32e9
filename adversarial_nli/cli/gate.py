"""`--fail-under`: turn a run's figures into an exit status for CI."""

import argparse
import sys
from collections.abc import Collection, Sequence
from typing import NamedTuple

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.results import Results
from adversarial_nli.report.words import printable

EXIT_GATE = 3


class Floor(NamedTuple):
    """The least score allowed on the set called `name`, or on all others if it has none."""

    name: str | None
    value: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fail-under",
        nargs="+",
        action="extend",
        type=_floor,
        default=[],
        metavar="[NAME=]X",
        help=f"exit with status {EXIT_GATE} if accuracy or pair accuracy is below X (0 to 1) on "
        "any set, or on the set named",
    )


def check_names(floors: Sequence[Floor], names: Collection[str]) -> None:
    """A floor for a set that the run lacks would guard nothing."""
    for name, _ in floors:
        if name is not None and name not in names:
            raise UsageError(f"--fail-under names {name!r}, but the run has {', '.join(names)}")


def exit_status(floors: Sequence[Floor], results: Results, *, quiet: bool = False) -> int:
    """Say which figures fall short. Pair accuracy counts too, or a constant answer could pass."""
    check_names(floors, results.configs)
    if floors and not results.complete:
        raise UsageError("--fail-under needs a finished run: run its command again to finish it")
    by_name, status = dict(floors), 0
    for name, result in results.configs.items():
        floor = by_name.get(name, by_name.get(None, 0.0))
        for title, value in ("accuracy", result.accuracy), ("pair accuracy", result.pair_accuracy):
            if value is not None and value < floor:
                status = EXIT_GATE
                if not quiet:
                    shortfall = f"{printable(name)}: {title} {value:.4f} is under {floor}"
                    print(f"failed: {shortfall}", file=sys.stderr)
    return status


def _floor(text: str) -> Floor:
    name, _, number = text.rpartition("=")
    try:
        value = float(number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"{number!r} is not a share from 0 to 1, such as 0.8")
    return Floor(name or None, value)

"""`--fail-under` and `--baseline`: turn a run's figures into an exit status for CI."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.results import Figures, Results
from adversarial_nli.report.measures import scores, strictest
from adversarial_nli.report.parts import TRANSFORMS
from adversarial_nli.report.verdict import MOST, RELIABLE, verdict
from adversarial_nli.report.words import printable

if TYPE_CHECKING:
    from adversarial_nli.report.compare import Comparison

EXIT_GATE = 3
_TAGS_LISTED = 30


class Floor(NamedTuple):
    """The least score allowed on `name`, a set or `SET/TAG`; with no name, on all other sets."""

    name: str | None
    value: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fail-under",
        nargs="+",
        action="extend",
        type=_floor,
        default=[],
        metavar="[SET[/TAG]=]X",
        help=f"exit with status {EXIT_GATE} if accuracy, pair accuracy or set accuracy is below X "
        "(0 to 1) on any set, or on the set or the slice named",
    )


def check_names(floors: Sequence[Floor], names: Collection[str]) -> None:
    """A floor for a set that the run lacks would guard nothing."""
    for name, _ in floors:
        if name is not None and name.partition("/")[0] not in names:
            known = printable(", ".join(names))
            raise UsageError(f"--fail-under names {name!r}, but the run has {known}")


def exit_status(
    floors: Sequence[Floor],
    results: Results,
    *,
    baseline: Comparison | None = None,
    quiet: bool = False,
) -> int:
    """Say which figures fall short, or have clearly fallen in the comparison with `baseline`.

    `quiet` is for a launcher's other processes, which pass: if one failed, the launcher would
    kill the main process before it had said why.
    """
    if quiet or not (floors or baseline):
        return 0
    check_names(floors, results.configs)
    if not results.complete:
        gate = "--fail-under" if floors else "--baseline"
        raise UsageError(f"{gate} needs a finished run: run its command again to finish it")
    failures = [*_shortfalls(floors, results), *(_falls(baseline) if baseline else ())]
    lines = [f"failed: {failure}" for failure in failures]
    if failures and "LOCAL_RANK" in os.environ:
        lines.append(
            f"note: the launcher will turn status {EXIT_GATE} into 1. To tell the gate from an "
            "error, pass --fail-under to `adversarial-nli report` after the run"
        )
    if floors and not failures:
        lines += _blind_spot(floors, results)
    sys.stdout.flush()
    for line in lines:
        print(printable(line), file=sys.stderr)
    return EXIT_GATE if failures else 0


def _shortfalls(floors: Sequence[Floor], results: Results) -> Iterator[str]:
    """Pair and set accuracy count too, or a constant answer could pass."""
    by_name = dict(floors)
    for name in dict.fromkeys([*results.configs, *filter(None, by_name)]):
        floor = by_name.get(name, by_name.get(None, 0.0))
        for score in scores(_figures(results, name)).values():
            if score.value < floor:
                yield f"{name}: {score.unit.measure} {score.value:.4f} is under {floor}"


def _figures(results: Results, address: str) -> Figures:
    name, is_slice, tag = address.partition("/")
    result = results.configs[name]
    if not is_slice:
        return result
    if tag not in result.slices:
        tags = [*result.slices][:_TAGS_LISTED] + ["..."] * (len(result.slices) > _TAGS_LISTED)
        has = f"the tags {', '.join(tags)}" if tags else "no tags"
        raise UsageError(printable(f"--fail-under names {address!r}, but {name} has {has}"))
    return result.slices[tag]


def _falls(baseline: Comparison) -> Iterator[str]:
    """On whole sets and on the transforms of a mixed file. Other slices would fall by chance."""
    from adversarial_nli.report.compare import WORSE

    for name, found in baseline.sets.items():
        parts = {f"{name}/{tag}": part for tag, part in found.slices.items() if tag in TRANSFORMS}
        for address, part in {name: found, **parts}.items():
            for change in part.changes.values():
                if change.reading == WORSE:
                    fall = f"fell from {change.before:.4f} to {change.after:.4f}"
                    yield f"{address}: {change.unit.measure} {fall} since {baseline.runs[0][0]}"


def _blind_spot(floors: Sequence[Floor], results: Results) -> Iterator[str]:
    """If the floors passed a run whose verdict is a failure, name floors that would not have."""
    found, by_name, catching = verdict(results), dict(floors), []
    for part in found.failing:
        own = by_name.get(part.name, by_name.get(None, 0.0))
        floor = next(x for x in (own, MOST, RELIABLE) if strictest(part.figures).value < x)
        catching.append(f"{part.address}={floor}")
    if catching:
        yield (
            f'note: the gate passed, but the verdict is "{found.headline}" '
            f"--fail-under {shlex.join(catching)} would catch it"
        )


def _floor(text: str) -> Floor:
    name, _, number = text.rpartition("=")
    try:
        value = float(number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"{number!r} is not a share from 0 to 1, such as 0.8")
    return Floor(name or None, value)

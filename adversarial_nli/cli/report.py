"""`adversarial-nli report`: show a saved run, or several as one table and against the first."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from adversarial_nli.cli import gate
from adversarial_nli.errors import UsageError
from adversarial_nli.report.words import listed, printable
from adversarial_nli.runtime.files import staged

if TYPE_CHECKING:
    from adversarial_nli.evaluation.run_folder import RunFolder
    from adversarial_nli.report.compare import Comparison
    from adversarial_nli.report.table import RunTable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs",
        nargs="+",
        type=Path,
        metavar="RUN_DIR",
        help="a run's folder; each further one is compared with the first",
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="also write an .html page, or the table of runs as .csv, .md or .tex",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the --output file")
    add_slices_flag(parser)
    parser.add_argument(
        "--by-model",
        action="store_true",
        help="show only the table of runs, with a column for each model, and intervals",
    )
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="X",
        help="judge every run again: accept a pair if entailment has a probability of at least X",
    )
    gate.add_arguments(parser)
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="RUN_DIR",
        help=f"exit with status {gate.EXIT_GATE} if the last run is worse than this one, or the "
        "two share too few rows to tell",
    )


def add_slices_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--slices", action="store_true", help="also show a line for each tag")


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.report import page, terminal
    from adversarial_nli.report.compare import match
    from adversarial_nli.report.table import run_table
    from adversarial_nli.report.table_formats import FORMATS, as_text

    output = _checked_output(args)
    write_table = output and FORMATS.get(output.suffix.lower())
    folders = [_opened(path, args, gated=path == args.runs[-1]) for path in args.runs]
    runs = [(str(folder.path), folder.read_results()) for folder in folders]
    table, last = run_table(runs, slices=args.slices, by_model=args.by_model), folders[-1]
    is_table = write_table or args.by_model
    comparisons = [] if is_table else _against_first(folders, table)
    baseline = args.baseline and match(_opened(args.baseline, args, gated=True), last)
    is_one_run = len(runs) == 1 and not is_table
    blocks = [terminal.comparison_lines(each, all_slices=args.slices) for each in comparisons]
    blocks.append(terminal.run_lines(last, slices=args.slices) if is_one_run else as_text(table))
    if baseline and baseline.sets:
        blocks.append(terminal.comparison_lines(baseline, all_slices=args.slices))
    print("\n\n".join(blocks))
    if output:
        if write_table:
            text = write_table(table)
        else:
            text = (
                page.run_page(*folders) if is_one_run else page.comparison_page(comparisons, table)
            )
        with staged(output) as draft:
            draft.write_text(text, encoding="utf-8")
        print(f"\n{'Table' if write_table else 'Report'}: {printable(str(output))}")
    return gate.exit_status(args, last, baseline=baseline)


def _checked_output(args: argparse.Namespace) -> Path | None:
    from adversarial_nli.report.table_formats import FORMATS

    if args.output is None:
        return None
    output: Path = args.output.expanduser()
    if output.is_dir() or output.suffix.lower() not in (".html", ".htm", *FORMATS):
        raise UsageError(
            f"--output {output} must be a file whose name ends in .html, .csv, .md or .tex"
        )
    if output.exists() and not args.overwrite:
        raise UsageError(f"{output} exists: name another file, or pass --overwrite")
    return output


def _opened(path: Path, args: argparse.Namespace, *, gated: bool) -> RunFolder:
    """A gate without the twins would let a constant answer pass, so it is refused."""
    from adversarial_nli.report.rejudged import Rejudged
    from adversarial_nli.report.saved import SavedRun

    if args.threshold is None:
        return SavedRun(path.expanduser())
    folder = Rejudged(path.expanduser(), args.threshold)
    if gated and (gate.flags_given(args) or args.baseline) and (lost := folder.lost_twins):
        raise UsageError(
            f"{path} saved no probabilities for the twins of {listed(lost)}, which a gate at "
            "another --threshold needs: score it again"
        )
    return folder


def _against_first(folders: list[RunFolder], table: RunTable) -> list[Comparison]:
    """Runs that share no rows still make a table, but two different ones ask for a comparison."""
    from adversarial_nli.report.compare import NoSharedRowsError, compare

    comparisons = []
    for other in folders[1:]:
        try:
            comparisons.append(compare(folders[0], other))
        except NoSharedRowsError as error:
            if len(folders) == len(table.groups) == 2:
                raise UsageError(f"{error}. For a table alone, add --output table.md") from None
            table.notes.append(f"{error}.")
    return comparisons

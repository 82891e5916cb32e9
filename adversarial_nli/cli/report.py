"""`adversarial-nli report`: show a saved run, or compare later runs with the first."""

import argparse
from pathlib import Path

from adversarial_nli.cli import gate
from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.files import staged


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs",
        nargs="+",
        type=Path,
        metavar="RUN_DIR",
        help="a run's folder; each further one is compared with the first",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="also write an .html page")
    parser.add_argument("--overwrite", action="store_true", help="replace the --output file")
    gate.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.evaluation.run_folder import RunFolder
    from adversarial_nli.report import page, terminal
    from adversarial_nli.report.compare import compare

    output = args.output and args.output.expanduser()
    if output and (output.is_dir() or output.suffix.lower() not in (".html", ".htm")):
        raise UsageError(f"--output {output} must be a file whose name ends in .html")
    if output and output.exists() and not args.overwrite:
        raise UsageError(f"{output} exists: name another file, or pass --overwrite")
    first, *others = folders = [RunFolder(path.expanduser()) for path in args.runs]
    comparisons = [compare(first, other) for other in others]
    last = folders[-1].read_results()
    if comparisons:
        print("\n\n".join(map(terminal.comparison_lines, comparisons)))
    else:
        print(terminal.run_lines(last))
    if output:
        html = page.comparison_page(comparisons) if comparisons else page.run_page(first)
        with staged(output) as draft:
            draft.write_text(html, encoding="utf-8")
        print(f"\nReport: {output}")
    return gate.exit_status(args.fail_under, last)

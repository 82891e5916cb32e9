"""`adversarial-nli build`: generate configurations, and print their rows and skips."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.dataset.options import BuildOptions
from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.files import staged
from adversarial_nli.schema import CONFIGS, SPLITS
from adversarial_nli.transforms.registry import ALL_CONFIGS

if TYPE_CHECKING:
    from adversarial_nli.dataset.build import BuildSummary


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "configs",
        nargs="*",
        metavar="CONFIG",
        help=f"any of {', '.join(ALL_CONFIGS)}, or all (default: the paper's six)",
    )
    parser.add_argument("--split", choices=SPLITS, help="build this split alone (default: all)")
    add_flags(parser, BuildOptions)
    parser.add_argument("--skipped", type=Path, metavar="FILE", help="write each skip, as JSONL")
    parser.add_argument("--overwrite", action="store_true", help="replace the --skipped file")


def run(args: Namespace) -> int:
    from adversarial_nli.dataset.build import build
    from adversarial_nli.dataset.table import available_configs, config_named
    from adversarial_nli.sources.locate import locate

    # Every mistake is reported before the first slow step.
    options = given(args, BuildOptions)
    source = locate(options.get("source"))
    names = list(dict.fromkeys(args.configs))
    if names in ([], ["all"]):
        names = [c.name for c in available_configs(source, ALL_CONFIGS if names else CONFIGS)]
    splits = args.split and [args.split]
    for name in names:
        config = config_named(name)
        config.chosen_splits(source, splits or config.splits(source))
    skipped = args.skipped and args.skipped.expanduser()
    if skipped and source.manifest:
        raise UsageError(f"{source.name} is an export, which keeps no skipped rows")
    if skipped and skipped.is_dir():
        raise UsageError(f"--skipped needs a file, and {skipped} is a folder")
    if skipped and skipped.exists() and not args.overwrite:
        raise UsageError(f"{skipped} exists; name another file, or pass --overwrite")

    print(f"source: {source.name}")
    summaries = []
    for name in names:
        summaries.append(build(name, splits=splits, **options))
        print(f"\n{_table(summaries[-1])}", flush=True)
    if skipped:
        with staged(skipped) as draft, draft.open("w", encoding="utf-8") as stream:
            for summary in summaries:
                for row in summary.skipped():
                    stream.write(json.dumps(row, ensure_ascii=False) + "\n")
    return 0


def _table(summary: BuildSummary) -> str:
    """A column for each split; a line for the rows, the skips, and each reason."""
    splits = summary.splits.values()
    reasons = {r: [s.skips.get(r, 0) for s in splits] for split in splits for r in split.skips}
    lines = {
        "rows": [split.rows for split in splits],
        "skipped": [sum(split.skips.values()) for split in splits],
        **{f"  {r}": reasons[r] for r in sorted(reasons, key=lambda r: -sum(reasons[r]))},
    }
    faults = {
        "duplicate rows kept": [split.duplicates for split in splits],
        "pairs with two labels kept": [split.conflicts for split in splits],
        "cited sentences missing": [split.missing_evidence for split in splits],
    }
    lines |= {title: counts for title, counts in faults.items() if any(counts)}
    width = max(30, *map(len, lines))
    header = f"{summary.name:<{width + 2}}" + "".join(f"{name:>12}" for name in summary.splits)
    body = (f"  {k:<{width}}" + "".join(f"{n:>12,}" for n in v) for k, v in lines.items())
    return "\n".join([header, *body])

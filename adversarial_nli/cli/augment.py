"""`adversarial-nli augment`: apply the transforms to a user's own pairs or documents."""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.generation.options import AugmentOptions
from adversarial_nli.userdata.options import ReadOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        nargs="?",
        metavar="FILE",
        help="a JSONL, JSON, CSV, TSV, Excel or Parquet file, a dataset folder, or a Hub id",
    )
    add_flags(parser, AugmentOptions)
    parser.add_argument(
        "--output",
        type=_path,
        metavar="FILE",
        help="a .jsonl, .json, .csv, .tsv or .parquet file (default: JSONL on standard output)",
    )
    parser.add_argument("--skipped", type=_path, metavar="FILE", help="write each skip and why")
    parser.add_argument("--overwrite", action="store_true", help="replace existing output files")
    add_flags(parser.add_argument_group("reading your own data"), ReadOptions)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.userdata.output import claimed_outputs

    outputs = (args.output, args.skipped)
    with claimed_outputs(
        outputs,
        keep=[_path(name) for name in (args.data, *vars(args).get("documents", ())) if name],
        overwrite=args.overwrite,
    ):
        _augment(args)
    return 0


def _augment(args: argparse.Namespace) -> None:
    from adversarial_nli.generation.augment import augmentation
    from adversarial_nli.userdata.output import row_writer

    reading = ReadOptions(**given(args, ReadOptions))
    with augmentation(AugmentOptions(**given(args, AugmentOptions), options=reading)) as job:
        rows = job.rows(skipped=args.skipped)
        hint = "" if args.skipped else "\nFor every skip and its reason, pass --skipped FILE."
        if args.output:
            with row_writer(args.output, job.features) as write:
                for row in rows:
                    write(row)
            print(f"{job.summary()}{hint}\nWrote {args.output}")
        elif _print(rows):
            print(job.summary() + hint, file=sys.stderr)


def _print(rows: Iterable[dict[str, Any]]) -> bool:
    """Print UTF-8 JSON Lines. False if the reader, such as `head`, left before the end."""
    from adversarial_nli.userdata.values import to_json

    try:
        sys.stdout.buffer.writelines(f"{to_json(row)}\n".encode() for row in rows)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        return False
    return True


def _path(text: str) -> Path:
    return Path(text).expanduser()

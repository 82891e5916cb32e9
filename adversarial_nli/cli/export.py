"""`adversarial-nli export`: Parquet and a card for the Hub, uploaded if asked."""

import argparse
from pathlib import Path

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.dataset.options import BuildOptions
from adversarial_nli.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder to write")
    add_flags(parser, BuildOptions)
    parser.add_argument(
        "--push-to-hub", metavar="REPO", help="then upload to this dataset repository, owner/name"
    )
    parser.add_argument(
        "--public", action="store_true", help="if that repository is new, make it public"
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="replace another export or README.md"
    )


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.dataset.export.folder import export
    from adversarial_nli.dataset.export.hub import check_repository, push

    folder = args.folder.expanduser()
    if args.push_to_hub is not None:
        check_repository(args.push_to_hub, overwrite=args.overwrite)
    elif args.public:
        raise UsageError("--public is for --push-to-hub")
    counts = export(folder, **given(args, BuildOptions), overwrite=args.overwrite)
    for name, splits in counts.items():
        print(f"{name}: {', '.join(f'{rows:,} {split}' for split, rows in splits.items())}")
    print(f"Wrote {folder}")
    if args.push_to_hub is not None:
        print(f"Pushed to {push(folder, args.push_to_hub, public=args.public)}")
    return 0

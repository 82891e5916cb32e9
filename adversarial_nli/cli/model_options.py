"""What the commands that run a model have in common: three flags, and who may print."""

import argparse
import logging
import os
import sys

from adversarial_nli.schema import DEFAULT_SEED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        help="'official', 'sample' or a folder (default: $ADVERSARIAL_NLI_SOURCE, else official)",
    )
    parser.add_argument(
        "--precision",
        choices=("auto", "fp32", "bf16", "fp16"),
        default="auto",
        help="default: bf16 where the hardware has it, else fp32",
    )
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED, help="default: %(default)s")


def is_main_process() -> bool:
    """As `accelerate launch` sets it; asking accelerate would import torch."""
    return os.environ.get("RANK", "0") == "0"


def quieten() -> None:
    """Leave messages to the main process, and the Hub's progress bars to a terminal."""
    if not is_main_process():
        logging.getLogger("adversarial_nli").setLevel(logging.ERROR)
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")

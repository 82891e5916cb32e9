"""The flags that make `run` train a model before it scores it."""

import argparse
from dataclasses import fields
from typing import Any

from adversarial_nli.errors import UsageError
from adversarial_nli.harness.training.settings import TrainSettings, flag

_NUMBERS: dict[str, tuple[type, str]] = {
    "train_limit": (int, "a seeded sample of at most N rows from each set, for validation too"),
    "validation_limit": (int, "at most N validation rows from each set (default: --train-limit)"),
    "epochs": (int, "at most N passes over the data"),
    "batch_size": (int, "rows in one update, over all processes"),
    "micro_batch_size": (int, "accumulate gradients over passes of at most N rows, to save memory"),
    "learning_rate": (float, "the peak rate"),
    "weight_decay": (float, "applied to weight matrices only"),
    "warmup": (float, "the share of updates over which the rate rises from zero"),
    "checkpoint_minutes": (float, "time between the checkpoints that a killed run resumes from"),
}
_ON_FEVER = "(default: on for da and esim on FEVER)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("training (the defaults are the model's own recipe)")
    sets: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "DATA"}
    group.add_argument("--train-on", **sets, help="configurations, files or Hub datasets")
    group.add_argument(
        "--validate-on",
        **sets,
        help="what chooses the best epoch (default: the validation split of each configuration, "
        "and groups held out from other data)",
    )
    for name, (kind, summary) in _NUMBERS.items():
        group.add_argument(flag(name), type=kind, metavar="N" if kind is int else "X", help=summary)
    group.add_argument(
        "--class-weights",
        action=argparse.BooleanOptionalAction,
        help=f"weigh each class by the inverse of its count {_ON_FEVER}",
    )
    group.add_argument(
        "--log-with",
        nargs="+",
        metavar="TRACKER",
        help="accelerate's trackers, such as tensorboard or wandb",
    )
    group = parser.add_argument_group("training da, esim or hypothesis-only from the start")
    group.add_argument(
        "--vectors",
        metavar="FILE",
        help="word vectors in GloVe's text format, plain, .gz or .zip (default: download GloVe)",
    )
    group.add_argument(
        "--hash-unknown",
        action=argparse.BooleanOptionalAction,
        help=f"give an unknown word one of 10,000 random vectors, by its hash {_ON_FEVER}",
    )
    group.add_argument("--hidden-size", type=int, metavar="N", help="the width of the layers")


def train_arguments(args: argparse.Namespace) -> dict[str, Any] | None:
    """The training flags that were given, as arguments of `train`; None without --train-on."""
    names = ["train_on", "validate_on", *(field.name for field in fields(TrainSettings))]
    given = {name: value for name in names if (value := getattr(args, name)) is not None}
    if given and "train_on" not in given:
        raise UsageError(f"{flag(next(iter(given)))} is for training: add --train-on")
    return given or None

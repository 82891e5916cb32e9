"""`adversarial-nli teach`: score a model, teach it to read syntax, and say what changed."""

import argparse
from pathlib import Path

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.cli.launch import is_main_process, quieten
from adversarial_nli.report.words import printable
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.userdata.options import ReadOptions

_LESSON = (
    "documents",
    "transforms",
    "train_on",
    "without",
    "distil_on",
    "mix",
    "train_limit",
    "seed",
    "workers",
)
_SCORING = (
    "configs",
    "source",
    "dataset",
    "split",
    "limit",
    "sample_seed",
    "slice_by",
    "shuffle_premises",
)
_PREMISES = ("long_premise", "chunk_words")
_MODEL = ("revision", "label_order", "trust_remote_code", "device", "precision", "endpoint")
_TRAINING = ("epochs", "batch_size", "micro_batch_size", "learning_rate", "weight_decay", "warmup")
_TRAINING_RUN = (
    "recipe",
    "blend",
    "log_with",
    "checkpoint_minutes",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help="an NLI checkpoint: a Hub id or a folder")
    parser.add_argument(
        "--output",
        required=True,
        type=Path,
        metavar="DIR",
        help="for the runs before/ and after/, the model after/model, and report.html",
    )
    add_flags(parser, TeachOptions, only=("overwrite",))
    for title, names in (
        ("the lesson", _LESSON),
        ("scoring", (*_SCORING, *_PREMISES)),
        ("the saved threshold", ("max_false_accepts", "validate_on", "validation_limit")),
        ("the model", _MODEL),
        ("training", (*_TRAINING, *_TRAINING_RUN)),
    ):
        add_flags(parser.add_argument_group(title), TeachOptions, only=names)
    add_flags(parser.add_argument_group("reading your own data"), ReadOptions)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.report.terminal import comparison_lines
    from adversarial_nli.teaching.job import teach

    quieten()
    taught = teach(**given(args, TeachOptions), options=ReadOptions(**given(args, ReadOptions)))
    if is_main_process():
        places = (printable(f"Model: {taught.model}"), printable(f"Report: {taught.report}"))
        print(comparison_lines(taught.comparison), "", *places, sep="\n")
    return 0

"""`adversarial-nli onnx`: export a checkpoint, to run without torch."""

import argparse

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.cli.launch import quieten
from adversarial_nli.report.words import percent, printable
from adversarial_nli.teaching.options import ExportOptions
from adversarial_nli.userdata.options import LOG_OPTIONS, ReadOptions

_FLAGS = (
    *("dataset", "limit", "precision", "overwrite", "threshold", "long_premise", "chunk_words"),
    *("revision", "label_order", "trust_remote_code"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help="an NLI checkpoint: a Hub id or a folder")
    parser.add_argument("--output", required=True, metavar="DIR", help="the folder to write")
    add_flags(parser, ExportOptions, only=_FLAGS)
    add_flags(parser.add_argument_group("reading your own data"), ReadOptions, only=LOG_OPTIONS)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.teaching.exporting import export_onnx

    quieten()
    reading = ReadOptions(**given(args, ReadOptions))
    export = export_onnx(**given(args, ExportOptions), options=reading)
    for precision, kept in export.kept.items():
        print(f"{precision} keeps {percent(kept)} of the checkpoint's verdicts")
    print(printable(f"Wrote {export.folder}, in {export.precision}"))
    return 0

"""`adversarial-nli check`: judge the answers in a log that has no labels."""

import argparse

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.cli.launch import quieten
from adversarial_nli.evaluation.options import CheckOptions
from adversarial_nli.report.words import printable
from adversarial_nli.userdata.options import LOG_OPTIONS, ReadOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        required=True,
        help="a Hub id, a folder, a function (FILE.py:NAME) or a model of --endpoint",
    )
    parser.add_argument(
        "--dataset", required=True, metavar="FILE", help="a log of contexts and answers"
    )
    parser.add_argument(
        "--output",
        required=True,
        metavar="FILE.jsonl",
        help="gets a line for each answer; FILE.html gets the least supported sentences",
    )
    add_flags(parser, CheckOptions)
    add_flags(parser.add_argument_group("reading your own data"), ReadOptions, only=LOG_OPTIONS)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.evaluation.check_job import CheckJob
    from adversarial_nli.models.find import find_model
    from adversarial_nli.report.checked import checked_lines, checked_page
    from adversarial_nli.runtime.processes import on_device

    quieten()
    reading = ReadOptions(**given(args, ReadOptions))
    options = CheckOptions(**given(args, CheckOptions), options=reading)
    job = CheckJob(options)
    with on_device(options.device):
        found = job.run(find_model(options), checked_page)
    places = (f"Verdicts: {job.output}", f"Report: {job.page}")
    print(*checked_lines(found), "", *map(printable, places), sep="\n")
    return 0

"""`adversarial-nli run`: score a model, after fine-tuning it if asked."""

import argparse
import re
from dataclasses import fields
from pathlib import Path

from adversarial_nli import api
from adversarial_nli.cli import gate
from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.cli.launch import is_main_process, quieten
from adversarial_nli.cli.report import add_slices_flag
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.results import ConfigResult
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.options import flag
from adversarial_nli.schema import DOCUMENTS
from adversarial_nli.training.options import TrainOptions, TrainSettings
from adversarial_nli.userdata.options import ReadOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        required=True,
        help="a Hub id, a folder, a function (FILE.py:NAME or MODULE:NAME) or a model of "
        "--endpoint; with --train-on, also da, esim, ftlm or hypothesis-only",
    )
    add_flags(parser, ScoreOptions)
    add_slices_flag(parser)
    gate.add_arguments(parser)
    add_flags(parser.add_argument_group("reading your own data"), ReadOptions)
    group = parser.add_argument_group("training (the defaults are the model's own recipe)")
    group.add_argument(
        "--train-on",
        nargs="+",
        action="extend",
        metavar="DATA",
        help="configurations (NAME, or NAME/TAG for the rows with a tag), files or Hub datasets",
    )
    add_flags(group, TrainSettings)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.evaluation.run_folder import RunFolder
    from adversarial_nli.evaluation.selection import check_config, named_configs
    from adversarial_nli.report.page import write_page
    from adversarial_nli.report.terminal import ResultTable, closing_lines, verdict_lines
    from adversarial_nli.report.verdict import verdict
    from adversarial_nli.sources.locate import locate
    from adversarial_nli.userdata.rows import set_name

    quieten()
    scoring, training = given(args, ScoreOptions), given(args, TrainSettings)
    if training and not args.train_on:
        raise UsageError(f"{flag(next(iter(training)))} is for training: add --train-on")
    options = ScoreOptions(**scoring)
    files = scoring.get("dataset", [])
    configs = named_configs(options.configs, default=not files and not options.documents)
    # The likeliest mistakes are reported before torch is imported.
    for name in filter(configs.get, configs):
        check_config(name, options.split or "test", options.source)
    source = locate(options.source).name if configs else None
    names = [*configs, *map(set_name, files), *[DOCUMENTS] * bool(options.documents)]
    gate.check_names(args, names)
    output = Path(options.output or _default_output(args, source)).expanduser()
    table = ResultTable(names, slices=args.slices or "slice_by" in args)
    folder, is_bare = RunFolder(output), bool(configs) and not options.configs

    def show(name: str, result: ConfigResult) -> None:
        print(table.lines(name, result), flush=True)
        # The others may take many minutes to download and build, so the first need not wait.
        if is_bare and name == names[0] and len(folder.read_results().configs) == 1:
            write_page(folder)
            lines = "\n".join(verdict_lines(verdict(folder)))
            print(f"\n{lines}\n\nReport so far: {folder.page_file}\n", flush=True)
            table.repeat_header()

    scoring |= {
        "options": ReadOptions(**given(args, ReadOptions)),
        "output": output,
        "on_result": show,
    }
    if args.train_on:
        api.train(train_on=args.train_on, **training, **scoring)
    else:
        api.score(**scoring)
    if not is_main_process():
        return 0  # if it failed, the launcher would kill the main process before that had said why
    print(f"\n{closing_lines(folder)}\n\nReport: {folder.page_file}", flush=True)
    return gate.exit_status(args, folder)


def _default_output(args: argparse.Namespace, source: str | None) -> Path:
    """The same command gets the same folder, so it resumes; any other command gets another."""
    telling = (f for f in (*fields(TrainOptions), *fields(ReadOptions)) if f.name in args)
    settings = {f.name: getattr(args, f.name) for f in telling if not f.metadata.get("incidental")}
    model = re.sub(r"[^\w.-]+", "-", Path(args.model).name) or "model"
    return Path("runs") / f"{model}-{stable_hash(settings, source)[:8]}"

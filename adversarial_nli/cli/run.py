"""`adversarial-nli run`: score a model, after fine-tuning it if asked."""

import argparse
import re
from pathlib import Path
from typing import Any

from adversarial_nli.cli import data_options, gate, model_options, train_options
from adversarial_nli.hashing import stable_hash
from adversarial_nli.report.terminal import ResultTable, closing_lines
from adversarial_nli.schema import CONFIGS

# Flags that change no result, and so not the default folder either.
_INCIDENTAL = ("handler", "overwrite", "fail_under")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--model",
        required=True,
        help="a Hub id or a folder; with --train-on, also da, esim, ftlm or hypothesis-only",
    )
    add(
        "--configs",
        nargs="+",
        action="extend",
        metavar="NAME",
        help=f"any of {', '.join(CONFIGS)} (default: all, or none if --dataset is given)",
    )
    add(
        "--dataset",
        nargs="+",
        action="extend",
        metavar="FILE",
        help="your own pairs: JSONL, JSON, CSV, TSV or Parquet files, or Hub dataset ids",
    )
    add("--split", help="train, validation or test (default: test), or a split of --dataset")
    model_options.add_arguments(parser)
    add("--limit", type=int, metavar="N", help="score a seeded sample of N rows of each set")
    add(
        "--shuffle-premises",
        action="store_true",
        help="also score each row under another row's premise, to expose guessing",
    )
    add("--output", type=Path, metavar="DIR", help="the run's folder (default: a new one in runs/)")
    add("--overwrite", action="store_true", help="replace another run's results in --output")
    gate.add_arguments(parser)
    add(
        "--label-order",
        nargs="+",
        metavar="LABEL",
        help="what the model's logits mean, in order (default: by their names, else by probing)",
    )
    add("--trust-remote-code", action="store_true", help="let the checkpoint run code of its own")
    data_options.add_arguments(parser)
    train_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.jobs.data import check_config, set_name
    from adversarial_nli.sources.locate import locate

    model_options.quieten()
    training = train_options.train_arguments(args)
    # The likeliest mistakes are reported before torch is imported.
    for name in args.configs or ():
        check_config(name, args.split or "test", args.source)
    names = args.configs or ([] if args.dataset else list(CONFIGS))
    source = locate(args.source).name if names else None
    names = [*names, *map(set_name, args.dataset or ())]
    gate.check_names(args.fail_under, names)
    output = (args.output or _default_output(args, source)).expanduser()
    table = ResultTable(names)
    order = args.label_order and [name for word in args.label_order for name in _names(word)]
    arguments: dict[str, Any] = {
        "configs": args.configs,
        "dataset": args.dataset,
        "split": args.split,
        "source": args.source,
        "limit": args.limit,
        "seed": args.seed,
        "options": data_options.read_options(args),
        "output": output,
        "label_order": order,
        "precision": args.precision,
        "shuffle_premises": args.shuffle_premises,
        "overwrite": args.overwrite,
        "trust_remote_code": args.trust_remote_code,
        "on_result": lambda name, result: print(table.lines(name, result), flush=True),
    }
    if training:
        from adversarial_nli.jobs.train import train

        results = train(args.model, **training, **arguments)
    else:
        from adversarial_nli.jobs.score import score

        results = score(args.model, **arguments)
    if is_main := model_options.is_main_process():
        print(f"\n{closing_lines(results)}\n\nReport: {output / 'report.html'}", flush=True)
    return gate.exit_status(args.fail_under, results, quiet=not is_main)


def _names(word: str) -> list[str]:
    return [name for name in word.split(",") if name.strip()]


def _default_output(args: argparse.Namespace, source: str | None) -> Path:
    """The same command gets the same folder, so it resumes; any other command gets another."""
    settings = {name: str(value) for name, value in vars(args).items() if name not in _INCIDENTAL}
    model = re.sub(r"[^\w.-]+", "-", Path(args.model).name) or "model"
    return Path("runs") / f"{model}-{stable_hash(settings, source)[:8]}"

"""`adversarial-nli reproduce`: run the paper's grid, and print our figures beside its own."""

import argparse
from pathlib import Path

from adversarial_nli.cli import model_options
from adversarial_nli.harness.training.settings import flag
from adversarial_nli.jobs.reproduce_plan import BUDGETS, MODELS, TASKS, Plan
from adversarial_nli.report.words import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--budget",
        choices=BUDGETS,
        default="laptop",
        help="full: the paper's recipes on every row, which needs a GPU; "
        "laptop (default): samples, few epochs and narrower LSTMs",
    )
    add("--models", nargs="+", choices=MODELS, default=MODELS, help="default: all")
    add("--tasks", nargs="+", choices=TASKS, default=TASKS, help="default: both")
    add("--dry-run", action="store_true", help="show the budget and the cells, and run nothing")
    add("--output", type=Path, metavar="DIR", help="default: runs/reproduce-BUDGET")
    add("--overwrite", action="store_true", help="replace runs made with other settings")
    add("--vectors", metavar="FILE", help="word vectors to use in place of both GloVe downloads")
    add("--train-limit", type=int, metavar="N", help="training rows from each configuration")
    add("--epochs", type=int, metavar="N", help="at most N passes over the data")
    add("--limit", type=int, metavar="N", help="test rows from each configuration")
    add("--micro-batch-size", type=int, metavar="N", help="rows in one pass, to save memory")
    model_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.jobs.reproduce import preview, reproduce
    from adversarial_nli.report.reproduction import reproduction_lines
    from adversarial_nli.sources.locate import locate

    model_options.quieten()
    plan = Plan(
        budget=args.budget,
        models=args.models,
        tasks=args.tasks,
        vectors=args.vectors,
        train_limit=args.train_limit,
        epochs=args.epochs,
        limit=args.limit,
    )
    output = (args.output or Path("runs") / f"reproduce-{args.budget}").expanduser()
    conditions = [f"Source: {locate(args.source).name}, test split, seed {args.seed}"]
    conditions += [*_departures(plan), f"Runs: {output}"]
    if args.dry_run:
        outcomes = preview(plan, args.source)
    else:
        outcomes = reproduce(
            plan,
            source=args.source,
            output=output,
            seed=args.seed,
            precision=args.precision,
            overwrite=args.overwrite,
            micro_batch_size=args.micro_batch_size,
        )
    if model_options.is_main_process():
        print(reproduction_lines(outcomes), "", *map(printable, conditions), sep="\n")
    return 0


def _departures(plan: Plan) -> list[str]:
    lines = [f"Budget: {plan.budget}"]
    for model in dict.fromkeys(experiment.model for experiment in plan.experiments()):
        flags = " ".join(f"{flag(name)} {value}" for name, value in plan.arguments(model).items())
        lines.append(f"  {model}: " + (f"{flags} (not as in the paper)" if flags else "its recipe"))
    return lines

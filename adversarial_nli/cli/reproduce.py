"""`adversarial-nli reproduce`: run the paper's grid, and print our figures beside its own."""

import argparse
from pathlib import Path

from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.cli.launch import is_main_process, quieten
from adversarial_nli.report.words import printable
from adversarial_nli.reproduction.plan import BUDGETS, MODELS, TASKS, Plan
from adversarial_nli.runtime.options import flag
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.training.options import TrainOptions

_PLANNED = ("vectors", "train_limit", "epochs", "limit")
_PASSED_ON = ("source", "seed", "workers", "precision", "overwrite", "micro_batch_size")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--budget",
        choices=BUDGETS,
        default="laptop",
        help="full: the paper's recipes on every row, which needs a GPU; "
        "laptop (default): samples, and the quick recipes",
    )
    add("--models", nargs="+", choices=MODELS, default=MODELS, help="default: all")
    add("--tasks", nargs="+", choices=TASKS, default=TASKS, help="default: both")
    add("--dry-run", action="store_true", help="show the budget and the cells, and run nothing")
    add("--output", type=Path, metavar="DIR", help="default: runs/reproduce-BUDGET")
    add_flags(parser, TrainOptions, only=(*_PLANNED, *_PASSED_ON))


def run(args: argparse.Namespace) -> int:
    from adversarial_nli.reproduction.grid import preview, reproduce
    from adversarial_nli.reproduction.table import reproduction_lines
    from adversarial_nli.sources.locate import locate

    quieten()
    options = given(args, TrainOptions)
    planned = {name: options.pop(name) for name in _PLANNED if name in options}
    plan = Plan(budget=args.budget, models=args.models, tasks=args.tasks, **planned)
    options = {"source": None, "seed": DEFAULT_SEED} | options
    output = (args.output or Path("runs") / f"reproduce-{args.budget}").expanduser()
    conditions = [f"Source: {locate(options['source']).name}, test split, seed {options['seed']}"]
    conditions += [*_departures(plan), f"Runs: {output}"]
    if args.dry_run:
        outcomes = preview(plan, options["source"])
    else:
        outcomes = reproduce(plan, **options | {"output": output})
    if is_main_process():
        print(reproduction_lines(outcomes), "", *map(printable, conditions), sep="\n")
    return 0


def _departures(plan: Plan) -> list[str]:
    from adversarial_nli.models.ports.table import PORTS

    lines = [f"Budget: {plan.budget}"]
    for model in dict.fromkeys(experiment.model for experiment in plan.experiments()):
        arguments = plan.arguments(model)
        flags = " ".join(f"{flag(name)} {value}" for name, value in arguments.items())
        lines.append(f"  {model}: " + (f"{flags} (not as in the paper)" if flags else "its recipe"))
        if arguments.get("recipe") == "quick":
            quick = PORTS[model].quick_departures().items()
            changes = (f"{name}={value}" for name, value in quick if name not in arguments)
            lines.append(f"    quick: {', '.join(changes)}")
    return lines

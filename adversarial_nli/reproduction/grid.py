"""Repeat the paper's experiments, each as an ordinary training run in a folder of its own."""

import logging
from pathlib import Path
from typing import Any

from adversarial_nli.api import train
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.evaluation.selection import check_config
from adversarial_nli.report.paper import Experiment
from adversarial_nli.reproduction.plan import Plan
from adversarial_nli.reproduction.table import Cells

NOT_RUN = "not run"

logger = logging.getLogger(__name__)


def preview(plan: Plan, source: str | Path | None) -> dict[str, Cells]:
    """Every cell, by experiment, marked `NOT_RUN` or with what the source lacks for it."""
    return {
        experiment.name: {
            config: _lacking(source, experiment.train_on, "train")
            or _lacking(source, (config,), "test")
            or NOT_RUN
            for config in experiment.accuracy
        }
        for experiment in plan.experiments()
    }


def reproduce(
    plan: Plan, *, source: str | Path | None, output: Path, **arguments: Any
) -> dict[str, Cells]:
    """Fill the cells that the source can give. `arguments` go to `train`, which repeats nothing."""
    outcomes = preview(plan, source)
    runs = [run for run in plan.experiments() if NOT_RUN in outcomes[run.name].values()]
    for number, run in enumerate(runs, start=1):
        logger.info(f"run {number} of {len(runs)}: {run.name}")
        cells = outcomes[run.name]
        filled = _run(
            run,
            configs=[config for config, cell in cells.items() if cell == NOT_RUN],
            source=source,
            output=output / run.name,
            long_premise="cut",  # as the paper's systems read it
            **plan.arguments(run.model),
            **arguments,
        )
        outcomes[run.name] = {**cells, **filled}
    return outcomes


def _run(experiment: Experiment, *, configs: list[str], **arguments: Any) -> Cells:
    from adversarial_nli.dataset.load import load

    def is_empty(config: str, split: str) -> bool:
        return not len(
            load(config, split=split, source=arguments["source"], seed=arguments["seed"])
        )

    # Without its generated rows, an augmented run would fill the cell with another experiment.
    if empty := [config for config in experiment.train_on if is_empty(config, "train")]:
        return dict.fromkeys(configs, f"the source has no {empty[0]} train rows")
    cells: dict[str, Any] = {config: f"the source has no {config} test rows" for config in configs}
    if scored := [config for config in configs if not is_empty(config, "test")]:
        cells |= train(experiment.model, experiment.train_on, configs=scored, **arguments).configs
    return cells


def _lacking(source: str | Path | None, configs: tuple[str, ...], split: str) -> str | None:
    for config in configs:
        try:
            check_config(config, split, source)
        except (SourceError, UsageError):
            return f"the source has no {config} {split} split"
    return None

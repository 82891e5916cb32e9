"""Our figures beside the paper's, one line a cell."""

from collections.abc import Mapping

from adversarial_nli.evaluation.results import ConfigResult
from adversarial_nli.report.paper import TABLES, Experiment
from adversarial_nli.report.words import decimal, percent, printable, span

# By the configuration scored: our figures, or the reason why there are none.
Cells = Mapping[str, ConfigResult | str]

_LINE = "{:<15} {:<24} {:<11} {:>6} {:>6} {:<14} {:>6} {:>6} {:>6}  {}"
_HEADS = ("model", "trained on", "scored on", "paper", "ours", "[95%]", "rows", "kappa", "paper")


def reproduction_lines(outcomes: Mapping[str, Cells]) -> str:
    """The paper's tables, for the experiments whose names are in `outcomes`."""
    blocks = []
    for title, experiments in TABLES.items():
        lines = [
            _line(experiment, config, cell)
            for experiment in experiments
            for config, cell in outcomes.get(experiment.name, {}).items()
        ]
        if lines:
            blocks.append("\n".join([title, _LINE.format(*_HEADS, "").rstrip(), *lines]))
    return "\n\n".join(blocks)


def _line(experiment: Experiment, config: str, cell: ConfigResult | str) -> str:
    start = experiment.model, "+".join(experiment.train_on), config
    papers_kappa = decimal(experiment.fever_kappa) if config == "fever" else ""
    if isinstance(cell, str):
        ours, note = ("-", "", "", ""), cell
    else:
        kappa = decimal(cell.kappa) if papers_kappa else ""
        ours, note = (percent(cell.accuracy), span(cell.ci95), f"{cell.n:,}", kappa), ""
    paper = percent(experiment.accuracy[config])
    return printable(_LINE.format(*start, paper, *ours, papers_kappa, note).rstrip())

"""One table of any number of runs: a line for each set and model, with seeds merged."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from statistics import mean, stdev
from typing import NamedTuple

from adversarial_nli.evaluation.results import Figures, Interval, Results
from adversarial_nli.report.facts import cautions_of
from adversarial_nli.report.parts import address
from adversarial_nli.report.seeds import Group, grouped
from adversarial_nli.report.words import percent, span


class Metric(NamedTuple):
    """`key` and `interval` are attributes of `Figures`. A share is shown as a percentage."""

    key: str
    head: str
    is_share: bool = True
    interval: str | None = None


METRICS = (
    Metric("accuracy", "accuracy", interval="ci95"),
    Metric("pair_accuracy", "pair accuracy", interval="pair_ci95"),
    Metric("set_accuracy", "set accuracy", interval="set_ci95"),
    Metric("best_shortcut", "word rule"),
    Metric("kappa", "kappa", is_share=False),
    Metric("false_accept_rate", "false accepts"),
    Metric("false_reject_rate", "false rejects"),
    Metric("auroc", "auroc", is_share=False),
)


@dataclass(frozen=True)
class Line:
    """The figures of a set, or of its slice `tag`, in each of a group's runs that has it."""

    name: str
    tag: str | None
    group: Group
    figures: list[Figures]

    @property
    def address(self) -> str:
        return address(self.name, self.tag)

    def mean(self, key: str) -> float | None:
        return self._over_runs(key, mean)

    def deviation(self, key: str) -> float | None:
        """The sample standard deviation, if there are several runs."""
        return self._over_runs(key, stdev) if len(self.figures) > 1 else None

    def interval(self, key: str) -> Interval | None:
        """That of a single run. A mean over seeds has none."""
        return getattr(self.figures[0], key) if len(self.figures) == 1 else None

    def _over_runs(self, key: str, statistic: Callable[[list[float]], float]) -> float | None:
        values = [getattr(figures, key) for figures in self.figures]
        return None if None in values else statistic(values)


@dataclass(frozen=True)
class RunTable:
    """`TEXT_COLUMNS` of `cells` hold names, and the rest hold figures."""

    TEXT_COLUMNS = 2

    groups: list[Group]
    lines: list[Line]
    notes: list[str]

    @property
    def is_merged(self) -> bool:
        return any(len(group.runs) > 1 for group in self.groups)

    def cells(self) -> list[list[str]]:
        """The header and the lines for a reader, less any column that would say nothing."""
        counts = {"runs": self.is_merged, "rows": True, "unreadable": self._has("n_unreadable")}
        metrics = [m for m in METRICS if any(line.mean(m.key) is not None for line in self.lines)]
        rows = [["set", "model", *filter(counts.get, counts), *(m.head for m in metrics)]]
        for line in self.lines:
            numbers = len(line.figures), line.mean("n"), line.mean("n_unreadable")
            rows.append(
                [
                    line.address,
                    line.group.label,
                    *(
                        _count(n)
                        for n, shown in zip(numbers, counts.values(), strict=True)
                        if shown
                    ),
                    *(_cell(line, metric) for metric in metrics),
                ]
            )
        return rows

    def _has(self, key: str) -> bool:
        return any(line.mean(key) for line in self.lines)


class ModelTable(RunTable):
    """A line for each set, with its strictest accuracy in a column for each model."""

    def by_set(self) -> Iterator[tuple[Metric, list[Line], list[Line | None]]]:
        """Each set's measure, its lines, and the same in the order of the groups, with gaps."""
        for _, found in groupby(self.lines, key=attrgetter("name", "tag")):
            lines = {line.group.label: line for line in found}
            shared = (
                metric
                for metric in reversed(METRICS)
                if metric.interval and all(x.mean(metric.key) is not None for x in lines.values())
            )
            yield next(shared), [*lines.values()], [lines.get(g.label) for g in self.groups]

    def cells(self) -> list[list[str]]:
        rows = [["set", "measure", *(group.label for group in self.groups), "word rule"]]
        for metric, present, lines in self.by_set():
            cells = (_cell_with_interval(line, metric) if line else "-" for line in lines)
            rows.append([present[0].address, metric.head, *cells, percent(best_rule_of(present))])
        return rows if any(row[-1] != percent(None) for row in rows[1:]) else [r[:-1] for r in rows]


def best_rule_of(lines: Iterable[Line]) -> float | None:
    """The best word rule's set accuracy. If the models' rows differ, it is the highest."""
    values = (line.mean("best_shortcut") for line in lines)
    return max((value for value in values if value is not None), default=None)


def run_table(
    runs: Iterable[tuple[str, Results]], *, slices: bool = False, by_model: bool = False
) -> RunTable:
    """`runs` holds each run's folder and results."""
    groups = grouped(runs)
    lines: dict[str, dict[str | None, dict[str, Line]]] = {}
    for group in groups:
        for results in group.runs.values():
            for name, result in results.configs.items():
                views: dict[str | None, Figures] = {None: result}
                for tag, figures in (views | (result.slices if slices else {})).items():
                    own = lines.setdefault(name, {}).setdefault(tag, {})
                    own.setdefault(group.label, Line(name, tag, group, [])).figures.append(figures)
    ordered = [line for tags in lines.values() for own in tags.values() for line in own.values()]
    return (ModelTable if by_model else RunTable)(groups, ordered, list(_notes(groups, lines)))


def _notes(groups: list[Group], names: Iterable[str]) -> Iterator[str]:
    for group in groups:
        if len(group.runs) > 1:
            runs = ", ".join(f"{path} (seed {run.seed})" for path, run in group.runs.items())
            yield f"{group.label}: the mean and standard deviation of {runs}."
    runs_by_path = {path: run for group in groups for path, run in group.runs.items()}
    yield from cautions_of(runs_by_path)
    for name in names:
        results = [run.configs[name] for run in runs_by_path.values() if name in run.configs]
        if len({result.digest for result in results}) > 1:
            yield (
                f"{name}: the runs' rows differ. To hold them fixed, use one source, --limit and "
                "--sample-seed."
            )
        if len({result.two_way for result in results}) > 1:
            yield f"{name} is scored two-way in only some runs, which makes it easier for those."


def _count(value: float | None) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def _cell_with_interval(line: Line, metric: Metric) -> str:
    return f"{_cell(line, metric)} {span(line.interval(metric.interval or ''))}".rstrip()


def _cell(line: Line, metric: Metric) -> str:
    value, deviation = line.mean(metric.key), line.deviation(metric.key)
    if value is None:
        return "-"
    scale, digits, sign = (100, 1, "%") if metric.is_share else (1, 3, "")
    text = f"{scale * value:.{digits}f}{sign}"
    return text if deviation is None else f"{text} ± {scale * deviation:.{digits}f}"

"""Runs and comparisons as plain text, which reads the same in a terminal and in a CI log."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from adversarial_nli.evaluation.results import ConfigResult, Figures
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report.changes import MAX_SLICES, what_changed
from adversarial_nli.report.compare import Change, Comparison
from adversarial_nli.report.examples import examples
from adversarial_nli.report.facts import provenance
from adversarial_nli.report.parts import REVERSIBLE
from adversarial_nli.report.seen import counted_rows
from adversarial_nli.report.tradeoff import LIMITS
from adversarial_nli.report.verdict import Verdict, verdict
from adversarial_nli.report.words import counted, decimal, percent, points, printable, span, typed
from adversarial_nli.schema import SET_SIZE


class _Column(NamedTuple):
    head: str
    layout: str
    text: Callable[[Figures], str]


_ROWS = (
    _Column("rows", ">7", lambda figures: f"{figures.n:,}"),
    _Column("accuracy", ">9", lambda figures: percent(figures.accuracy)),
    _Column("[95%]", "<13", lambda figures: span(figures.ci95)),
)
_PAIRS = (
    _Column("pair accuracy", ">13", lambda figures: percent(figures.pair_accuracy)),
    _Column("[95%]", "<13", lambda figures: span(figures.pair_ci95)),
    _Column("kappa", ">6", lambda figures: decimal(figures.kappa)),
)
_SETS = (
    _Column("set accuracy", ">13", lambda figures: percent(figures.set_accuracy)),
    _Column("[95%]", "<13", lambda figures: span(figures.set_ci95)),
    _Column("sets", ">6", lambda figures: f"{figures.n_sets:,}"),
    _Column("word rule", ">10", lambda figures: percent(figures.best_shortcut)),
)
_ERRORS = (
    _Column("false accepts", ">14", lambda figures: percent(figures.false_accept_rate)),
    _Column("false rejects", ">14", lambda figures: percent(figures.false_reject_rate)),
    _Column("auroc", ">6", lambda figures: decimal(figures.auroc)),
)
_UNREADABLE = _Column("unreadable", ">11", lambda figures: f"{figures.n_unreadable:,}")
_SHUFFLED = "  shuffled"
_SEEN = "  seen"
_THRESHOLD_ROWS = 50_000  # reading a larger set again would hold up the verdict
_TAG_WIDTH = 24  # a longer tag widens the table, under a new header
_CHANGE = "{:<{width}} {:<13} {:>7} {:>7} {:>7} {:>7} {:<16} {:>6} {:>6}  {}"
_CHANGE_HEADS = ("set", "", "of", "A", "B", "B - A", "[95%]", "fixed", "broken", "")


class ResultTable:
    """A table whose lines print as they come. With `slices`, each tag has a line as `/tag`.

    Reversible sets always have one.
    """

    def __init__(self, names: Iterable[str], *, slices: bool = False) -> None:
        self._width = max(_widest([_SHUFFLED, *names]), _TAG_WIDTH if slices else 0)
        self._slices = slices
        self._header = ""

    def lines(self, name: str, result: ConfigResult) -> str:
        """The lines of one set, under a header unless the last one fits them."""
        rows: list[tuple[str, Figures]] = [(name, result)]
        if result.shuffled:
            rows.append((_SHUFFLED, result.shuffled))
        if result.seen:
            rows.append((_SEEN, result.seen))
        shown = (tag for tag in result.slices if self._slices or tag == REVERSIBLE)
        rows += [(f"  /{tag}", result.slices[tag]) for tag in shown]
        self._width = max(self._width, _widest(label for label, _ in rows))
        columns = _columns(result)
        lines = [
            self._line(label, columns, [column.text(figures) for column in columns])
            for label, figures in rows
        ]
        header = self._line("set", columns, [column.head for column in columns])
        if header != self._header:
            lines.insert(0, f"\n{header}" if self._header else header)
            self._header = header
        return "\n".join(lines)

    def repeat_header(self) -> None:
        """For when something else has been printed since the last line."""
        self._header = ""

    def _line(self, label: str, columns: list[_Column], texts: list[str]) -> str:
        cells = (format(text, column.layout) for text, column in zip(texts, columns, strict=True))
        return " ".join([printable(label).ljust(self._width), *cells])


def _columns(result: ConfigResult) -> list[_Column]:
    """Set accuracy takes the place of pair accuracy, unless some rows are in no set."""
    columns = [*_ROWS]
    if result.n_sets:
        columns += _SETS
    if result.n > SET_SIZE * result.n_sets:
        columns += _PAIRS
    return [*columns, *_ERRORS, *([_UNREADABLE] if result.n_unreadable else [])]


def closing_lines(folder: RunFolder) -> str:
    """The thresholds, the verdict, and what it is about."""
    found = verdict(folder)
    lines = _threshold_lines(folder)
    lines += [*verdict_lines(found), ""]
    lines += [f"{heading}: {text}" for heading, text in provenance(folder.read_results()).items()]
    lines += [f"Note: {note}" for note in found.notes]
    return "\n".join(map(printable, lines))


def verdict_lines(found: Verdict) -> list[str]:
    lines = (f"  {line}" for line in (*found.kinds, *found.findings))
    return list(map(printable, (found.headline, *lines)))


def _threshold_lines(folder: RunFolder) -> list[str]:
    results = folder.read_results()
    table = [["set", *(f"{limit}% false accepts" for limit in LIMITS)]]
    for name, result in results.configs.items():
        rows = counted_rows(folder, results, name)
        if result.n <= _THRESHOLD_ROWS and (tradeoff := examples(result, rows).tradeoff):
            cells = (
                f"{typed(point.threshold)} ({percent(point.false_rejects)})" if point else "none"
                for point in tradeoff.within.values()
            )
            table.append([printable(name), *cells])
    if len(table) == 1:
        return []
    widths = [_widest(column) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    return ["The --threshold (and its false rejects) that keeps these rows within", *lines, ""]


def run_lines(folder: RunFolder, *, slices: bool = False) -> str:
    sets = folder.read_results().configs
    table = ResultTable(sets, slices=slices)
    lines = [table.lines(name, result) for name, result in sets.items()]
    return "\n".join([*lines, "", closing_lines(folder)])


def comparison_lines(comparison: Comparison, *, all_slices: bool = False) -> str:
    """The table of differences, and then what it shows, in the sentences of `what_changed`."""
    lines, notes, most = [], list(comparison.notes), None if all_slices else MAX_SLICES
    for letter, run in zip("AB", comparison.runs, strict=True):
        lines.append(f"{letter}: {run.path}")
        lines += [
            f"   {heading}: {text}" for heading, text in provenance(run.read_results()).items()
        ]
    rows = list(_changes(comparison, most))
    width = _widest(["set", *(label for label, _ in rows)])
    lines += ["", _CHANGE.format(*_CHANGE_HEADS, width=width)]
    for label, change in rows:
        shares = percent(change.before), percent(change.after), points(change.difference)
        counts = f"{change.fixed:,}", f"{change.broken:,}"
        cells = change.unit.measure, f"{change.n:,}", *shares, span(change.ci95), *counts
        lines.append(_CHANGE.format(printable(label), *cells, change.reading, width=width))
    for name, found in comparison.sets.items():
        if most and len(found.slices) > most:
            notes.append(f"{name} has {counted(len(found.slices), 'slice')}: --slices shows all.")
    lines += ["", *what_changed(comparison), *(f"Note: {note}" for note in notes)]
    return "\n".join(printable(line.rstrip()) for line in lines)


def _changes(comparison: Comparison, most: int | None) -> Iterator[tuple[str, Change]]:
    for name, found in comparison.sets.items():
        for number, change in enumerate(found.changes.values()):
            yield "" if number else name, change
        for tag, part in islice(found.slices.items(), most):
            yield f"  /{tag}", part.strictest


def _widest(names: Iterable[str]) -> int:
    return max(len(printable(name)) for name in names)

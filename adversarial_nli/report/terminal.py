"""Runs and comparisons as plain text, which reads the same in a terminal and in a CI log."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from adversarial_nli.evaluation.results import ConfigResult, Figures, Results
from adversarial_nli.report.verdict import provenance, verdict
from adversarial_nli.report.words import decimal, percent, points, printable, span

if TYPE_CHECKING:
    from adversarial_nli.report.compare import Comparison

_SHUFFLED = "  shuffled"
_RESULT = "{:<{width}} {:>7} {:>9} {:<14} {:>13} {:<14} {:>6} {:>13}"
_RESULT_HEADS = ("set", "rows", "accuracy", "[95%]", "pair accuracy", "[95%]", "kappa")
_CHANGE = "{:<{width}} {:<13} {:>7} {:>7} {:>7} {:>7} {:<16} {:>6} {:>6}  {}"
_CHANGE_HEADS = ("set", "", "rows", "A", "B", "B - A", "[95%]", "fixed", "broken", "")


class ResultTable:
    """A table whose columns are known in advance, so that each line can print as it comes."""

    def __init__(self, names: Iterable[str]) -> None:
        self._width = _widest([_SHUFFLED, *names])
        self._header = [_RESULT.format(*_RESULT_HEADS, "false accepts", width=self._width)]

    def lines(self, name: str, result: ConfigResult) -> str:
        """The lines of one set; the first call's start with the header."""
        lines, self._header = [*self._header, self._line(printable(name), result)], []
        if result.shuffled:
            lines.append(self._line(_SHUFFLED, result.shuffled))
        return "\n".join(lines)

    def _line(self, name: str, figures: Figures) -> str:
        return _RESULT.format(
            name,
            f"{figures.n:,}",
            percent(figures.accuracy),
            span(figures.ci95),
            percent(figures.pair_accuracy),
            span(figures.pair_ci95),
            decimal(figures.kappa),
            percent(figures.false_accept_rate),
            width=self._width,
        )


def closing_lines(results: Results) -> str:
    """The verdict, and what it is about."""
    found = verdict(results)
    lines = [found.headline, *(f"  {finding}" for finding in found.findings), ""]
    lines += [f"{heading}: {text}" for heading, text in provenance(results).items()]
    lines += [f"Note: {note}" for note in found.notes]
    return "\n".join(map(printable, lines))


def run_lines(results: Results) -> str:
    table = ResultTable(results.configs)
    lines = [table.lines(name, result) for name, result in results.configs.items()]
    return "\n".join([*lines, "", closing_lines(results)])


def comparison_lines(comparison: Comparison) -> str:
    lines = []
    for letter, (path, results) in zip("AB", comparison.runs, strict=True):
        lines.append(f"{letter}: {path}")
        lines += [f"   {heading}: {text}" for heading, text in provenance(results).items()]
    width = _widest(["set", *comparison.sets])
    lines += ["", _CHANGE.format(*_CHANGE_HEADS, width=width)]
    for name, found in comparison.sets.items():
        label, counts = printable(name), [f"{len(found.fixed):,}", f"{len(found.broken):,}"]
        for title, change in found.changes.items():
            shares = percent(change.before), percent(change.after), points(change.difference)
            cells = label, title, f"{change.n:,}", *shares, span(change.ci95), *counts
            lines.append(_CHANGE.format(*cells, change.reading, width=width))
            label, counts = "", ["", ""]
    lines += [f"Note: {note}" for note in comparison.notes]
    return "\n".join(printable(line.rstrip()) for line in lines)


def _widest(names: Iterable[str]) -> int:
    return max(len(printable(name)) for name in names)

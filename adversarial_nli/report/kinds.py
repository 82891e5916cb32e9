"""A line for each kind of contrast set: the mistake that a model lets through, and how often."""

from collections.abc import Mapping
from typing import NamedTuple

from adversarial_nli.evaluation.results import ConfigResult, Figures
from adversarial_nli.report.parts import Part, parts
from adversarial_nli.report.rates import Error
from adversarial_nli.report.rules import Rule, best_rule, wins_fairly
from adversarial_nli.report.support import does
from adversarial_nli.report.words import counted, percent
from adversarial_nli.schema import SET_SIZE


class KindLine(NamedTuple):
    """`errors` gives both rates, the worse first. `is_fair` if the best `rule` may fairly win."""

    title: str
    errors: str
    figures: Figures
    rule: Rule | None
    is_fair: bool

    def __str__(self) -> str:
        sets = f"{percent(self.figures.set_accuracy)} of {counted(self.figures.n_sets, 'set')}"
        rule = f", and the best word rule {percent(self.rule.value)}" if self.rule else ""
        fair = " (overlap may fairly win here)" if self.is_fair else ""
        return f"{self.title}: {self.errors}. It passes {sets}{rule}{fair}."


def kind_lines(sets: Mapping[str, ConfigResult]) -> list[KindLine]:
    """The worst first: by set accuracy, and then by false accepts."""
    kinds = [part for name in sets for part in parts(name, sets[name]) if part.figures.n_sets]
    kinds.sort(key=lambda p: (p.figures.set_accuracy, -(p.figures.false_accept_rate or 0)))
    is_mixed = len({part.name for part in kinds}) > 1
    return [
        KindLine(
            _title(part, is_mixed),
            _errors(part),
            part.figures,
            best_rule(part.figures),
            wins_fairly(part),
        )
        for part in kinds
    ]


def _title(part: Part, is_mixed: bool) -> str:
    if not part.transform or part.transform in part.name.split("/"):
        return part.name
    return f"{part.transform} in {part.name}" if is_mixed else part.transform


def _errors(part: Part) -> str:
    """A test is one claim under one premise. A set has two true ones, and two false."""
    figures = part.figures
    accepts, rejects = figures.false_accept_rate or 0, figures.false_reject_rate or 0
    # Beside rows that are in no set, the two counts are not known.
    count = f"{figures.n // 2:,}" if figures.n == SET_SIZE * figures.n_sets else "its"
    clauses = [
        f"{does(Error.ACCEPTS, figures)} {part.mistake} in {percent(accepts)}",
        f"{does(Error.REJECTS, figures)} a true claim in {percent(rejects)}",
    ]
    worse, other = clauses if accepts >= rejects else reversed(clauses)
    return f"{worse} of {count} tests, and {other}"

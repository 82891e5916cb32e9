"""A model against the best word rule: to pass a file of contrast sets, it must clearly beat it."""

from typing import NamedTuple

from adversarial_nli.evaluation.results import ConfigResult, Figures
from adversarial_nli.evaluation.word_rules import RULES
from adversarial_nli.report.parts import Part, parts
from adversarial_nli.report.words import percent, points

_NEW_WORDS = "addition"  # the kind whose false claim says more than its premise does


class Rule(NamedTuple):
    """`title` names it in a sentence, and `value` is its set accuracy."""

    name: str
    title: str
    value: float


def best_rule(figures: Figures) -> Rule | None:
    if not (rules := figures.shortcuts):
        return None
    name = max(rules, key=rules.__getitem__)
    return Rule(name, RULES.get(name, name), rules[name])


def wins_fairly(part: Part) -> bool:
    """Whether the best rule is overlap, on sets where new words are the mistake itself."""
    rule = best_rule(part.figures)
    return bool(rule and rule.value and "overlap" in rule.name) and part.transform == _NEW_WORDS


def unbeaten_rule(name: str, result: ConfigResult) -> Rule | None:
    """The best rule on these sets, unless the model clearly beats it or need not."""
    if result.lead_ci95 is None or result.lead_ci95[0] > 0:
        return None
    is_fair = any(p.figures.n_sets == result.n_sets and wins_fairly(p) for p in parts(name, result))
    return None if is_fair else best_rule(result)


def rule_sentence(figures: Figures) -> str:
    """It follows a sentence on the model's set accuracy, and is empty if no rule was scored."""
    rule, lead = best_rule(figures), figures.lead_ci95
    if not (rule and lead):
        return ""
    best = f"The best word rule, {rule.title}, passes {percent(rule.value)}"
    if not rule.value:
        best = "No word rule passes any"
    standing = "not clearly ahead"
    if lead[0] > 0 or lead[1] < 0:
        standing = "clearly ahead" if lead[0] > 0 else "clearly behind"
    return f" {best}: the model is {standing} ({points(lead[0])} to {points(lead[1])} points)."

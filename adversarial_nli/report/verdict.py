"""What a run's figures show, in plain words. It claims no more than their intervals allow."""

from dataclasses import dataclass

from adversarial_nli.evaluation.results import ConfigResult, Results
from adversarial_nli.report.facts import notes
from adversarial_nli.report.measures import Score, Unit, scores, strictest
from adversarial_nli.report.parts import REVERSALS, Part, parts, whole
from adversarial_nli.report.words import counted, listed, percent

MOST = 0.5
RELIABLE = 0.8
FLATTERING = 0.25  # accuracy this far above pair or set accuracy is called out
_SWAPPED = {"role_swap": "roles", "entity_swap": "entities"}


@dataclass(frozen=True)
class Verdict:
    """`findings` back the headline, and `notes` qualify the run's figures.

    If the headline says that the model fails, `failing` holds the rows that made it say so.
    """

    headline: str
    findings: list[str]
    notes: list[str]
    failing: list[Part]


def verdict(results: Results) -> Verdict:
    """It rests on contrast sets; without any, on the reversals; without those, on any twins."""
    sets = results.configs
    every = [part for name, result in sets.items() for part in parts(name, result)]
    reversals = [part for part in every if part.transform in REVERSALS and part.figures.n_pairs]
    judged = _with(Unit.SET, sets) or reversals or _with(Unit.PAIR, sets)
    if not judged:
        headline = (
            "These rows have no twins, so they do not show whether the model reads word order."
        )
        return Verdict(headline, [], notes(results), [])
    covered = {part.address for part in judged}
    findings = list(map(_finding, judged))
    findings += _elsewhere([part for part in every if not covered & {part.name, part.address}])
    if any(map(_unchecked, judged)):
        findings.append(
            "A model can pass by guessing from the hypothesis alone, and this run did not check "
            "for that: add --shuffle-premises."
        )
    headline, failing = _headline(judged)
    return Verdict(headline, findings, notes(results), failing)


def _with(unit: Unit, sets: dict[str, ConfigResult]) -> list[Part]:
    """The parts that have such units. A file stays whole if its parts would leave some out."""
    found = []
    for name, result in sets.items():
        if score := scores(result).get(unit):
            own = [part for part in parts(name, result) if unit in scores(part.figures)]
            is_all = sum(scores(part.figures)[unit].n for part in own) == score.n
            found += own if is_all else [whole(name, result)]
    return found


def _subject(judged: list[Part]) -> str:
    if judged[0].figures.n_sets:
        swapped = dict.fromkeys(_SWAPPED.get(part.transform or "", "words") for part in judged)
        return f"swapped {'words' if 'words' in swapped else listed(swapped)}"
    if judged[0].transform in REVERSALS:
        return "reversed word order"
    return "a sentence and its minimal twin"


def _headline(judged: list[Part]) -> tuple[str, list[Part]]:
    subject = _subject(judged)
    spans = [(part, *strictest(part.figures).ci95) for part in judged]
    if failing := [part for part, _, high in spans if high < MOST]:
        named = _subject(failing)
        others = [_subject([part]) for part, _, high in spans if high >= MOST]
        is_whole = not any(named in (subject, other) for other in others)
        where = "" if is_whole else " on at least one set"
        return f"This model fails most tests of {named}{where}.", failing
    lowest = min(low for _, low, _ in spans)
    if lowest < MOST:
        if failing := [part for part, _, high in spans if high < RELIABLE]:
            return f"This model often fails tests of {_subject(failing)}.", failing
        units = "contrast sets" if judged[0].figures.n_sets else "pairs"
        return f"There are too few {units} to tell how this model handles {subject}.", []
    how = "reliably passes" if lowest >= RELIABLE else "passes most"
    but = ", but passes many without the right premise" if any(map(_guessable, judged)) else ""
    return f"This model {how} tests of {subject}{but}.", []


def _guessed(part: Part) -> float:
    """The pair accuracy under shuffled premises. A contrast set cannot be guessed."""
    if part.figures.n_sets or not part.shuffled:
        return 0
    return part.shuffled.pair_accuracy or 0


def _guessable(part: Part) -> bool:
    return _guessed(part) > strictest(part.figures).value / 2


def _unchecked(part: Part) -> bool:
    score = strictest(part.figures)
    return score.unit is Unit.PAIR and score.value >= MOST and not part.shuffled


def _finding(part: Part) -> str:
    figures, score = part.figures, strictest(part.figures)
    what, noun = ("all four rows", "contrast set")
    if score.unit is Unit.PAIR:
        what, noun = ("both a sentence and its twin", "pair")
    share = f"{percent(score.value)} of {counted(score.n, noun)}"
    text = f"On {part.title} it gets {what} right in {share}."
    if figures.accuracy - score.value >= FLATTERING:
        text += f" Its accuracy of {percent(figures.accuracy)} there flatters it."
    if figures.n_unreadable:  # the rates below would pass these off as the model's choices
        text += f" Its answer could not be read in {counted(figures.n_unreadable, 'row')}."
    elif errors := [
        f"{verb} {percent(rate)} of the rows that {follow}"
        for verb, rate, follow in (
            ("accepts", figures.false_accept_rate, "do not follow"),
            ("rejects", figures.false_reject_rate, "follow"),
        )
        if rate
    ]:
        text += f" It {', and '.join(errors)}."
    if guessed := _guessed(part):
        text += (
            f" With shuffled premises {percent(guessed)} of pairs are right: that much needs no "
            "reading of the premise."
        )
    return text + _weak_slice(part, score)


def _weak_slice(part: Part, score: Score) -> str:
    """Names the slice that is most surely far behind the whole, as when one kind of set fails."""
    own = {tag: scores(figures).get(score.unit) for tag, figures in part.slices.items()}
    behind = [(s.ci95[1], tag, s) for tag, s in own.items() if s and s.ci95[1] < score.ci95[0]]
    if not behind or score.value < MOST:
        return ""
    _, tag, weak = min(behind)
    return f" It is weakest on {tag}: {percent(weak.value)} of {counted(weak.n, weak.unit)}."


def _elsewhere(rest: list[Part]) -> list[str]:
    """A reversal is given by its pair accuracy, since a constant answer gets all its rows right."""
    shown: dict[Unit, list[str]] = {}
    for part in rest:
        is_reversal = part.transform in REVERSALS
        score = strictest(part.figures) if is_reversal else scores(part.figures)[Unit.ROW]
        shown.setdefault(score.unit, []).append(f"{percent(score.value)} on {part.title}")
    clauses = [f"its {unit.measure} is {', '.join(shown[unit])}" for unit in Unit if unit in shown]
    return [f"Elsewhere {'; '.join(clauses)}."] if clauses else []

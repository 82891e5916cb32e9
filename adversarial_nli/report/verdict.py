"""What a run's figures show, in plain words. It claims no more than their intervals allow."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from adversarial_nli.evaluation.results import ConfigResult, Results
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report import support
from adversarial_nli.report.facts import notes
from adversarial_nli.report.kinds import KindLine, kind_lines
from adversarial_nli.report.measures import MOST, RELIABLE, Unit, scores, strictest
from adversarial_nli.report.parts import REVERSIBLE, Part, parts, whole
from adversarial_nli.report.rates import Error, ErrorCount, error_rates
from adversarial_nli.report.rules import rule_sentence, unbeaten_rule
from adversarial_nli.report.seen import counted_rows, is_all_seen
from adversarial_nli.report.words import counted, listed, percent
from adversarial_nli.schema import SET_SIZE
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.registry import REVERSALS

FLATTERING = 0.25  # accuracy this far above pair or set accuracy is called out
MOST_NAMED = 3  # more kinds than this are counted in a sentence, and not listed


@dataclass(frozen=True)
class Verdict:
    """`kinds` and then `findings` back the headline, and `notes` qualify the run's figures."""

    headline: str
    findings: list[str]
    notes: list[str]
    kinds: list[KindLine] = field(default_factory=list)


def verdict(folder: RunFolder, counts: Mapping[str, ErrorCount] | None = None) -> Verdict:
    """It rests on contrast sets; without any, on the reversals; then on any twins; then on labels.

    A set whose every row was seen in training counts for nothing. A caller that has read the
    rows passes their `counts`, by set.
    """
    results = folder.read_results()
    sets = {name: result for name, result in results.configs.items() if not is_all_seen(result)}
    if not sets:
        headline = "This run has no figures for rows that are new to the model."
        return Verdict(headline, [], notes(results))
    every = [part for name, result in sets.items() for part in parts(name, result)]
    reversals = [part for part in every if part.transform in REVERSALS and part.figures.n_pairs]
    judged = _with(Unit.SET, sets) or reversals or _with(Unit.PAIR, sets)
    # Their rows give the intervals of their rates.
    labelled = {name: result for name, result in sets.items() if lacks_twins(result)}
    rates = {
        name: counts[name].rates() if counts else error_rates(counted_rows(folder, results, name))
        for name in labelled
    }
    findings = [line for part in _merged(judged, results) for line in _findings(part)]
    if not judged:
        headline = support.headline(labelled, rates)
    else:
        headline = _headline(judged, results, _not_passed(sets))
        rates = {name: own for name, own in rates.items() if support.failure(sets, {name: own})}
        if rates:
            headline += f" It {support.failure(sets, rates)}."
    findings += [support.finding(name, sets[name], own) for name, own in rates.items()]
    covered = {*rates, *(part.address for part in judged)}
    findings += _elsewhere([part for part in every if not covered & {part.name, part.address}])
    findings += _advice([*judged, *(whole(name, sets[name]) for name in rates)], results)
    unreadable, n = (sum(getattr(r, key) for r in sets.values()) for key in ("n_unreadable", "n"))
    if unreadable > MOST * n:
        headline = f"Most of this model's answers could not be read: {unreadable:,} of {n:,}."
    return Verdict(headline, findings, notes(results), kind_lines(sets))


def lacks_twins(result: ConfigResult) -> bool:
    """Whether twins and contrast sets are too few to speak for the set."""
    return max(result.n_pairs, SET_SIZE * result.n_sets) < MOST * result.n


def _with(unit: Unit, sets: dict[str, ConfigResult]) -> list[Part]:
    """The parts that have such units. A file stays whole if its parts would leave some out."""
    found = []
    for name, result in sets.items():
        if score := scores(result).get(unit):
            own = [part for part in parts(name, result) if unit in scores(part.figures)]
            is_all = sum(scores(part.figures)[unit].n for part in own) == score.n
            found += own if is_all else [whole(name, result)]
    return found


def _merged(judged: list[Part], results: Results) -> list[Part]:
    """With the kinds of contrast set in one file put together again."""
    names = [part.name for part in judged if part.figures.n_sets]
    mixed = (
        whole(part.name, results.configs[part.name]) if names.count(part.name) > 1 else part
        for part in judged
    )
    return list({part.address: part for part in mixed}.values())


def _where(some: list[Part]) -> str:
    if len(some) <= MOST_NAMED:
        return listed(part.title for part in some)
    kinds = Counter(part.name for part in some)
    return listed(name if n == 1 else f"{n} kinds in {name}" for name, n in kinds.items())


def _subject(judged: list[Part]) -> str:
    if judged[0].figures.n_sets:
        tests = dict.fromkeys(part.tests for part in judged)
        if len(tests) > MOST_NAMED:
            return f"{len(tests)} kinds of mistake"
        return Kind.tests if Kind.tests in tests else listed(tests)
    if judged[0].transform in REVERSALS:
        return "reversed word order"
    return "a sentence and its minimal twin"


def _not_passed(sets: dict[str, ConfigResult]) -> str:
    """If a word rule may be as good on some sets, the sentence that says so, less its subject."""
    rules = {name: rule for name in sets if (rule := unbeaten_rule(name, sets[name]))}
    if not rules:
        return ""
    titles = {rule.title for rule in rules.values() if rule.value}
    rival = titles.pop() if len(rules) == len(titles) == 1 else "the best word rule"
    return f"has not passed: it does not clearly beat {rival} on {listed(rules)}."


def _headline(judged: list[Part], results: Results, not_passed: str) -> str:
    """One kind that clearly fails decides. If the kinds are too small to tell, their file does."""
    subject, also = _subject(judged), not_passed and f" It {not_passed}"
    overall = _merged(judged, results)
    for some in judged, overall:
        for how, bound in ("fails most", MOST), ("often fails", RELIABLE):
            failing = [part for part in some if strictest(part.figures).ci95[1] < bound]
            if failing and _lowest(some) < MOST:
                return _failure(how, failing, some, results) + also
    if _lowest(overall) < MOST:
        units = "contrast sets" if judged[0].figures.n_sets else "pairs"
        return f"There are too few {units} to tell how this model handles {subject}.{also}"
    if not_passed:
        return f"This model {not_passed}"
    how = "reliably passes" if _lowest(judged) >= RELIABLE else "passes most"
    but = ", but passes many without the right premise" if any(map(_guessable, judged)) else ""
    if _lowest(judged) < MOST:
        but = ", but some kinds have too few sets to tell"
    return f"This model {how} tests of {subject}{but}."


def _lowest(some: list[Part]) -> float:
    return min(strictest(part.figures).ci95[0] for part in some)


def _failure(how: str, failing: list[Part], judged: list[Part], results: Results) -> str:
    """Rejecting nearly everything fails a contrast set too, but not for its swap."""
    where = _where(failing)
    says_no = all(_leaning(part) is Error.REJECTS for part in failing)
    if says_no and failing[0].figures.n_sets:
        share = "all" if all(part.figures.false_reject_rate == 1 for part in failing) else "most"
        copied = (results.configs[part.name].slices.get("verbatim") for part in failing)
        even = any(each and (each.false_reject_rate or 0) > MOST for each in copied)
        but = ", even ones that are copied from their premise" if even else ""
        return f"This model rejects {share} true claims in {where}{but}."
    named = _subject(failing)
    others = [_subject([part]) for part in judged if part not in failing]
    is_whole = not any(named in (_subject(judged), other) for other in others)
    cause = ", since it rejects the true claims too" if says_no else ""
    return f"This model {how} tests of {named}{'' if is_whole else f' on {where}'}{cause}."


def _leaning(part: Part) -> Error | None:
    """The error that comes of giving nearly every row the same answer, if it does that."""
    figures = part.figures
    accepts, rejects = figures.false_accept_rate, figures.false_reject_rate
    if rejects is None and figures.pair_accuracy is not None and figures.n_pairs == figures.n:
        rejects = figures.accuracy - figures.pair_accuracy  # at least so many of the true twins
    if accepts is None or rejects is None or abs(accepts - rejects) <= MOST:
        return None
    if figures.n_unreadable > (1 - RELIABLE) * figures.n:
        return None
    return Error.ACCEPTS if accepts > rejects else Error.REJECTS


def _advice(judged: list[Part], results: Results) -> list[str]:
    found = []
    says_yes, says_no = ([p for p in judged if _leaning(p) is error] for error in Error)
    if says_no:
        ways = [] if says_yes else ["a lower --threshold"]
        if results.long_premise not in ("evidence", "sentences"):
            ways.append("--long-premise evidence, which gives it short premises")
        found.append(
            f"On {_where(says_no)} it says no to most claims, true or not. Check that it gets the "
            "premise and the claim in the form that it expects."
            + (f" Try {', or '.join(ways)}." if ways else "")
        )
    elif says_yes:
        found.append(
            f"On {_where(says_yes)} it says yes to most claims, true or not. Try a higher "
            "--threshold."
        )
    if any(map(_unchecked, judged)):
        found.append(
            "A model can pass by guessing from the hypothesis alone, and this run did not check "
            "for that: add --shuffle-premises."
        )
    return found


def _guessed(part: Part) -> float:
    """The pair accuracy under shuffled premises. No claim alone passes a contrast set."""
    if part.figures.n_sets or not part.shuffled:
        return 0
    return part.shuffled.pair_accuracy or 0


def _guessable(part: Part) -> bool:
    return _guessed(part) > strictest(part.figures).value / 2


def _unchecked(part: Part) -> bool:
    score = strictest(part.figures)
    return score.unit is Unit.PAIR and score.value >= MOST and not part.shuffled


def _findings(part: Part) -> list[str]:
    found = [_finding(part)]
    if (apart := part.slices.get(REVERSIBLE)) and 0 < apart.n_sets < part.figures.n_sets:
        found.append(
            f"On the {REVERSIBLE} sets of {part.title}, where both claims are believable, it "
            f"passes {percent(apart.set_accuracy)} of {apart.n_sets:,}.{rule_sentence(apart)}"
        )
    return found


def _finding(part: Part) -> str:
    figures, score = part.figures, strictest(part.figures)
    what, noun = ("all four rows", "contrast set")
    if score.unit is Unit.PAIR:
        what, noun = ("both a sentence and its twin", "pair")
    share = f"{percent(score.value)} of {counted(score.n, noun)}"
    text = f"On {part.title} it gets {what} right in {share}.{rule_sentence(figures)}"
    if figures.accuracy - score.value >= FLATTERING:
        text += f" Its accuracy of {percent(figures.accuracy)} there flatters it."
    if figures.n_unreadable:  # the rates below would pass these off as the model's choices
        text += f" Its answer could not be read in {counted(figures.n_unreadable, 'row')}."
    elif errors := [
        f"{error.verb} {percent(rate)} of the {error.claim}s"
        for error, rate in (
            (Error.ACCEPTS, figures.false_accept_rate),
            (Error.REJECTS, figures.false_reject_rate),
        )
        if rate
    ]:
        text += f" It {', and '.join(errors)}."
    if guessed := _guessed(part):
        text += (
            f" With shuffled premises {percent(guessed)} of pairs are right: that much needs no "
            "reading of the premise."
        )
    return text if score.value < MOST else text + support.weak_slice_sentence(figures, part.slices)


def _elsewhere(rest: list[Part]) -> list[str]:
    """A reversal is given by its pair accuracy, since a constant answer gets all its rows right."""
    shown: dict[Unit, list[str]] = {}
    for part in rest:
        is_reversal = part.transform in REVERSALS
        score = strictest(part.figures) if is_reversal else scores(part.figures)[Unit.ROW]
        shown.setdefault(score.unit, []).append(f"{percent(score.value)} on {part.title}")
    clauses = [f"its {unit.measure} is {', '.join(shown[unit])}" for unit in Unit if unit in shown]
    return [f"Elsewhere {'; '.join(clauses)}."] if clauses else []

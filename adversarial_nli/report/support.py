"""Whether a model tells true claims from unsupported ones, which any labelled rows can show.

Each class is judged apart, so that no share of one class can flatter a constant answer.
"""

from collections.abc import Mapping

from adversarial_nli.evaluation.results import ConfigResult, Figures
from adversarial_nli.report.measures import MOST, RELIABLE, Score, scores, strictest
from adversarial_nli.report.rates import Error, Rate
from adversarial_nli.report.words import counted, percent

Rates = Mapping[str, Mapping[Error, Rate]]  # by set


def failure(sets: Mapping[str, ConfigResult], rates: Rates) -> str | None:
    """What the model does wrong, if a rate is clearly too high. It follows "This model"."""
    name, error, rate = max(_each(rates), key=lambda item: item[2].ci95[0])
    verb, figure = does(error, sets[name]), f"{percent(rate.value)} of those in {name}"
    if rate.ci95[0] > MOST:
        return f"{verb} most {error.claim}s: {figure}"
    if rate.ci95[0] > 1 - RELIABLE:
        return f"often {verb} {error.claim}s: {figure}"
    return None


def headline(sets: Mapping[str, ConfigResult], rates: Rates) -> str:
    """The worse rate decides, and a slice that is far behind is named beside it."""
    slices = [
        (*weak, name)
        for name, result in sets.items()
        if (weak := weak_slice(result, result.slices))
    ]
    weak_point = ""
    if slices:
        tag, score, name = min(slices, key=lambda item: item[1].ci95[1])
        figure = f"{percent(score.value)} of {counted(score.n, score.unit)}"
        if score.ci95[1] < RELIABLE:
            weak_point = f" It is weakest on the {tag} rows of {name}, and gets {figure} right."
    if wrong := failure(sets, rates):
        return f"This model {wrong}.{weak_point}"
    every = _each(rates)
    if lacking := set(Error) - {error for _, error, _ in every}:
        [error] = lacking
        return (
            f"These rows hold no {error.claim}, so they cannot show whether this model "
            f"{error.verb} such claims.{weak_point}"
        )
    name, error, rate = max(every, key=lambda item: item[2].ci95[1])
    if rate.ci95[1] >= MOST:
        return (
            f"There are too few {error.claim}s in {name} to tell how often this model "
            f"{error.verb} them.{weak_point}"
        )
    how = "reliably" if rate.ci95[1] <= 1 - RELIABLE and not weak_point else "mostly"
    name, error, rate = max(every, key=lambda item: item[2].value)
    if rate.value and not weak_point:
        figure = f"{percent(rate.value)} of the {error.claim}s in {name}"
        weak_point = f" At worst, it {does(error, sets[name])} {figure}."
    return f"This model {how} tells true claims from unsupported ones.{weak_point}"


def finding(name: str, result: ConfigResult, rates: Mapping[Error, Rate]) -> str:
    errors = ", and ".join(
        f"{does(error, result)} {percent(rate.value)} of {counted(rate.n, error.claim)} "
        f"(95% interval {percent(rate.ci95[0])} to {percent(rate.ci95[1])})"
        for error, rate in sorted(rates.items(), key=lambda item: -item[1].value)
    )
    auroc = "" if result.auroc is None else f", and its AUROC {result.auroc:.3f}"
    text = f"On {name} it {errors}. Its accuracy is {percent(result.accuracy)}{auroc}."
    return text + weak_slice_sentence(result, result.slices)


def does(error: Error, figures: Figures) -> str:
    """The verb for an error. An unreadable answer is not passed off as the model's choice."""
    return f"fails to {error.other.verb[:-1]}" if figures.n_unreadable else error.verb


def weak_slice(whole: Figures, slices: Mapping[str, Figures]) -> tuple[str, Score] | None:
    """The slice that is most surely behind the whole, as when one kind of set fails."""
    score = strictest(whole)
    own = ((tag, scores(figures).get(score.unit)) for tag, figures in slices.items())
    behind = [(tag, s) for tag, s in own if s and s.ci95[1] < score.ci95[0]]
    return min(behind, key=lambda item: item[1].ci95[1], default=None)


def weak_slice_sentence(whole: Figures, slices: Mapping[str, Figures]) -> str:
    if not (weak := weak_slice(whole, slices)):
        return ""
    tag, score = weak
    return f" It is weakest on {tag}: {percent(score.value)} of {counted(score.n, score.unit)}."


def _each(rates: Rates) -> list[tuple[str, Error, Rate]]:
    return [(name, error, rate) for name, own in rates.items() for error, rate in own.items()]

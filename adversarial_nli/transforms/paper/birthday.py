"""Write an invented life span after a person in the premise, and ask about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from adversarial_nli.language.en.lexicon.features import NAMES
from adversarial_nli.language.en.people.life_span import LifeSpan, dating, month, random_span, year
from adversarial_nli.language.en.people.names import Name, name_parts
from adversarial_nli.language.en.people.undated import Undated, undated_people
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import THREE_WAY, Label, Pair, Skip

_STRANGERS_TRIED = 20


@dataclass(frozen=True, slots=True)
class Cast:
    """The people of a premise, and lists of people from elsewhere, the better list first."""

    present: Undated
    strangers: tuple[Sequence[str], ...]


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Cast | Skip]:
    """The people whom each premise lets us date or ask about."""
    found = undated_people([pair.premise for pair in pairs], tools.people)
    lists = (tools.people.with_biography, sorted(NAMES["person"]))
    strangers = tuple(names for names in lists if names)
    return [each if isinstance(each, Skip) else Cast(each, strangers) for each in found]


def rewrite(pair: Pair, cast: Cast | Skip, rng: Random) -> Pair | Skip:
    """From "... Nora Velt ...", "... Nora Velt (born May 2, 1990) ..." and a claim about it."""
    if isinstance(cast, Skip):
        return cast
    # All of this is drawn for every label alike, so that the premise never gives the label away.
    person = rng.choice(cast.present.datable)
    swap, day_first = rng.random() < 0.5, rng.random() < 0.5
    span = random_span(rng, ended=swap)
    died = span.death is not None and rng.random() < 0.5
    unit = rng.choice((year, month))
    label = rng.choice(THREE_WAY)

    dates = [unit(day) for day in (span.birth, span.death) if day]
    truth = dating(person.text, dates[died], died=died)
    tags = [
        unit.__name__,
        "death" if died else "birth",
        "day_first" if day_first else "month_first",
    ]
    hypothesis = truth
    if label is Label.CONTRADICTION:
        wrong = dates[not died] if swap else _other_date(span, unit, rng, died=died)
        hypothesis = dating(person.text, wrong, died=died)
        tags.append("swapped_dates" if swap else "random_date")
    elif label is Label.NEUTRAL:
        bystander = _bystander(person, cast, rng)
        if not (other := bystander or _stranger(pair.premise, cast, rng)):
            return Skip("no_other_person")
        hypothesis = dating(other, dates[died], died=died)
        tags.append("other_in_premise" if bystander else "other_not_in_premise")

    before, after = pair.premise[: person.end], pair.premise[person.end :]
    stop = "." if not after and before.endswith(".") else ""  # "Jr." also closed the sentence
    contradicts = label is Label.CONTRADICTION
    return replace(
        pair,
        premise=f"{before} {span.written(day_first=day_first)}{after}{stop}",
        hypothesis=hypothesis,
        label=label,
        contrast_hypothesis=truth if contradicts else None,
        contrast_label=Label.ENTAILMENT if contradicts else None,
        tags=tuple(tags),
    )


def _other_date(span: LifeSpan, unit: Callable[[date], str], rng: Random, *, died: bool) -> str:
    """A year or month from someone else's life, and so as likely as a true one."""
    stated = {unit(day) for day in (span.birth, span.death) if day}
    while True:
        other = random_span(rng, ended=died)
        if (value := unit(other.death if died and other.death else other.birth)) not in stated:
            return value


def _bystander(person: Name, cast: Cast, rng: Random) -> str | None:
    """Someone else in the premise. A shared given name or surname might make them an alias."""
    parts = name_parts(person.text)
    others = {n.text for n in cast.present.names if parts.isdisjoint(name_parts(n.text))}
    others.discard(person.text)
    return rng.choice(sorted(others)) if others else None


def _stranger(premise: str, cast: Cast, rng: Random) -> str | None:
    """Someone whose name has no word in common with the premise."""
    mentioned = name_parts(premise)
    drawn = (rng.choice(names) for names in cast.strangers for _ in range(_STRANGERS_TRIED))
    return next((n for n in drawn if n not in premise and not mentioned & name_parts(n)), None)

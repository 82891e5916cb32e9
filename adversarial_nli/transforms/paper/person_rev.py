"""Swap two people who fill different roles in an entailed claim: a contradiction."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.en.people.relations import Relation
from adversarial_nli.language.en.people.reversals import reversible_people
from adversarial_nli.language.en.writing import exchange_spans
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.protocol import NOT_AN_ENTAILMENT


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Relation | Skip]:
    """The two people to swap in each pair."""
    entailed = [pair for pair in pairs if pair.label is Label.ENTAILMENT]
    found = iter(reversible_people([(p.premise, p.hypothesis) for p in entailed], tools))
    return [next(found) if p.label is Label.ENTAILMENT else NOT_AN_ENTAILMENT for p in pairs]


def rewrite(pair: Pair, tie: Relation | Skip, rng: Random) -> Pair | Skip:
    """From "Ines Barrow was succeeded by Nora Velt", "Nora Velt was succeeded by Ines Barrow"."""
    if isinstance(tie, Skip):
        return tie
    first, second = ((name.start, name.end) for name in tie.names)
    return replace(
        pair,
        hypothesis=exchange_spans(pair.hypothesis, first, second),
        label=Label.CONTRADICTION,
        contrast_hypothesis=pair.hypothesis,
        contrast_label=Label.ENTAILMENT,
        tags=(tie.role,),
    )

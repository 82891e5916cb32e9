"""Put the premise in the passive and keep the hypothesis: word order misleads the other way."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.clauses.roles import Clause
from adversarial_nli.language.clauses.voice import realise
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.clauses.movable import movable_clauses


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Clause | Skip]:
    """The clause of each premise."""
    return movable_clauses([pair.premise for pair in pairs], tools)


def rewrite(pair: Pair, clause: Clause | Skip, rng: Random) -> Pair | Skip:
    """The same hypothesis and label under a passive premise. No twin shares that premise."""
    if isinstance(clause, Skip):
        return clause
    return replace(
        pair,
        premise=realise(clause, passive=True),
        contrast_hypothesis=None,
        contrast_label=None,
        tags=(*clause.group.tags, *clause.tags),
    )

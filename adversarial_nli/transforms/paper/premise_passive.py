"""Put the premise in the passive and keep the hypothesis: word order misleads the other way."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.en.whole_clause.movable import movable_clauses
from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Pair, Skip


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Reading | Skip]:
    """The clause of each premise."""
    return movable_clauses([pair.premise for pair in pairs], tools)


def rewrite(pair: Pair, reading: Reading | Skip, rng: Random) -> Pair | Skip:
    """The same hypothesis and label under a passive premise. No twin shares that premise."""
    if isinstance(reading, Skip):
        return reading
    return replace(
        pair,
        premise=replace(reading.clause, passive=True).text(),
        contrast_hypothesis=None,
        contrast_label=None,
        tags=reading.tags,
    )

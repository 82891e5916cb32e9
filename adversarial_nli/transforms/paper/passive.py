"""Put the hypothesis in the passive: the same meaning, so the same label."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.en.whole_clause.movable import movable_clauses
from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Pair, Skip


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Reading | Skip]:
    """The clause of each hypothesis."""
    return movable_clauses([pair.hypothesis for pair in pairs], tools)


def rewrite(pair: Pair, reading: Reading | Skip, rng: Random) -> Pair | Skip:
    """From "A woman is using an umbrella", "An umbrella is being used by a woman"."""
    if isinstance(reading, Skip):
        return reading
    return replace(
        pair,
        hypothesis=replace(reading.clause, passive=True).text(),
        contrast_hypothesis=pair.hypothesis,
        contrast_label=pair.label,
        tags=reading.tags,
    )

"""Put the hypothesis in the passive: the same meaning, so the same label."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.clauses.roles import Clause
from adversarial_nli.language.clauses.voice import realise
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.clauses.movable import movable_clauses


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Clause | Skip]:
    """The clause of each hypothesis."""
    return movable_clauses([pair.hypothesis for pair in pairs], tools)


def rewrite(pair: Pair, clause: Clause | Skip, rng: Random) -> Pair | Skip:
    """From "A woman is using an umbrella", "An umbrella is being used by a woman"."""
    if isinstance(clause, Skip):
        return clause
    return replace(
        pair,
        hypothesis=realise(clause, passive=True),
        contrast_hypothesis=pair.hypothesis,
        contrast_label=pair.label,
        tags=(*clause.group.tags, *clause.tags),
    )

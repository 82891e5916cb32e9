"""Exchange two phrases that "and" joins: another order of the same words, which stays true."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.en.edits.conjuncts import with_conjuncts_exchanged
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Label, Pair, Skip


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[list[tuple[str, str]]]:
    """Each side of a pair that has two plain conjuncts, and that side with them exchanged."""
    sides = [(pair.premise, pair.hypothesis) for pair in pairs]
    swaps = with_conjuncts_exchanged((text for both in sides for text in both), tools.parser)
    return [[(text, swaps[text]) for text in both if text in swaps] for both in sides]


def rewrite(pair: Pair, swaps: list[tuple[str, str]], rng: Random) -> list[Pair] | Skip:
    """From "A man and a woman are dancing" follows "A woman and a man are dancing"."""
    rows = [replace(pair, premise=a, hypothesis=b, label=Label.ENTAILMENT) for a, b in swaps]
    return rows or Skip("no_plain_conjuncts")

"""Swap the two phrases of an entailed passive: a contradiction in the same words."""

from random import Random

from adversarial_nli.language.clauses.roles import Clause
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.clauses.passive import analyse
from adversarial_nli.transforms.clauses.reversal import reverse

__all__ = ["analyse", "rewrite"]


def rewrite(pair: Pair, clause: Clause | Skip, rng: Random) -> Pair | Skip:
    """From "A woman is using an umbrella", "A woman is being used by an umbrella"."""
    return reverse(pair, clause, passive=True)

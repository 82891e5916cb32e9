"""Swap subject and object in the active voice: the inversion of Min et al. 2020."""

from random import Random

from adversarial_nli.language.clauses.roles import Clause
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.clauses.passive import analyse
from adversarial_nli.transforms.clauses.reversal import reverse

__all__ = ["analyse", "rewrite"]


def rewrite(pair: Pair, clause: Clause | Skip, rng: Random) -> Pair | Skip:
    """From "A woman is using an umbrella", "An umbrella is using a woman"."""
    return reverse(pair, clause, passive=False)

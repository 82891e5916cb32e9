"""Swap subject and object in the active voice: the inversion of Min et al. 2020."""

from random import Random

from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.paper.passive import analyse
from adversarial_nli.transforms.paper.reversal import reverse

__all__ = ["analyse", "rewrite"]


def rewrite(pair: Pair, reading: Reading | Skip, rng: Random) -> Pair | Skip:
    """From "A woman is using an umbrella", "An umbrella is using a woman"."""
    return reverse(pair, reading, passive=False)

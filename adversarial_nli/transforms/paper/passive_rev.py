"""Swap the two phrases of an entailed passive: a contradiction in the same words."""

from random import Random

from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.paper.passive import analyse
from adversarial_nli.transforms.paper.reversal import reverse

__all__ = ["analyse", "rewrite"]


def rewrite(pair: Pair, reading: Reading | Skip, rng: Random) -> Pair | Skip:
    """From "A woman is using an umbrella", "A woman is being used by an umbrella"."""
    return reverse(pair, reading, passive=True)

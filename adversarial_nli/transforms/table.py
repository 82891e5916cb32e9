"""The table of transforms, and the one way to apply any of them to a shard of pairs."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module

from adversarial_nli.errors import UsageError
from adversarial_nli.hashing import stable_random
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Pair, Skip

# Each names a module of this package with two functions:
#   analyse(pairs, tools) -> one analysis a pair; the slow part, done for a shard at once
#   rewrite(pair, analysis, rng) -> Pair | Skip; pure, and leaves the ids to `apply_transform`
TRANSFORMS = ("passive", "passive_rev", "person_rev", "birthday", "active_rev", "premise_passive")


def apply_transform(
    name: str, pairs: Sequence[Pair], tools: Tools, *, seed: int
) -> list[Pair | Skip]:
    """For each pair, in order, the row that the transform makes of it or the reason for none."""
    if name not in TRANSFORMS:
        raise UsageError(f"unknown transform {name!r}; choose from {', '.join(TRANSFORMS)}")
    transform = import_module(f"{__package__}.{name}")
    outcomes: list[Pair | Skip] = []
    for pair, analysis in zip(pairs, transform.analyse(pairs, tools), strict=True):
        outcome = transform.rewrite(pair, analysis, stable_random(seed, name, pair.id))
        if isinstance(outcome, Pair):
            outcome = replace(outcome, id=f"{pair.id}:{name}")
        outcomes.append(outcome)
    return outcomes

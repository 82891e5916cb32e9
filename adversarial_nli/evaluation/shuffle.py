"""Give each row a premise from another group: what stays right then did not need its premise."""

from collections import defaultdict
from collections.abc import Sequence

from adversarial_nli.runtime.hashing import stable_random


def shuffled_premises(
    premises: Sequence[str], groups: Sequence[str], *, seed: int
) -> list[str] | None:
    """For each row, a random premise that no row of its group has; `None` if there is none."""
    choices = sorted(set(premises))
    own = defaultdict(set)
    for premise, group in zip(premises, groups, strict=True):
        own[group].add(premise)
    if any(len(texts) == len(choices) for texts in own.values()):
        return None
    drawn = []
    for premise, group in zip(premises, groups, strict=True):
        random, other = stable_random(seed, "shuffle", group, premise), premise
        while other in own[group]:
            other = random.choice(choices)
        drawn.append(other)
    return drawn

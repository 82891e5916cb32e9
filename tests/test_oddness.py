"""The oddness baseline passes sets whose edits sound odd, and no others."""

import random
import runpy

import pytest

from adversarial_nli.schema import TWO_WAY, Pair

PEOPLE = ["cook", "pilot", "nurse", "clerk", "judge", "mayor"]
THINGS = ["cart", "kite", "drum", "rope", "sled", "crate"]
NEW = ["baker", "miner", "tutor"]


def sets(seed, people=PEOPLE, objects=THINGS, count=150):
    """Each edit is of one sentence in a passage."""
    rng, rows = random.Random(seed), []
    for number in range(count):
        a = rng.choice(people)
        sides = [(a, b := rng.choice([each for each in objects if each != a])), (b, a)]
        before, after = (f"It was day {rng.randrange(99)}." for _ in range(2))
        rows += [
            Pair(
                id=f"{number}:{p}{h}",
                source_id=str(number),
                group_id=str(number),
                set_id=str(number),
                premise="{} A {} pulls a {}. {}".format(before, *sides[p], after),
                hypothesis="A {1} is pulled by a {0}.".format(*sides[h]),
                label=TWO_WAY[p != h],
                tags=("counterfactual",) * p,
            )
            for p in (0, 1)
            for h in (0, 1)
        ]
    return rows


@pytest.mark.parametrize(("people", "objects", "passed"), [(PEOPLE, THINGS, 1), (NEW, NEW, 0)])
def test_it_passes_only_sets_with_an_odd_side(repository, people, objects, passed):
    answers = runpy.run_path(str(repository / "eval" / "oddness.py"))["answers"]
    test = sets(2, people, objects)
    said, _ = answers(sets(0), sets(1), test)
    right = said == [row.label == TWO_WAY[0] for row in test]
    assert right.reshape(-1, 4).all(axis=1).mean() == passed

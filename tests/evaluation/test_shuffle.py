"""Premises shuffled across groups."""

from adversarial_nli.evaluation.shuffle import shuffled_premises

PREMISES = [f"premise {number // 2}" for number in range(60)]
GROUPS = [f"group {number // 6}" for number in range(60)]


def test_no_row_gets_a_premise_of_its_own_group():
    own = set(zip(GROUPS, PREMISES, strict=True))
    drawn = shuffled_premises(PREMISES, GROUPS, seed=1)
    assert set(drawn) <= set(PREMISES)
    assert not own & set(zip(GROUPS, drawn, strict=True))


def test_the_draw_follows_the_seed_and_not_the_order():
    drawn = shuffled_premises(PREMISES, GROUPS, seed=1)
    assert shuffled_premises(PREMISES[::-1], GROUPS[::-1], seed=1) == drawn[::-1]
    assert shuffled_premises(PREMISES, GROUPS, seed=2) != drawn


def test_one_group_has_nothing_to_shuffle_with():
    assert shuffled_premises(["a", "b"], ["g", "g"], seed=1) is None

"""Model-written cases for `premise_passive`."""

from adversarial_nli.schema import Label, Skip


def test_rewrites_the_premise_and_keeps_the_rest(transform):
    premise = "A woman in a red coat is feeding two goats in a field."
    row = transform("premise_passive", "A woman owns goats.", premise, Label.NEUTRAL)
    assert row.premise == "Two goats are being fed by a woman in a red coat in a field."
    assert (row.hypothesis, row.label) == ("A woman owns goats.", Label.NEUTRAL)
    assert (row.contrast_hypothesis, row.contrast_label) == (None, None)


def test_the_filters_apply_to_the_premise(transform):
    row = transform("premise_passive", "A man washes a car.", "A man is washing his car.")
    assert row == Skip("bound_to_subject")

"""Cases for both reversals. The umbrella is the paper's; the rest are model-written."""

import pytest

from adversarial_nli.schema import Label, Skip

either_voice = pytest.mark.parametrize("name", ["passive_rev", "active_rev"])
TECHNICAL_SYMMETRIC = [
    ("abut", "border", "overlap", "intersect", "parallel", "neighbour"),
    ("bind", "link", "attract", "repel"),
    ("match", "rival", "approximate", "echo"),
    ("corroborate", "negate", "preclude"),
    ("complement", "balance", "offset", "counteract"),
]


@pytest.mark.parametrize(
    ("source", "passive", "active"),
    [
        (
            "A woman is using a large umbrella",
            "A woman is being used by a large umbrella",
            "A large umbrella is using a woman",
        ),
        (
            "Two dogs chase a cat in the park.",
            "Two dogs are chased by a cat in the park.",
            "A cat chases two dogs in the park.",
        ),
        ("He has fed the goats.", "He has been fed by the goats.", "The goats have fed him."),
        ("She picks up a crate.", "She is picked up by a crate.", "A crate picks her up."),
    ],
)
def test_exchanges_the_roles_and_agrees_with_the_new_subject(transform, source, passive, active):
    assert transform("passive_rev", source).hypothesis == passive
    assert transform("active_rev", source).hypothesis == active


@pytest.mark.parametrize(
    ("name", "twin"),
    [("passive_rev", "A cat is chased by a dog."), ("active_rev", "A dog chases a cat.")],
)
def test_is_a_contradiction_whose_twin_is_in_the_same_voice(transform, name, twin):
    row = transform(name, "A dog chases a cat.")
    assert row.label is Label.CONTRADICTION
    assert (row.contrast_hypothesis, row.contrast_label) == (twin, Label.ENTAILMENT)
    assert "two_beings" in row.tags


@either_voice
@pytest.mark.parametrize("label", [Label.NEUTRAL, Label.CONTRADICTION])
def test_reverses_entailments_only(transform, name, label):
    assert transform(name, "A dog chases a cat.", label=label) == Skip("not_an_entailment")


@either_voice
@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        *(
            (f"A man {verb} a woman.", "symmetric_verb")
            for verb in ("meets", "kisses", "faces", "hugs", "fights", "touches")
        ),
        ("The theory contradicts the report.", "symmetric_verb"),
        *(
            (f"The first part will {verb} the second piece.", "symmetric_verb")
            for verbs in TECHNICAL_SYMMETRIC
            for verb in verbs
        ),
        ("A man marries a woman.", "verb_has_no_passive"),
        ("A man resembles a woman.", "verb_has_no_passive"),
        ("A man plays chess with a woman.", "verb_takes_with"),
        ("A dog plays with a ball.", "verb_takes_with"),
        ("A man helps another man", "bound_to_subject"),
        ("A dog chases a dog", "roles_match"),
        ("A puppy chases a dog.", "roles_match"),
        ("A person is pushing a woman.", "roles_match"),
        ("An animal chases a cat.", "roles_match"),
        ("A boy is looking at a girl.", "verb_may_be_mutual"),
        ("A boy is looking at something.", "verb_may_be_mutual"),
    ],
)
def test_skips_a_reversal_that_could_stay_true(transform, name, sentence, reason):
    assert transform(name, sentence) == Skip(reason)


@either_voice
@pytest.mark.parametrize(
    ("premise", "reason"),
    [
        ("A boy and a girl splash each other.", "premise_says_both_ways"),
        ("A boy splashes a girl, who is splashing him back.", "premise_repeats_the_verb"),
    ],
)
def test_skips_a_premise_that_holds_both_ways(transform, name, premise, reason):
    assert transform(name, "A boy splashes a girl.", premise) == Skip(reason)

"""Which claims `person_rev` reverses, and which it leaves. The sentences are model-written."""

import re

import pytest

from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.protocol import apply_transform
from adversarial_nli.transforms.registry import TRANSFORMS

A, B = "Ines Barrow", "Nora Velt"


def reverse(tools, claim, premise=None, label=Label.ENTAILMENT):
    pair = Pair(
        id="1", source_id="1", group_id="1", premise=premise or claim, hypothesis=claim, label=label
    )
    return apply_transform(TRANSFORMS["person_rev"], [pair], tools, seed=0)[0][0]


def test_the_papers_example(tools):
    claim = "Lois Lane's name was taken from Lola Lane's name."
    row = reverse(tools, claim, "[Lois Lane] Her name is taken from actress Lola Lane.")
    assert row.hypothesis == "Lola Lane's name was taken from Lois Lane's name."
    assert row.label is Label.CONTRADICTION
    assert (row.contrast_hypothesis, row.contrast_label) == (claim, Label.ENTAILMENT)


@pytest.mark.parametrize(
    ("frame", "tag"),
    [
        ("{} was succeeded by {}.", "agent"),
        ("{} hired {} in 1990.", "object"),
        ("{} sold a house to {}.", "preposition"),
        ("{} was named after {}.", "preposition"),
        ("{} is the daughter of {}.", "relational_noun"),
        ("{} is the younger sister of {}.", "relational_noun"),
        ("{}'s teacher was {}.", "relational_noun"),
        ("{} played the role of {}.", "part_played"),
        ("It was directed by {} and written by {}.", "credit"),
        ("{}, the daughter of {}, is a poet.", "relational_noun"),
        ("{} has a daughter named {}.", "relational_noun"),
        ("{} portrayed {} in Never Again.", "part_played"),
        ("{}'s portrayal of {} was praised.", "part_played"),
        ("{} replaced {} as leader of the team.", "object"),
        ("{} is {}'s older sister.", "relational_noun"),
        ("Salt Harbour stars {} as {}.", "part_played"),
        ("{} was ranked ahead of {}.", "preposition"),
        ("{} acted the part of {}.", "part_played"),
        ("{} gave a moving performance as {}.", "part_played"),
        ("{} starred in {}'s war drama.", "film_of"),
        ("{}'s film Salt Harbour stars {}.", "film_of"),
    ],
)
def test_two_roles_are_swapped(tools, frame, tag):
    row = reverse(tools, frame.format(A, B))
    assert (row.hypothesis, row.tags) == (frame.format(B, A), (tag,))
    assert sorted(re.findall(r"\w+", row.hypothesis)) == sorted(
        re.findall(r"\w+", row.contrast_hypothesis)
    )


@pytest.mark.parametrize(
    ("claim", "reversal"),
    [
        (f"{A} is the daughter of T. J. Velt.", f"T. J. Velt is the daughter of {A}."),
        (f"{A} defeated Jean-Luc van der Velt.", f"Jean-Luc van der Velt defeated {A}."),
        (f"{A} hired Tom Velt Jr.", f"Tom Velt Jr. hired {A}."),
        (f"Tom Velt Jr. hired {A}.", f"{A} hired Tom Velt Jr."),
        (f"Ivo Velt (actor) played {B}.", f"{B} played Ivo Velt (actor)."),
        (f'{A} voiced Ivo "Red" Velt.', f'Ivo "Red" Velt voiced {A}.'),
        (f"Queen Victoria was the aunt of {B}.", f"{B} was the aunt of Queen Victoria."),
        (f"Tom Jones' mother is {B}.", f"{B}'s mother is Tom Jones."),
        (f"{A} served under President {B}.", f"President {B} served under {A}."),
    ],
)
def test_names_move_whole(tools, claim, reversal):
    assert reverse(tools, claim).hypothesis == reversal


DOUBTFUL = {
    "symmetric_relation": [
        "{} married {}.",
        "{} is a cousin of {}.",
        "{} was friends with {}.",
        "{} worked with {}.",
        "{} is the sister of {}.",
        "{} was introduced to {}.",
        "{} played against {}.",
        "{} is a co-star of {}.",
        "{} is the half-sister of {}.",
        "{} is {}'s sister-in-law.",
    ],
    "no_verb_ties_the_names": ["{} stars opposite {}.", "{} stars {}."],
    "names_share_a_role": ["{} and {} directed a film."],
    "name_is_no_argument": ["{} was born {}."],
    "naming_relation": [
        "{} is the stage name of {}.",
        "{} was born as {}.",
        "{} is also known as {}.",
    ],
    "unknown_relation": ["{} is {}."],
    "negated_or_hedged": ["{} did not hire {}.", "{} never defeated {}."],
    "name_may_be_a_title": [
        "{} starred in {}.",
        "{} was directed by {}.",
        "{} wrote {}.",
        "{} won an award for {}.",
        "{} has the character {}.",
    ],
    "fewer_than_two_names": ["{} won the {} Award."],
}


@pytest.mark.parametrize(
    ("reason", "frame"),
    [(reason, frame) for reason, frames in DOUBTFUL.items() for frame in frames],
)
def test_doubtful_claims_are_skipped(tools, reason, frame):
    assert reverse(tools, frame.format(A, B)) == Skip(reason)


@pytest.mark.parametrize(
    ("premise", "reason"),
    [
        (f"{A} and {B} influenced each other.", "premise_conjoins_the_people"),
        (f"{A} influenced and was influenced by {B}.", "premise_is_reciprocal"),
        (f"{A} influenced {B}, and later Velt influenced Barrow.", "premise_repeats_the_relation"),
        (f"She was influenced by {B}.", "premise_says_the_reverse"),
        (f"{A} was an influence on the film {B}.", "premise_uses_name_as_title"),
    ],
)
def test_the_premise_can_forbid_a_reversal(tools, premise, reason):
    assert reverse(tools, f"{A} influenced {B}.", premise) == Skip(reason)


def test_a_character_is_created_but_a_series_is_a_title(tools):
    claim = f"{A} was created by {B}."
    assert isinstance(reverse(tools, claim, f"The character was created by {B}."), Pair)
    assert reverse(tools, claim, f"It was created by {B}.") == Skip("creation_may_be_a_series")


def test_shared_credits_are_not_swapped(tools):
    claim = f"It was directed by {A} and written by {B}."
    premise = f"It was written and directed by {A} and {B}."
    assert reverse(tools, claim, premise) == Skip("credits_may_be_shared")


def test_to_play_someone_may_be_a_match(tools):
    claim = f"{A} played {B}."
    assert reverse(tools, claim, f"{A} played {B} in the final.") == Skip("played_may_be_a_match")
    assert isinstance(reverse(tools, claim, f"{A} played {B} in the film."), Pair)


def test_places_are_not_people(tools):
    assert reverse(tools, "Austria was defeated by Prussia.") == Skip("names_are_not_people")


def test_only_entailments_are_reversed(tools):
    assert reverse(tools, f"{A} hired {B}.", label=Label.NEUTRAL) == Skip("not_an_entailment")


def test_a_film_whose_maker_acts_in_it_is_skipped(tools):
    premise = f"Salt Harbour is a film by {A}, starring {B} and Barrow."
    claim = f"{A}'s film Salt Harbour stars {B}."
    assert reverse(tools, claim, premise) == Skip("maker_may_be_in_the_cast")


@pytest.mark.parametrize("frame", ["{a} was {b} in Salt Harbour.", "{b}'s actress was {a}."])
def test_a_bare_claim_of_a_part_needs_the_premise_to_show_it(tools, frame):
    claim = frame.format(a=A, b=B)
    row = reverse(tools, claim, f"Barrow is known for playing {B} in Salt Harbour.")
    assert row.hypothesis == frame.format(a=B, b=A)
    assert reverse(tools, claim, f"{B} is a name of Barrow's.") == Skip("premise_shows_no_part")

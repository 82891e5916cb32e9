"""`passive` and its reversal outside captions. Each model-written sentence stands for a kind."""

import pytest

from adversarial_nli.schema import Skip

REWRITTEN = [
    (
        "Norvik will receive a loan and a seat on the board.",
        "A loan and a seat on the board will be received by Norvik.",
    ),
    (
        "In later years painters, poets, and singers would create works about the siege.",
        "In later years works about the siege would be created by painters, poets, and singers.",
    ),
    ("Congress passed a law against fraud.", "A law against fraud was passed by Congress."),
    ("The rule limits emissions to 5 tons.", "Emissions are limited to 5 tons by the rule."),
    ("The Romans ruled Britain until 410.", "Britain was ruled by the Romans until 410."),
    (
        "The judge asked the clerk to open the box.",
        "The clerk was asked by the judge to open the box.",
    ),
    ("James Edmonds wrote the script.", "The script was written by James Edmonds."),
    ("The Jets beat the Broncos.", "The Broncos were beaten by the Jets."),
    ("The sheriff hanged the outlaw.", "The outlaw was hanged by the sheriff."),
    ("Investors sued Acme Inc.", "Acme Inc. was sued by investors."),
    ("Upset woman holds a cup.", "A cup is held by an upset woman."),
    ("The council will probably sell the pier.", "The pier will probably be sold by the council."),
    ("A juggler is doing a trick.", "A trick is being done by a juggler."),
    (
        "A girl plays an instrument on the street.",
        "An instrument is played by a girl on the street.",
    ),
]
SKIPPED = {
    "opening_may_hold_part_of_subject": [
        "In later ages sculptors, historians, and other scholars would create works about it."
    ],
    "object_may_run_on": [
        "Ines Barrow wrote The Book on Velt.",
        "The gallery displayed some of the best in modern art.",
    ],
    "time_may_complete_object": ["The forecast predicted rain for the weekend."],
    "phrase_may_narrow_object": ["Velt owned the mills in the valley."],
    "by_or_of_phrase_in_prose": ["Velt loved picnics by the lake."],
    "of_phrase_may_be_the_verbs": ["The police accused the clerk of theft."],
    "purpose_would_change_subject": ["The duke murdered Diego in 1505 in order to become king."],
    "pronoun_may_switch": ["Tom thanked Ivo before he left."],
    "particle_idiom": ["He ended up a witness to the theft."],
    "idiom": ["A new fuse did the trick."],
    "patient_number_is_unclear": ["Tom made a peanut butter and jelly sandwich."],
    "verb_is_a_copula_here": ["He made a good soldier."],
    "verb_needs_a_personal_subject": ["The stadium seats 5000 people."],
    "verb_states_a_wish": ["I would like a drink."],
    "object_is_a_measure": ["The tank holds ten gallons."],
    "object_is_adverbial": ["I love it there.", "He brings the small one home."],
    "agent_may_be_a_dummy": ["One should respect the law.", "It surprised the judge."],
    "list_is_open_ended": ["He bought apples, pears and so on."],
    "phrase_has_a_dangling_word": ["The man is hammering a"],
    "missing_article": ["The treaty established separate state."],
}


@pytest.mark.parametrize(("active", "passive"), REWRITTEN)
def test_says_the_same_in_the_passive(transform, active, passive):
    assert transform("passive", active).hypothesis == passive


@pytest.mark.parametrize(
    ("reason", "sentence"), [(reason, s) for reason, found in SKIPPED.items() for s in found]
)
def test_skips_with_the_reason(transform, reason, sentence):
    assert transform("passive", sentence) == Skip(reason)


@pytest.mark.parametrize(
    ("active", "reversal", "tag"),
    [
        (
            "James Edmonds wrote the script.",
            "James Edmonds was written by the script.",
            "with_thing",
        ),
        ("She replaced James Marshall.", "She was replaced by James Marshall.", "two_beings"),
        ("The sheriff hanged the outlaw.", "The sheriff was hanged by the outlaw.", "two_beings"),
        ("Investors bought Norvik.", "Investors were bought by Norvik.", "with_name"),
    ],
)
def test_a_reversal_agrees_with_a_name_and_says_what_its_roles_are(
    transform, active, reversal, tag
):
    row = transform("passive_rev", active)
    assert (row.hypothesis, row.tags[-1]) == (reversal, tag)

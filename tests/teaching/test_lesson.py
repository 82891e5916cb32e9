from dataclasses import replace

import pytest

from adversarial_nli.language.segment import split_sentences
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.teaching.draw import drawn, take
from adversarial_nli.teaching.edits import (
    contradicting,
    sort_by_training_value,
    sort_crowded_first,
    sort_reworded_first,
)
from adversarial_nli.teaching.holding_out import hold_out, leaking
from adversarial_nli.teaching.keeping import crossed, genres, reordered_first
from adversarial_nli.teaching.lesson import PARTS
from adversarial_nli.teaching.wikipedia import with_subject_named
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.lesson import conjunct_swap


def pair(name, text="A cat sleeps.", **columns):
    ids = {"id": str(name), "source_id": str(name), "group_id": str(name)}
    return Pair(**ids | columns, premise=f"Premise {name}.", hypothesis=text, label=Label.NEUTRAL)


class OneInFour:
    name, read = "one_in_four", 0

    def rewrite(self, row, analysis, rng):
        self.read += 1
        return Skip("no") if int(row.id) % 4 else replace(row, hypothesis="A dog sleeps.")


def test_little_more_is_generated_than_is_taken_and_the_seed_decides_which():
    def draw(seed, most):
        transform = OneInFour()
        rows = take(drawn(map(pair, range(5000)), transform, seed=seed, workers=1), most)
        return [row for [row] in rows], transform.read

    rows, read = draw(0, 200)
    assert len(rows) == 200 and read <= 1500
    assert draw(0, 20)[0] == rows[:20] != draw(1, 20)[0]


def test_a_set_is_taken_whole_and_once():
    first, second, third = ([pair(f"{s}{n}", set_id=s) for n in range(4)] for s in "abc")
    assert take([first, second, third], 11) == [first, second]
    assert take([first, first, second], 12) == [first, second]
    assert take([first], 3) == []


def sides(rows, seed):
    """`hold_out`, with each row as a set."""
    return tuple([row for [row] in side] for side in hold_out([[row] for row in rows], seed))


@pytest.mark.parametrize("documents", [1, 3, 8])
def test_a_quarter_is_held_out_by_document_or_else_by_passage(documents):
    rows = [pair(n, source_id=str(n // 4 % documents), group_id=str(n // 4)) for n in range(96)]
    train, held = sides(rows, seed=0)
    assert (len(train), len(held)) == (72, 24)
    assert not {row.group_id for row in train} & {row.group_id for row in held}
    if documents == 8:
        assert not {row.source_id for row in train} & {row.source_id for row in held}


def sentence(n, verb="sold"):
    return f"Firm F{n} {verb} plant P{n} near town T{n} to buyer B{n} in year {1900 + n}."


NOTICE = "All figures in this report are unaudited, and may be revised without notice."


@pytest.mark.parametrize("seed", range(5))
def test_versions_of_a_document_stay_on_one_side_and_boilerplate_joins_none(seed):
    rows = [
        replace(pair(f"{n}-{verb}"), premise=f"{sentence(n, verb)} {NOTICE}")
        for n in range(16)
        for verb in ("sold", "leased")
    ]
    train, held = ({row.id.split("-")[0] for row in side} for side in sides(rows, seed))
    assert (len(train), len(held)) == (12, 4)


@pytest.mark.parametrize("seed", range(5))
def test_a_passage_with_most_of_the_rows_is_not_the_one_held_out(seed):
    rows = [pair(n, source_id="one", group_id=str(min(n, 1))) for n in range(9)]
    assert sides(rows, seed) == (rows[1:], rows[:1])


def test_a_scored_passage_leaks_from_inside_others_and_boilerplate_does_not():
    def passage(*numbers):
        return " ".join(map(sentence, numbers))

    leaks = [passage(1, 2, 3), passage(4, 5, 6), passage(7, 8, 9), passage(11)]
    scored = [passage(3, 4), passage(8), passage(10, 11), f"{passage(12)} {NOTICE}"]
    assert leaking([*leaks, f"{passage(13)} {NOTICE}"], scored) == set(leaks)


SWAPS = {
    "A man and a woman are dancing.": "A woman and a man are dancing.",
    "Two dogs and a cat sit on the porch.": "A cat and two dogs sit on the porch.",
    "A girl is holding a red kite and an apple.": "A girl is holding an apple and a red kite.",
    "Men and women are waiting.": "Women and men are waiting.",
    "Old men and women are waiting.": None,
    "A man and his dog are walking.": None,
    "A man and a woman are singing and dancing, respectively.": None,
    "A man and a woman in a red dress are dancing.": None,
    "A man and another man are talking.": None,
    "A girl looking at the camera and the boy making a face.": None,
    "A man sings and a woman dances.": None,
}


def test_only_whole_conjuncts_whose_order_means_nothing_are_exchanged(tools):
    pairs = [pair(number, text) for number, text in enumerate(SWAPS)]
    found = conjunct_swap.analyse(pairs, tools)
    assert found == [[(text, swapped)] if swapped else [] for text, swapped in SWAPS.items()]
    [row] = conjunct_swap.rewrite(pairs[0], found[0], None)
    assert (row.premise, row.hypothesis, row.label) == (*found[0][0], Label.ENTAILMENT)


def dates(passage, hypothesis, same_order=None, title=""):
    years = (1921, 1990), (1990, 1921)
    return ContrastSet(
        kind="entity_swap",
        source=pair("set"),
        passages=tuple(tuple(split_sentences(passage.format(*each))) for each in years),
        titles=(title, title),
        hypotheses=tuple(hypothesis.format(*each) for each in years),
        edited=("1921", "1990"),
        tag="date",
        same_order=same_order,
    )


def test_a_trimmed_set_keeps_every_sentence_that_its_edit_changed():
    passage = "It is old. It opened in {}. It is red. It closed in {}. It is gone."
    rows = dates(passage, "It opened in {}.").trimmed().rows()
    assert [row.premise for row in rows[::2]] == [
        "It opened in 1921. It is red. It closed in 1990.",
        "It opened in 1990. It is red. It closed in 1921.",
    ]


def test_a_trimmed_set_keeps_its_claims_sentence_though_the_edit_left_it_alone():
    made = dates("It is old. It opened then. That was in {}. It is red.", "It opened in {}.")
    made = replace(made, source=pair("set", "It opened then."))
    assert made.trimmed().premises == [f"It opened then. That was in {y}." for y in (1921, 1990)]


@pytest.mark.parametrize(
    ("title", "premise", "hypothesis"),
    [
        (
            "Old Mill (Oslo)",
            "[Old Mill (Oslo)] It opened in 1921 and closed in 1990.",
            "Old Mill opened in 1921.",
        ),
        (
            "1921 in mills",
            "[1921 in mills] It opened in 1921 and closed in 1990.",
            "It opened in 1921.",
        ),
        ("", "It opened in 1921 and closed in 1990.", "It opened in 1921."),
    ],
)
def test_a_wikipedia_claim_names_its_page_unless_the_edit_does(title, premise, hypothesis):
    made = dates("It opened in {} and closed in {}.", "It opened in {}.", title=title)
    first, second, *_ = with_subject_named(made).rows()
    assert (first.premise, first.hypothesis) == (premise, hypothesis)
    assert second.contrast_hypothesis == hypothesis


MILL = "The old mill by the river opened in {} and closed in {}."


def test_only_a_false_row_that_holds_both_things_is_a_contradiction():
    both = list(map(contradicting, dates(MILL, "It ran from {} to {}.", same_order=True).rows()))
    yes, no = Label.ENTAILMENT, Label.CONTRADICTION
    assert [row.label for row in both] == [yes, no, no, yes]
    assert [row.contrast_label for row in both] == [no, yes, yes, no]
    one = dates(MILL, "It opened in {}.").rows()
    assert list(map(contradicting, one)) == one


def test_reworded_sets_come_first_and_then_the_shortest():
    long, short = dates(MILL, MILL), dates(MILL, "The old mill by the river opened in {}.")
    reworded = dates(MILL, "In {}, the old mill by the river opened, and then in {} it closed.")
    assert sort_reworded_first([long, short, reworded]) == [reworded, short, long]


def test_short_claims_on_people_may_have_a_longer_premise_than_others():
    short, long = dates(MILL, "It opened in {}."), dates(f"{MILL} It is red.", "It opened in {}.")
    on_people = replace(long, tag="person")
    assert sort_by_training_value([long, short, on_people]) == [on_people, short, long]


def test_facts_come_first_if_their_premise_is_crowded_or_they_can_be_reversed():
    few = replace(pair(1), premise="Nora lived in Oslo.")
    many = replace(few, premise="Nora lived in Oslo and Lima.")
    twinned = replace(few, contrast_hypothesis="Oslo lived in Nora.")
    on_people = replace(twinned, tags=("person",))
    assert sort_crowded_first([few, many, twinned, on_people]) == [on_people, twinned, many, few]


def test_reordered_pairs_are_distilled_first_and_half_of_them_are_entailments():
    def caption(hypothesis, label):
        premise = "A tall man rides a brown horse."
        return replace(pair(1), premise=premise, hypothesis=hypothesis, label=label)

    labels = Label.CONTRADICTION, Label.NEUTRAL, Label.ENTAILMENT
    reordered = [caption("A brown horse carries a man.", label) for label in labels * 4]
    others = [
        caption(text, Label.ENTAILMENT)
        for text in ("A tall man rides a brown animal.", "A horse rides a man.", "Someone is out.")
    ]
    found = reordered_first(others + reordered)
    assert found[-3:] == others
    assert [row.label for row in found[:8]].count(Label.ENTAILMENT) == 4
    assert len(found) == 15


def test_a_true_claim_is_crossed_with_its_own_sentence_and_with_another():
    rows = dates(f"{MILL} It is red.", "It opened in {}.", title="Old Mill").rows()
    true = MILL.format(1921, 1990)
    assert {(row.premise, row.hypothesis) for row in crossed(rows, seed=0)} == {
        ("It opened in 1921.", true),
        ("It is red.", "It opened in 1921."),
    }


def test_the_seed_orders_the_written_pairs_so_that_a_few_cover_every_genre():
    rows = genres(seed=0)
    assert len({(row.premise, row.hypothesis) for row in rows}) == PARTS["genres"].rows
    assert all(row.premise and row.hypothesis for row in rows)
    assert {int(row.id.split(":")[1]) // 300 for row in rows[:60]} == set(range(6))
    assert rows == genres(seed=0) != genres(seed=1)

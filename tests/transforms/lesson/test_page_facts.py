"""The sentences are model-written, about invented people, and each stands for its kind."""

import pytest

from adversarial_nli.schema import Label
from adversarial_nli.transforms.lesson import page_facts


@pytest.fixture
def facts(contrast):
    return lambda text: contrast("page_facts", f"[Nora Velt (poet)] It rained. {text}", text)


def test_each_member_of_a_list_is_claimed_and_reversed(facts):
    sentence = "She has worked in Oslo, Lima and Nairobi."
    rows = facts(sentence)
    assert {(row.hypothesis, row.contrast_hypothesis) for row in rows} == {
        (f"Nora Velt has worked in {town}.", f"{town} has worked in Nora Velt.")
        for town in ("Oslo", "Lima", "Nairobi")
    }
    assert {(row.premise, row.label, row.contrast_label) for row in rows} == {
        (f"[Nora Velt (poet)] {sentence}", Label.ENTAILMENT, Label.CONTRADICTION)
    }


def test_an_article_moves_with_its_name(facts):
    twins = {row.contrast_hypothesis for row in facts("She sued the Dunmore Trading Company.")}
    assert twins == {
        "The Dunmore Trading Company sued Nora Velt.",
        "Nora Velt was sued by the Dunmore Trading Company.",
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "She married Kofi Osei.",
        "She worked with Ines Barrow.",
        "She is known as Ines Barrow.",
        "She retired in 1921.",
    ],
)
def test_a_claim_that_may_hold_both_ways_or_has_one_name_is_not_reversed(facts, sentence):
    assert {(row.contrast_hypothesis, row.contrast_label) for row in facts(sentence)} == {
        (None, None)
    }


def test_a_long_list_is_cut_short_and_people_come_first(facts):
    rows = facts("She taught Ines Barrow in Oslo, Lima, Nairobi, Paris, Quito and Madrid.")
    assert len(rows) == page_facts.MOST
    assert "person" in rows[0].tags and "person" not in rows[-1].tags


@pytest.mark.parametrize("sentence", ["She did not hire Kofi Osei.", "Kofi Osei lives in Oslo."])
def test_nothing_is_claimed_but_what_is_asserted_of_the_page(facts, sentence):
    assert facts(sentence) == "no_short_claim"

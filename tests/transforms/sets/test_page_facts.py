"""The sentences are model-written, about invented people, and each stands for its kind."""

from random import Random

import pytest

from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.sets import page_facts

pytestmark = pytest.mark.slow


@pytest.fixture
def facts(tools):
    def make(sentence, title="Nora Velt (poet)"):
        text = {"premise": f"It rained. {sentence}", "hypothesis": sentence}
        pair = Pair(id="1", source_id=title, group_id="g", label=Label.ENTAILMENT, **text)
        return page_facts.rewrite(pair, page_facts.analyse([pair], tools)[0], Random(0))

    return make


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
    assert isinstance(facts(sentence), Skip)

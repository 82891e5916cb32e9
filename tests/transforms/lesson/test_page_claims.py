"""The sentences are model-written, about invented people, and each stands for its kind."""

from contextlib import suppress

import pytest

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.wording.short import short_claims
from adversarial_nli.schema import Skip


@pytest.mark.parametrize(
    "case",
    [
        "The film stars Nora Velt, Ines Barrow and Kofi Osei. | Osei | The film stars Kofi Osei.",
        "Dunmore is a 1990 film directed by Nora Velt. | Velt | Dunmore was directed by Nora Velt. | Nora Velt directed Dunmore.",
        "Nora Velt was born in Oslo and studied law. | Oslo | Nora Velt was born in Oslo.",
        "Born in Oslo, Nora Velt is a poet. | Oslo | Nora Velt was born in Oslo.",
        "Born in Oslo, Nora Velt studied law. | Oslo | Nora Velt was born in Oslo.",
        "Nora Velt is known for playing Ines Barrow. | Barrow | Nora Velt played Ines Barrow. | Ines Barrow was played by Nora Velt.",
        "Nora Velt is a poet and the younger sister of Ines Barrow. | Barrow | Nora Velt is the younger sister of Ines Barrow. | Ines Barrow's younger sister is Nora Velt.",
        "Nora Velt built a mill with her savings in 1921. | 1921 | Nora Velt built a mill in 1921. | In 1921, Nora Velt built a mill.",
        "The film stars Nora Velt or Ines Barrow. | Barrow",
        "Nora Velt did not hire Ines Barrow. | Barrow",
        "Nora Velt may have hired Ines Barrow. | Barrow",
        "Kofi Osei said that Nora Velt hired Ines Barrow. | Barrow",
        "They hired Ines Barrow. | Barrow",
    ],
)  # fmt: skip
def test_a_sentence_is_cut_to_what_it_asserts_of_one_word(read, case):
    text, word, *expected = case.split(" | ")
    sentence, claims = read(text), []
    [part] = sentence.find(word)
    for predicate in sentence.predicates:
        with suppress(Doubt):
            claims += [claim.text() for claim in short_claims(sentence, predicate, part.head)]
    assert claims == expected


@pytest.fixture
def sets(outcomes):
    def make(title, sentence, before=""):
        premise = " ".join(filter(None, [f"[{title}]", before, sentence]))
        return outcomes("page_claims", premise, sentence), premise

    return make


def test_the_title_names_the_subject_and_is_exchanged_with_it(sets):
    found, _ = sets("Nora Velt (poet)", "She taught Ines Barrow in Oslo.")
    assert {tuple(each.premises) for each in found} == {
        (
            "[Nora Velt (poet)] She taught Ines Barrow in Oslo.",
            "[Ines Barrow (poet)] She taught Nora Velt in Oslo.",
        )
    }
    assert {each.hypotheses: each.same_order for each in found} == {
        ("Nora Velt taught Ines Barrow.", "Ines Barrow taught Nora Velt."): True,
        ("Ines Barrow was taught by Nora Velt.", "Nora Velt was taught by Ines Barrow."): False,
    }


def test_a_neighbour_joins_the_premise_if_it_holds_the_rival(sets):
    before = "It was written by Kofi Osei."
    found, premise = sets("Dunmore (film)", "The film stars Nora Velt and Ines Barrow.", before)
    assert {each.premises[0] for each in found} == {premise}
    assert {each.hypotheses for each in found} == {
        (f"Dunmore stars {name}.", "Dunmore stars Kofi Osei.")
        for name in ("Nora Velt", "Ines Barrow")
    }
    assert len({row.set_id for each in found for row in each.rows()}) == 2


@pytest.mark.parametrize(
    "sentence", ["It stars Nora Velt and Ines Barrow.", "Nora Velt worked with Ines Barrow."]
)
def test_two_who_share_a_role_are_not_exchanged(sets, sentence):
    [found], _ = sets("Dunmore", sentence)
    assert isinstance(found, Skip)

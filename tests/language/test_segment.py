import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.language.segment import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["Dr. Velt of the U.S. Navy left in May.", "He came back."],
        ["[St. Ives. A town]", "It lies on a bay.", "Boats land there."],
        ["It runs on Node.JS today.", "They left the bar.Then it shut."],
        ['She said "Go. Now."', "He went."],
        ["It is void if (a) Beta left; (b) Acme paid; or (c) Velt asks.", "It binds both."],
        ["Nobody said that Ms. Velt paid Cllr. Holt.", "She lives on Mill Rd.", "The end is near."],
        ["It shut in 1990.[1]", "It is a museum"],
    ],
)
def test_a_text_is_split_between_its_sentences(sentences):
    assert split_sentences(" \n\n".join(sentences)) == sentences


@given(
    st.lists(st.sampled_from([*"aA1.!?…。\"“”'()[] \n\xa0", "Dr.", ". The ", "é😀"])).map("".join)
)
def test_the_sentences_give_the_text_again(text):
    sentences = split_sentences(text)
    assert " ".join(sentences) == " ".join(text.split())
    assert all(sentences)

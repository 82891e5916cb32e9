import pytest

from adversarial_nli.language.en.words import family


@pytest.mark.parametrize(
    "words",
    ["direct directed Director co-directed", "produce producer produces", "write writer writing"],
)
def test_a_verb_and_its_doer_are_one_family(words):
    assert len(set(map(family, words.split()))) == 1


@pytest.mark.parametrize("words", ["direct produce", "her he", "door do"])
def test_other_words_are_not(words):
    assert len(set(map(family, words.split()))) == 2

"""The people are invented, and the sentences model-written."""

import pytest

from adversarial_nli.language.en.people.names import find_names, without_rank


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("T. J. Velt met Ines de la Barrow's son.", ["T. J. Velt", "Ines de la Barrow"]),
        ("After Nora Velt left, Ivo Osei, Jr. came.", ["Nora Velt", "Ivo Osei, Jr."]),
        ('[Salt Harbour] Nora Velt sang "Ivo Osei".', ["Nora Velt"]),
        ("Nora Velt directed the film Ivo Osei.", ["Nora Velt"]),
    ],
)
def test_a_name_is_found_whole_and_a_title_is_not(text, names):
    found = find_names(text)
    assert [name.text for name in found] == [text[n.start : n.end] for n in found] == names


@pytest.mark.parametrize("name", ["Sir Ivo Velt", "Ivo Velt (poet)", "Ivo Velt, Duke of Barrow"])
def test_a_rank_is_no_part_of_a_name(name):
    assert without_rank(name) == "Ivo Velt"

"""Forms of verbs."""

import pytest

from adversarial_nli.language.en.lexicon.verbs import lemmas_of


@pytest.mark.parametrize("verb", ["dare", "prep"])
def test_a_plain_present_that_lemminflect_lacks_is_the_lemma(verb):
    assert lemmas_of(verb, "VBP") == (verb,)

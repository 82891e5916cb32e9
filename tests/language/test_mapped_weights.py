"""The large parser reads the same with mapped weights and no padding."""

import numpy as np
import pytest
import spacy

from adversarial_nli.language.parser import ProseParser
from adversarial_nli.language.pipeline import PROSE, SMALL, default_location, load_pipeline

pytestmark = pytest.mark.slow
SHORT = "Acme bought Beta."
LONG = "Beta, which Ines Barrow founded in Oslo in 1990, was sold to Acme for $5 million in May."


def test_parses_are_those_of_spacys_own_loading():
    plain, mapped = spacy.load(default_location(PROSE)), load_pipeline(PROSE.name, entities=True)
    texts = [SHORT, LONG, " ".join([LONG] * 9)]  # the last is read in several spans
    for ours, theirs in zip(mapped.pipe(texts), plain.pipe(texts), strict=True):
        assert ours.to_json() == theirs.to_json()
        states = (doc._.trf_data.last_hidden_layer_state.dataXd for doc in (ours, theirs))
        np.testing.assert_allclose(*states, atol=1e-3)


def test_a_pipeline_with_no_transformer_is_left_as_it_is():
    [doc] = ProseParser(SMALL.name).parse([SHORT]).values()
    assert doc[:].root.text == "bought"


def test_spacy_itself_is_given_none_of_the_weights():
    folder = load_pipeline(PROSE.name, entities=True).path
    assert (folder / "transformer" / "model").stat().st_size < 5_000_000

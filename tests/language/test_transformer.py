"""The large parser reads the same with mapped weights and no padding."""

import pytest
import spacy
from torch.utils.flop_counter import FlopCounterMode

from adversarial_nli.language.parser import ProseParser
from adversarial_nli.language.pipeline import PROSE, SMALL, default_location, load_pipeline
from adversarial_nli.language.transformer import skip_padding

pytestmark = pytest.mark.slow
SHORT = "Acme bought Beta."
LONG = "Beta, which Ines Barrow founded in Oslo in 1990, was sold to Acme for $5 million in May."


def parsed(nlp, texts):
    with FlopCounterMode(display=False) as counter:
        docs = list(nlp.pipe(texts))
    return docs, counter.get_total_flops()


def test_parses_are_the_same_for_less_work():
    nlp, texts = spacy.load(default_location(PROSE)), [SHORT, LONG, " ".join([LONG] * 8)]
    before, padded = parsed(nlp, texts)
    nlp = load_pipeline(PROSE.name, entities=True)
    skip_padding(nlp)
    skip_padding(nlp)
    after, unpadded = parsed(nlp, texts)
    assert [doc.to_json() for doc in after] == [doc.to_json() for doc in before]
    for old, new in zip(before, after, strict=True):
        states = [doc._.trf_data.last_hidden_layer_state.data for doc in (old, new)]
        assert abs(states[0] - states[1]).max() < 1e-3
    assert unpadded < 0.5 * padded


def test_the_prose_parser_spends_next_to_nothing_on_padding():
    ProseParser().parse([SHORT])
    nlp = load_pipeline(PROSE.name, entities=True)
    apart = sum(parsed(nlp, [text])[1] for text in (SHORT, LONG))
    assert parsed(nlp, [SHORT, LONG])[1] < 1.02 * apart


def test_a_pipeline_with_no_transformer_is_left_as_it_is():
    [doc] = ProseParser(SMALL.name).parse([SHORT]).values()
    assert doc[:].root.text == "bought"


def test_spacy_itself_is_given_none_of_the_weights():
    folder = load_pipeline(PROSE.name, entities=True).path
    assert (folder / "transformer" / "model").stat().st_size < 5_000_000

"""The sentences are model-written."""

import re

import pytest

from adversarial_nli.language.en.writing import exchange_spans


@pytest.mark.parametrize(
    ("marked", "exchanged"),
    [
        ("<Ines> hired <Nora Velt> in May.", "Nora Velt hired Ines in May."),
        ("<The bank> sued <a clerk>.", "A clerk sued the bank."),
        ("<Ines> hired <Tom Velt Jr.>", "Tom Velt Jr. hired Ines."),
        ("<Tom Velt Jr.> hired <Ines>.", "Ines hired Tom Velt Jr."),
        ("<Tom Jones>' mother is <Nora>.", "Nora's mother is Tom Jones."),
        ("<Acme> bought <eBay>.", "eBay bought Acme."),
    ],
)
def test_two_spans_trade_places_and_the_text_is_mended(marked, exchanged):
    text = re.sub("[<>]", "", marked)
    spans = (re.search(re.escape(words), text).span() for words in re.findall("<(.*?)>", marked))
    assert exchange_spans(text, *spans) == exchanged

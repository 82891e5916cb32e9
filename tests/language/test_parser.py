"""The stored parses are the large parser's."""

import pytest

from adversarial_nli.language.parser import ProseParser
from tests.stored_parses import RECORD_VARIABLE, StoredParser, record_of, stored


@pytest.mark.slow
def test_the_large_parser_still_gives_the_stored_parses():
    parses = ProseParser().parse(stored())
    assert parses
    assert {text: record_of(doc) for text, doc in parses.items()} == stored(), "run `make parses`"


def test_a_stored_parse_is_built_again_whole():
    parses = StoredParser().parse(stored())
    assert {text: record_of(doc) for text, doc in parses.items()} == stored()


def test_a_sentence_with_no_stored_parse_says_how_to_get_one(monkeypatch):
    monkeypatch.delenv(RECORD_VARIABLE, raising=False)
    with pytest.raises(pytest.fail.Exception, match=r"'Nobody stored this\.': run `make parses`"):
        StoredParser().parse(["Nobody stored this."])

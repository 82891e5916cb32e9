"""Whatever text is written, in whatever format, is the text that is read back."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial_nli.schema import Label, Pair, features
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.output import row_writer
from adversarial_nli.userdata.pairs import PairReader
from adversarial_nli.userdata.rows import open_rows

PIECES = [
    *"a,;|\t\r\n\"'=+-@\\ \x00\u2028",
    "NA",
    "null",
    "1.0",
    "Zoë",
    "磁",
    "👩‍🎨",
    "<b>",
    "\x1b[0m",
]
TEXTS = (
    st.lists(st.sampled_from(PIECES), max_size=8)
    .map(lambda pieces: unicodedata.normalize("NFC", "".join(pieces)).strip())
    .filter(bool)
)
PAIRS = st.builds(
    Pair,
    id=TEXTS,
    source_id=TEXTS,
    group_id=TEXTS,
    premise=TEXTS,
    hypothesis=TEXTS,
    label=st.just(Label.NEUTRAL),
    tags=st.tuples(TEXTS),
)


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "tsv", "parquet"])
@settings(max_examples=25)
@given(pairs=st.lists(PAIRS, min_size=1, max_size=3, unique_by=lambda pair: pair.id))
def test_pairs_survive_a_round_trip(tmp_path_factory, suffix, pairs):
    path = tmp_path_factory.getbasetemp() / f"round_trip.{suffix}"
    with row_writer(path, features()) as write:
        for pair in pairs:
            write(pair.to_row())
    reader = PairReader(open_rows(path, None, ReadOptions()), ReadOptions())
    assert [row.outcome for row in reader] == pairs

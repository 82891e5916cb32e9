"""Long premises: windows of whole sentences, and the best one's answer."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli import Predictions, score
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation import selection
from adversarial_nli.evaluation.chunks import Chunking, windows
from adversarial_nli.schema import TWO_WAY
from tests.claims import NOT, E, saved_rows, supported

FILLER = " ".join(f"Line {n} says nothing of any use to anyone here." for n in range(500))
FACT = "The box is red."


class Reader:
    """Reads the first `room` words of a premise, and cannot answer about one with "Hmm"."""

    name, fingerprint, labels, warnings = "reader", "1", TWO_WAY, ()

    def __init__(self, room):
        self.room, self.asked = room, []

    def answer(self, premises, hypotheses):
        self.asked += zip(premises, hypotheses, strict=True)
        read = [" ".join(premise.split()[: self.room]) for premise in premises]
        yes = np.array(supported(read, hypotheses), np.float32)
        unreadable = {row: "?" for row, text in enumerate(read) if "Hmm" in text}
        return Predictions(np.c_[yes, 1 - yes], np.array(read) != np.array(premises), unreadable)


def rows_about(*premises):
    twin = {"contrast_hypothesis": "The box is blue.", "contrast_label": NOT}
    return [{"premise": text, "hypothesis": FACT, "label": E, **twin} for text in premises]


@given(st.lists(st.integers(1, 20), min_size=2, max_size=30), st.integers(20, 80))
def test_windows_are_whole_sentences_and_hold_every_two_neighbours(lengths, size):
    sentences = [" ".join([f"Sentence{n}"] * length) + "." for n, length in enumerate(lengths)]
    found = windows(" ".join(sentences), size)
    for pair in pairwise(sentences):
        assert any(" ".join(pair) in window for window in found)
    for window in found:
        own = [each for each in sentences if each in window]
        assert window == " ".join(own)
        assert len(window.split()) <= size or len(own) == 2


def test_an_abbreviation_ends_no_sentence():
    first, second = "Dr. J. Lee of the U.S. Navy came at ca. noon.", "He left “at once.”"
    assert windows(f"{first} {second} {first}", 6) == [first, second, first]


@pytest.mark.parametrize("text", ["word " * 999 + "end", "字" * 999 + "終", "x" * 9999 + "!"])
def test_text_with_no_stops_or_no_spaces_is_still_divided(text):
    found = windows(text, 50)
    assert max(map(len, found)) < len(text) / 5
    assert found[-1].endswith(text[-3:]) and sum(map(len, found)) > len(text)


@given(st.text("ab. \n字", max_size=200))
def test_splitting_again_always_ends(text):
    found = Chunking(60, eager=True).smaller(text)
    assert found == [text] or (len(found) > 1 and max(map(len, found)) < len(text))


@pytest.mark.parametrize("room", [400, 25])
def test_a_sentence_at_the_end_of_5000_words_is_found(tmp_path, room):
    rows, reader = rows_about(f"{FILLER} {FACT}", FACT), Reader(room)
    cut = score(Reader(room), dataset=rows).configs["dataset"]
    assert (cut.accuracy, cut.n_cut, cut.n_chunked) == (0.5, 1, 0)
    results = score(reader, dataset=rows, long_premise="chunks", output=tmp_path)
    found, (long, short) = results.configs["dataset"], saved_rows(tmp_path)
    assert (found.pair_accuracy, found.n_cut, found.n_chunked) == (1, 0, 1)
    assert (results.long_premise, long.probabilities[E], short.chunk) == ("chunks", 0.9, None)
    assert long.chunk.endswith(FACT) and len(long.chunk.split()) <= room
    assert len(reader.asked) == len(set(reader.asked))


def test_a_passage_is_split_only_if_it_does_not_fit(tmp_path, monkeypatch):
    read = selection.user_rows
    monkeypatch.setattr(selection, "user_rows", lambda *given: replace(read(*given), passages=True))
    rows = rows_about(f"{FILLER[: FILLER.index('Line 30')]}{FACT}", f"{FILLER} {FACT}")
    assert score(Reader(400), dataset=rows, output=tmp_path).configs["dataset"].accuracy == 1
    assert [bool(row.chunk) for row in saved_rows(tmp_path)] == [False, True]
    assert score(Reader(400), dataset=rows, long_premise="cut").configs["dataset"].n_cut == 1


def test_an_unreadable_window_leaves_a_row_unread_unless_another_supports_it(tmp_path):
    rows = rows_about(f"Hmm. {FILLER} {FACT}", f"Hmm. {FILLER}")
    score(Reader(400), dataset=rows, chunk_words=100, output=tmp_path)
    found = [(row.prediction, row.unreadable) for row in saved_rows(tmp_path)]
    assert found == [(E, None), (None, "?")]


@pytest.mark.parametrize(
    "options",
    [{"long_premise": "chunk"}, {"chunk_words": 0}, {"chunk_words": 9, "long_premise": "cut"}],
)
def test_a_wrong_setting_is_refused(options):
    with pytest.raises(UsageError, match=r"--long-premise|--chunk-words"):
        score(supported, dataset=rows_about(FACT), **options)

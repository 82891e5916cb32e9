"""Long premises: windows of whole sentences, and the best one's answer."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli import Predictions, score
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.chunks import chunks
from adversarial_nli.evaluation.windows import Windowing
from adversarial_nli.schema import TWO_WAY
from tests.checkpoints import language_model, random_checkpoint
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
    found = chunks(" ".join(sentences), size)
    for pair in pairwise(sentences):
        assert any(" ".join(pair) in window for window in found)
    for window in found:
        own = [each for each in sentences if each in window]
        assert window == " ".join(own)
        assert len(window.split()) <= size or len(own) == 2


def test_an_abbreviation_ends_no_sentence():
    first, second = "Dr. J. Lee of the U.S. Navy came at ca. noon.", "He left “at once.”"
    assert chunks(f"{first} {second} {first}", 6) == [first, second, first]


@pytest.mark.parametrize("text", ["word " * 999 + "end", "字" * 999 + "終", "x" * 9999 + "!"])
def test_text_with_no_stops_or_no_spaces_is_still_divided(text):
    found = chunks(text, 50)
    assert max(map(len, found)) < len(text) / 5
    assert found[-1].endswith(text[-3:]) and sum(map(len, found)) > len(text)


@given(st.text("abB. \n字", max_size=200), st.sampled_from(["chunks", "evidence"]))
def test_splitting_again_always_ends(text, way):
    found = Windowing(way, 60).smaller(text, "ab 字")
    assert found == [text] or max(map(len, found)) < len(text)


@pytest.mark.parametrize("room", [400, 25])
def test_a_sentence_at_the_end_of_5000_words_is_found(tmp_path, room):
    rows, reader = rows_about(f"{FILLER} {FACT}", FACT), Reader(room)
    cut = score(Reader(room), dataset=rows, long_premise="cut").configs["dataset"]
    assert (cut.accuracy, cut.n_cut, cut.n_chunked) == (0.5, 1, 0)
    results = score(reader, dataset=rows, long_premise="chunks", output=tmp_path)
    found, (long, short) = results.configs["dataset"], saved_rows(tmp_path)
    assert (found.pair_accuracy, found.n_cut, found.n_chunked) == (1, 0, 1)
    assert (results.long_premise, long.probabilities[E], short.chunk) == ("chunks", 0.9, None)
    assert long.chunk.endswith(FACT) and len(long.chunk.split()) <= room
    assert len(reader.asked) == len(set(reader.asked))


@pytest.mark.parametrize("room", [400, 25, 8])
def test_a_checker_gets_evidence_only_once_a_premise_does_not_fit(tmp_path, room):
    fitting = f"{FILLER[: FILLER.index(f'Line {(room - 4) // 10} ')]}{FACT}"
    results = score(Reader(room), dataset=rows_about(fitting, f"{FILLER} {FACT}"), output=tmp_path)
    found = results.configs["dataset"]
    assert (results.long_premise, found.pair_accuracy) == ("evidence", 1)
    assert (found.n_cut, found.n_chunked) == (0, 1)
    assert [row.evidence for row in saved_rows(tmp_path)] == [None, FACT]


def test_a_refusal_for_length_is_no_unreadable_answer():
    class Refusing(Reader):
        def answer(self, premises, hypotheses):
            found = super().answer(premises, hypotheses)
            refused = dict.fromkeys(np.flatnonzero(found.cut).tolist(), "too long")
            return Predictions(found.probabilities, found.cut, refused)

    rows = rows_about(*(f"Page {n}. {FILLER[:2000]}. {FACT}" for n in range(60)))
    found = score(Refusing(100), dataset=rows).configs["dataset"]
    assert (found.pair_accuracy, found.n_unreadable) == (1, 0)


def test_a_function_gets_the_premise_whole_unless_asked():
    premise, given = f"{FILLER} {FACT}", set()

    def function(premises, hypotheses):
        given.update(text for text in premises if "box" in text)
        return supported(premises, hypotheses)

    assert score(function, dataset=rows_about(premise)).long_premise == "whole"
    assert given == {premise}
    score(function, dataset=rows_about(premise), long_premise="evidence")
    assert given == {premise, FACT}


@pytest.mark.parametrize(
    ("way", "windows"), [("evidence", [None] * 2), ("sentences", [None, FACT])]
)
def test_sentences_reads_even_a_paragraph_in_windows(tmp_path, way, windows):
    rows = rows_about(*(f"{'It is up. ' * count}{FACT}" for count in (12, 13)))
    assert score(Reader(400), dataset=rows, long_premise=way, output=tmp_path).long_premise == way
    assert [row.evidence for row in saved_rows(tmp_path)] == windows


def test_an_nli_checkpoint_gets_evidence_though_the_premise_fits(tmp_path):
    """The support is what the checkpoint gives that window, in a contrast set as in any row."""
    model, filler = random_checkpoint(tmp_path / "model"), "A man is cooking. " * 10
    claims = ["A girl is riding a horse.", "A horse is riding a girl."]
    rows = [
        {"premise": f"{'A dog. ' * 50}{fact} {filler}", "hypothesis": claim, "set_id": "s"}
        | {"label": E if fact == claim else NOT}
        for fact in claims
        for claim in claims
    ]
    score(model, dataset=rows, output=tmp_path / "long", precision="fp32")
    long = saved_rows(tmp_path / "long")
    assert [row.evidence for row in long] == [claims[0]] * 2 + [claims[1]] * 2
    windows = [row | {"premise": saved.evidence} for row, saved in zip(rows, long, strict=True)]
    score(model, dataset=windows, output=tmp_path / "short", precision="fp32")
    for row, alone in zip(long, saved_rows(tmp_path / "short"), strict=True):
        assert row.probabilities == pytest.approx(alone.probabilities, abs=1e-5)
        assert (row.cut, alone.evidence) == (False, None)


def test_a_language_model_gets_evidence_only_once_the_premise_does_not_fit(tmp_path):
    model = language_model(tmp_path / "model", max_position_embeddings=1024)
    rows = rows_about(f"{'It is up. ' * 60}{FACT}", f"{'It is up. ' * 600}{FACT}")
    assert score(model, dataset=rows, output=tmp_path / "run").configs["dataset"].n_cut == 0
    assert [row.evidence for row in saved_rows(tmp_path / "run")] == [None, FACT]


def test_an_unreadable_window_leaves_a_row_unread_unless_another_supports_it(tmp_path):
    rows = rows_about(f"Hmm. {FILLER} {FACT}", f"Hmm. {FILLER}")
    score(Reader(400), dataset=rows, chunk_words=100, output=tmp_path)
    found = [(row.prediction, row.unreadable) for row in saved_rows(tmp_path)]
    assert found == [(E, None), (None, "?")]


@pytest.mark.parametrize(
    "options",
    [
        {"long_premise": "chunk"},
        {"chunk_words": 0},
        {"chunk_words": 9, "long_premise": "cut"},
        {"chunk_words": 9, "long_premise": "evidence"},
    ],
)
def test_a_wrong_setting_is_refused(options):
    with pytest.raises(UsageError, match=r"--long-premise|--chunk-words"):
        score(supported, dataset=rows_about(FACT), **options)

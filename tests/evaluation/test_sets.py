"""Contrast sets: counted whole, sampled whole, and never passed without reading the premise."""

from dataclasses import replace
from itertools import product

import pytest
from datasets import Dataset
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.evaluation.selection import sample_rows
from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.schema import TWO_WAY

E, NOT = TWO_WAY


def contrast_set(number, says, group=None, tags=()):
    """Four rows, answered by `says(premise, hypothesis)`. A text is 0, or 1 once exchanged."""
    return [
        ScoredRow(
            id=f"{number}:{premise}{hypothesis}",
            set_id=str(number),
            group_id=group or f"{number}:{premise}",
            premise=str(premise),
            hypothesis=str(hypothesis),
            label=E if premise == hypothesis else NOT,
            prediction=says(premise, hypothesis),
            probabilities={E: 0.5, NOT: 0.5},
            tags=(*tags, *(["counterfactual"] if premise else [])),
        )
        for premise, hypothesis in product((0, 1), repeat=2)
    ]


def summary(*sets):
    rows = [row for rows in sets for row in rows]
    return summarise(rows, TWO_WAY, file=None, digest="", n_dropped=0)


def reader(premise, hypothesis):
    return E if premise == hypothesis else NOT


def one_slip(premise, hypothesis):
    return NOT if premise else reader(premise, hypothesis)


@pytest.mark.parametrize("side", [0, 1], ids=["premise", "hypothesis"])
@pytest.mark.parametrize("answers", list(product(TWO_WAY, repeat=2)), ids=str)
def test_every_model_that_reads_one_side_or_none_gets_no_set(answers, side):
    found = summary(contrast_set(1, lambda *texts: answers[texts[side]]))
    assert (found.accuracy, found.n_sets, found.set_accuracy) == (0.5, 1, 0)


def test_a_set_needs_all_four_rows_and_a_slice_needs_them_all_tagged():
    found = summary(contrast_set(1, reader, tags=["voice"]), contrast_set(2, one_slip))
    assert (found.accuracy, found.n_sets, found.set_accuracy) == (7 / 8, 2, 0.5)
    assert (found.slices["voice"].n_sets, found.slices["voice"].set_accuracy) == (1, 1)
    halves = found.slices["counterfactual"]
    assert (halves.n, halves.n_sets, halves.set_accuracy, halves.set_ci95) == (4, 0, None, None)


def test_rows_outside_sets_do_not_count_as_sets():
    loose = [replace(row, set_id=None) for row in contrast_set(2, one_slip)]
    assert summary(contrast_set(1, reader), loose).set_accuracy == 1
    assert summary(loose).set_accuracy is None


def test_intervals_resample_groups_of_whole_sets():
    says = [reader, reader, one_slip] * 4
    found = summary(*(contrast_set(n, s, group=f"g{n // 2}") for n, s in enumerate(says)))
    assert found.set_ci95 == interval([s is reader for s in says], [n // 2 for n in range(12)])
    # Here the two premises of each set are in groups of their own.
    assert summary(*(contrast_set(n, s) for n, s in enumerate(says))).n_groups == 12


def test_many_rows_are_counted_in_shares_to_the_same_figures(monkeypatch):
    sets = [contrast_set(n, (reader, one_slip)[n % 3 == 0], tags=[f"t{n % 2}"]) for n in range(50)]
    whole = summary(*sets)
    monkeypatch.setattr("adversarial_nli.evaluation.summary._RECORDS_AT_ONCE", 30)
    monkeypatch.setattr("adversarial_nli.evaluation.results.ROWS_AT_ONCE", 7)
    assert summary(*sets) == whole


@given(st.integers(1, 60), st.integers(0, 5), st.sampled_from([0, 9]))
def test_a_sample_counts_rows_and_keeps_sets_whole(limit, seed, loose):
    sets = [f"set {number % 12}" for number in range(48)] + [None] * loose
    rows = Dataset.from_dict({"id": list(map(str, range(len(sets)))), "set_id": sets})
    sample = sample_rows(rows, limit, seed).to_dict()
    assert min(limit, len(rows)) - 4 < len(sample["id"]) <= limit
    assert all(sample["set_id"].count(name) == 4 for name in sample["set_id"] if name)
    assert set(sample["id"]) <= set(sample_rows(rows, limit + 1, seed)["id"])

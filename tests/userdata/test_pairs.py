"""Rows are read many at a time, and give what they would give one by one."""

import json

import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.schema import Skip
from adversarial_nli.userdata import pairs
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.pairs import PairReader
from adversarial_nli.userdata.rows import open_rows
from adversarial_nli.userdata.slices import MAX_SLICES

ROW = {"premise": "It rains.", "hypothesis": "It is wet.", "label": "entailment"}
MIXED = [
    ROW | {"id": "a"},
    ROW | {"id": "a", "label": "-"},
    ROW | {"id": "a", "premise": '["It rains.", "It pours."]'},
    ROW | {"tags": "x, y", "note": 1},
    ROW | {"premise": " ", "label": "no such label"},
    ROW | {"id": "4", "contrast_hypothesis": "It is dry.", "contrast_label": "contradiction"},
    ROW | {"id": "b", "contrast_hypothesis": "", "contrast_label": "no such label"},
    {"sentence1": "It snows.", "sentence2": "It is cold.", "gold_label": "neutral"},
]


def read(data, **options):
    return PairReader(open_rows(data, None, ReadOptions()), ReadOptions(), **options)


@pytest.mark.parametrize("size", [1, 3])
def test_the_size_of_a_batch_changes_no_row(monkeypatch, size):
    whole = read(MIXED)
    monkeypatch.setattr(pairs, "BATCH", size)
    assert (list(parts := read(MIXED)), parts.totals) == (list(whole), whole.totals)
    assert [row.id for row in whole] == ["a", "a#2", "a#3", "4", "5", "4#6", "b", "8"]
    assert [row.id for row in whole if isinstance(row.outcome, Skip)] == ["a#2", "5"]


def test_the_first_fault_is_named_whichever_column_or_step_finds_it(tmp_path):
    rows = [ROW, ROW | {"label": "maybe"}, ROW | {"premise": {"colour": "red"}}]
    (file := tmp_path / "rows.jsonl").write_text("\n".join([*map(json.dumps, rows), "{cut"]))
    with pytest.raises(InputError, match="row 2: unknown label 'maybe'"):
        read(file)


def test_the_row_that_makes_too_many_slices_is_named():
    with pytest.raises(InputError, match=f"row {MAX_SLICES + 1}: --slice-by"):
        read([ROW | {"n": n} for n in range(2 * MAX_SLICES)], slice_by="n")

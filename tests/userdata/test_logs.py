"""Logs of contexts and answers, as tools and people save them."""

import json

import numpy as np
import pandas as pd
import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.cells import texts_of
from adversarial_nli.userdata.dataset import read_dataset
from adversarial_nli.userdata.logs import log_contexts
from adversarial_nli.userdata.options import ReadOptions

CONTEXTS = ['FEES\nIt\'s €5, or "free" for a child', 'Renée keeps C:\\new, and "both" keys.']
PREMISE = "\n\n".join(CONTEXTS)
ANSWER = "It costs €5.\n- A child pays nothing."
SHAPES = {
    "list": CONTEXTS,
    "array": np.array(CONTEXTS, dtype=object),
    "numpy strings": list(np.array(CONTEXTS)),
    "objects": [{"id": n, "score": 0.5, "text": text} for n, text in enumerate(CONTEXTS)],
    "array of objects": np.array([{"pageContent": t, "tags": np.array(["a"])} for t in CONTEXTS]),
    "inner objects": [{"node": {"text": text}, "score": None} for text in CONTEXTS],
    "scored": [(text, 0.25) for text in CONTEXTS],
    "with gaps": [None, CONTEXTS[0], " ", CONTEXTS[1]],
    "json": json.dumps(CONTEXTS),
}


def texts(data, **options):
    rows = read_dataset(data, options=ReadOptions(**options)).dataset
    return list(zip(rows["premise"], rows["hypothesis"], strict=True))


@pytest.mark.parametrize(
    "names",
    [
        "user_input retrieved_contexts response",
        "input retrieval_context actual_output",
        "input retrievalContext actualOutput",
        "QUESTION Contexts Answer",
        "query source_documents result",
    ],
)
def test_a_log_needs_no_flags(names, tmp_path):
    row = dict(zip(names.split(), ("How much?", CONTEXTS, ANSWER), strict=True))
    gold = {"context": ["Ideal."], "expected_output": "Five.", "reference_contexts": ["Ideal."]}
    (tmp_path / "log.jsonl").write_text(json.dumps(row | gold | {"label": "supported"}))
    assert texts(tmp_path / "log.jsonl") == [(PREMISE, ANSWER)]
    assert log_contexts(row | gold, ReadOptions()) == CONTEXTS


@pytest.mark.parametrize("shape", SHAPES)
def test_a_csv_from_pandas_reads_as_its_frame_does(shape, tmp_path):
    frame = pd.DataFrame([{"contexts": SHAPES[shape], "answer": ANSWER, "label": "supported"}])
    frame.to_csv(tmp_path / "log.csv")
    assert texts(tmp_path / "log.csv") == texts(frame) == [(PREMISE, ANSWER)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("end", "sep"), [("\r\n", ";"), ("\r", ","), ("\n", "\t")])
def test_how_a_log_was_saved_makes_no_difference(encoding, end, sep, tmp_path):
    row = {"Contexts": SHAPES["array"], "ANSWER": ANSWER, "Label": "Supported"}
    text = pd.DataFrame([row, {}, row]).to_csv(index=False, sep=sep) + "\n\n"
    (tmp_path / "LOG.CSV").write_bytes(text.replace("\n", end).encode(encoding))
    assert texts(tmp_path / "LOG.CSV") == [(PREMISE, ANSWER)] * 2


def test_a_score_may_be_a_whole_number():
    assert texts_of([["A.", 1], ["B.", 0.5], ["C.", 0]], "contexts") == ["A.", "B.", "C."]


def test_printed_objects_give_their_text():
    cell = "[Document(metadata={'at': datetime(2020, 1, 2), 'ok': True}, page_content='A b.')]"
    assert texts_of(cell, "docs") == ["A b."]
    assert texts_of("array(['A.', 'B.'], dtype=object)", "docs") == ["A.", "B."]
    assert texts_of("[]", "docs") == []


@pytest.mark.parametrize(
    "cell",
    [
        "[Norvik] It was sold.",
        "[1]",
        "[1, 2]",
        "[[Main page]]",
        "[citation needed]",
        "[...]",
        "[None]",
        "['Yes'] he said ['no']",
        "['Tis the season]",
        '["Stop," she said]',
        "[note: 'a']",
        '{"city": "York"}',
        "[" + "'a' " * 50_000,
    ],
    ids=lambda cell: cell[:30],
)
def test_a_cell_that_only_starts_with_a_bracket_stays_text(cell):
    assert texts_of(cell, "contexts") == [cell.strip()]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("[" * 100_000, "nested over 30 levels"),
        (str(np.array(["A b."] * 2000)), "'...' for most of its items"),
        ([{"url": "x"}], "no 'text' or 'content'; its keys are 'url'"),
        ("[{'url': 'x'}]", "its keys are 'url'"),
        ('["\\ud83d"]', "half of a character"),
        (["a" * 150_000] * 2, "over 200,000 characters"),
    ],
    ids=range(6),
)
def test_contexts_that_cannot_be_read_name_their_row(cell, cause):
    with pytest.raises(InputError, match=f"row 1: .*{cause}"):
        texts([{"contexts": cell, "answer": "A.", "label": "supported"}])


def test_a_logs_names_do_not_displace_a_pairs():
    row = {"evidence": [{"title": "T", "text": "A."}, "B."], "claim": "C.", "label": "SUPPORTS"}
    assert texts([row | {"answer": "D.", "contexts": ["E."]}]) == [("A. B.", "C.")]
    assert log_contexts(row, ReadOptions()) is None
    named = {"premise": "A.", "contexts": ["E."], "said": "C.", "label": "SUPPORTS"}
    assert texts([named], hypothesis_column="said") == [("A.", "C.")]


def test_two_answers_that_differ_need_a_flag():
    rows = [{"contexts": ["A."], "answer": "Gold.", "response": "Said.", "label": "supported"}]
    with pytest.raises(InputError, match="'response' or 'answer'; choose with --hypothesis-col"):
        texts(rows)
    assert texts(rows, hypothesis_column="response") == [("A.", "Said.")]


def test_a_log_with_no_labels_is_told_what_it_can_do():
    with pytest.raises(InputError, match=r"no label column .* check` .* --documents"):
        texts([{"contexts": ["A."], "answer": "B."}])

"""A log's answers are scored by their claims."""

import json

import numpy as np
import pytest

from adversarial_nli import Label, Predictions, ReadOptions, score
from adversarial_nli.evaluation import evidence
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.threshold import rows_at
from adversarial_nli.schema import THREE_WAY

CONTEXTS = ["Staff get 24 days.", "Leave is not paid out."]


def quoted(premises, claims):
    return [0.9 if claim in text else 0.2 for text, claim in zip(premises, claims, strict=True)]


def log(*answers):
    return [{"contexts": CONTEXTS, "answer": answer, "label": "supported"} for answer in answers]


def scored(model, rows, folder, **options):
    score(model, dataset=rows, output=folder, **options)
    return list(map(json.loads, (folder / "predictions/dataset.jsonl").read_text().splitlines()))


def test_an_answer_needs_a_claim_and_support_for_each(tmp_path):
    answers = [
        "Sure! Here is a summary:\n- Leave is not paid out.\n- Staff get 24 days.",
        "Staff get 24 days. Leave is paid out.",
        "Sure! Here is a summary:",
    ]
    rows = scored(quoted, log(*answers), tmp_path)
    assert [row["hypothesis"] for row in rows] == answers
    assert [row["probabilities"]["entailment"] for row in rows] == [0.9, 0.2, 0]
    assert [row["claim"] for row in rows[1:]] == ["Leave is paid out.", None]
    assert [row["prediction"] == "entailment" for row in rows] == [True, False, False]


@pytest.mark.parametrize("split", [True, False])
def test_no_checker_can_pass_an_answer_with_no_claim(split, tmp_path):
    options = {"options": ReadOptions(split_answers=split), "threshold": 0}
    [row] = scored(lambda p, h: [True] * len(p), log("I don't know."), tmp_path, **options)
    assert row["prediction"] == "not_entailment"


@pytest.mark.parametrize(
    ("column", "split", "support"),
    [("answer", None, 0.9), ("answer", False, 0.2), ("claim", None, 0.2), ("claim", True, 0.9)],
)
def test_only_a_logs_answers_are_split_unless_asked(column, split, support, tmp_path):
    rows = [{"context": CONTEXTS, column: " ".join(CONTEXTS[::-1]), "label": "supported"}]
    [row] = scored(quoted, rows, tmp_path, options=ReadOptions(split_answers=split))
    assert row["probabilities"]["entailment"] == support


class Scripted:
    name, fingerprint, labels, warnings = "scripted", "1", THREE_WAY, ()

    def answer(self, premises, claims):
        odds = {"Narrow.": [0.4, 0.3, 0.3], "Doubted.": [0.45, 0.55, 0]}
        table = np.array([odds.get(claim, [1, 0, 0]) for claim in claims], np.float32)
        unread = {row: "Hm" for row, claim in enumerate(claims) if claim == "Garbled."}
        return Predictions(table, np.zeros(len(claims), bool), unread)


def test_a_rejected_claim_decides_and_a_threshold_sees_the_least_support(tmp_path):
    answers = log("Narrow. Doubted.", "Narrow. Garbled.", "Garbled. Doubted.")
    rows = scored(Scripted(), answers, tmp_path)
    assert [row["prediction"] for row in rows] == ["neutral", None, "neutral"]
    assert rows[0]["probabilities"] == {"entailment": 0.4, "neutral": 0.6, "contradiction": 0}
    folder = RunFolder(tmp_path)
    results = folder.read_results()
    again = rows_at(results.configs["dataset"], folder.iter_rows(results, "dataset"), 0.42)
    assert next(again).prediction == Label.NEUTRAL


def test_shuffled_contexts_are_asked_about_each_claim(tmp_path):
    rows = [
        {"contexts": [f"Ann has {n}.", "Bo has 9."], "answer": f"Bo has 9. Ann has {n}."}
        for n in range(4)
    ]
    rows = [row | {"label": "supported"} for row in rows]
    found = score(quoted, dataset=rows, shuffle_premises=True).configs["dataset"]
    assert (found.accuracy, found.shuffled.accuracy) == (1, 0)


def test_evidence_is_chosen_once_for_each_claim(monkeypatch, tmp_path):
    chosen, choose = [], evidence.evidence
    monkeypatch.setattr(evidence, "evidence", lambda *a: chosen.append(a[1]) or choose(*a))
    contexts = [*CONTEXTS, "The weather was mild. " * 50]
    rows = [{"contexts": contexts, "answer": " ".join(CONTEXTS), "label": "supported"}]
    [row] = scored(quoted, rows, tmp_path, long_premise="evidence")
    assert chosen == CONTEXTS
    assert row["evidence"] == CONTEXTS[0]

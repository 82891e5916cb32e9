"""The threshold that `teach` saves."""

import json
from dataclasses import replace

import pytest

from adversarial_nli import load_checker, score, teach
from adversarial_nli.errors import UsageError
from adversarial_nli.models.huggingface.saved import read_passages
from adversarial_nli.report.seeds import grouped
from adversarial_nli.training.learner import Learner

SMALL = {"source": "sample", "configs": "snli", "train_limit": 8, "limit": 8, "precision": "fp32"}
SMALL["without"] = "answers"


@pytest.mark.slow
def test_the_folder_keeps_its_threshold_and_its_reading(checkpoint, rows, tmp_path, monkeypatch):
    log = [
        {"contexts": [r["premise"]], "answer": f"Sure! {r['hypothesis']}", "label": r["label"]}
        for r in rows
    ]
    given = SMALL | {"validate_on": log, "train_on": rows, "chunk_words": 7, "output": tmp_path}
    taught = teach(checkpoint, **given, max_false_accepts=0.25)
    saved = json.loads((taught.model / "checker.json").read_text())
    assert not any(row["premise"] in read_passages(taught.model) for row in rows)
    again = score(taught.model, dataset=log, precision="fp32")
    assert again.threshold == taught.after.threshold == saved["threshold"] is not None
    assert (again.long_premise, again.checker["chunk_words"]) == ("chunks", 7)
    found = again.configs["dataset"]
    assert found.false_accept_rate == saved["chosen"]["false_accepts"] <= 0.25
    assert found.false_reject_rate == saved["chosen"]["false_rejects"]
    assert load_checker(taught.model).threshold == saved["threshold"]
    for file in taught.report, taught.model / "README.md":
        assert "at most 25.0% false accepts" in file.read_text()

    monkeypatch.setattr(Learner, "update", lambda *_: pytest.fail("it trained"))
    with pytest.raises(UsageError, match=r"a threshold from other rows.*--overwrite"):
        teach(checkpoint, **given, max_false_accepts=0)
    assert load_checker(taught.model).threshold == saved["threshold"]
    stricter = teach(checkpoint, **given, max_false_accepts=0, overwrite=True)
    assert stricter.after.threshold > saved["threshold"]


@pytest.mark.slow
def test_by_default_it_is_chosen_on_the_validation_split(checkpoint, tmp_path):
    taught = teach(checkpoint, **SMALL, output=tmp_path)
    chosen = json.loads((taught.model / "checker.json").read_text())["chosen"]
    found = score(
        taught.model, configs="snli", source="sample", split="validation", precision="fp32"
    )
    assert found.configs["snli"].false_accept_rate == chosen["false_accepts"]
    assert taught.before.threshold is None and chosen["sets"] == ["snli"]
    seed = replace(taught.after, seed=1, threshold=0.123)
    assert len(grouped([("a", taught.after), ("b", seed)])) == 1


def test_rows_that_cannot_give_one_are_refused_before_any_training(checkpoint, rows, tmp_path):
    with pytest.raises(UsageError, match="both supported and not"):
        teach(checkpoint, **SMALL, validate_on=rows[:1], output=tmp_path / "out")
    with pytest.raises(UsageError, match="a share from 0 to 1"):
        teach(checkpoint, **SMALL, max_false_accepts=5, output=tmp_path / "out")
    assert not (tmp_path / "out").exists()

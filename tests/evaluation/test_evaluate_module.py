"""The `evaluate` metric and `compute_metrics` give the figures of a run."""

import json

import evaluate
import numpy as np
import pytest
import transformers

from adversarial_nli import METRIC_PATH, compute_metrics, load, score
from adversarial_nli.errors import UsageError
from tests.checkpoints import random_checkpoint

E, N, C, NO = "entailment", "neutral", "contradiction", "not_entailment"
CONFIGS = ["role_swap", "passive_rev", "snli"]


@pytest.fixture
def metric():
    return evaluate.load(METRIC_PATH, keep_in_memory=True)


@pytest.fixture(scope="module")
def sets():
    return load("role_swap", split="test", source="sample")


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scored")
    model = random_checkpoint(folder / "model", names=(C, E, N))
    options = {"source": "sample", "precision": "fp32", "long_premise": "cut"}
    return folder, score(str(model), configs=CONFIGS, output=folder / "run", **options)


@pytest.mark.parametrize("name", CONFIGS)
def test_the_metric_equals_a_runs_results(metric, scored, name):
    folder, results = scored
    lines = (folder / "run" / "predictions" / f"{name}.jsonl").read_text().splitlines()
    rows = list(map(json.loads, lines))
    for batch in rows[:7], rows[7:]:  # the first ends inside a set
        metric.add_batch(
            predictions=[row["prediction"] for row in batch],
            references=[row["label"] for row in batch],
            contrast_predictions=[row["contrast_prediction"] for row in batch],
            contrast_references=[row["contrast_label"] for row in batch],
            groups=[row["group_id"] for row in batch],
            set_ids=[row["set_id"] for row in batch],
            supports=[row["probabilities"][E] for row in batch],
        )
    found = metric.compute()
    assert {"set_ci95", "pair_ci95", "auroc"} <= found.keys()
    assert found == {key: getattr(results.configs[name], key) for key in found}


def test_three_way_answers_are_read_two_way_on_two_way_rows(metric, sets):
    gold = sets.features["label"].int2str(sets["label"][:])
    said = ["ENTAILMENT" if label == E else (N, C)[n % 2] for n, label in enumerate(gold)]
    found = metric.compute(predictions=said, references=gold, set_ids=sets["set_id"])
    assert (found["set_accuracy"], found["n_sets"], found["auroc"]) == (1, len(sets) // 4, None)
    assert metric.compute(predictions=[NO, E], references=[C, E])["accuracy"] == 1
    assert metric.compute(predictions=[N, E], references=[C, E])["accuracy"] == 0.5


def test_rows_may_be_added_one_at_a_time(metric):
    for said, gold in zip((E, None, C, E), (E, NO, NO, E), strict=True):
        metric.add(prediction=said, reference=gold, set_ids=0)
    found = metric.compute()
    assert (found["n_sets"], found["set_accuracy"], found["n_unreadable"]) == (1, 0, 1)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"references": [1]}, "1 is not a label's name"),
        ({"predictions": ["LABEL_0"]}, "'LABEL_0' is not a label's name"),
        ({"references": [None]}, "every row needs a label"),
        ({"contrast_references": [E]}, "give both"),
        ({"sets": ["a"]}, "Bad inputs"),
        ({"set_ids": ["a", "b"]}, "Mismatch in the number"),
    ],
)
def test_what_cannot_be_read_is_refused(metric, inputs, cause):
    with pytest.raises(ValueError, match=cause):
        metric.compute(**{"predictions": [E], "references": [E]} | inputs)


def test_a_trainer_reports_a_runs_figures(scored, sets):
    folder, results = scored
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder / "model")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder / "model")
    length = {"truncation": "only_first", "max_length": model.config.max_position_embeddings}
    rows = sets.map(
        lambda row: tokenizer(row["premise"], row["hypothesis"], **length), keep_in_memory=True
    )
    found = transformers.Trainer(
        model,
        transformers.TrainingArguments(folder / "trainer", use_cpu=True, report_to=[]),
        eval_dataset=rows,
        processing_class=tokenizer,
        compute_metrics=compute_metrics(rows, model.config.id2label),
    ).evaluate()
    result = results.configs["role_swap"]
    for key in ("accuracy", "pair_accuracy", "set_accuracy", "false_accept_rate", "auroc"):
        assert found[f"eval_{key}"] == pytest.approx(getattr(result, key), abs=1e-3)
    assert (found["eval_set_ci95_low"], found["eval_set_ci95_high"]) == result.set_ci95


@pytest.mark.parametrize(
    ("names", "yes", "no"),
    [
        ((C, N, E), [0, 0, 1], [0, 1, 0]),
        (("unsupported", "supported"), [0, 1], [1, 0]),
        ((E, C), [1, 0], [0, 1]),
        ((E,), [1], [-1]),
        ((NO,), [-1], [1]),
    ],
)
def test_any_head_that_is_right_passes_every_set(sets, names, yes, no):
    logits = np.array([no if label else yes for label in sets["label"]])
    found = compute_metrics(sets, dict(enumerate(names)))(((logits, "states"), None))
    assert (found["set_accuracy"], found["pair_accuracy"], found["auroc"]) == (1, 1, 1)


def test_twins_that_were_not_asked_give_no_pair_accuracy():
    rows = load("passive_rev", split="test", source="sample")
    found = compute_metrics(rows, {0: E, 1: N, 2: C})((np.tile([0, 0, 1], (len(rows), 1)), None))
    assert (found["accuracy"], "pair_accuracy" in found) == (1, False)


def test_compute_metrics_guesses_nothing(sets):
    for names in {0: "LABEL_0", 1: "LABEL_1"}, {0: N, 1: C}, {}:
        with pytest.raises(UsageError, match="does not say what each logit means"):
            compute_metrics(sets, names)
    with pytest.raises(UsageError, match="label 0 is not a label's name"):
        compute_metrics(type(sets).from_dict({"label": [0]}), {0: E, 1: NO})
    with pytest.raises(UsageError, match=r"the shape \(3, 2\)"):
        compute_metrics(sets, {0: E, 1: NO})((np.zeros((3, 2)), None))

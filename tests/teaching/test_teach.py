"""`teach` from end to end, on the sample and a tiny model."""

import json
import shutil
from collections import Counter

import pytest
from huggingface_hub import ModelCard
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from adversarial_nli import ReadOptions, augment, load, teach
from adversarial_nli.cli.main import main
from adversarial_nli.errors import InputError, ModelError, UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.models.huggingface.saved import read_passages
from adversarial_nli.teaching import job
from adversarial_nli.training.learner import Learner
from adversarial_nli.training.original import Original
from tests.own_kind import EVENTS, SEQUENCE_FILE

pytestmark = pytest.mark.slow

NEWS = [
    "Norvik bought Altera Foods in 2011.",
    "Two officers stopped a cyclist.",
    "The committee dismissed the treasurer.",
    "The landlord sued the tenant.",
    "The coach praised the goalkeeper.",
    "The editor hired a photographer.",
    "The nurse thanked the pilot.",
    "The judge questioned the witness.",
]


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def taught(checkpoint, tmp_path_factory):
    arguments = {"documents": NEWS, "source": "sample", "precision": "fp32"}
    arguments["output"] = tmp_path_factory.mktemp("taught")
    return teach(checkpoint, **arguments), arguments


def test_it_writes_both_runs_and_a_page_that_says_what_changed(taught):
    result, arguments = taught
    folder = arguments["output"]
    assert (result.model, result.report) == (folder / "after" / "model", folder / "report.html")
    assert {"snli", "role_swap", "entity_swap", "documents"} <= set(result.after.configs)
    digests = [{n: c.digest for n, c in r.configs.items()} for r in (result.before, result.after)]
    assert digests[0] == digests[1]
    assert result.before.revision != result.after.revision
    assert any("on documents" in sentence for sentence in result.changes)
    assert result.changes[0] in result.report.read_text()
    assert main(["report", str(folder / "before"), str(folder / "after")]) == 0


def test_the_lesson_holds_whole_sets_true_rewordings_and_nothing_that_is_scored(taught):
    result, arguments = taught
    lesson = lines(arguments["output"] / "lesson.jsonl")
    parts = Counter(row["part"] for row in lesson)
    assert {"role_swap", "entity_swap", "passive", "passive_rev", "documents"} <= set(parts)
    distilled = [each["name"] for each in result.after.training["distil_on"]]
    assert distilled == ["snli", "crossed", "genres"]
    trained = {each["name"]: each["rows"] for each in result.after.training["train_on"]}
    assert trained == {name: rows for name, rows in parts.items() if name not in distilled}
    assert "contradiction" in {row["label"] for row in lesson if row["part"] == "role_swap"}
    assert set(Counter(row["set_id"] for row in lesson if row["set_id"]).values()) == {4}
    reversals = Counter(row["label"] for row in lesson if row["part"] == "passive_rev")
    assert reversals["entailment"] == reversals["contradiction"]
    scored = [
        row for file in arguments["output"].glob("after/predictions/*") for row in lines(file)
    ]
    assert not {row["premise"] for row in lesson} & {row["premise"] for row in scored}
    held = {row["document"] for row in scored if row["document"]}
    assert held and not held & {row["source_id"] for row in lesson if row["part"] == "documents"}


def test_the_model_loads_in_plain_transformers_with_a_card(taught, checkpoint):
    result, _ = taught
    network = AutoModelForSequenceClassification.from_pretrained(result.model)
    inputs = AutoTokenizer.from_pretrained(result.model)("a cat", "a dog", return_tensors="pt")
    assert network(**inputs).logits.shape == (1, 3)
    card = ModelCard.load(result.model / "README.md")
    assert card.data.pipeline_tag == "text-classification"
    for each in result.after.training["train_on"]:
        assert f"| {each['name']} | {each['rows']} |" in card.text
    assert result.changes[0] in card.text
    assert "a peak rate of 8e-05 (0.00016 for damped matrices)" in card.text
    assert str(checkpoint.parent) not in card.content and "Norvik" not in card.content
    assert "`sample`" in card.text and "SNLI" not in card.text and "FEVER" not in card.text


def test_the_model_records_the_lessons_passages_and_none_that_is_scored(taught):
    result, arguments = taught
    passages, folder = read_passages(result.model), arguments["output"]
    assert all(row["premise"] in passages for row in lines(folder / "lesson.jsonl"))
    scored = (row for file in folder.glob("after/predictions/*") for row in lines(file))
    assert not any(row["premise"] in passages for row in scored)
    assert result.after.configs["documents"].n_seen == 0
    assert result.after.configs["documents"].reading[0].startswith("Read ")


SMALL = {"source": "sample", "configs": "snli", "train_limit": 32, "precision": "fp32"}


def test_scored_passages_are_kept_out_of_the_documents_and_of_added_pairs(checkpoint, tmp_path):
    rows = [{"premise": text.upper(), "hypothesis": text, "label": "entailment"} for text in NEWS]
    new = {"premise": "A mill burned down.", "hypothesis": "A mill burned.", "label": "entailment"}
    data = {"dataset": augment(documents=NEWS), "train_on": [*rows, new], "distil_on": rows}
    result = teach(checkpoint, documents=NEWS, **data, **SMALL, output=tmp_path)
    trained = {each["name"]: each["rows"] for each in result.after.training["train_on"]}
    assert trained["dataset"] == 1 and "documents" not in trained
    assert not any(text in read_passages(result.model) for text in NEWS)
    said = " ".join(result.comparison.notes)
    assert "The documents give nothing to teach" in said
    assert "8 of the 9 rows of dataset are not trained on" in said


def test_a_lesson_among_its_documents_repeats_without_parsing_and_keeps_an_edited_card(
    checkpoint, tmp_path, monkeypatch, new_cache
):
    cache = new_cache()
    monkeypatch.chdir(tmp_path)
    for number, text in enumerate(NEWS):
        (tmp_path / f"{number}.txt").write_text(f"{text[:-1]} at Zorvath.")
    first = teach(checkpoint, documents=".", **SMALL, output="runs/t")
    files = (path for path in cache.rglob("*") if path.is_file())
    assert not any(b"Zorvath" in path.read_bytes() for path in files)
    card = first.model / "README.md"
    card.write_text(edited := card.read_text() + "\nThe editor thanked the pilot.\n")
    monkeypatch.delattr("adversarial_nli.generation.shards.apply_transform")
    assert teach(checkpoint, documents=".", **SMALL, output="runs/t").after == first.after
    assert card.read_text() == edited


def test_a_finished_lesson_is_not_repeated_and_another_does_not_replace_it(
    taught, checkpoint, monkeypatch
):
    result, arguments = taught
    monkeypatch.setattr(Learner, "update", lambda *_: pytest.fail("it trained"))
    page = result.report.read_bytes()
    assert teach(checkpoint, **arguments).after == result.after
    with pytest.raises(UsageError, match="pass --overwrite"):
        teach(checkpoint, **arguments, learning_rate=0.5)
    with pytest.raises(UsageError, match="teaching would replace"):
        teach(result.model, **arguments, overwrite=True)
    assert result.report.read_bytes() == page


@pytest.mark.usefixtures("narrow_damping")
def test_a_stopped_lesson_resumes_to_the_same_weights(taught, checkpoint, monkeypatch, tmp_path):
    _, arguments = taught
    arguments = arguments | {"output": tmp_path, "checkpoint_minutes": 0, "batch_size": 8}
    update, updates = Learner.update, []

    def update_or_stop(*given):
        updates.append(None)
        if len(updates) == 25:
            raise ModelError("stopped")
        return update(*given)

    whole = teach(checkpoint, **arguments | {"output": tmp_path / "whole"}).after
    monkeypatch.setattr(Learner, "update", update_or_stop)
    with pytest.raises(ModelError, match="stopped"):
        teach(checkpoint, **arguments)
    assert teach(checkpoint, **arguments).after.revision == whole.revision
    assert len(updates) == whole.training["updates"] + 5


def test_without_fevers_training_claims_it_uses_uncited_pages_and_says_so(
    checkpoint, sample_copy, tmp_path, capsys
):
    (sample_copy / "train.jsonl").unlink()
    flags = f"--model {checkpoint} --source {sample_copy} --configs snli entity_swap"
    assert main(["teach", *flags.split(), "--output", str(tmp_path / "out")]) == 0
    said = capsys.readouterr().out
    assert "Wikipedia pages that no validation or test claim cites" in said
    assert f"Model: {tmp_path / 'out' / 'after' / 'model'}" in said
    rows = lines(tmp_path / "out" / "lesson.jsonl")
    parts = {"wikipedia", "page_claims", "page_facts"}
    assert parts <= {row["part"] for row in rows}
    pages = {row["source_id"] for row in rows if row["part"] in parts}
    held = load("entity_swap", split="validation+test", source=sample_copy)["premise"]
    assert pages and not any(premise.startswith(f"[{page}]") for page in pages for premise in held)


def test_own_pairs_are_added_and_their_reading_flags_touch_no_other_rows(
    checkpoint, rows, save_rows, sample_copy, tmp_path
):
    shutil.rmtree(sample_copy / "wiki-pages")
    own = [{"a": r["premise"], "b": r["hypothesis"], "label": r["label"]} for r in rows]
    result = teach(
        checkpoint,
        source=sample_copy,
        output=tmp_path / "out",
        train_on=save_rows(own, "own"),
        options=ReadOptions(premise_column="a", hypothesis_column="b"),
        train_limit=10,
        mix={"own": 12, "role_swap": 15, "entity_swap": 8},
    )
    sizes = {each["name"]: each["rows"] for each in result.after.training["train_on"]}
    assert (sizes["own"], sizes["role_swap"], sizes["passive"]) == (12, 12, 10)
    assert "entity_swap" not in {*sizes, *result.after.configs}
    assert "neither FEVER's training claims nor" in (result.model / "README.md").read_text()


def test_a_kind_of_the_users_own_is_taught_and_scored(checkpoint, tmp_path):
    file, output = tmp_path / "order.py", tmp_path / "out"
    file.write_text(SEQUENCE_FILE)
    for number, text in enumerate(EVENTS):
        (tmp_path / f"{number}.txt").write_text(text)
    flags = f"--model {checkpoint} --source sample --configs snli --train-limit 32 --workers 2"
    own = ["--transforms", f"{file}:SEQUENCE", "--documents", *map(str, tmp_path.glob("*.txt"))]
    assert main(["teach", *flags.split(), *own, "--output", str(output)]) == 0
    taught = [row for row in lines(output / "lesson.jsonl") if row["part"] == "documents"]
    held = lines(output / "after" / "predictions" / "documents.jsonl")
    assert {row["tags"][0] for row in taught} == {row["tags"][0] for row in held} == {"sequence"}
    assert len(taught) + len(held) == 4 * len(EVENTS)
    scored = RunFolder(output / "after").read_results().configs["documents"]
    assert scored.own_kinds["sequence"]["tests"] == "the order of events"


def test_an_export_gives_the_lesson_its_fever_rows(checkpoint, tmp_path):
    assert main(["export", str(tmp_path / "export"), "--source", "sample"]) == 0
    teach(checkpoint, source=tmp_path / "export", output=tmp_path / "out", train_limit=8)
    rows = [row for row in lines(tmp_path / "out" / "lesson.jsonl") if row["part"] == "entity_swap"]
    exported = load("entity_swap", split="train", source=tmp_path / "export")["id"]
    assert rows and {row["id"] for row in rows} <= set(exported)


@pytest.fixture
def no_lesson(monkeypatch):
    monkeypatch.setattr(job, "make_lesson", lambda *_: pytest.fail("it began the slow work"))


@pytest.mark.usefixtures("no_lesson")
@pytest.mark.parametrize(
    ("model", "arguments", "message"),
    [
        (lambda premises, hypotheses: [], {}, "behind a function.*augment --documents"),
        ("checker.py:check", {}, "behind a function.*augment --documents"),
        ("llama", {"endpoint": "http://localhost:1/v1"}, "behind a server.*augment --documents"),
        ((object(), object()), {}, "save_pretrained"),
        ("da", {}, "comes with no weights"),
        ("encoder", {}, "no weights for a classification head"),
        ("checkpoint", {"documents": "absent.txt"}, "no such file or folder"),
        ("checkpoint", {"transforms": "negation"}, "add --documents"),
        ("checkpoint", {"train_on": "absent.csv"}, "no such file or folder"),
        ("checkpoint", {"mix": {"role": 4}}, "--mix role: the training sets are role_swap"),
        ("checkpoint", {"split": "train"}, "score validation or test"),
        ("checkpoint", {"validate_on": "absent.csv"}, "no such file or folder"),
        ("checkpoint", {"chunk_words": 0}, "--chunk-words must be"),
        ("checkpoint", {"epochs": 0}, "--epochs must be"),
    ],
)
def test_a_mistake_is_named_before_any_work(model, arguments, message, request, tmp_path):
    model = request.getfixturevalue(model) if model in ("encoder", "checkpoint") else model
    with pytest.raises((UsageError, InputError, ModelError), match=message):
        teach(model, source="sample", output=tmp_path / "out", **arguments)
    assert not (tmp_path / "out").exists()


@pytest.mark.usefixtures("no_lesson")
def test_another_runs_page_is_not_replaced(checkpoint, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(UsageError, match=r"holds a report\.html of its own"):
        teach(checkpoint, source="sample", output=tmp_path)


def test_states_are_kept_on_the_genres_and_on_the_users_pairs_alone(
    checkpoint, rows, tmp_path, monkeypatch
):
    drift, kept = Original.drift, []

    def watched(original, output, batch, chosen):
        kept.extend(chosen)
        return drift(original, output, batch, chosen)

    monkeypatch.setattr(Original, "drift", watched)
    data = {"source": "sample", "configs": "snli", "distil_on": rows[:5], "train_limit": 12}
    result = teach(checkpoint, **data, precision="fp32", output=tmp_path)
    assert len(result.after.training["distil_on"]) == 4
    assert len(kept) == 12 + 5

"""`teach` from end to end, on the sample and a tiny model."""

import json
from collections import Counter

import pytest
from huggingface_hub import ModelCard
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from adversarial_nli import ReadOptions, augment, load, load_checker, teach
from adversarial_nli.cli.main import main
from adversarial_nli.errors import InputError, ModelError, UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.models.huggingface.saved import read_passages
from adversarial_nli.models.settings import read_settings
from adversarial_nli.teaching import job
from adversarial_nli.teaching.parts import PARTS
from adversarial_nli.training.learner import Learner
from adversarial_nli.transforms.registry import KINDS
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
    arguments = {"documents": NEWS, "train_limit": 80, "limit": 16, "validation_limit": 16}
    arguments |= {"precision": "fp32", "output": tmp_path_factory.mktemp("taught")}
    return teach(checkpoint, **arguments), arguments


def test_it_writes_both_runs_and_a_page_that_says_what_changed(taught):
    result, arguments = taught
    folder = arguments["output"]
    assert (result.model, result.report) == (folder / "after" / "model", folder / "report.html")
    assert list(result.after.configs) == ["prose", "documents"]
    digests = [{n: c.digest for n, c in r.configs.items()} for r in (result.before, result.after)]
    assert digests[0] == digests[1]
    assert result.before.revision != result.after.revision
    assert any("on documents" in sentence for sentence in result.changes)
    assert result.changes[0] in result.report.read_text()
    assert main(["report", str(folder / "before"), str(folder / "after")]) == 0


def test_it_reads_sentences_before_and_after_and_as_it_ships(taught):
    result, _ = taught
    assert result.before.long_premise == result.after.long_premise == "sentences"
    premise = f"{'It is up. ' * 20}The mill opened."
    [sentence] = load_checker(result.model).check(premise, "The mill opened.").sentences
    assert sentence.evidence == "The mill opened."


def test_everyday_pairs_temper_the_threshold_of_prose(taught):
    chosen = read_settings(taught[0].model).chosen
    assert chosen["sets"] == ["prose", "everyday"]
    assert chosen["supported"] + chosen["unsupported"] == 2 * 16


def test_the_lesson_holds_sets_of_every_kind_and_nothing_that_is_scored(taught):
    result, arguments = taught
    lesson = lines(arguments["output"] / "lesson.jsonl")
    parts = Counter(row["part"] for row in lesson)
    assert set(parts) == set(PARTS) - {"answers"}
    distilled = [each["name"] for each in result.after.training["distil_on"]]
    assert distilled == ["genres"]
    trained = {each["name"]: each["rows"] for each in result.after.training["train_on"]}
    assert trained == {name: rows for name, rows in parts.items() if name not in distilled}
    assert {row["tags"][0] for row in lesson if row["part"] == "prose"} == set(KINDS)
    halves = Counter(
        (row["set_id"], row["premise"], row["label"] == "entailment")
        for row in lesson
        if row["set_id"]
    )
    assert all(halves[name, premise, not holds] == 1 for name, premise, holds in halves)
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
    assert "a peak rate of 5e-05 (0.0003 for damped matrices)" in card.text
    assert str(checkpoint.parent) not in card.content and "Norvik" not in card.content
    assert "model-written" in card.text and "SNLI" not in card.text and "FEVER" not in card.text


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


def test_it_needs_no_source_and_no_parser(checkpoint, tmp_path, monkeypatch, capsys, new_cache):
    cache = new_cache()
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went online"))
    monkeypatch.delattr("adversarial_nli.language.parser.load_pipeline")
    flags = f"--model {checkpoint} --train-limit 160 --limit 8 --validation-limit 8"
    assert main(["teach", *flags.split(), "--without", "negation", "--output", str(tmp_path)]) == 0
    assert f"Model: {tmp_path / 'after' / 'model'}" in capsys.readouterr().out
    assert list(RunFolder(tmp_path / "after").read_results().configs) == ["prose"]
    kinds = {row["tags"][0] for row in lines(tmp_path / "lesson.jsonl") if row["set_id"]}
    assert kinds == set(KINDS) - {"negation"}
    assert not list(cache.rglob("*snli*"))


def test_own_pairs_are_added_and_their_reading_flags_touch_no_other_rows(
    checkpoint, rows, save_rows, tmp_path
):
    own = [{"a": r["premise"], "b": r["hypothesis"], "label": r["label"]} for r in rows]
    result = teach(
        checkpoint,
        **SMALL,
        output=tmp_path / "out",
        train_on=[save_rows(own, "prose"), "snli"],
        without="answers",
        options=ReadOptions(premise_column="a", hypothesis_column="b"),
        mix={"added_prose": 9, "prose": 15},
    )
    sizes = {each["name"]: each["rows"] for each in result.after.training["train_on"]}
    assert (sizes["added_prose"], sizes["prose"], sizes["written"]) == (9, 14, 32)
    assert "from SNLI (CC BY-SA 4.0)" in (result.model / "README.md").read_text()


def test_supported_answers_give_sets_unless_their_contexts_are_scored(checkpoint, tmp_path):
    log = [
        {"contexts": [f"{firm} employs {n} people."], "answer": f"Sure! {firm} has {n} workers."}
        | {"label": label}
        for firm, n, label in (
            ("Norvik", 40, "supported"),
            ("Altera", 70, "unsupported"),
            ("Dalen", 90, "supported"),
        )
    ]
    teach(checkpoint, **SMALL, train_on=log, dataset=log[1:], output=tmp_path)
    made = [row for row in lines(tmp_path / "lesson.jsonl") if row["part"] == "answers"]
    assert made and all("Norvik" in row["premise"] for row in made)
    assert ("Norvik employs 40 people.", "Norvik has 40 workers.", "entailment") in {
        (row["premise"], row["hypothesis"], row["label"]) for row in made
    }


def test_a_passage_that_was_trimmed_for_the_lesson_counts_as_seen(taught):
    result, arguments = taught
    rows = {r["id"]: r for r in lines(arguments["output"] / "lesson.jsonl") if r["part"] == "prose"}
    whole = {r["id"]: r["premise"] for r in load("prose", split="train") if r["id"] in rows}
    assert any(whole[name] != row["premise"] for name, row in rows.items())
    assert all(premise in read_passages(result.model) for premise in whole.values())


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
        ("checkpoint", {"transforms": "negation", "train_on": "snli"}, "add --documents"),
        ("checkpoint", {"train_on": "absent.csv"}, "no such file or folder"),
        ("checkpoint", {"mix": {"role": 4}}, "--mix role: the training sets are prose"),
        ("checkpoint", {"without": "role"}, "--without role: the parts are prose.*role_swap"),
        ("checkpoint", {"train_limit": 3}, "must give a part 4 rows"),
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


def test_a_lesson_with_nothing_left_is_refused(checkpoint, tmp_path):
    with pytest.raises(UsageError, match="--without leaves nothing"):
        teach(checkpoint, **SMALL, without=list(PARTS), output=tmp_path)


def test_it_really_improves_a_model(tmp_path):
    """One kind, since a few updates are too few for ten."""
    result = teach(
        "cross-encoder/nli-MiniLM2-L6-H768",
        without=[kind for kind in KINDS if kind != "modality"],
        mix={"prose": 400, "genres": 32},
        batch_size=16,
        configs="prose/modality",
        limit=120,
        validation_limit=80,
        output=tmp_path,
    )
    before, after = (each.configs["prose/modality"] for each in (result.before, result.after))
    assert after.auroc > before.auroc + 0.05
    assert after.set_accuracy > before.set_accuracy + 0.15

import json
import shutil

import pandas as pd
import pytest
import torch
from accelerate.state import AcceleratorState
from accelerate.tracking import LOGGER_TYPE_TO_CLASS, GeneralTracker
from accelerate.utils import LoggerType
from safetensors.torch import load_file
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    Trainer,
    TrainingArguments,
)

from adversarial_nli import score, train
from adversarial_nli.cli.main import main
from adversarial_nli.errors import InputError, ModelError, UsageError
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.saved import read_passages
from adversarial_nli.models.ports.table import PORTS, adopt_recipe
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from adversarial_nli.training.data import training_data
from adversarial_nli.training.learner import Learner
from adversarial_nli.training.options import TrainOptions


@pytest.fixture
def fit(pairs_file, tmp_path):
    """Trains on the pairs and scores on them, in `tmp_path`/run unless told otherwise."""

    def run(model, **arguments):
        defaults = {"train_on": pairs_file, "dataset": pairs_file, "output": tmp_path / "run"}
        return train(model, **defaults | {"epochs": 1, "precision": "fp32"} | arguments)

    return run


@pytest.fixture
def no_updates(monkeypatch):
    """Call it, and any further training fails the test."""
    return lambda: monkeypatch.setattr(Learner, "update", lambda *_: pytest.fail("it trained"))


def data_of(train_on, validate_on=None, source="sample", **settings):
    settings |= {"source": source, "seed": 0, "validate_on": validate_on}
    return training_data(TrainOptions("", train_on, output="", **settings))


def sizes(sets):
    return {rows.name: len(rows.dataset) for rows in sets}


@pytest.mark.parametrize("name", ["da", "esim", "hypothesis-only"])
def test_a_saved_port_needs_no_vectors(name, fit, vectors, pairs_file, probabilities, tmp_path):
    own = shutil.copy(vectors, tmp_path / "own.txt")
    fit(name, vectors=own, hidden_size=8)
    own.unlink()
    moved = (tmp_path / "run" / "model").rename(tmp_path / "moved")
    score(moved, dataset=pairs_file, precision="fp32", output=tmp_path / "again")
    assert probabilities(tmp_path / "again") == probabilities(tmp_path / "run")


def test_a_checkpoint_keeps_its_label_order_and_loads_in_plain_transformers(
    fit, checkpoint, rows, probabilities, tmp_path
):
    fit(checkpoint, epochs=20, learning_rate=0.01)
    folder = tmp_path / "run" / "model"
    assert {file.suffix for file in folder.iterdir()} == {".json", ".safetensors"}
    network = AutoModelForSequenceClassification.from_pretrained(folder)
    assert type(network).__module__.startswith("transformers.")
    assert list(network.config.id2label.values()) == ["contradiction", "entailment", "neutral"]
    row = rows[1]
    inputs = AutoTokenizer.from_pretrained(folder)(
        row["premise"], row["hypothesis"], return_tensors="pt"
    )
    neutral = network(**inputs).logits.softmax(dim=-1)[0, 2].item()
    assert row["label"] == "neutral"
    assert neutral > 0.9
    assert probabilities(tmp_path / "run")[1][1]["neutral"] == pytest.approx(neutral, abs=1e-4)


def test_label_order_names_the_head_that_training_starts_from(fit, checkpoint):
    order = ("neutral", "contradiction", "entailment")
    assert fit(checkpoint, label_order=order).model_labels == order


def test_an_encoder_gets_a_head_that_fits_the_data(fit, encoder, rows, save_rows, tmp_path):
    assert fit(encoder).model_labels == ("entailment", "neutral", "contradiction")
    two_way = save_rows([rows[0], rows[2] | {"label": "not_entailment"}])
    results = fit(encoder, train_on=two_way, output=tmp_path / "two")
    assert results.model_labels == ("entailment", "not_entailment")


def test_a_saved_port_trains_further_by_its_own_recipe(fit, repository):
    results = fit(repository / "tests" / "fixtures" / "ports_v1" / "da")
    assert results.training["recipe"]["optimizer"] == "adagrad"


@pytest.mark.usefixtures("tiny_gpt")
@pytest.mark.parametrize("name", PORTS)
def test_the_quick_recipe_is_used_recorded_and_kept_by_the_saved_port(name, fit, vectors, tmp_path):
    quick = PORTS[name].quick
    record = fit(name, recipe="quick", vectors=None if name == "ftlm" else vectors).training
    assert (record["recipe_name"], record["network"]) == ("quick", quick.config)
    assert record["recipe"]["learning_rate"] == quick.recipe.learning_rate
    config = json.loads((tmp_path / "run" / "model" / "config.json").read_text())
    assert all(config[key] == value for key, value in quick.config.items() if key != "n_layer")


def test_flags_go_before_the_quick_recipe(fit, vectors):
    record = fit("esim", recipe="quick", vectors=vectors, hidden_size=4, learning_rate=0.5).training
    assert (record["hidden_size"], record["recipe"]["learning_rate"]) == (4, 0.5)
    assert "hidden_size" not in record["network"]


def test_quick_fine_tuning_leaves_the_word_embeddings_alone(fit, checkpoint, tmp_path):
    fit(checkpoint, recipe="quick")
    before, after = (
        load_file(f"{f}/model.safetensors") for f in (checkpoint, tmp_path / "run/model")
    )
    kept = [name for name in before if torch.equal(before[name], after[name])]
    assert any("word_embeddings" in name for name in kept)
    assert not any("dense.weight" in name for name in kept)


@pytest.mark.parametrize("family", ["bert", "deberta-v2", "electra"])
def test_quick_fine_tuning_freezes_the_lowest_sixth(family):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2, "vocab_size": 9}
    config = AutoConfig.for_model(family, num_hidden_layers=6, **sizes)
    network = AutoModelForSequenceClassification.from_config(config)
    adopt_recipe(Classifier(network, None, (), family), quick=True)
    for name, weights in network.named_parameters():
        low = any(part in name for part in (".embeddings", ".layer.0."))
        assert weights.requires_grad != low, name


def test_a_blend_lies_between_the_starting_weights_and_the_trained_ones(fit, checkpoint, tmp_path):
    fit(checkpoint, learning_rate=0.01)
    fit(checkpoint, learning_rate=0.01, blend=0.25, output=tmp_path / "blend")
    folders = checkpoint, tmp_path / "run/model", tmp_path / "blend/model"
    start, trained, blend = (load_file(f"{folder}/model.safetensors") for folder in folders)
    assert not all(torch.equal(start[name], trained[name]) for name in start)
    for name in start:
        torch.testing.assert_close(blend[name], 0.25 * start[name] + 0.75 * trained[name])


def test_bf16_on_a_cpu_saves_no_choice_of_attention_kernel(fit, checkpoint, tmp_path, monkeypatch):
    update, kernels = Learner.update, set()

    def watched(learner, *arguments):
        kernels.add(learner._network.config._attn_implementation)
        return update(learner, *arguments)

    monkeypatch.setattr(Learner, "update", watched)
    fit(checkpoint, precision="bf16", device="cpu")
    saved = AutoModelForSequenceClassification.from_pretrained(tmp_path / "run" / "model")
    assert (kernels, saved.config._attn_implementation) == ({"eager"}, "sdpa")


def test_an_unknown_recipe_is_refused(fit):
    with pytest.raises(UsageError, match="unknown recipe 'fast'"):
        fit("da", recipe="fast")


def test_it_trains_in_its_own_precision_after_a_bf16_trainer(fit, checkpoint, tmp_path):
    before = fit(checkpoint, output=tmp_path / "before")
    try:
        network = AutoModelForSequenceClassification.from_pretrained(checkpoint)
        Trainer(network, TrainingArguments(tmp_path / "theirs", bf16=True, use_cpu=True))
        assert AcceleratorState().mixed_precision == "bf16"
        assert fit(checkpoint).revision == before.revision
    finally:
        AcceleratorState._reset_state(reset_partial_state=True)


def test_a_rerun_with_a_micro_batch_size_resumes_in_the_same_default_folder(
    checkpoint, pairs_file, monkeypatch, tmp_path, capsys
):
    update, updates = Learner.update, []

    def update_or_fail(*arguments):
        updates.append(None)
        if len(updates) == 5:
            raise ModelError("training ran out of memory: run again with --micro-batch-size 4")
        return update(*arguments)

    monkeypatch.setattr(Learner, "update", update_or_fail)
    monkeypatch.chdir(tmp_path)
    command = ["run", "--model", checkpoint, "--train-on", pairs_file, "--dataset", pairs_file]
    command = [*map(str, command), "--checkpoint-minutes", "0"]
    assert main(command) == 1
    assert main([*command, "--micro-batch-size", "4"]) == 0
    assert "resuming after update 3" in capsys.readouterr().err
    assert len(list((tmp_path / "runs").iterdir())) == 1


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json", "training.json"])
def test_a_cut_off_model_is_named_and_overwrite_trains_it_again(name, fit, checkpoint, tmp_path):
    whole, file = fit(checkpoint), tmp_path / "run" / "model" / name
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(InputError, match=f"{name} is damaged: .* pass --overwrite"):
        fit(checkpoint)
    assert fit(checkpoint, overwrite=True).revision == whole.revision


def test_distilling_keeps_the_answers_that_training_alone_would_lose(
    fit, checkpoint, rows, save_rows, probabilities, tmp_path
):
    lesson = save_rows([row for row in rows if row["label"] == "entailment"], "lesson")
    known = save_rows([row | {"label": "entailment"} for row in rows[1::3]], "known")
    score(checkpoint, dataset=known, precision="fp32", output=tmp_path / "before")

    def drift(name, **distil):
        output = tmp_path / name
        fit(checkpoint, train_on=lesson, dataset=known, output=output, **settings, **distil)
        both = zip(
            *(probabilities(run, "known") for run in (tmp_path / "before", output)), strict=True
        )
        return max(abs(a["entailment"] - b["entailment"]) for (_, a), (_, b) in both)

    settings = {"epochs": 25, "learning_rate": 0.01, "batch_size": 24}
    assert drift("alone") > 0.3
    assert drift("distilled", distil_on=known) < 0.1
    taught = score(tmp_path / "distilled" / "model", dataset=lesson)
    assert taught.configs["lesson"].accuracy == 1
    assert taught.training["distil_on"][0]["rows"] == 12


def test_tables_in_memory_are_one_set_each(rows):
    frames = [pd.DataFrame(rows[:3]), pd.DataFrame(rows[3:7])]
    assert [len(each.dataset) for each in data_of(frames).train] == [3, 4]
    assert [len(each.dataset) for each in data_of(rows[:5]).train] == [5]


def test_accumulation_gives_the_updates_of_whole_batches(fit, checkpoint, probabilities, tmp_path):
    for name, most in (("whole", None), ("parts", 3)):
        fit(checkpoint, output=tmp_path / name, micro_batch_size=most, learning_rate=0.01)
    whole, parts = probabilities(tmp_path / "whole"), probabilities(tmp_path / "parts")
    assert parts == [(row, pytest.approx(values, abs=1e-4)) for row, values in whole]


def test_class_weights_lift_a_rare_class(fit, checkpoint, rows, save_rows, probabilities, tmp_path):
    same = save_rows(
        [rows[0] | {"id": n} for n in range(9)] + [rows[0] | {"id": 9, "label": "neutral"}]
    )
    for weigh, expected in ((False, 0.1), (True, 0.5)):
        output = tmp_path / str(weigh)
        settings = {"class_weights": weigh, "epochs": 80, "learning_rate": 0.02}
        fit(checkpoint, train_on=same, output=output, **settings)
        assert probabilities(output)[0][1]["neutral"] == pytest.approx(expected, abs=0.05)


def test_esim_starts_with_no_chance_for_a_class_that_its_data_lacks(
    fit, vectors, rows, save_rows, probabilities, tmp_path
):
    def chances_of_neutral(name, kept):
        fit(
            "esim", train_on=save_rows(kept), vectors=vectors, hidden_size=4, output=tmp_path / name
        )
        return [values["neutral"] for _, values in probabilities(tmp_path / name)]

    assert max(chances_of_neutral("two", [r for r in rows if r["label"] != "neutral"])) < 1e-3
    assert min(chances_of_neutral("three", rows)) > 0.3


def test_the_seed_decides_the_weights(fit, vectors, tmp_path):
    def weights(name, seed):
        fit("da", vectors=vectors, hidden_size=4, seed=seed, output=tmp_path / name)
        return load_file(tmp_path / name / "model" / "model.safetensors")["project.weight"]

    first = weights("first", 1)
    assert torch.equal(first, weights("again", 1))
    assert not torch.equal(first, weights("other", 2))


@pytest.mark.parametrize(
    ("model", "config", "flags", "expected"),
    [
        ("da", "snli", [], False),
        ("esim", "fever", [], True),
        ("hypothesis-only", "fever", [], False),
        ("da", "snli", ["--class-weights", "--hash-unknown"], True),
        ("da", "fever", ["--no-class-weights", "--no-hash-unknown"], False),
    ],
)
def test_da_and_esim_weigh_classes_and_hash_words_on_fever(
    model, config, flags, expected, vectors, tmp_path
):
    command = f"run --model {model} --train-on {config} --configs {config} --source sample"
    small = ["--epochs", "1", "--hidden-size", "4", "--train-limit", "8", "--limit", "4"]
    paths = ["--vectors", str(vectors), "--output", str(tmp_path)]
    assert main([*command.split(), *small, *paths, *flags]) == 0
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["training"]["train_on"] == [{"name": config, "file": None, "rows": 8}]
    assert results["training"]["class_weights"] == expected
    tokenizer = json.loads((tmp_path / "model" / "tokenizer_config.json").read_text())
    assert tokenizer["hash_buckets"] == 10_000 * expected


def test_a_finished_run_is_not_repeated_and_another_never_replaces_it_unasked(
    fit, checkpoint, rows, save_rows, no_updates
):
    first = fit(checkpoint)
    second = fit(checkpoint, epochs=2, overwrite=True)
    assert second.revision != first.revision
    no_updates()
    assert fit(checkpoint, epochs=2) == second
    relabelled = save_rows([rows[0] | {"label": "neutral"}, *rows[1:]])
    for change in ({"epochs": 1}, {"learning_rate": 0.1}, {"train_on": relabelled}):
        with pytest.raises(UsageError, match="--overwrite"):
            fit(checkpoint, **{"epochs": 2} | change)


def test_a_finished_model_of_an_earlier_release_is_kept(
    fit, repository, vectors, no_updates, tmp_path
):
    stored = repository / "tests" / "fixtures" / "ports_v1" / "da"
    model = shutil.copytree(stored, tmp_path / "run" / "model")
    no_updates()
    with pytest.raises(UsageError, match=r"another release.*--overwrite"):
        fit("da", vectors=vectors, hidden_size=6)
    assert all((model / file.name).read_bytes() == file.read_bytes() for file in stored.iterdir())


def test_another_runs_results_are_found_before_training(
    fit, checkpoint, pairs_file, no_updates, tmp_path
):
    score(checkpoint, dataset=pairs_file, output=tmp_path / "run")
    no_updates()
    with pytest.raises(UsageError, match="--overwrite"):
        fit(checkpoint)


def test_a_model_records_the_passages_of_own_data_and_of_its_base(fit, checkpoint, rows, tmp_path):
    fit(checkpoint)
    first, second = tmp_path / "run" / "model", tmp_path / "second"
    new = {"premise": "Nora Velt sold the mill.", "hypothesis": "A mill was sold."}
    own = [new | {"label": "entailment"}]
    fit(first, train_on=["snli", own], source="sample", output=second)
    assert new["premise"] not in read_passages(first)
    assert all(row["premise"] in read_passages(second / "model") for row in [*rows, new])
    assert "hashes" not in (second / "results.json").read_text()


def test_a_model_of_configurations_records_no_passages(fit, checkpoint, tmp_path):
    fit(checkpoint, train_on="snli", source="sample")
    assert read_passages(tmp_path / "run" / "model") is None


def test_every_file_of_a_model_has_the_same_mode(fit, checkpoint, tmp_path):
    fit(checkpoint)
    (tmp_path / "plain").touch()
    files = [tmp_path / "plain", *(tmp_path / "run" / "model").iterdir()]
    assert len({file.stat().st_mode for file in files}) == 1


def test_a_diverged_run_saves_no_model(fit, checkpoint, tmp_path):
    with pytest.raises(ModelError, match="lower --learning-rate"):
        fit(checkpoint, learning_rate=1e30)
    assert not (tmp_path / "run" / "model").exists()


def test_trackers_get_the_settings_the_loss_and_the_accuracy(
    fit, checkpoint, pairs_file, monkeypatch
):
    seen = []

    class Recorder(GeneralTracker):
        name, requires_logging_directory, tracker = "tensorboard", False, None

        def __init__(self, run_name):
            super().__init__()

        def log(self, values, step=None):
            seen.extend(values)

        store_init_configuration = log

        def finish(self):
            seen.append("finished")

    monkeypatch.setitem(LOGGER_TYPE_TO_CLASS, "tensorboard", Recorder)
    monkeypatch.setattr("accelerate.tracking._available_trackers", [LoggerType.TENSORBOARD])
    fit(checkpoint, epochs=2, validate_on=pairs_file, log_with=["tensorboard"])
    assert {"batch_size", "train/loss", "validation/accuracy", "finished"} <= set(seen)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--model da --epochs 2", "--epochs is for training: add --train-on"),
        ("--model da --train-on snli --epochs 0", "--epochs must be a whole number"),
        ("--model da --train-on snli --learning-rate nan", "--learning-rate must be above 0"),
        ("--model da --train-on snli --vectors absent.txt", "absent.txt: there is no such file"),
        ("--model da --train-on snli --mix passive=5", "--mix passive: the training sets are snli"),
        ("--model da --train-on snli --mix snli", "write each as SET=N"),
        ("--model da --train-on snli --mix snli=0", "--mix must be a whole number"),
        ("--model da --train-on snli --distil-on snli", "da has none yet"),
        ("--model da --train-on snil", "unknown configuration 'snil'"),
        ("--model da --train-on absent.csv", "no such file or folder: absent.csv"),
        ("--model da --train-on snli --log-with diary", "--log-with diary"),
        ("--model da --train-on snli --label-order a b c", "--label-order is for a trained head"),
        ("--model ftlm --train-on snli --hidden-size 8", "--hidden-size is for da, esim"),
        ("--model da --train-on snli fever", "fever has no split 'train'"),
    ],
)
def test_a_mistake_is_one_line_before_any_work(flags, message, capsys, monkeypatch, tmp_path):
    without_fever_train = shutil.ignore_patterns("train.jsonl")
    source = shutil.copytree(SAMPLE_FOLDER, tmp_path / "source", ignore=without_fever_train)
    monkeypatch.setattr("adversarial_nli.dataset.load.load", lambda *_, **__: pytest.fail("built"))
    output = tmp_path / "run"
    assert main(["run", *flags.split(), "--source", str(source), "--output", str(output)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert not output.exists()


def test_whole_groups_are_held_out_across_files(save_rows):
    def file(name, groups):
        row = {"hypothesis": name, "label": "entailment"}
        return save_rows([row | {"premise": f"{name} {g}", "group_id": g} for g in groups], name)

    data = data_of([file("original", range(1000)), file("generated", range(0, 1000, 2))])
    kept, held = (
        {group for rows in sets for group in rows.dataset["group_id"]}
        for sets in (data.train, data.validation)
    )
    assert not kept & held
    assert len(kept | held) == 1000
    assert 30 < len(held) < 70
    assert all(sizes(data.validation).values())


def test_configurations_and_files_mix_and_a_small_file_is_all_for_training(pairs_file):
    data = data_of(["snli", pairs_file, "snli"], train_limit=40)
    assert sizes(data.train) == {"snli": 40, "pairs": 36}
    assert sizes(data.validation) == {"snli": 40}


def test_a_mix_gives_some_sets_a_limit_of_their_own(pairs_file):
    data = data_of(["snli", pairs_file], train_limit=10, mix={"snli": 30})
    assert (sizes(data.train), sizes(data.validation)) == ({"snli": 30, "pairs": 10}, {"snli": 10})


def test_validate_on_takes_the_place_of_the_default(pairs_file):
    assert sizes(data_of("snli", pairs_file, validation_limit=5).validation) == {"pairs": 5}

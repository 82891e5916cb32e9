import json
import re
import shutil

import pytest

from adversarial_nli.cli.main import main
from adversarial_nli.reproduction.plan import Plan
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from adversarial_nli.training.learner import Learner


def cells(output):
    """The rest of each line of the tables, by model, training data and test set."""
    lines = re.findall(r"^(\S+) +(\S+) +(\S+) +([\d.]+% .*)$", output, re.MULTILINE)
    return {(model, data, test): rest.split() for model, data, test, rest in lines}


@pytest.fixture
def reproduce(vectors, tmp_path, capsys):
    def run(flags, source="sample"):
        small = "reproduce --train-limit 8 --limit 4 --epochs 1"
        paths = ["--source", source, "--vectors", vectors, "--output", tmp_path / "grid"]
        assert main([*small.split(), *flags.split(), *map(str, paths)]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.usefixtures("tiny_gpt")
def test_every_cell_is_filled_from_its_own_run(reproduce, tmp_path):
    found = cells(reproduce(""))
    assert len(found) == 18 + 21 + 4
    for (model, data, test), (_, ours, *_) in found.items():
        results = json.loads((tmp_path / "grid" / f"{model}-{data}" / "results.json").read_text())
        assert results["training"]["base_model"] == model
        assert results["training"]["recipe_name"] == "quick"
        assert "+".join(rows["name"] for rows in results["training"]["train_on"]) == data
        assert ours == f"{results['configs'][test]['accuracy']:.1%}"
    assert found["esim", "snli+passive+passive_rev", "passive_rev"][0] == "98.3%"
    assert found["ftlm", "fever", "fever"][-1] == "0.666"


def test_finished_cells_are_skipped_and_what_the_source_lacks_is_marked(
    reproduce, monkeypatch, tmp_path
):
    without_fever_train = shutil.ignore_patterns("train.jsonl")
    source = shutil.copytree(SAMPLE_FOLDER, tmp_path / "source", ignore=without_fever_train)
    output = reproduce("--models da", source)
    for (_, data, _), (_, ours, *rest) in cells(output).items():
        lacking = data.startswith("fever")
        assert (ours == "-") == lacking
        assert " ".join(rest).endswith("the source has no fever train split") == lacking
    assert len(list((tmp_path / "grid").iterdir())) == 2
    monkeypatch.setattr(Learner, "update", lambda *_: pytest.fail("it trained again"))
    assert reproduce("--models da", source) == output


def test_a_run_is_not_called_augmented_if_the_source_gave_nothing_to_add(reproduce, tmp_path):
    source = shutil.copytree(SAMPLE_FOLDER, tmp_path / "source")
    row = {"gold_label": "neutral", "sentence1": "A man sleeps.", "sentence2": "A man is old."}
    (source / "snli_1.0_train.jsonl").write_text(json.dumps(row) + "\n")
    found = cells(reproduce("--models hypothesis-only --tasks snli", source))
    assert {" ".join(rest[1:]) for rest in found.values()} == {
        "- the source has no passive train rows"
    }


def test_a_dry_run_states_the_budget_and_writes_nothing(reproduce, tmp_path):
    output = reproduce("--dry-run --models esim --tasks snli")
    assert [rest[1:] for rest in cells(output).values()] == [["-", "not", "run"]] * 6
    assert re.search(r"esim: --recipe quick .*--train-limit 8 .*not as in the paper", output)
    assert "quick: learning_rate=0.002, linear_decay=True, hidden_size=100, dropout=0.15" in output
    assert not (tmp_path / "grid").exists()


def test_the_full_budget_departs_from_no_recipe():
    plan = Plan(budget="full")
    assert [plan.arguments(run.model) for run in plan.experiments()] == [{}] * 17

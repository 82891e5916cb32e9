"""What a release promises. `fixtures/contract.json` may gain names, and never lose one."""

import inspect
import json
import re
from pathlib import Path

import pytest

import adversarial_nli
from adversarial_nli.cli.main import main
from adversarial_nli.dataset.table import DATASET_VERSION
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import SPLITS
from adversarial_nli.transforms.registry import SET_CONFIGS

CONTRACT = json.loads((Path(__file__).parent / "fixtures" / "contract.json").read_text())
LABELS = ["entailment", "neutral", "contradiction"], ["entailment", "not_entailment"]
COLUMNS = ["id", "source_id", "group_id", "premise", "hypothesis", "label"]
COLUMNS += ["contrast_hypothesis", "contrast_label", "tags", "set_id"]


@pytest.mark.parametrize("command", CONTRACT["flags"])
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    offered = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert set(CONTRACT["flags"][command].split()) <= offered


def test_the_public_types_stay():
    assert all(inspect.isclass(getattr(adversarial_nli, n)) for n in CONTRACT["names"].split())


@pytest.mark.parametrize("name", CONTRACT["functions"])
def test_a_function_keeps_its_arguments(name):
    parameters = inspect.signature(getattr(adversarial_nli, name)).parameters
    assert set(CONTRACT["functions"][name].split()) <= parameters.keys()


@pytest.mark.parametrize("name", CONTRACT["sample"][DATASET_VERSION])
def test_rows_change_only_with_the_dataset_version(name):
    splits = [adversarial_nli.load(name, split=split, source="sample") for split in SPLITS]
    assert splits[0].column_names == COLUMNS
    assert splits[0].features["label"].names == LABELS[name in SET_CONFIGS]
    digest = stable_hash([split.to_list() for split in splits])
    assert digest == CONTRACT["sample"][DATASET_VERSION][name]


def test_a_wrong_keyword_names_the_function_and_the_right_one():
    with pytest.raises(TypeError, match=r"^train\(\) .* 'epoch'; did you mean 'epochs'"):
        adversarial_nli.train("da", "snli", output="run", epoch=1)

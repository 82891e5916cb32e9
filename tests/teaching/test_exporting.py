"""The ONNX export, on tiny checkpoints."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from adversarial_nli import export_onnx, load_checker, score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.settings import Settings
from adversarial_nli.teaching import exporting
from tests.checkpoints import constant_checkpoint, random_checkpoint

pytestmark = pytest.mark.slow

PREMISES = ["A cat.", "Bo ran [SEP] </s> far. " * 20, "Éva ran."]
CLAIMS = ["A dog [CLS] <s> ran.", "Bo ran.", "No."]
LOG = [{"contexts": [p], "answer": c} for p, c in zip(PREMISES, CLAIMS, strict=True)]


@pytest.fixture(autouse=True)
def few_pairs(monkeypatch):
    monkeypatch.setattr(exporting, "_FEWEST", 3)


@pytest.mark.parametrize("family", ["bert", "roberta", "deberta"])
def test_fp32_gives_the_checkpoints_answers(family, tmp_path):
    model = random_checkpoint(tmp_path / "model", family)
    export = export_onnx(model, output=tmp_path / "onnx", dataset=LOG, precision="fp32")
    assert (export.precision, export.kept) == ("fp32", {"fp32": 1})
    assert b"site-packages" not in (export.folder / "model.onnx").read_bytes()
    ours = load_checker(export.folder).model.answer(PREMISES, CLAIMS)
    theirs = load_checker(model, precision="fp32").model.answer(PREMISES, CLAIMS)
    assert ours.cut.tolist() == theirs.cut.tolist() == [False, True, False]
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, atol=1e-4)


def test_int8_keeps_the_settings_and_runs_without_torch(tmp_path, capsys):
    model, output = constant_checkpoint(tmp_path / "model", [0, 1, 0]), tmp_path / "onnx"
    Settings(threshold=0.2, long_premise="chunks", chunk_words=9).write(model)
    command = ["onnx", "--model", str(model), "--output", str(output), "--limit", "3"]
    assert main(command) == 0
    assert "int8 keeps 100.0%" in capsys.readouterr().out
    assert main(command) == 1 and "pass --overwrite" in capsys.readouterr().err
    shutil.rmtree(model)
    program = (
        "import sys; from adversarial_nli import load_checker\n"
        "assert load_checker(sys.argv[1]).check(['A cat.'], 'A dog.').supported\n"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program, output]).returncode == 0
    results = score(output, dataset=[LOG[0] | {"label": "supported"}])
    assert (results.precision, results.threshold, results.long_premise) == ("int8", 0.2, "chunks")
    (output / "model.onnx").write_bytes(b"cut off")
    with pytest.raises(ModelError, match="export it again"):
        load_checker(output)


def test_int8_that_changes_verdicts_gives_way_to_fp32(tmp_path, monkeypatch):
    import onnx

    def spoil(source, target):
        network = onnx.load(source)
        [bias] = (each for each in network.graph.initializer if "classifier.bias" in each.name)
        bias.CopyFrom(onnx.numpy_helper.from_array(np.float32([0, 5, 0]), bias.name))
        onnx.save(network, target)

    monkeypatch.setattr("adversarial_nli.models.onnx.export.to_int8", spoil)
    model = constant_checkpoint(tmp_path / "model", [5, 0, 1])
    export = export_onnx(model, output=tmp_path / "onnx", dataset=LOG[:1], limit=3)
    assert (export.precision, export.kept) == ("fp32", {"int8": 0, "fp32": 1})
    assert json.loads((export.folder / "checker.json").read_text())["onnx"]["precision"] == "fp32"
    assert load_checker(export.folder).check("A cat.", "A dog.")


def test_it_replaces_nothing_but_an_export(tmp_path):
    model = random_checkpoint(tmp_path / "model")
    with pytest.raises(UsageError, match="holds what is not an export"):
        export_onnx(model, output=model, overwrite=True)
    with pytest.raises(UsageError, match="only a checkpoint"):
        export_onnx(lambda premises, claims: [], output=tmp_path / "onnx")
    assert (model / "model.safetensors").exists()

"""Batching, precision, a lack of memory, and several processes."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli import score
from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.huggingface.classifier import Classifier, batches_by_length
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.runtime.processes import processes
from tests.checkpoints import constant_checkpoint, loaded, random_checkpoint
from tests.claims import claims, saved_rows

TEXTS = [f"a man {digit}" for digit in range(7)]
LAUNCHED = f"""
import json, sys
from pathlib import Path
sys.path.append({str(Path(__file__).parents[3])!r})
from tests.claims import claims
from adversarial_nli import score
from adversarial_nli.cli.main import main
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.runtime.processes import processes
from adversarial_nli.models.huggingface.loading import load_classifier

model, out = sys.argv[1], Path(sys.argv[2])
classifier, batches, found = load_classifier(model), [], {{}}
classifier.network.register_forward_hook(lambda _, __, result: batches.append(len(result.logits)))
for n in 7, 1:
    texts = {TEXTS}[:n]
    found[n] = predict(classifier, texts, texts, precision="fp32", token_budget=27)
    found[n] = found[n].probabilities.tolist()
(out / f"{{processes().process_index}}.json").write_text(json.dumps(found | {{"batches": batches}}))
calls = []
found = score(lambda p, h: calls.append(1) or [1] * len(p), dataset=claims(3)).configs["dataset"]
assert (found.n, len(calls)) == (3, 2 if processes().is_main_process else 1)
sys.exit(main(["run", "--model", model, "--source", "sample", "--configs", "snli", "--precision",
               "fp32", "--shuffle-premises", "--output", str(out / "run")]))
"""


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return random_checkpoint(tmp_path_factory.mktemp("bert"))


@given(st.lists(st.integers(1, 50)), st.integers(1, 100))
def test_batches_hold_each_row_once_within_the_budget(lengths, budget):
    batches = batches_by_length(lengths, budget)
    assert sorted(row for batch in batches for row in batch) == list(range(len(lengths)))
    for batch in batches:
        assert len(batch) == 1 or len(batch) * max(lengths[row] for row in batch) <= budget


def test_a_few_long_rows_do_not_pad_all_the_short_ones():
    assert list(map(len, batches_by_length([60] * 5 + [20] * 20, 2048))) == [5, 20]
    assert list(map(len, batches_by_length([60] + [20] * 3, 2048))) == [4]


def test_logits_that_overflow_half_precision_stop_the_run(tmp_path):
    classifier = load_classifier(constant_checkpoint(tmp_path, [1e6, 0, 0]))
    assert predict(classifier, TEXTS, TEXTS, precision="fp32").probabilities[0, 0] == 1
    with pytest.raises(ModelError, match="in fp16: run again with --precision fp32"):
        predict(classifier, TEXTS, TEXTS, precision="fp16")


@pytest.mark.parametrize("in_memory", [False, True])
def test_the_first_deberta_runs_in_bf16(tmp_path, in_memory):
    model = random_checkpoint(tmp_path / "model", "deberta-v1")
    found = []
    for precision in ("fp32", "bf16"):
        given = loaded(model) if in_memory else model
        score(given, dataset=claims(12), precision=precision, output=tmp_path / precision)
        found.append([row.probabilities["entailment"] for row in saved_rows(tmp_path / precision)])
    assert found[0] != found[1] == pytest.approx(found[0], abs=0.05)


def test_a_device_is_used_for_one_run_or_refused(bert, monkeypatch):
    monkeypatch.setattr(processes(), "device", torch.device("cuda"))
    assert score(bert, dataset=claims(2), device="cpu").device == "cpu"
    assert processes().device.type == "cuda"
    for name in ("gpu", "cuda:99"):
        with pytest.raises(UsageError, match=f"--device {name} cannot be used"):
            score(bert, dataset=claims(2), device=name)


@pytest.mark.parametrize(
    "error", [torch.OutOfMemoryError(), RuntimeError("MPS backend out of memory (MPS allocated")]
)
def test_a_batch_too_large_for_memory_runs_in_parts(bert, monkeypatch, error):
    classifier, logits = load_classifier(bert), Classifier.logits
    whole = predict(classifier, TEXTS, TEXTS, precision="fp32").probabilities

    def two_at_most(self, batch):
        if len(batch["input_ids"]) > 2:
            raise error
        return logits(self, batch)

    monkeypatch.setattr(Classifier, "logits", two_at_most)
    parts = predict(classifier, TEXTS, TEXTS, precision="fp32").probabilities
    np.testing.assert_allclose(parts, whole, atol=1e-5)


def test_two_processes_score_each_row_once_and_agree_with_one(bert, tmp_path):
    script = tmp_path / "launched.py"
    script.write_text(LAUNCHED)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = str(spare.getsockname()[1])
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu"]
    launch += ["--num_processes", "2", "--main_process_ip", "127.0.0.1", "--main_process_port"]
    environment = os.environ | {"ACCELERATE_USE_CPU": "1", "GLOO_SOCKET_IFNAME": "lo"}
    done = subprocess.run(
        [*launch, port, script, bert, tmp_path], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr

    alone = predict(load_classifier(bert), TEXTS, TEXTS, precision="fp32").probabilities
    ranks = [json.loads((tmp_path / f"{rank}.json").read_text()) for rank in (0, 1)]
    assert [rank["batches"] for rank in ranks] == [[3, 1, 1], [3]]
    for rank in ranks:
        np.testing.assert_allclose(rank["7"], alone, atol=1e-5)
        np.testing.assert_allclose(rank["1"], alone[:1], atol=1e-5)

    saved = json.loads((tmp_path / "run" / "results.json").read_text())
    single = score(bert, configs="snli", source="sample", precision="fp32").configs["snli"]
    assert (saved["processes"], saved["configs"]["snli"]["confusion"]) == (2, single.confusion)
    assert done.stdout.count("Report:") == done.stdout.count("kappa") == 1

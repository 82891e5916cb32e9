"""The precision suits the device that will run the model."""

import pytest
import torch

from adversarial_nli.models.huggingface.precision import resolve_precision


def test_the_chosen_gpu_is_asked_about_bf16(monkeypatch):
    capabilities = [(8, 0), (7, 5)]
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda gpu: capabilities[gpu.index])
    found = [resolve_precision("auto", torch.device("cuda", number)) for number in (0, 1)]
    assert found == ["bf16", "fp32"]


@pytest.mark.parametrize(
    ("flags", "chosen"),
    [
        pytest.param(["avx512_bf16", "amx_bf16"], "bf16", id="Intel with AMX"),
        pytest.param(["avx512_bf16"], "fp32", id="Intel without AMX"),
        pytest.param(["avx512_bf16", "sse4a"], "bf16", id="Zen 4"),
        pytest.param(["sse4a"], "fp32", id="Zen 3"),
        pytest.param([], "fp32", id="Arm"),
    ],
)
def test_a_cpu_gets_bf16_only_where_it_is_faster(monkeypatch, flags, chosen):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(flags, True))
    assert resolve_precision("auto", torch.device("cpu")) == chosen

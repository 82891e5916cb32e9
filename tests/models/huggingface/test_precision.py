"""The precision suits the device that will run the model."""

import torch

from adversarial_nli.models.huggingface.precision import resolve_precision


def test_the_chosen_gpu_is_asked_about_bf16(monkeypatch):
    capabilities = [(8, 0), (7, 5)]
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda gpu: capabilities[gpu.index])
    found = [resolve_precision("auto", torch.device("cuda", number)) for number in (0, 1)]
    assert found == ["bf16", "fp32"]

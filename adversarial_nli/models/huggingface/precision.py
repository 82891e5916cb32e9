"""Choose the arithmetic that a model runs in. Weights stay in fp32 throughout."""

from typing import Any

import torch

from adversarial_nli.errors import UsageError

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def resolve_precision(requested: str, device: torch.device) -> str:
    """`auto` is bf16 where the device has it natively, else fp32: emulated bf16 is far slower."""
    if requested == "auto":
        return "bf16" if _has_native_bf16(device) else "fp32"
    if requested not in DTYPES:
        raise UsageError(f"unknown precision {requested!r}; choose from auto, {', '.join(DTYPES)}")
    return requested


def autocast(precision: str, device: torch.device) -> Any:
    """A context in which forward passes use a resolved precision."""
    if precision == "fp32":
        return torch.autocast(device.type, enabled=False)
    return torch.autocast(device.type, dtype=DTYPES[precision])


def _has_native_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(map(capabilities.get, ("avx512_bf16", "amx_bf16")))

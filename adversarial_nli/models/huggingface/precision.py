"""Choose the arithmetic that a model runs in. A classifier's weights stay in fp32 throughout."""

from contextlib import ExitStack
from typing import Any

import torch

from adversarial_nli.errors import UsageError

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def resolve_precision(requested: str, device: torch.device) -> str:
    """`auto` is bf16 where that is faster than fp32."""
    if requested == "auto":
        return "bf16" if _has_fast_bf16(device) else "fp32"
    if requested not in DTYPES:
        raise UsageError(f"unknown precision {requested!r}; choose from auto, {', '.join(DTYPES)}")
    return requested


def autocast(precision: str, device: torch.device) -> Any:
    """A context in which forward passes use a resolved precision."""
    if precision == "fp32":
        return torch.autocast(device.type, enabled=False)
    return torch.autocast(device.type, dtype=DTYPES[precision])


def guard_attention(network: Any) -> list[Any]:
    """Keep the first DeBERTa's attention out of autocast, and return the hooks that do so.

    It masks half-precision scores with the least fp32 number, which does not fit in them.
    """
    if network.config.model_type != "deberta":
        return []
    outside = ExitStack()

    def enter(*_: object) -> None:
        outside.enter_context(torch.autocast(network.device.type, enabled=False))

    hooks = []
    for module in network.modules():
        if type(module).__name__ == "DisentangledSelfAttention":
            hooks.append(module.register_forward_pre_hook(enter))
            hooks.append(module.register_forward_hook(lambda *_: outside.close(), always_call=True))
    return hooks


def _has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        # Torch's own `is_bf16_supported` asks the current GPU, which may be another.
        return bool(torch.version.hip) or torch.cuda.get_device_capability(device)[0] >= 8
    if device.type != "cpu":
        return False
    # Without AMX, Intel multiplies bf16 at half the speed of fp32. Only AMD has SSE4a.
    has = torch.cpu.get_capabilities().get
    return bool(has("amx_bf16") or (has("avx512_bf16") and has("sse4a")))

"""Feed a GPU and read from it without waiting for the work that it has queued."""

from typing import Any

import torch
from torch import Tensor

# These take a ready mask. Given the tokenizer's, they read it back to see if it hides anything.
_TAKE_SQUARE_MASKS = {"bert", "electra", "roberta", "xlm-roberta"}


def send(tensor: Tensor, device: torch.device) -> Tensor:
    """A copy from ordinary memory would wait for the device; one from pinned memory is queued."""
    if device.type == "cuda":
        return tensor.pin_memory().to(device, non_blocking=True)
    return tensor.to(device)


def send_inputs(network: Any, batch: dict[str, Tensor], device: torch.device) -> dict[str, Any]:
    """A collated batch as the network's keyword arguments on `device`."""
    inputs: dict[str, Any] = {name: send(rows, device) for name, rows in batch.items()}
    config = network.config
    if (
        config.model_type in _TAKE_SQUARE_MASKS
        and type(network).__module__.startswith("transformers.models.")
        and config._attn_implementation == "sdpa"
        and not getattr(config, "is_decoder", False)
        and "attention_mask" in batch
    ):
        mask = inputs.pop("attention_mask").bool()
        if not batch["attention_mask"].all():
            inputs["attention_mask"] = mask[:, None, None, :].expand(-1, 1, mask.shape[1], -1)
    return inputs


class Reading:
    """Numbers on their way to the host. `values` waits only for the work queued before them."""

    def __init__(self, tensor: Tensor) -> None:
        self._copy = tensor.to("cpu", non_blocking=tensor.is_cuda)
        self._copied = (
            torch.cuda.current_stream(tensor.device).record_event() if tensor.is_cuda else None
        )

    def values(self) -> list[float]:
        if self._copied is not None:
            self._copied.synchronize()
        return self._copy.tolist()

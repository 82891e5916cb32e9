"""Hold a network's hidden states near those that it started with (after Romero et al. 2015).

An answer is two numbers, which a network can keep on a few thousand pairs while it drifts on all
others. The state of every token in every layer leaves it far less room.
"""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor

from adversarial_nli.training.device import send, send_inputs


class Original:
    """A frozen copy of a network, as it is now."""

    def __init__(self, network: Any) -> None:
        self._network = deepcopy(network).eval().requires_grad_(False)

    def drift(self, output: Mapping[str, Any], batch: dict[str, Tensor], rows: Tensor) -> Tensor:
        """How far the states of some `rows` of a `batch` have moved in `output`, summed over them.

        A row's is the mean, over its tokens and the layers, of the squared relative distance.
        """
        device, batch = self._network.device, {name: each[rows] for name, each in batch.items()}
        first = self._network(
            **send_inputs(self._network, batch, device), output_hidden_states=True
        )
        mask = send(batch.get("attention_mask", torch.ones_like(batch["input_ids"])), device)
        shares, rows = mask / mask.sum(dim=1, keepdim=True), send(rows, device)
        drifts = [
            ((now[rows].float() - then).square().sum(-1) / then.float().square().sum(-1)) * shares
            for name in first
            if name.endswith("hidden_states")  # an encoder's and a decoder's, if there are both
            for now, then in zip(output[name][1:], first[name][1:], strict=True)
            if then.shape[:-1] == mask.shape  # a layer that pools its tokens has no such states
        ]
        return sum(drifts, torch.zeros_like(shares)).sum() / max(len(drifts), 1)

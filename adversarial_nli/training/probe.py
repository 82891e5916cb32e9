"""Teach the tokens in which two claims differ to show whether their premise supports them.

A row's label says that something in its claim is wrong, and a contrast set also says where. A loss
on those very tokens finds the mistake in far fewer rows than one on the answer alone.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

GAIN = 40.0  # multiplies the rate of a probe, which starts from nothing


class Probe(nn.Module):
    """A linear classifier of a token's state. It is trained with a network, and then dropped."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(width + 1))  # the last is the bias

    def forward(self, output: Mapping[str, Any], edits: Tensor, supported: Tensor) -> Tensor:
        """The loss, summed over rows. `edits` weighs each token, and `supported` labels each row.

        It reads the last layer but one, from which the last gathers its answer.
        """
        layers = output.get("hidden_states") or output.get("encoder_hidden_states") or []
        if len(layers) < 2 or layers[-2].shape != (*edits.shape, len(self.weights) - 1):
            return 0 * self.weights.sum()  # as when a network pools its tokens
        odds = layers[-2].float() @ self.weights[:-1] + self.weights[-1]
        labels = supported.float()[:, None].expand_as(odds)
        return nn.functional.binary_cross_entropy_with_logits(odds, labels, edits, reduction="sum")

"""Damp each matrix's steps along the directions that most of its inputs share.

A few directions hold most of the energy of a transformer's activations. A step along them moves
the answer to every input, so they cap the learning rate. With them whitened, the rest is
learned faster. This is the input half of K-FAC (Martens and Grosse 2015), of low rank and
measured once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from accelerate.utils import broadcast
from torch import Tensor, nn

from adversarial_nli.training.batches import epoch_batches
from adversarial_nli.training.device import send_inputs
from adversarial_nli.training.examples import Examples

_BATCH, _BATCHES = 4, 100  # on which the directions are measured
_FAINT = 1e-6  # of the largest energy: a direction below it was hardly seen, and is left alone


class Damper(NamedTuple):
    """Multiplying by I - `directions` @ `cuts` leaves each direction as weak as the next one."""

    weights: Tensor
    directions: Tensor  # inputs by rank
    cuts: Tensor  # rank by inputs

    @classmethod
    def of(cls, weights: Tensor, moments: Tensor, rank: int) -> "Damper":
        """`moments` is the sum of each input's outer product with itself."""
        energies, directions = torch.linalg.eigh(moments.cpu())
        floor = torch.maximum(energies[-rank - 1], energies[-1] * _FAINT)
        kept = (floor / energies[-rank:].clamp(min=floor)).sqrt()
        directions = directions[:, -rank:]
        parts = (
            part.to(weights).contiguous() for part in (directions, (directions * (1 - kept)).T)
        )
        # Rounding may differ between processes, whose weights must not.
        return cls(weights, *map(broadcast, parts))


def dampers(network: Any, examples: Examples, rank: int, *, seed: int) -> list[Damper]:
    """One for each trained linear layer that is wider than `rank`. Every process calls this."""
    moments: dict[nn.Module, Tensor] = {}

    def add(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].flatten(end_dim=-2).float()
        moments[layer] = (rows.T @ rows).add_(moments.get(layer, 0))

    layers = [
        layer
        for layer in network.modules()
        if isinstance(layer, nn.Linear)
        and layer.weight.requires_grad
        and min(layer.weight.shape) > rank > 0
    ]
    if not layers:
        return []
    hooks = [layer.register_forward_pre_hook(add) for layer in layers]
    try:
        with torch.no_grad():
            for rows in epoch_batches(examples.lengths, _BATCH, seed=seed, epoch=-1)[:_BATCHES]:
                network(**send_inputs(network, examples.inputs(rows), network.device))
    finally:
        for hook in hooks:
            hook.remove()
    return [Damper.of(each.weight, moments.pop(each), rank) for each in layers if each in moments]


@torch.no_grad()
def damp_gradients(found: list[Damper]) -> None:
    for weights, directions, cuts in found:
        if weights.grad is not None:
            weights.grad.addmm_(weights.grad @ directions, cuts, alpha=-1)


@contextmanager
def damped_step(found: list[Damper]) -> Iterator[None]:
    """Damp whatever change is made to the weights inside."""
    before = [each.weights.data @ each.directions for each in found]
    yield
    for (weights, directions, cuts), along in zip(found, before, strict=True):
        weights.data.addmm_(weights.data @ directions - along, cuts, alpha=-1)

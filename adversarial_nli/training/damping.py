"""Damp each matrix's steps along the directions that most of its inputs share.

A few directions hold most of the energy of a transformer's activations. A step along them moves
the answer to every input, so they cap the learning rate. With them whitened, the rest is
learned faster. This is the input half of K-FAC (Martens and Grosse 2015), of low rank and
measured once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from accelerate.utils import broadcast
from torch import Tensor, nn

from adversarial_nli.models.huggingface.precision import DTYPES, autocast
from adversarial_nli.training.batches import epoch_batches
from adversarial_nli.training.device import send_inputs
from adversarial_nli.training.examples import Examples

_BATCH, _BATCHES = 16, 16  # on which the directions are measured
_FAINT = 1e-6  # of the largest energy: a direction below it was hardly seen, and is left alone
_SPARE_RANK = 16  # for the accuracy of a randomised decomposition


class Damper(NamedTuple):
    """Multiplying by I - `directions` @ `cuts` leaves each direction as weak as the next one."""

    weights: Tensor
    directions: Tensor  # inputs by rank
    cuts: Tensor  # rank by inputs

    @classmethod
    def of(cls, weights: Tensor, moments: Tensor, rank: int, dtype: torch.dtype) -> "Damper":
        """`moments` is the sum of each input's outer product with itself."""
        most = min(rank + _SPARE_RANK, len(moments))
        directions, energies, _ = torch.svd_lowrank(moments.cpu(), q=most, niter=3)
        floor = torch.maximum(energies[rank], energies[0] * _FAINT)
        kept = (floor / energies[:rank].clamp(min=floor)).sqrt()
        directions = directions[:, :rank]
        parts = (directions, (directions * (1 - kept)).T)
        # Rounding may differ between processes, whose weights must not.
        shared = (broadcast(part.to(weights.device).contiguous()) for part in parts)
        return cls(weights, *(part.to(dtype) for part in shared))

    def excess(self, change: Tensor) -> Tensor:
        """What damping takes from a change to the weights."""
        return change.to(self.cuts) @ self.directions @ self.cuts


def dampers(
    network: Any, examples: Examples, share: float, *, seed: int, precision: str
) -> list[Damper]:
    """For each trained linear layer, of a rank that is `share` of its narrower side.

    Every process calls this.
    """
    moments: dict[nn.Module, Tensor] = {}
    # Steps are too small for fp16, and sums too large.
    precision = "fp32" if precision == "fp16" else precision

    def add(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].flatten(end_dim=-2)
        moments[layer] = (rows.T @ rows).float().add_(moments.get(layer, 0))

    ranks = {
        layer: rank
        for layer in network.modules()
        if isinstance(layer, nn.Linear)
        and layer.weight.requires_grad
        and (rank := int(share * min(layer.weight.shape)))
    }
    if not ranks:
        return []
    hooks = [layer.register_forward_pre_hook(add) for layer in ranks]
    try:
        with torch.no_grad(), autocast(precision, network.device):
            for rows in epoch_batches(examples.lengths, _BATCH, seed=seed, epoch=-1)[:_BATCHES]:
                network(**send_inputs(network, examples.inputs(rows), network.device))
    finally:
        for hook in hooks:
            hook.remove()
    return [
        Damper.of(layer.weight, moments.pop(layer), rank, DTYPES[precision])
        for layer, rank in ranks.items()
        if layer in moments
    ]


@contextmanager
def damped_step(found: Sequence[Damper]) -> Iterator[None]:
    """Damp the gradients, and then whatever change is made to the weights inside."""
    for each in found:
        if (gradient := each.weights.grad) is not None:
            gradient.sub_(each.excess(gradient))
    before = [each.weights.detach().clone() for each in found]
    yield
    for each, start in zip(found, before, strict=True):
        each.weights.data.add_(each.excess(start.sub_(each.weights.data)))

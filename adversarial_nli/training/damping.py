"""Damp each matrix's steps along the directions that move every answer.

A few directions hold most of the energy of a matrix's inputs, and a few of its outputs decide most
of the logits. Steps along them cap the learning rate, and make a network forget. With them
whitened, the rest is learned faster. This is K-FAC (Martens and Grosse 2015), of low rank and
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

_BATCH, _BATCHES = 8, 32  # on which the directions are measured
_FAINT = 1e-6  # of the largest energy: a direction below it was hardly seen, and is left alone
_SPARE_RANK = 16  # for the accuracy of a randomised decomposition
_INPUTS_PER_OUTPUT = 4  # among the damped directions


class Side(NamedTuple):
    """Multiplying by I - `directions` @ `cuts` leaves each direction as weak as the next one."""

    directions: Tensor  # width by rank
    cuts: Tensor  # rank by width

    @classmethod
    def of(cls, moments: Tensor, rank: int, dtype: torch.dtype) -> "Side":
        """`moments` is the sum of each vector's outer product with itself."""
        most = min(rank + _SPARE_RANK, len(moments))
        directions, energies, _ = torch.svd_lowrank(moments.cpu(), q=most, niter=3)
        energies = energies.clamp(min=torch.finfo(energies.dtype).tiny)
        floor = torch.maximum(energies[rank], energies[0] * _FAINT)
        kept = (floor / energies[:rank].clamp(min=floor)).sqrt()
        directions = directions[:, :rank]
        parts = (directions, (directions * (1 - kept)).T)
        # Rounding may differ between processes, whose weights must not.
        shared = (broadcast(part.to(moments.device).contiguous()) for part in parts)
        return cls(*(part.to(dtype) for part in shared))


class Damper:
    """Works in place, since fresh memory of a matrix's size costs a CPU as much as the products."""

    def __init__(self, weights: Tensor, inputs: Side, outputs: Side) -> None:
        self.weights, self.inputs, self.outputs = weights, inputs, outputs
        self.start = torch.empty_like(weights)  # the weights before a step

    def damp(self, change: Tensor) -> Tensor:
        inputs, outputs, rest = self.inputs, self.outputs, change.to(self.inputs.cuts)
        rest.addmm_(rest @ inputs.directions, inputs.cuts, alpha=-1)
        rest.addmm_(outputs.directions, outputs.cuts @ rest, alpha=-1)
        return change.copy_(rest)


def dampers(
    network: Any, examples: Examples, share: float, *, seed: int, precision: str
) -> list[Damper]:
    """For each trained linear layer. The rank for its inputs is `share` of its narrower side.

    Every process calls this.
    """
    # Steps are too small for fp16, and sums too large.
    precision = "fp32" if precision == "fp16" else precision
    dtype = DTYPES[precision]
    ranks = {
        layer: rank
        for layer in network.modules()
        if isinstance(layer, nn.Linear)
        and layer.weight.requires_grad
        and (rank := int(share * min(layer.weight.shape)))
    }
    if not ranks:
        return []
    moments: dict[nn.Linear, list[Tensor]] = {}
    for rows in epoch_batches(examples.lengths, _BATCH, seed=seed, epoch=-1)[:_BATCHES]:
        for layer, vectors in _traffic(network, examples.inputs(rows), list(ranks), precision):
            if layer not in moments:
                widths = layer.in_features, layer.out_features
                moments[layer] = [torch.zeros(n, n, device=network.device) for n in widths]
            for total, each in zip(moments[layer], vectors, strict=True):
                flat = each.detach().flatten(end_dim=-2).to(dtype)
                total += flat.T @ flat
    found = []
    for layer in list(moments):
        (inputs, outputs), rank = moments.pop(layer), ranks[layer]
        sides = Side.of(inputs, rank, dtype), Side.of(outputs, rank // _INPUTS_PER_OUTPUT, dtype)
        found.append(Damper(layer.weight, *sides))
    return found


def _traffic(
    network: Any, batch: dict[str, Tensor], layers: Sequence[nn.Linear], precision: str
) -> Iterator[tuple[nn.Linear, tuple[Tensor, Tensor]]]:
    """Each call's inputs, and the gradient at its outputs of a random mixture of the answers."""
    calls = []
    hooks = [layer.register_forward_hook(lambda *call: calls.append(call)) for layer in layers]
    try:
        with autocast(precision, network.device):
            logits = network(**send_inputs(network, batch, network.device)).logits.float()
    finally:
        for hook in hooks:
            hook.remove()
    # Only the differences between logits are an answer. A single one is set against zero.
    odds = nn.functional.pad(logits, (0, int(logits.shape[1] == 1)))
    odds = odds - odds.mean(dim=1, keepdim=True)
    outputs = [output for *_, output in calls]
    gradients = torch.autograd.grad(odds, outputs, torch.randn_like(odds), materialize_grads=True)
    for (layer, inputs, _), gradient in zip(calls, gradients, strict=True):
        yield layer, (inputs[0], gradient)


@contextmanager
def damped_step(found: Sequence[Damper]) -> Iterator[None]:
    """Damp the gradients, and then whatever change is made to the weights inside."""
    for each in found:
        if (gradient := each.weights.grad) is not None:
            each.damp(gradient)
        each.start.copy_(each.weights.data)
    yield
    for each in found:
        each.damp(each.weights.data.sub_(each.start)).add_(each.start)

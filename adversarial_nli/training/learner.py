"""A network with its optimiser: one update at a time, and the state that a checkpoint needs."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor, nn

from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.precision import autocast
from adversarial_nli.models.huggingface.predict import is_out_of_memory
from adversarial_nli.models.recipe import Recipe
from adversarial_nli.training.batches import Rows, micro_batches
from adversarial_nli.training.damping import Damper, damped_step
from adversarial_nli.training.device import send, send_inputs
from adversarial_nli.training.examples import TEMPERATURE, Examples
from adversarial_nli.training.original import Original
from adversarial_nli.training.probe import GAIN, Probe

Weights = dict[str, Tensor]

logger = logging.getLogger(__name__)


class Learner:
    """An update is the same, up to rounding and dropout, however its batch is divided."""

    def __init__(
        self,
        accelerator: Accelerator,
        network: Any,
        recipe: Recipe,
        *,
        precision: str,
        micro_batch_size: int | None,
        dampers: Sequence[Damper] = (),
        original: Original | None = None,
        probe: Probe | None = None,
    ) -> None:
        self._accelerator = accelerator
        self._network = network
        self._recipe = recipe
        self._precision = precision
        self._micro_batch_size = micro_batch_size
        self._parallel = accelerator.prepare_model(network.train())
        self._original = original
        self._probe = probe
        self._dampers = dampers
        self._optimizer = _optimizer(network, recipe, [each.weights for each in dampers])
        if probe:
            group = {"params": [probe.weights], "weight_decay": 0.0, "gain": GAIN}
            self._optimizer.add_param_group(group)
        self._scaler = torch.amp.GradScaler(accelerator.device.type, enabled=precision == "fp16")

    def update(self, examples: Examples, batch: Rows, learning_rate: float) -> Tensor:
        """Learn from a batch. Returns a loss whose mean over the processes is the batch's."""
        recipe, total = self._recipe, None
        while total is None:
            try:
                total = self._backward(examples, batch)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                self._shrink(len(batch))
        if self._probe:  # it is outside the network, whose gradients are exchanged by themselves
            self._probe.weights.grad = self._accelerator.reduce(self._probe.weights.grad, "mean")
        self._scaler.unscale_(self._optimizer)
        if recipe.clip_norm:
            nn.utils.clip_grad_norm_(self._network.parameters(), recipe.clip_norm)
        if recipe.clip_value:
            nn.utils.clip_grad_value_(self._network.parameters(), recipe.clip_value)
        for group in self._optimizer.param_groups:
            group["lr"] = learning_rate * group.get("gain", 1)
        try:
            with damped_step(self._dampers):
                self._scaler.step(self._optimizer)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            raise ModelError(
                "the optimiser's state does not fit in the device's memory, whatever the batch: "
                "choose a smaller model"
            ) from None
        self._scaler.update()
        self._optimizer.zero_grad()
        return total

    def weights(self) -> Weights:
        """A copy, on the CPU, of all that training changes in the network."""
        return {
            name: tensor.to("cpu", copy=True)
            for name, tensor in self._network.state_dict().items()
            if name not in getattr(self._network, "frozen_weights", ())
        }

    def set_weights(self, weights: Weights) -> None:
        self._network.load_state_dict(weights, strict=False)

    def state(self) -> tuple[dict[str, Weights], dict[str, Any]]:
        """The tensors that a resumed run needs, by group, and the plain state of its scaler."""
        moments = self._optimizer.state_dict()["state"]
        groups = {f"optimizer.{index}": tensors for index, tensors in moments.items()}
        groups |= {"probe": self._probe.state_dict()} if self._probe else {}
        return {"weights": self.weights(), **groups}, self._scaler.state_dict()

    def restore(self, groups: dict[str, Weights], scaler: dict[str, Any]) -> None:
        self.set_weights(groups["weights"])
        if self._probe:
            self._probe.load_state_dict(groups["probe"])
        moments = {
            int(name.removeprefix("optimizer.")): tensors
            for name, tensors in groups.items()
            if name.startswith("optimizer.")
        }
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": moments})
        self._scaler.load_state_dict(scaler)

    def _backward(self, examples: Examples, batch: Rows) -> Tensor:
        """Add up the gradients of this process's share of a batch, and return its loss."""
        accelerator = self._accelerator
        processes = accelerator.num_processes
        most, tokens = self._micro_batch_size, self._recipe.cpu_pass_tokens
        if not most and tokens and accelerator.device.type == "cpu":
            most = max(1, tokens // int(examples.lengths[batch].max()))
        passes = micro_batches(
            batch, rank=accelerator.process_index, processes=processes, most=most
        )
        total = torch.zeros((), device=accelerator.device)
        for rows in passes:
            with nullcontext() if rows is passes[-1] else accelerator.no_sync(self._parallel):
                # A process with no rows must still join the exchange of gradients, with zeros.
                loss = self._loss(examples, rows) if len(rows) else 0 * self._loss(examples, batch)
                loss = loss * processes / len(batch)
                self._scaler.scale(loss).backward()
            total += loss.detach()
        return total

    def _shrink(self, rows: int) -> None:
        """Forget a batch that ran out of memory, and halve the passes from now on."""
        share = -(-rows // self._accelerator.num_processes)
        smaller = min(share, self._micro_batch_size or share) // 2
        if not smaller:
            raise ModelError("training runs out of memory on a single pair") from None
        if self._accelerator.num_processes > 1:  # the others are already waiting for gradients
            raise ModelError(
                f"training ran out of memory: run again with --micro-batch-size {smaller}"
            ) from None
        logger.warning(f"out of memory: going on with --micro-batch-size {smaller}")
        self._micro_batch_size = smaller
        self._optimizer.zero_grad()

    def _loss(self, examples: Examples, rows: Rows) -> Tensor:
        """The weighted sum over `rows` of minus the log-probability of a right answer.

        A distilled row gives instead the KL divergence from its targets, and its states' drift.
        A row of a contrast set adds the probe's loss on its edited tokens.
        """
        device, batch = self._accelerator.device, examples.inputs(rows)
        inputs = send_inputs(self._network, batch, device)
        kept = torch.from_numpy(np.flatnonzero(examples.is_distilled[rows]))
        answers, targets, weights = (
            send(torch.from_numpy(column[rows]), device)
            for column in (examples.answers, examples.targets, examples.weights)
        )
        wanted = {"output_hidden_states": True} if self._original or self._probe else {}
        on_states = torch.zeros((), device=device)
        with autocast(self._precision, device):
            output = self._parallel(**inputs, **wanted)
            if self._original and len(kept):
                on_states += self._recipe.state_weight * self._original.drift(output, batch, kept)
        if self._probe:
            edits = send(examples.edits(rows, batch), device)
            supported = send(torch.from_numpy(examples.is_supported[rows]), device)
            on_states += self._recipe.edit_weight * self._probe(output, edits, supported)
        # A single logit is the log-odds of the first label against a second logit of zero.
        logits = nn.functional.pad(output.logits, (0, answers.shape[1] - output.logits.shape[1]))
        said = logits.float().log_softmax(dim=-1)
        losses = -said.masked_fill(~answers, -torch.inf).logsumexp(dim=-1)
        softened = (said / TEMPERATURE).log_softmax(dim=-1)
        drift = nn.functional.kl_div(softened, targets, reduction="none").sum(dim=-1)
        losses = losses + TEMPERATURE**2 * drift
        return (losses * weights + output.get("auxiliary_loss", 0)).sum() + on_states


def _optimizer(network: nn.Module, recipe: Recipe, damped: list[Any]) -> torch.optim.Optimizer:
    apart = set(damped)
    trained = [w for w in network.parameters() if w.requires_grad and w not in apart]
    groups = [
        {"params": [w for w in trained if w.ndim > 1], "weight_decay": recipe.weight_decay},
        {"params": [w for w in trained if w.ndim <= 1], "weight_decay": 0.0},
    ]
    if damped:
        groups.append(groups[0] | {"params": damped, "gain": recipe.damped_gain})
    if recipe.optimizer == "adagrad":
        return torch.optim.Adagrad(groups)
    # A fused step also spares fp16 from reading back whether a gradient overflowed.
    kind = torch.optim.AdamW if recipe.optimizer == "adam" else torch.optim.SGD
    return kind(groups, fused=[*trained, *damped][0].device.type in ("cpu", "cuda"))

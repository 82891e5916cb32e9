"""Run a classifier over pairs, sharing the work among accelerate's processes."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from accelerate.utils import gather_object
from numpy.typing import NDArray
from tqdm.auto import tqdm

from adversarial_nli.errors import ModelError
from adversarial_nli.models.checker import Predictions
from adversarial_nli.models.huggingface.classifier import Classifier, Encoding, device_of
from adversarial_nli.models.huggingface.precision import autocast, resolve_precision
from adversarial_nli.runtime.processes import processes

CPU_TOKEN_BUDGET = 2048
GPU_TOKEN_BUDGET = 16384
WINDOW = 16384  # pairs held as tokens at once


def predict(
    classifier: Classifier,
    premises: Sequence[str],
    hypotheses: Sequence[str],
    *,
    precision: str = "auto",
    device: torch.device | None = None,
    token_budget: int | None = None,
    description: str | None = None,
) -> Predictions:
    """Predictions in the data's order. Every process must call this, and each gets them all.

    The network moves to `device`, by default this process's. A `description` shows progress.
    """
    state = processes()
    device = device or state.device
    precision = resolve_precision(precision, device)
    budget = token_budget or (CPU_TOKEN_BUDGET if device.type == "cpu" else GPU_TOKEN_BUDGET)
    total = len(premises)
    probabilities = np.full((total, len(classifier.labels)), np.nan, dtype=np.float32)
    cut = np.zeros(total, dtype=np.bool_)
    was_training = classifier.network.training
    move(classifier, device)
    classifier.network.eval()
    quiet = description is None or not state.is_main_process
    with (
        torch.no_grad(),
        autocast(precision, device),
        tqdm(total=total, desc=description, unit="pair", leave=False, disable=quiet or None) as bar,
    ):
        for start in range(0, total, WINDOW):
            window = slice(start, start + WINDOW)
            encodings = classifier.encode(premises[window], hypotheses[window])
            cut[window] = [encoding.cut for encoding in encodings]
            probabilities[window] = _share_out(classifier, encodings, budget, bar.update)
            if not np.isfinite(probabilities[window]).all():
                raise ModelError(_not_finite(classifier.name, precision))
    classifier.network.train(was_training)
    return Predictions(probabilities, cut)


def move(classifier: Classifier, device: torch.device) -> None:
    if device_of(classifier.network) == device:
        return
    try:
        classifier.network.to(device)
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        raise ModelError(
            f"{classifier.name} does not fit in the memory of {device}: choose another --device"
        ) from None


def _share_out(
    classifier: Classifier, encodings: list[Encoding], budget: int, advance: Callable[[int], object]
) -> NDArray[np.float32]:
    """Each process takes every n-th batch, so no row is repeated to even out the shares."""
    state = processes()
    batches = classifier.batches(encodings, budget)
    mine = []
    for turn in range(0, len(batches), state.num_processes):
        round_ = batches[turn : turn + state.num_processes]
        if state.process_index < len(round_):
            rows = round_[state.process_index]
            logits = _logits(classifier, [encodings[row] for row in rows])
            mine.append((rows, logits.softmax(dim=-1)))
        advance(sum(map(len, round_)))
    probabilities = np.full((len(encodings), len(classifier.labels)), np.nan, dtype=np.float32)
    for rows, values in gather_object([(rows, values.cpu().numpy()) for rows, values in mine]):
        probabilities[rows] = values
    return probabilities


def is_out_of_memory(error: RuntimeError) -> bool:
    """CUDA's allocator has an exception of its own; Apple's MPS and cuDNN say so in words."""
    words = ("out of memory", "_STATUS_ALLOC_FAILED")
    return isinstance(error, torch.OutOfMemoryError) or any(each in str(error) for each in words)


def _logits(classifier: Classifier, batch: list[Encoding]) -> torch.Tensor:
    """A batch that does not fit in the device's memory runs in halves."""
    try:
        return classifier.logits(classifier.collate(batch))
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        if len(batch) == 1:
            raise ModelError(f"{classifier.name} runs out of memory on a single pair") from None
    # Outside the handler, whose traceback would keep the failed batch's tensors alive.
    half = len(batch) // 2
    return torch.cat([_logits(classifier, batch[:half]), _logits(classifier, batch[half:])])


def _not_finite(name: str, precision: str) -> str:
    if precision == "fp32":
        return f"{name} gave NaN or infinite logits even with --precision fp32: check its weights"
    return f"{name} gave NaN or infinite logits in {precision}: run again with --precision fp32"

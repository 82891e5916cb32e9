"""A transformers network as a `Checker`."""

from collections.abc import Sequence
from pathlib import Path

import torch

from adversarial_nli.errors import UsageError
from adversarial_nli.models.checker import FoundModel, Predictions, Traits
from adversarial_nli.models.huggingface.answers import check_answers
from adversarial_nli.models.huggingface.checkpoint import locate_checkpoint
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.loading import load_checkpoint
from adversarial_nli.models.huggingface.precision import resolve_precision
from adversarial_nli.models.huggingface.predict import move, predict
from adversarial_nli.models.huggingface.reading import Reading
from adversarial_nli.models.huggingface.saved import read_record
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.models.prompts import read_prompt
from adversarial_nli.runtime.files import expanded
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.processes import processes

# Pairs for each process between two saves: the most that a kill can lose.
CPU_PART = 512
GPU_PART = 16384


class ClassifierChecker:
    def __init__(
        self, classifier: Classifier, precision: str, device: torch.device | None = None
    ) -> None:
        self.classifier, self._precision, self._device = classifier, precision, device
        self.name, self.labels = classifier.name, classifier.labels
        self.warnings, self.easy = classifier.warnings, classifier.easy
        self.fingerprint = stable_hash(classifier.revision, precision)

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        return predict(
            self.classifier, premises, hypotheses, precision=self._precision, device=self._device
        )


def traits_of(reading: Reading, precision: str, device: torch.device) -> Traits:
    part = CPU_PART if device.type == "cpu" else GPU_PART
    if reading.kind != "classifier":  # a language model takes far longer over a pair
        part //= 8
    return Traits(
        part=part * processes().num_processes,
        shared=True,
        chunk_words=reading.layout.chunk_words if reading.layout else None,
        precision=precision,
        device=device.type,
        details=reading.details(),
    )


def find_checkpoint(options: ModelOptions) -> FoundModel:
    """Raise unless the model is a Hub id or a folder that can be scored."""
    model, device = expanded(options.model), processes().device
    if model in PORTS:
        raise UsageError(f"{model} comes with no weights: train it first, with --train-on")
    precision = resolve_precision(options.precision, device)
    found = locate_checkpoint(model, options.revision, trust_remote_code=options.trust_remote_code)
    prompt = read_prompt(options.prompt)
    reading = Reading(found.name, found.kind, found.layout(found.kind), prompt, options.label_order)

    def load() -> ClassifierChecker:
        classifier = load_checkpoint(found, reading, precision)
        move(classifier, device)
        check_answers(classifier)
        return ClassifierChecker(classifier, precision, device)

    traits = found.settings().apply_to(traits_of(reading, precision, device))
    return FoundModel(
        found.revision, load, traits, read_record(Path(model)) or None, found.passages()
    )

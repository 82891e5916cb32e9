"""A sequence classifier as a `Checker`."""

from collections.abc import Sequence
from pathlib import Path

from adversarial_nli.errors import UsageError
from adversarial_nli.models.checker import FoundModel, Predictions
from adversarial_nli.models.huggingface.checkpoint import check_model, revision_of
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.models.huggingface.saved import read_record
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.runtime.hashing import stable_hash


class ClassifierChecker:
    def __init__(self, classifier: Classifier, precision: str) -> None:
        self._classifier, self._precision = classifier, precision
        self.name, self.labels = classifier.name, classifier.labels
        self.warnings = classifier.warnings
        self.fingerprint = stable_hash(classifier.revision, precision)

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        return predict(self._classifier, premises, hypotheses, precision=self._precision)


def find_classifier(
    model: str | Path, *, precision: str, label_order: Sequence[str] | None, trust_remote_code: bool
) -> FoundModel:
    """Raise unless `model` is a Hub id or a folder that can be scored."""
    if model in PORTS:
        raise UsageError(f"{model} comes with no weights: train it first, with --train-on")
    check_model(model, trust_remote_code=trust_remote_code)

    def load() -> ClassifierChecker:
        loaded = load_classifier(
            model, label_order=label_order, trust_remote_code=trust_remote_code
        )
        return ClassifierChecker(loaded, precision)

    return FoundModel(revision_of(model), load, read_record(Path(model)) or None)

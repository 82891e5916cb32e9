"""Decide what each of a checkpoint's logits means: by name, never by position."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.checker import Predictions
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES, inferred_order
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.schema import THREE_WAY, Label
from adversarial_nli.sources.label_names import label_named

logger = logging.getLogger(__name__)


def with_labels(
    classifier: Classifier,
    label_order: Sequence[str] | None,
    usual: tuple[Label, ...] | None = None,
) -> Classifier:
    """Take the labels from `label_order`, else the checkpoint's names, else the easy pairs.

    `usual` is the order that its kind is known to have, which stands in for names.
    """
    config, name = classifier.network.config, classifier.name
    stated = _given(label_order, classifier) if label_order else _named(config) or usual
    easy = _easy_answers(classifier)
    inferred = inferred_order(easy.probabilities.argmax(axis=1).tolist(), len(classifier.labels))
    if np.isfinite(easy.probabilities).all():  # else scoring asks again, and says what is wrong
        classifier = replace(classifier, easy=easy)
    if stated and inferred in (None, stated):
        return replace(classifier, labels=stated)
    if inferred is None:
        raise ModelError(
            f"{name} does not say which logit is which label (id2label {config.id2label}, "
            f"label2id {config.label2id}), and easy pairs could not tell: if it is an NLI "
            "model, pass --label-order"
        )
    if stated:
        clash = (
            f"{name} is given the label order {', '.join(stated)}, but easy pairs clearly show "
            f"{', '.join(inferred)}"
        )
        if not label_order:
            raise ModelError(f"{clash}: say which is right with --label-order")
        note = f"{clash}: the scores are probably wrong"
    else:
        note = (
            f"{name} does not name its labels clearly; easy pairs show the order "
            f"{', '.join(inferred)} (--label-order overrides)"
        )
    logger.warning(note)
    return replace(classifier, labels=stated or inferred, warnings=(note,))


@torch.no_grad()
def _easy_answers(classifier: Classifier) -> Predictions:
    encodings = classifier.encode(PREMISES, HYPOTHESES)
    pads = getattr(classifier.network.config, "pad_token_id", None) is not None
    batches = [encodings] if pads else [[each] for each in encodings]
    logits = torch.cat([classifier.logits(classifier.collate(batch)) for batch in batches])
    cut = np.array([encoding.cut for encoding in encodings])
    return Predictions(logits.softmax(dim=-1).cpu().numpy(), cut)


def _given(names: Sequence[str], classifier: Classifier) -> tuple[Label, ...]:
    order = _complete([label_named(name) for name in names])
    if order is None or len(order) != len(classifier.labels):
        example = "entailment neutral contradiction"
        if len(classifier.labels) == 2:
            example = "entailment not_entailment"
        raise UsageError(
            f"--label-order {' '.join(names)} does not fit {classifier.name}: "
            f"give {example} in the order of its logits"
        )
    return order


def _named(config: Any) -> tuple[Label, ...] | None:
    """The order that `id2label` or `label2id` gives; none if both give one and they differ."""
    inverse = {int(index): name for name, index in (config.label2id or {}).items()}
    orders = {
        _complete([label_named(str(names.get(index))) for index in range(config.num_labels)])
        for names in (config.id2label, inverse)
    } - {None}
    return orders.pop() if len(orders) == 1 else None


def _complete(labels: list[Label | None]) -> tuple[Label, ...] | None:
    """The labels, if they make a whole three-way, two-way or single-logit head."""
    yes, no = Label.ENTAILMENT, Label.NOT_ENTAILMENT
    known = tuple(label for label in labels if label)
    if len(set(known)) != len(labels):
        return None
    if set(known) == set(THREE_WAY):
        return known
    if (len(known) == 2 and yes in known) or known in ((yes,), (no,)):
        return (yes, no) if known[0] is yes else (no, yes)
    return None

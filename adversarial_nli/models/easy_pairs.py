"""Ask a model easy questions, to learn which of its logits means which label."""

from collections import Counter
from itertools import permutations
from pathlib import Path

import torch

from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, two_way

_LINES = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
EASY_PAIRS = [line.split("\t") for line in _LINES[1:]]
AGREEMENT = 5 / 6  # of each label's pairs


def inferred_order(classifier: Classifier) -> tuple[Label, ...] | None:
    """The order of labels under which the model gets nearly every pair right, if there is one."""
    kinds = THREE_WAY if len(classifier.labels) == len(THREE_WAY) else TWO_WAY
    gold = list(THREE_WAY if kinds == THREE_WAY else map(two_way, THREE_WAY)) * len(EASY_PAIRS)
    pairs = [(premise, each) for premise, *hypotheses in EASY_PAIRS for each in hypotheses]
    with torch.no_grad():
        batch = classifier.collate(classifier.encode(*zip(*pairs, strict=True)))
        answers = Counter(zip(gold, classifier.logits(batch).argmax(dim=-1).tolist(), strict=True))
    for order in permutations(kinds):
        if all(answers[label, i] / gold.count(label) >= AGREEMENT for i, label in enumerate(order)):
            return order
    return None

"""Ask a model easy questions, to learn which of its logits means which label."""

from collections import Counter
from itertools import permutations

import torch

from adversarial_nli.models.classifier import Classifier
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label

# A premise, then what it entails, leaves open and contradicts. None turns on word order.
PROBES = (
    (
        "A man is playing a guitar on a stage.",
        "A man is playing a guitar.",
        "The man is playing his favorite song for his sister.",
        "The man is sleeping in his bed.",
    ),
    (
        "Two dogs are running through a field.",
        "Two dogs are running.",
        "The dogs are chasing a rabbit.",
        "There are no dogs in the field.",
    ),
    (
        "A woman in a red coat is reading a book.",
        "A woman is reading.",
        "The woman is a teacher waiting for a friend.",
        "Nobody is reading a book.",
    ),
    (
        "Children are swimming in a lake.",
        "Children are swimming.",
        "The children are cousins on a summer vacation.",
        "The children are not swimming.",
    ),
    (
        "An old man is cooking dinner in a kitchen.",
        "A man is cooking.",
        "The man is a famous chef from Italy.",
        "The kitchen is empty and nobody is cooking.",
    ),
    (
        "A girl is riding a black horse on the beach.",
        "A girl is riding a horse.",
        "The girl got the horse for her birthday.",
        "The girl is riding a white horse in the snow.",
    ),
)
AGREEMENT = 5 / 6  # of each label's probes


def probed_order(classifier: Classifier) -> tuple[Label, ...] | None:
    """The order of labels under which the model gets nearly every probe right, if there is one."""
    kinds = THREE_WAY if len(classifier.labels) == len(THREE_WAY) else TWO_WAY
    gold = [label if label in kinds else Label.NOT_ENTAILMENT for label in THREE_WAY] * len(PROBES)
    pairs = [(premise, hypothesis) for premise, *hypotheses in PROBES for hypothesis in hypotheses]
    with torch.no_grad():
        batch = classifier.collate(classifier.encode(*zip(*pairs, strict=True)))
        answers = Counter(zip(gold, classifier.logits(batch).argmax(dim=-1).tolist(), strict=True))
    for order in permutations(kinds):
        if all(answers[label, i] / gold.count(label) >= AGREEMENT for i, label in enumerate(order)):
            return order
    return None

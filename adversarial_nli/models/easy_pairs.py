"""Easy questions that every checker answers first, to show what its answers mean."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

import numpy as np

from adversarial_nli.errors import ModelError
from adversarial_nli.models.checker import Predictions, choose
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, two_way

_LINES = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
EASY_PAIRS = [line.split("\t") for line in _LINES[1:]]
PREMISES = [premise for premise, *hypotheses in EASY_PAIRS for _ in hypotheses]
HYPOTHESES = [hypothesis for _, *hypotheses in EASY_PAIRS for hypothesis in hypotheses]
GOLD = THREE_WAY * len(EASY_PAIRS)
AGREEMENT = 5 / 6  # of each label's pairs
BETTER_THAN_CHANCE = 0.75  # an AUROC that one in twenty random rankings of these pairs reaches
CLEAR_GAP = 0.1  # in mean support; a model that gives every pair much the same has no direction


def inferred_order(choices: Sequence[int], columns: int) -> tuple[Label, ...] | None:
    """The order of labels under which nearly every chosen column is right, if there is one."""
    kinds = THREE_WAY if columns == len(THREE_WAY) else TWO_WAY
    gold = list(GOLD if kinds == THREE_WAY else map(two_way, GOLD))
    answers = Counter(zip(gold, choices, strict=True))
    for order in permutations(kinds):
        if all(answers[label, i] / gold.count(label) >= AGREEMENT for i, label in enumerate(order)):
            return order
    return None


def doubt(
    name: str,
    labels: Sequence[Label],
    found: Predictions,
    threshold: float | None = None,
    trained_here: bool = False,
) -> str | None:
    """The warning that these answers to the easy pairs call for, if any.

    Raises if they clearly show that its yes means no, unless our own training set its labels.
    """
    pairs = f"{len(GOLD)} easy pairs"
    if 2 * len(found.unreadable) > len(GOLD):
        reply = next(iter(found.unreadable.values()))
        return (
            f"{name} gave no readable answer to {len(found.unreadable)} of {pairs}; "
            f"one reply was {reply[:80]!r}"
        )
    read = ~np.isin(range(len(GOLD)), list(found.unreadable))
    probabilities, yes = found.probabilities[read], labels.index(Label.ENTAILMENT)
    support, entailed = probabilities[:, yes], (np.array(GOLD) == Label.ENTAILMENT)[read]
    wins = np.sign(support[entailed, None] - support[~entailed])
    auroc = (wins.mean() + 1) / 2 if wins.size else 0.5
    may_be_backwards = auroc <= 1 - BETTER_THAN_CHANCE and not trained_here
    if may_be_backwards and support[~entailed].mean() - support[entailed].mean() >= CLEAR_GAP:
        raise ModelError(
            f"{name} gets {pairs} backwards (AUROC {auroc:.2f}) when its answers are read as "
            f"{' '.join(labels)}: say what they mean with --label-order"
        )
    if auroc < BETTER_THAN_CHANCE:
        return (
            f"{name} is no better than chance on {pairs} (AUROC {auroc:.2f}), "
            "so its scores may mean little"
        )
    accepted = choose(probabilities, labels, threshold) == yes
    if accepted.all() or not accepted.any():
        verb = "accepts" if accepted.all() else "rejects"
        return f"{name} {verb} all {pairs}, though it ranks them well: set --threshold to suit it"
    return None

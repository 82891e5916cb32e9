"""`eval/ranking.py`, on made-up checkers of known strength."""

import subprocess
import sys

import adversarial_nli
from adversarial_nli.models.easy_pairs import EASY_PAIRS
from adversarial_nli.runtime.hashing import stable_random

TRUE_AND_EASY = {(premise, true) for premise, true, *_ in EASY_PAIRS}
ERRORS = [
    {"premise": f"Fact {n}.", "hypothesis": f"Claim {n}.", "label": label}
    for n, label in enumerate(["entailment", "not_entailment"] * 40)
]


def right_at(rate, truth):
    """A checker that knows each pair's label, and gives it that often."""

    def check(premises, hypotheses):
        pairs = list(zip(premises, hypotheses, strict=True))
        labels = (truth.get(pair, pair in TRUE_AND_EASY) for pair in pairs)
        knows = (stable_random(pair).random() < rate for pair in pairs)
        return [float(label == known) for label, known in zip(labels, knows, strict=True)]

    check.__name__ = check.__qualname__ = f"right_{round(100 * rate)}"
    return check


def test_checkers_in_one_order_on_both_have_a_correlation_of_one(repository, tmp_path):
    rows = [*ERRORS, *adversarial_nli.load("prose", split="test")]
    truth = {(r["premise"], r["hypothesis"]): r["label"] in (0, "entailment") for r in rows}
    for rate in 0.6, 0.8, 1.0:
        checker, output = right_at(rate, truth), tmp_path / str(rate)
        adversarial_nli.score(checker, configs="prose", dataset=ERRORS, limit=200, output=output)
    command = [sys.executable, repository / "eval" / "ranking.py", *tmp_path.iterdir()]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "| `prose` | 1.00 | 1.00 |" in printed
    assert "right_100` | 1.000 (1) | 1.000 (1) |" in printed

"""Rows, and a checker that is right about them and about the easy pairs."""

from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.models.easy_pairs import EASY_PAIRS

E, NOT = "entailment", "not_entailment"
EASY = 3 * len(EASY_PAIRS)
_ENTAILED = {entailed for _, entailed, *_ in EASY_PAIRS}


def claims(count):
    """The even rows are supported."""
    return [
        {
            "premise": f"Box {n} is red.",
            "hypothesis": f"Box {n} is {'blue' if n % 2 else 'red'}.",
            "label": NOT if n % 2 else E,
        }
        for n in range(count)
    ]


def follows(premise, hypothesis):
    return hypothesis in premise or hypothesis in _ENTAILED


def supported(premises, hypotheses):
    return [0.9 if follows(*pair) else 0.2 for pair in zip(premises, hypotheses, strict=True)]


def saved_rows(output, name="dataset"):
    folder = RunFolder(output)
    return list(folder.iter_rows(folder.read_results(), name))

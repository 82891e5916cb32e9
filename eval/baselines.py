"""The word rules as checkers, to see their answers row by row. Every run scores them at their best.

python eval/run.py --model eval/baselines.py:word_overlap --configs role_swap entity_swap
"""

from collections.abc import Callable, Sequence

from adversarial_nli.evaluation.word_rules import plain_score


def _checker(rule: str) -> Callable[[Sequence[str], Sequence[str]], list[float]]:
    return lambda premises, hypotheses: [
        plain_score(rule, *pair) for pair in zip(premises, hypotheses, strict=True)
    ]


string_match = _checker("string_match")
word_overlap = _checker("word_overlap")
pair_overlap = _checker("pair_overlap")
triple_overlap = _checker("triple_overlap")
same_order = _checker("same_order")
other_order = _checker("other_order")

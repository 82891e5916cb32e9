"""Checkers that read no syntax, to show what a contrast set gives away.

python eval/run.py --model eval/baselines.py:word_overlap --configs role_swap entity_swap
"""

import re
from collections.abc import Callable, Sequence

_GRAMMAR = frozenset(
    {"a", "an", "the", "is", "are", "was", "were", "be", "being", "been", "by", "to", "has", "have"}
)
_STEM = 4  # letters, so that "rides" is "ride"

Checker = Callable[[Sequence[str], Sequence[str]], list[float]]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _stems(words: list[str]) -> list[str]:
    return [word[:_STEM] for word in words if word not in _GRAMMAR]


def _on_words(rule: Callable[[list[str], list[str]], float]) -> Checker:
    return lambda premises, hypotheses: [
        float(rule(_words(p), _words(h))) for p, h in zip(premises, hypotheses, strict=True)
    ]


def _in_order(premise: list[str], hypothesis: list[str]) -> bool:
    """Whether the words that the two share stand in the premise as in the hypothesis."""
    known = _stems(premise)
    remaining = iter(known)
    return all(stem in remaining for stem in _stems(hypothesis) if stem in known)


word_overlap = _on_words(lambda p, h: len(set(h) & set(p)) / max(len(set(h)), 1))
string_match = _on_words(lambda p, h: f" {' '.join(h)} " in f" {' '.join(p)} ")
same_order = _on_words(_in_order)
other_order = _on_words(lambda p, h: not _in_order(p, h))

"""Find the words that moved or changed between a sentence and its twin."""

import re
from difflib import Match, SequenceMatcher
from itertools import groupby
from typing import NamedTuple

MAX_TOKENS = 200  # matching is quadratic, and marks in a longer text would not help


class Piece(NamedTuple):
    """A stretch of text. `kind` is "same", "moved" or "changed"."""

    text: str
    kind: str


def marked(text: str, twin: str | None) -> list[Piece]:
    """`text` in pieces. A run of words moved if it has another place among the twin's runs."""
    tokens, others = (re.findall(r"\s*(?:\w+|\S)|\s+", t) for t in (text, twin or ""))
    if not others or max(len(tokens), len(others)) > MAX_TOKENS:
        return [Piece(text, "same")]
    runs = _shared_runs(tokens, others)
    kinds = ["changed"] * len(tokens)
    for here, there in zip(sorted(runs), sorted(runs, key=lambda run: run.b), strict=True):
        kinds[here.a : here.a + here.size] = ["same" if here == there else "moved"] * here.size
    pieces = []
    for kind, group in groupby(zip(tokens, kinds, strict=True), key=lambda token: token[1]):
        stretch = "".join(token for token, _ in group)
        words = stretch.lstrip()
        pieces += [Piece(stretch.removesuffix(words), "same"), Piece(words, kind)]
    return [piece for piece in pieces if piece.text]


def _shared_runs(tokens: list[str], others: list[str]) -> list[Match]:
    """Pair off the runs that both have, longest first and wherever they stand."""
    a: list[object] = [token.strip().casefold() for token in tokens]
    b: list[object] = [token.strip().casefold() for token in others]
    runs = []
    while (run := SequenceMatcher(None, a, b, autojunk=False).find_longest_match()).size:
        runs.append(run)
        a[run.a : run.a + run.size] = [0] * run.size  # placeholders that match nothing
        b[run.b : run.b + run.size] = [1] * run.size
    return runs

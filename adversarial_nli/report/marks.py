"""Find the words that moved or changed between a text and its twin."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import groupby, takewhile
from typing import NamedTuple

MAX_TOKENS = 200  # matching is quadratic, and marks in a longer stretch would not help
MAX_SENTENCES = 500
# Words that only agree with another, each with the one that stands for its family.
_AGREEING = {"am": "are", "is": "are", "was": "were", "has": "have", "an": "a"}
_AGREEING |= {"isn": "aren", "wasn": "weren", "hasn": "haven", "doesn": "don"}


class Piece(NamedTuple):
    """A stretch of text. `kind` is "same", "moved", "changed", or "far": sentences both have."""

    text: str
    kind: str


def marked(text: str, twin: str | None) -> list[Piece]:
    """`text` in pieces. A run of words moved if it has another place among the twin's runs.

    A word that only agrees with what moved is no edit, unless nothing else differs.
    """
    stretches = list(_aligned(text, twin)) if twin and twin != text else [(text, "")]
    for exact in False, True:
        pieces: list[Piece] = []
        for own, other in stretches:
            pieces += [Piece(own, "far")] if own == other else _marked(own, other, exact=exact)
        if any(piece.kind in ("moved", "changed") for piece in pieces):
            break
    return [piece for piece in pieces if piece.text]


def sentences(text: str) -> list[str]:
    """Roughly. Each keeps the space before it."""
    return re.split(r"(?<=[.!?])(?<!\b[A-Z]\.)(?=\s)", text)


def _aligned(text: str, twin: str) -> Iterator[tuple[str, str]]:
    """Each sentence of a passage beside its counterpart, or several where their counts differ."""
    a, b = sentences(text), sentences(twin)
    if max(len(a), len(b)) > MAX_SENTENCES:
        yield text, twin
        return
    for change, start, end, low, high in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if change == "replace" and end - start == high - low:
            yield from zip(a[start:end], b[low:high], strict=True)
        else:
            yield "".join(a[start:end]), "".join(b[low:high])


def _marked(text: str, twin: str, *, exact: bool) -> Iterator[Piece]:
    tokens, others = (re.findall(r"\s*(?:\w+(?:[.,]\d+)*|\S)|\s+", t) for t in (text, twin))
    a, b = ([token.strip().casefold() for token in each] for each in (tokens, others))
    if not exact:
        a, b = _without_agreement(a, b)
    start = _shared_start(a, b)
    end = _shared_start(a[start:][::-1], b[start:][::-1])
    kinds = ["same"] * len(a)
    if b and max(len(a), len(b)) - start - end <= MAX_TOKENS:
        kinds[start : len(a) - end] = _kinds(a[start : len(a) - end], b[start : len(b) - end])
    for kind, group in groupby(zip(tokens, kinds, strict=True), key=lambda token: token[1]):
        stretch = "".join(token for token, _ in group)
        words = stretch.lstrip()
        yield from (Piece(stretch.removesuffix(words), "same"), Piece(words, kind))


def _without_agreement(a: list[str], b: list[str]) -> tuple[list[str], list[str]]:
    """Write "rides" as "ride" where one text has it in place of the other's."""
    counts, others, forms = Counter(a), Counter(b), dict(_AGREEING)
    for more, fewer in (counts - others, others - counts), (others - counts, counts - others):
        for word in filter(str.isalpha, more):
            for ending, plain in ("s", ""), ("es", ""), ("ies", "y"):
                if word.endswith(ending) and (form := word.removesuffix(ending) + plain) in fewer:
                    forms.setdefault(word, form)
    return [forms.get(word, word) for word in a], [forms.get(word, word) for word in b]


def _shared_start(a: list[str], b: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, a, b)))


def _kinds(words: list[str], others: list[str]) -> list[str]:
    runs = _shared_runs([*words], [*others])
    kinds = ["changed"] * len(words)
    for here, there in zip(sorted(runs), sorted(runs, key=lambda run: run.b), strict=True):
        kinds[here.a : here.a + here.size] = ["same" if here == there else "moved"] * here.size
    return kinds


def _shared_runs(a: list[object], b: list[object]) -> list[Match]:
    """Pair off the runs that both have, longest first and wherever they stand."""
    runs = []
    while (run := SequenceMatcher(None, a, b, autojunk=False).find_longest_match()).size:
        runs.append(run)
        a[run.a : run.a + run.size] = [0] * run.size  # placeholders that match nothing
        b[run.b : run.b + run.size] = [1] * run.size
    return runs

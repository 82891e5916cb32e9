"""Shorten a long premise to the words that matter, with an ellipsis for each gap."""

import re
from collections.abc import Iterator

from adversarial_nli.report.marks import Piece, marked, sentences

LONG = 300  # characters: about eight lines on a phone
_CONTEXT = 120  # characters kept on each side of a gap in one sentence
_GAP = Piece(" … ", "far")


def is_long(premise: str) -> bool:
    return len(premise) > LONG


def edited(premise: str, twin: str) -> list[Piece]:
    """The marked premise; of a long one, only the sentences that differ from its twin's."""
    pieces = marked(premise, twin)
    return (
        [short for piece in pieces for short in _shortened(piece)] if is_long(premise) else pieces
    )


def closest(premise: str, hypothesis: str) -> list[Piece]:
    """The sentence that has the most words of the hypothesis."""
    wanted, every = _words(hypothesis), sentences(premise)
    best = max(range(len(every)), key=lambda number: len(wanted & _words(every[number])))
    before, after = [_GAP] * (best > 0), [_GAP] * any(map(str.strip, every[best + 1 :]))
    return [*before, *_shortened(Piece(every[best], "same")), *after]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _shortened(piece: Piece) -> Iterator[Piece]:
    if piece.kind == "far":
        yield _GAP
    elif piece.kind == "same" and is_long(piece.text):
        start, end = piece.text[:_CONTEXT].rsplit(" ", 1), piece.text[-_CONTEXT:].split(" ", 1)
        yield from (Piece(start[0], "same"), _GAP, Piece(end[-1], "same"))
    else:
        yield piece

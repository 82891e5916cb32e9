"""Whether all of a claim is there: each premise lacks one fact, which one claim adds."""

from collections.abc import Iterator
from itertools import permutations

from adversarial_nli.language.edits import Edit, Weaken
from adversarial_nli.language.passage import Context
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import (
    SOURCES,
    nearby,
    preferring,
)

_TRIED = 4  # of the sentences nearby: the shortest


def edits(context: Context) -> Iterator[Edit]:
    one = context.sentence.main
    if not one or not context.sentence.is_plain:
        return
    plain = sorted((each for each in context.others if each.is_plain), key=lambda s: len(s.text))
    for base, other in permutations(filter(None, (each.main for each in plain[:_TRIED])), 2):
        yield Weaken(one, other, "silence", base, wordings=("restated",), tag="joined")


KIND = Kind(
    "addition",
    edits,
    tests="added facts",
    mistake="a fact that the text does not give",
    tags={
        "addition": "each premise lacks a sentence that the other has",
        "joined": "a claim joins a fact of both premises to a fact of one",
    },
    select=nearby,
    choose=preferring(),
    sources=SOURCES,
)

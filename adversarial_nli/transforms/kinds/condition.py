"""What a statement depends on: its condition is lifted, waived or turned round."""

from collections.abc import Iterator

from adversarial_nli.language.edits import Edit, Weaken
from adversarial_nli.language.passage import Context
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import (
    SOURCES,
    nearby,
    opposing,
    preferring,
)


def edits(context: Context) -> Iterator[Edit]:
    yield from opposing(context, "condition", tag="turned")
    if not (one := context.sentence.main):
        return
    if context.claim is None and any(term.type == "condition" for term in context.sentence.terms):
        for other in filter(None, (sentence.main for sentence in context.others)):
            yield Weaken(one, other, "condition", wordings=("restated",), tag="lifted")


KIND = Kind(
    "condition",
    edits,
    tests="conditions",
    mistake="a dropped or reversed condition",
    tags={
        "condition": "a statement depends on a condition in one premise, and not so in the other",
        "turned": "“if” and “unless”, or “only if” and “whether or not”, trade places",
        "lifted": "each premise lifts the “if” from one of two sentences",
    },
    select=nearby,
    choose=preferring("lifted"),
    sources=SOURCES,
)

"""Who says so: what someone only claims or plans is stated as a fact, or by someone else."""

from collections.abc import Iterator

from adversarial_nli.language.edits import Edit, Replace, Weaken
from adversarial_nli.language.en.screening import is_gendered
from adversarial_nli.language.en.words import content_stems
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Part, Sentence
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import (
    COMPLETE,
    SOURCES,
    nearby,
    opposing,
    preferring,
)


def edits(context: Context) -> Iterator[Edit]:
    yield from opposing(context, "belief", "plan", "attitude")
    if not (one := context.sentence.main):
        return
    for sentence in context.others:
        if not (other := sentence.main):
            continue
        if _is_belief(sentence if context.claim else context.sentence):
            yield Weaken(one, other, "belief", wordings=("restated",), tag="moved")
        elif context.sentence.is_plain and not _is_belief(sentence):
            yield Weaken(one, other, "belief", wordings=COMPLETE, tag="rumour")
        first, second = _speaker(context.sentence), _speaker(sentence)
        if first and second and content_stems(first.text).isdisjoint(content_stems(second.text)):
            new = {first: second.text, second: first.text}
            yield Replace(new, wordings=("restated",), tag="speakers")


def _is_belief(sentence: Sentence) -> bool:
    return any(term.type == "belief" for term in sentence.terms)


def _speaker(sentence: Sentence) -> Part | None:
    """The name that opens a sentence which only tells what that person or body says."""
    main = sentence.main
    subject = main.subject if main else None
    if (
        not main
        or not subject
        or not subject.entity_type
        or subject.start
        or is_gendered(sentence.text)
    ):
        return None
    operators = (operator for each in sentence.predicates for operator in each.operators)
    speaks = any(op.source and op.source.start == 0 and op.type != "embedding" for op in operators)
    return subject if speaks and main.start == subject.end + 1 else None


KIND = Kind(
    "attribution",
    edits,
    tests="attribution",
    mistake="a mere claim or plan as a fact, or the wrong speaker",
    tags={
        "attribution": "the premises differ in who says a thing, or in whether it is only said",
        "moved": "“claims that”, or the like, moves to another sentence",
        "belief": "what someone claims in one premise is a fact in the other",
        "plan": "what is planned in one premise is done in the other",
        "attitude": "what someone says in one premise, they deny in the other",
        "speakers": "two speakers trade places",
        "rumour": "each premise gives one of two facts as known, and the other as a rumour",
    },
    select=nearby,
    choose=preferring("moved", "belief", "plan", "speakers", "attitude"),
    sources=SOURCES,
)

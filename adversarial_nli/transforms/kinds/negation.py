"""What is denied: a "not" moves to another verb, or is lost or gained if it cannot."""

from collections.abc import Iterator

from adversarial_nli.language.edits import Edit, Negate
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Predicate, Sentence
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import (
    COMPLETE,
    SOURCES,
    nearby,
    opposing,
    preferring,
)

_WORDINGS = ("voice", *COMPLETE)


def edits(context: Context) -> Iterator[Edit]:
    yield from opposing(context, "negation", tag="word")
    plain = [p for sentence in context.sentences for p in _plain_predicates(sentence)]
    takers = [predicate for predicate in plain if not predicate.local("negation")]
    for predicate in _plain_predicates(context.sentence):
        if predicate.local("negation"):
            yield from (
                Negate(predicate, taker, wordings=_WORDINGS, tag="moved") for taker in takers
            )
            yield Negate(predicate, wordings=_WORDINGS, tag="dropped")
        elif predicate.position == "main" and context.sentence.is_plain:
            yield Negate(predicate, wordings=_WORDINGS, tag="added")


def _plain_predicates(sentence: Sentence) -> Iterator[Predicate]:
    """Those that only their own verb group qualifies. A "not" might deny a cause instead."""
    caused = {link.first.start for link in sentence.links if link.type == "because"}
    for predicate in sentence.predicates if sentence.is_statement else ():
        own = all(operator.is_local for operator in predicate.operators)
        if predicate.position in ("main", "coordinate") and own and predicate.start not in caused:
            yield predicate


KIND = Kind(
    "negation",
    edits,
    tests="negation",
    mistake="a lost or added “not”",
    tags={
        "negation": "a statement is denied in one premise, and made in the other",
        "moved": "the “not” moves to another verb",
        "dropped": "the “not” is dropped, since no other verb could take it",
        "word": "a word such as “no”, “unable” or “refused” gives way to its opposite",
        "added": "a “not” is added",
    },
    select=nearby,
    choose=preferring("moved", "dropped", "word"),
    sources=SOURCES,
)

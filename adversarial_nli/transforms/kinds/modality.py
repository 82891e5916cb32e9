"""What must be and what only may be: the weaker modal moves between two clauses."""

from collections.abc import Iterator
from itertools import product
from random import Random

from adversarial_nli.language.edits import Edit, Weaken
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Predicate
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import (
    COMPLETE,
    SOURCES,
    nearby,
    opposing,
    preferring,
)


def edits(context: Context) -> Iterator[Edit]:
    yield from opposing(context, "duty", "certainty", moves=True, tag="replaced")
    own = context.sentence
    doubts = any(term.type == "certainty" and not term.is_upper for term in own.terms)
    others = [p for sentence in context.sentences for p in sentence.predicates if _is_clause(p)]
    for one, other in product(filter(_is_clause, own.predicates), others):
        if one is other:
            continue
        yield Weaken(one, other, "duty", wordings=COMPLETE, tag="duty")
        # A paraphrase often draws on what is implied, which a "may" would leave standing.
        if context.claim is None and (doubts or own.is_plain):
            tag = "certainty" if doubts else "hedged"
            yield Weaken(one, other, "certainty", wordings=COMPLETE, tag=tag)


def _is_clause(predicate: Predicate) -> bool:
    return predicate.position in ("main", "coordinate") and predicate.tense is not None


def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """A doubt that the text did not have is not worth a set that string matching passes."""
    worthwhile = [each for each in sets if each.tag != "hedged" or not each.is_verbatim]
    return worthwhile and preferring("duty", "certainty", "replaced")(worthwhile, context, rng)


KIND = Kind(
    "modality",
    edits,
    tests="modals",
    mistake="“must” or “will” for “may”",
    tags={
        "modality": "a “may” moves from one clause to another",
        "duty": "what is allowed in one premise is required in the other",
        "certainty": "what may be so in one premise is so in the other",
        "replaced": "one claim says “must” or “will”, and the other that it need not be so",
        "hedged": "each premise puts one of two facts in doubt",
    },
    select=nearby,
    choose=choose,
    sources=SOURCES,
)

"""Contrast sets of short claims about an encyclopedia's page."""

from collections.abc import Iterator
from itertools import product
from random import Random

from adversarial_nli.language.edits import Rename
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Sentence
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import are_rivals

MOST = 3  # sets from one sentence
_REACH = 2  # sentences on each side, in which a second mention is sought


def select(passage: Passage, quick: Sentence | None) -> tuple[str, ...]:
    return passage.around(_REACH)


def edits(context: Context) -> Iterator[Rename]:
    mentions = [
        each for sentence in (context.sentence, *context.others) for each in sentence.mentions
    ]
    for one, other in product(context.sentence.mentions, mentions):
        if are_rivals(one, other):
            yield Rename(one, other, wordings=("short",), tag=one.type)


def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """Those whose claim holds both things come first, and then those with a short premise."""
    true = {each.hypotheses[0] for each in sets}
    ranked = sorted(
        (each.trimmed() for each in sets if each.hypotheses[1] not in true),
        key=lambda s: (s.same_order is None, len(s.premises[0]), stable_hash(s.hypotheses)),
    )
    chosen: dict[str, ContrastSet] = {}
    for each in ranked:
        chosen.setdefault(each.hypotheses[0], each)
    return list(chosen.values())[:MOST]


KIND = Kind("page_claims", edits, select=select, choose=choose)

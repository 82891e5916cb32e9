"""Who does what to whom: the phrases in two roles of a verb trade places."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from adversarial_nli.language.edits import Swap
from adversarial_nli.language.en.screening import may_have_two_roles
from adversarial_nli.language.en.words import is_piece
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Predicate, Sentence
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind

_RARE = ("recipient", "attachment")
_LIFTED = {"relative": "relation", "oblique": "relation", "infinitive_object": "infinitive"}


def select(passage: Passage, quick: Sentence | None) -> list[str]:
    return [passage.focus] if quick and may_have_two_roles(quick) else []


def edits(context: Context) -> Iterator[Swap]:
    for predicate in context.sentence.predicates:
        if predicate.is_asserted:
            yield from _swaps(predicate, context.sentence.is_caption)


def _swaps(predicate: Predicate, is_caption: bool) -> Iterator[Swap]:
    """The subject with each other role."""
    if not (subject := predicate.subject):
        return
    for role in (role for role in predicate.roles if role is not subject):
        if role.name in ("agent", "patient"):
            tag = "relative_clause" if predicate.position in ("relative", "participle") else None
            yield Swap(predicate, subject, role, wordings=("voice", "shortened"), tag=tag)
        elif role.name == "recipient":
            yield Swap(predicate, subject, role, wordings=("dative",), tag="recipient")
        elif role.name == "bystander" and subject.is_animate:
            yield Swap(predicate, subject, role, wordings=("bare",), tag="attachment")
        if role.name in _LIFTED and not is_caption:
            yield Swap(predicate, subject, role, wordings=("lifted",), tag=_LIFTED[role.name])


def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """A rare shape if there is one. Else each order as often, so that no rule of order passes."""
    if rare := [each for tag in _RARE for each in sets if each.tag == tag]:
        return rare[:1]
    reworded = [each for each in sets if not each.is_verbatim] or sets
    same_order = [each for each in reworded if each.same_order]
    if same_order and rng.random() < 0.9:
        return [rng.choice(same_order)]
    whole = [each for each in sets if is_piece(each.premises[0], each.hypotheses[0])]
    chosen = rng.choice([each for each in reworded if not each.same_order] or reworded)
    alone = context.sentence.is_caption and context.passage.text == context.sentence.text
    if alone and whole and chosen.tag == "voice" and rng.random() < 0.5:
        # Captions are nearly all active, so half of the changes of voice run the other way.
        true, false = chosen.hypotheses
        return [replace(chosen, passages=((true,), (false,)), hypotheses=whole[0].hypotheses)]
    return [chosen]


KIND = Kind(
    "role_swap",
    edits,
    tests="swapped roles",
    mistake="a reversal of who does what to whom",
    tags={
        "role_swap": "who does what to whom is exchanged",
        "voice": "the hypothesis is passive where the premise is active, or the reverse",
        "shortened": "the hypothesis is the premise's clause, with its details dropped",
        "recipient": "the giver and the receiver are exchanged",
        "attachment": "the verb is given to a noun that only stands near it",
        "relative_clause": "the hypothesis comes from a clause such as “which owns Altera”",
        "relation": "the two sides of a relation, such as “a subsidiary of”, are exchanged",
        "infinitive": "the roles around an infinitive, such as “agreed to buy”, are exchanged",
    },
    select=select,
    choose=choose,
    parsers=("small", "large"),
)

"""Who does what to whom: the phrases in two roles of a verb trade places."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from random import Random

from adversarial_nli.language.edits import Edit, Rename, Swap
from adversarial_nli.language.en.parties import are_peers, is_plain_name, is_said_of
from adversarial_nli.language.en.screening import candidates, is_gendered, may_have_two_roles
from adversarial_nli.language.en.words import is_piece
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Predicate, Role, Sentence
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import COMPLETE, SOURCES, are_rivals

_RARE = ("recipient", "attachment")
_PARTIES = ("agent", "patient", "recipient", "oblique")
_LIFTED = {"relative": "relation", "oblique": "relation", "infinitive_object": "infinitive"}


def select(passage: Passage, quick: Sentence | None) -> list[str]:
    names = len(candidates(passage.focus, passage.text)["name"]) > 1
    worthwhile = names or (quick and may_have_two_roles(quick))
    return [passage.sentence, passage.focus] if worthwhile else []


def edits(context: Context) -> Iterator[Edit]:
    yield from _named_parties(context.sentence)
    for predicate in context.sentence.predicates:
        if not (subject := predicate.subject):
            continue
        for role in (role for role in predicate.roles if role is not subject):
            swap = Swap(predicate, subject, role, is_reversible=_is_reversible(predicate, role))
            is_caption = context.sentence.is_caption
            if predicate.is_asserted:
                yield from _worded(swap, is_caption)
            parties = subject.is_actor and role.is_actor and role.name in _PARTIES
            if parties and not is_caption and _holds(predicate):
                yield replace(swap, wordings=COMPLETE, tag="parties")


def _holds(predicate: Predicate) -> bool:
    """Whether it is asserted, owed or asked for, and not denied, doubted or hoped."""
    return all(
        operator.type in ("report", "embedding") or operator.text in ("must", "shall")
        for operator in predicate.operators
    )


def _worded(swap: Swap, is_caption: bool) -> Iterator[Swap]:
    role = swap.other
    is_embedded = swap.predicate.position in ("relative", "participle")
    if is_embedded and not (is_caption or swap.one.entity_type):
        return  # in prose, it may describe some other noun, or only say which are meant
    if not is_caption and swap.one.is_pronoun and not role.is_actor:
        return  # "He was rated by the pain" is hardly English
    if role.name in ("agent", "patient"):
        tag = "relative_clause" if is_embedded else None
        yield replace(swap, wordings=("voice", "shortened"), tag=tag)
    elif role.name == "recipient":
        yield replace(swap, wordings=("dative",), tag="recipient")
    elif role.name == "bystander" and swap.one.is_animate:
        yield replace(swap, wordings=("bare",), tag="attachment")
    actors = swap.one.is_actor and role.is_actor
    if role.name in _LIFTED and not is_caption and (actors or role.name == "relative"):
        yield replace(swap, wordings=("lifted",), tag=_LIFTED[role.name])


def _is_reversible(predicate: Predicate, role: Role) -> bool:
    """Whether either could have the other's part: two bare names of one type, or two peers."""
    subject = predicate.subject
    assert subject
    if role.name == "oblique" and role.via not in ("to", "from"):
        return False
    return are_peers(subject, role, predicate)


def _named_parties(sentence: Sentence) -> Iterator[Rename]:
    """A name that is a subject, with another in what is said of it: "A rejected B's offer"."""
    names = [each for each in sentence.mentions if each.type in ("person", "organisation")]
    repeats = len({each.entity for each in names}) < len(names)
    if repeats or not all(map(_holds, sentence.predicates)):
        return
    for one, other in permutations(names, 2):
        if are_rivals(one, other) and is_said_of(other, one):
            gendered = one.type == "person" and is_gendered(sentence.text)
            plain = is_plain_name(one) and is_plain_name(other) and not gendered
            yield Rename(
                one, other, wordings=("voice", *COMPLETE), tag="names", is_reversible=plain
            )


def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """A rare shape if there is one. Else each order as often, so that no rule of order passes."""
    sets = [each for each in sets if each.is_reversible] or sets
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
        "names": "two names trade places, of which one was the subject",
        "parties": "two people or bodies trade places, also under “must”",
        "relation": "the two sides of a relation, such as “a subsidiary of”, are exchanged",
        "infinitive": "the roles around an infinitive, such as “agreed to buy”, are exchanged",
    },
    select=select,
    choose=choose,
    sources=SOURCES,
    parsers=("small", "large"),
)

"""Whether a reader who had seen no premise would believe two parties in each other's place.

Importing this does not load spaCy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from adversarial_nli.language.en.lexicon.features import NOUNS, VERBS
from adversarial_nli.language.sentence import Mention, Part, Predicate, Role

if TYPE_CHECKING:
    from spacy.tokens import Token

_RANKED = NOUNS["party"] | NOUNS["occupation"]


def is_plain_name(name: Part) -> bool:
    """Whether it tells no rank or trade, as "the Lender" and "the Audit Committee" do."""
    return not any(word.lower_.removesuffix("s") in _RANKED for word in name.parse)


def _is_bare(name: Role) -> bool:
    """Whether nothing beside it does so either, such as ", a nurse,"."""
    described = any(word.dep_ == "appos" for word in (name.head, *name.head.rights))
    return is_plain_name(name) and not described and all(word.pos_ != "NOUN" for word in name.parse)


def are_peers(one: Role, other: Role, predicate: Predicate) -> bool:
    """Two names, a name and a "she", any two grown people, or two parties that only talk."""
    words = [role.head.lemma_.lower() for role in (one, other)]
    if not (one.is_actor and other.is_actor) or not NOUNS["young"].isdisjoint(words):
        return False
    if NOUNS["anyone"].issuperset(words):
        return predicate.lemma not in VERBS["lifting"]
    types = {
        "person" if role.text.lower() in ("he", "she") else role.entity_type
        for role in (one, other)
    }
    if len(types) == 1 and "" not in types and _is_bare(one) and _is_bare(other):
        return True
    orders = any(word.dep_ in ("xcomp", "ccomp") for word in predicate.head.rights)
    return predicate.lemma in VERBS["either_way"] and not orders


def is_said_of(name: Mention, subject: Mention) -> bool:
    """Whether `subject` is that of a verb, and `name` stands in what the verb says of it."""
    head = subject.head
    if head.dep_ not in ("nsubj", "nsubjpass") or name.start < head.head.idx:
        return False
    above = [name.head, *name.head.ancestors]
    steps = above[: above.index(head.head)] if head.head in above else []
    return bool(steps) and not any(word.dep_ == "conj" or _has_subject(word) for word in steps)


def _has_subject(verb: Token) -> bool:
    """Whether it heads a clause such as "while B waited", which is not said of the first."""
    return verb.dep_ == "advcl" and any(word.dep_.startswith("nsubj") for word in verb.lefts)

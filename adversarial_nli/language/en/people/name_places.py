"""The place of a name in a claim's parse, and what that place says of whose name it is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.features import NAME_CUES, NOUNS, VERBS
from adversarial_nli.language.en.tree import SUBJECTS
from adversarial_nli.language.sentence import Predicate, Role

if TYPE_CHECKING:
    from spacy.tokens import Token

# The parser splits real names and reads titles as clauses, but it knows what to do with this one.
STAND_IN = "Robert"
_NAME_ROLES = ("nsubj", "nsubjpass", "dobj", "dative", "pobj", "poss", "attr", "appos", "oprd")
_PLACE_PREPOSITIONS = ("in", "on", "at", "into", "within", "inside", "throughout", "during")
_HOLDING_VERBS = ("have", "star", "feature", "include", "contain", "follow")
_ACTING = ("act", "appear", "cast", "star", "feature", "perform", "performance")
_FIGURES = ("character", "role", "antagonist", "protagonist", "villain", "superhero", "hero")
_NOT_FOR_A_PERSON = ("award", "nomination", "nominate", "score", "win", "recipient", "model", "be")


@dataclass(frozen=True, slots=True)
class Place:
    """A name's token, or the first of the list that it is in, and its heads up to a verb.

    `role` is the one that it fills or lies in, if it is in any.
    """

    name: Token
    heads: tuple[Token, ...]
    role: Role | None
    is_subject: bool

    @property
    def root(self) -> Token:
        return self.heads[-1]

    @property
    def top(self) -> Token:
        """The dependent of the verb under which the name lies."""
        return (self.name, *self.heads)[-2]


def place_of(predicate: Predicate, start: int) -> Place:
    """That of the stand-in at character `start`. Raises `Doubt` if it has none at this verb."""
    verb, subject = predicate.head, predicate.subject
    if (span := verb.doc.char_span(start, start + len(STAND_IN))) is None:
        raise Doubt("name_is_no_whole_token")
    token = span[0]
    while token.dep_ == "conj" and token.head.text == STAND_IN:
        token = token.head
    if token.dep_ not in _NAME_ROLES:
        raise Doubt("name_is_no_argument")
    chain = [token, *token.ancestors]
    if verb in chain:
        chain = chain[: chain.index(verb)]
    elif subject and subject.head in chain:  # which the verb shares or describes
        chain = chain[: chain.index(subject.head) + 1]
    else:
        raise Doubt("name_in_another_clause")
    heads = (*chain[1:], verb)
    cast = token.head.lower_ == "as" and token.head.i > 0 and token.head.nbor(-1).text == STAND_IN
    if not cast and any(head.text == STAND_IN for head in heads):
        raise Doubt("name_describes_a_name")
    if token.dep_ in SUBJECTS and len(heads) > 1:
        raise Doubt("name_is_an_inner_subject")
    role = next((each for each in predicate.roles if each.head in chain), None)
    return Place(token, heads, role, is_subject=bool(role) and role is subject)


def is_part(place: Place) -> bool:
    """Whether this is the part in "played X", "X was voiced by", "the role of X" or "cast as X"."""
    name, head, root = place.name, place.name.head, place.root
    roles = NAME_CUES["role"]
    if name.dep_ == "nsubj":  # "X is a character played by"
        figures = [t for t in root.rights if t.dep_ == "attr" and t.lemma_ in _FIGURES]
        return any(token.lower_ == "by" for figure in figures for token in figure.subtree)
    if name.dep_ in ("dobj", "nsubjpass"):
        return head.lemma_ in roles
    if name.dep_ in ("appos", "oprd"):
        nouns = {token.lemma_ for token in place.heads}
        played = (root.lemma_ in roles and place.top.dep_ in ("dobj", "nsubjpass")) or (
            root.lemma_ in (*roles, *_ACTING) and "as" in nouns
        )
        named = name.nbor(-1).lower_ not in ("to", "of", "in") and nouns.isdisjoint({"in", "on"})
        return named and ("character" in nouns or (played and not nouns & NOUNS["work"]))
    if name.dep_ != "pobj":
        return False
    above = head.head
    if head.lower_ == "as":
        near = {above.lemma_, root.lemma_, *(child.lemma_ for child in root.children)}
        acted = near & {*_ACTING, *roles} or (
            root.lemma_ == "be" and "in" in near and not name.conjuncts
        )
        return bool(acted) and head.i > 0 and head.nbor(-1).lower_ != "such"
    if head.lower_ != "of" or any(t.lower_ in ("title", "titular") for t in above.lefts):
        return False
    return above.lemma_ in roles and (above.lemma_ != "part" or root.lemma_ == "play")


def may_be_title(place: Place, *, acted: bool) -> bool:
    """Whether a work's name would stand here: "wrote X", "acted in X", "X stars", "X's plot".

    With `acted`, the other name is a part, so this one must be the actor's or the author's.
    """
    name, head, root = place.name, place.name.head, place.root
    if name.dep_ == "pobj":
        return _follows_a_title_preposition(place) or (acted and head.lower_ != "by")
    if name.dep_ == "poss":
        return head.lemma_ in NOUNS["work_part"]
    if name.dep_ == "appos":
        people = NOUNS["occupation"] | NOUNS["one_way"] | NOUNS["human"]
        return head.lemma_ not in people
    if name.dep_ == "nsubj":
        objects = {child.text for child in root.children if child.dep_ == "dobj"}
        if acted:
            holds = {"character", STAND_IN} & objects
            return root.lemma_ in _HOLDING_VERBS and bool(holds)
        return root.lemma_ in _HOLDING_VERBS[1:]
    stranded = any(
        t.dep_ in ("prep", "prt") and t.lower_ == "on" and not t.n_rights for t in root.rights
    )
    made = head.lemma_ in VERBS["work"] and head.lemma_ != "create"
    return stranded or (made and not acted)


def _follows_a_title_preposition(place: Place) -> bool:
    preposition = place.name.head
    above = preposition.head.lemma_
    if preposition.lower_ == "of":
        return above not in NOUNS["one_way"] | {
            "brother",
            "sister",
            "sibling",
            "name",
            "ahead",
        }
    if preposition.lower_ == "for":
        return any(head.lemma_ in _NOT_FOR_A_PERSON for head in place.heads[:2]) or (
            place.root.lemma_ in ("win", "earn", "receive", "compose")
        )
    return preposition.lower_ in (*_PLACE_PREPOSITIONS, "as")

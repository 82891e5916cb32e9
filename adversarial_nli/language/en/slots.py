"""What a sentence binds a mention to: its slot at a verb or a noun."""

from collections.abc import Iterator
from typing import NamedTuple

import regex
from spacy.tokens import Token

from adversarial_nli.language.en.lexicon.features import LOGIC, NAME_CUES, NOUNS
from adversarial_nli.language.en.predicates import predicates_of
from adversarial_nli.language.en.tree import children
from adversarial_nli.language.en.words import family
from adversarial_nli.language.sentence import Predicate

_PLAIN_SETTINGS = ("in", "on", "at", "during")
_LIFE = regex.compile(r"[(;] ?(?P<bear>[\w ,]*\d{4}) [–\u2212] (?P<die>[\w ,]*\d{4})\)")


class Slot(NamedTuple):
    """A mention's `role` at the word that it hangs on: the agent of "direct", or "in" at "bear"."""

    lemma: str
    role: str
    at_verb: bool = True

    @property
    def key(self) -> tuple[str, str]:
        """The same for "directed by A", "A directs" and "A, the director"."""
        if self.lemma in ("star", "feature") or self.lemma in NAME_CUES["cast"]:
            return "star", "agent"  # an actor stars in a film, and a film stars an actor
        return family("release" if self.lemma in LOGIC["launch"] else self.lemma), self.role


def slots_of(head: Token) -> list[Slot]:
    """Every slot that the phrase with this head fills."""
    if life := _life_event(head):
        return [Slot(life, "in")]
    found = [_at(noun, "agent") for noun in _descriptions(head)]
    found += [slot for each in predicates_of(head.doc) for slot in _roles(each, head)]
    above, relation = head.head, head.dep_
    if relation == "appos" and head.like_num:  # "Carlito's Way (1993)", or "May 3, 1993"
        found += slots_of(above) if above.ent_type_ == "DATE" else [_at(above, "in")]
    elif relation in ("conj", "appos"):
        found += slots_of(above) + [_at(above, "agent")] * (relation == "appos")
    elif relation == "pobj":
        slot = {"by": "agent", **dict.fromkeys(_PLAIN_SETTINGS, "in")}.get(above.lower_)
        while above.head.dep_ in ("prep", "agent") and above.dep_ in ("conj", "prep", "pcomp"):
            above = above.head
        verbs = [above.head, *_joined_before(above.head)]
        found += [_at(word, slot or head.head.lower_) for word in verbs]
    elif relation in ("nummod", "compound", "nmod", "quantmod", "amod") and _is_one_value(
        head, above
    ):
        found += slots_of(above)
    elif relation in ("nummod", "compound", "nmod", "npadvmod", "poss", "amod"):
        found.append(_at(above, "of" if relation == "poss" else "in"))
        if above.dep_ == "attr" and above.lemma_ in NOUNS["work"] and head.ent_type_ == "DATE":
            found.append(Slot("release", "in"))  # "is a 1999 film"
    return found


def _at(word: Token, slot: str) -> Slot:
    return Slot(word.lemma_.lower(), slot, word.pos_ == "VERB")


def _life_event(token: Token) -> str | None:
    """ "bear" or "die", for a date in an encyclopedia's "Ines Barrow (May 1921 – June 1990)"."""
    match = token.doc[0].ent_type_ == "PERSON" and _LIFE.search(token.doc.text)
    spans = {event: range(*match.span(event)) for event in ("bear", "die")} if match else {}
    return next((event for event, span in spans.items() if token.idx in span), None)


def _joined_before(verb: Token) -> Iterator[Token]:
    """The "written" of "written and directed by", which shares what follows."""
    while verb.dep_ == "conj" and all(t.dep_ in ("cc", "conj", "punct") for t in verb.head.rights):
        verb = verb.head
        yield verb


def _roles(predicate: Predicate, head: Token) -> Iterator[Slot]:
    """Those that need no preposition, which may as well follow a noun."""
    verb, subject = predicate.head, predicate.subject
    links = predicate.lemma in ("be", "become", "remain")
    attributes = [role.head for role in predicate.roles_named("attribute")]
    for role in (each for each in predicate.roles if each.head == head and not each.via):
        if role is subject and links and attributes:
            yield from (_at(w, "agent") for noun in attributes for w in (noun, *noun.conjuncts))
        elif role.name != "attribute":
            yield _at(verb, "agent" if role.name == "agent" else "patient")
        elif head.dep_ == "oprd":
            yield _at(verb, "as")
        elif subject and head.dep_ == "attr":
            yield _at(subject.head, "agent")


def _descriptions(head: Token) -> list[Token]:
    """The common nouns that say what a name is: "director Nora Velt", "Velt, a poet"."""
    return [t for t in children(head, "compound", "nmod", "appos") if t.pos_ == "NOUN"]


def _is_one_value(part: Token, above: Token) -> bool:
    """Whether `above` is the rest of a date or an amount: "May" of "May 1990", "km" of "5 km"."""
    same_entity = part.ent_type_ != "" and above.ent_type_ == part.ent_type_
    counts = part.dep_ == "nummod" and part.ent_type_ != "DATE" and above.tag_ == "NNS"
    return same_entity or counts

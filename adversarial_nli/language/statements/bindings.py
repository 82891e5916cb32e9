"""What a sentence binds a mention to: its slot at a verb or a noun, and the words that are near."""

from collections.abc import Iterator
from typing import NamedTuple

import regex
from spacy.tokens import Token

from adversarial_nli.language.lexicon.features import LOGIC, NAME_CUES, NOUNS
from adversarial_nli.language.statements.arguments import subject_of
from adversarial_nli.language.statements.assertion import children

_PLAIN_SETTINGS = ("in", "on", "at", "during")
_LIFE = regex.compile(r"[(;] ?(?P<bear>[\w ,]*\d{4}) [–\u2212] (?P<die>[\w ,]*\d{4})\)")


class Binding(NamedTuple):
    """A mention's `slot` at the word that it hangs on: the agent of "direct", or "in" at "bear"."""

    lemma: str
    slot: str
    at_verb: bool = True

    @property
    def key(self) -> tuple[str, str]:
        """The same for "directed by A", "A directs" and "A, the director"."""
        if self.lemma in ("star", "feature") or self.lemma in NAME_CUES["cast"]:
            return "star", "agent"  # an actor stars in a film, and a film stars an actor
        return stem("release" if self.lemma in LOGIC["launch"] else self.lemma), self.slot


def stem(lemma: str) -> str:
    return lemma.lower().removeprefix("co-")[:5].removesuffix("e")


def bindings(head: Token) -> list[Binding]:
    """Every slot that the phrase with this head fills."""
    if life := _life_event(head):
        return [Binding(life, "in")]
    found = [_at(noun, "agent") for noun in _descriptions(head)]
    found += [each for verb in head.sent for each in _as_subject(verb, head)]
    above, relation = head.head, head.dep_
    if relation == "appos" and head.like_num:  # "Carlito's Way (1993)", or "May 3, 1993"
        found += bindings(above) if above.ent_type_ == "DATE" else [_at(above, "in")]
    elif relation in ("conj", "appos"):
        found += bindings(above) + [_at(above, "agent")] * (relation == "appos")
    elif relation == "pobj":
        slot = {"by": "agent", **dict.fromkeys(_PLAIN_SETTINGS, "in")}.get(above.lower_)
        while above.head.dep_ in ("prep", "agent") and above.dep_ in ("conj", "prep", "pcomp"):
            above = above.head
        verbs = [above.head, *_joined_before(above.head)]
        found += [_at(word, slot or head.head.lower_) for word in verbs]
    elif relation in ("nummod", "compound", "nmod", "quantmod", "amod") and _is_one_value(
        head, above
    ):
        found += bindings(above)
    elif relation in ("nummod", "compound", "nmod", "npadvmod", "poss", "amod"):
        found.append(_at(above, "of" if relation == "poss" else "in"))
        if above.dep_ == "attr" and above.lemma_ in NOUNS["work"] and head.ent_type_ == "DATE":
            found.append(Binding("release", "in"))  # "is a 1999 film"
    elif relation == "attr" and (subject := subject_of(above)):
        found.append(_at(subject, "agent"))
    elif relation in ("dobj", "dative", "oprd"):
        found.append(_at(above, "as" if relation == "oprd" else "patient"))
    return found


def path(one: Token, other: Token) -> list[Token]:
    """The way through the parse from one word to the other; empty between two sentences."""
    if one.doc is not other.doc:
        return []
    up, down = [one, *one.ancestors], [other, *other.ancestors]
    top = next((token for token in up if token in down), None)
    return [*up[: up.index(top)], *down[down.index(top) :: -1]] if top is not None else []


def distance(word: Token, head: Token) -> float:
    """The steps from a word to a mention, through verbs and through nouns that are not listed."""
    steps = path(word, head)
    between = [t for t in steps[1:-1] if t.pos_ != "ADP" and t.ent_type_ not in ("DATE", "MONEY")]
    listed = {t.i for end in (word, head) if end.pos_ != "VERB" for t in end.conjuncts}
    return 1 + sum(token.i not in listed for token in between) if steps else float("inf")


def _at(word: Token, slot: str) -> Binding:
    return Binding(word.lemma_.lower(), slot, word.pos_ == "VERB")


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


def _as_subject(verb: Token, head: Token) -> Iterator[Binding]:
    if verb.pos_ not in ("VERB", "AUX") or subject_of(verb) != head:
        return
    if verb.lemma_ in ("be", "become", "remain") and (nouns := children(verb, "attr", "acomp")):
        yield from (_at(word, "agent") for noun in nouns for word in (noun, *noun.conjuncts))
    else:
        perfect = any(aux.lemma_ == "have" for aux in children(verb, "aux"))
        passive = children(verb, "auxpass") or (verb.tag_ == "VBN" and not perfect)
        yield _at(verb, "patient" if passive else "agent")


def _descriptions(head: Token) -> list[Token]:
    """The common nouns that say what a name is: "director Nora Velt", "Velt, a poet"."""
    return [t for t in children(head, "compound", "nmod", "appos") if t.pos_ == "NOUN"]


def _is_one_value(part: Token, above: Token) -> bool:
    """Whether `above` is the rest of a date or an amount: "May" of "May 1990", "km" of "5 km"."""
    same_entity = part.ent_type_ != "" and above.ent_type_ == part.ent_type_
    counts = part.dep_ == "nummod" and part.ent_type_ != "DATE" and above.tag_ == "NNS"
    return same_entity or counts

"""Who does what to whom: the one reading of a verb's roles, which every transform uses."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC, NOUNS, VERBS
from adversarial_nli.language.en.operators import operators_over
from adversarial_nli.language.en.tree import (
    SUBJECTS,
    children,
    finite_word,
    is_free_participle,
    is_verb,
    span_of,
    up_to,
)
from adversarial_nli.language.sentence import Position, Predicate, Role, RoleName

_RELATIVE_PRONOUNS = ("who", "which", "that", "whom")
_POSITIONS: dict[str, Position] = {
    "ROOT": "main",
    "conj": "coordinate",
    "relcl": "relative",
    "acl": "participle",
    "advcl": "adverbial",
}


def predicates_of(doc: Doc) -> tuple[Predicate, ...]:
    """One for each verb that is no auxiliary. A parse is read once, and keeps them."""
    if (found := doc.user_data.get("predicates")) is None:
        verbs = (t for t in doc if is_verb(t) and t.dep_ not in ("aux", "auxpass"))
        found = doc.user_data["predicates"] = tuple(map(_read, verbs))
    return found


def predicate_at(verb: Token) -> Predicate | None:
    return next((each for each in predicates_of(verb.doc) if each.head == verb), None)


def antecedent(noun: Token) -> Token:
    """For "who" or "which", the noun that it stands for."""
    relative = noun.lower_ in _RELATIVE_PRONOUNS and noun.head.dep_ == "relcl"
    return noun.head.head if relative else noun


def _read(verb: Token) -> Predicate:
    passive, noun, finite = _is_passive(verb), _subject(verb), finite_word(verb)
    subject = None if noun is None else _role(noun, "patient" if passive else "agent")
    roles = [*filter(None, [subject]), *_objects(verb), *_distant(verb, subject)]
    return Predicate(
        span_of(verb),
        lemma=verb.lemma_,
        position=_POSITIONS.get(verb.dep_, "complement"),
        tense=None if finite is None else "past" if finite.tag_ == "VBD" else "present",
        is_passive=passive,
        subject=subject,
        roles=tuple(roles),
        operators=operators_over(verb),
    )


def _role(noun: Token, name: RoleName, via: str = "") -> Role:
    animate = noun.ent_type_ == "PERSON" or nouns.is_being(nouns.referent(noun))
    return Role(
        up_to(noun),
        name,
        via,
        is_pronoun=noun.pos_ == "PRON",
        is_animate=animate,
        is_actor=nouns.is_actor(noun),
        entity_type={"PERSON": "person", "ORG": "organisation"}.get(noun.ent_type_, ""),
    )


def _is_passive(verb: Token) -> bool:
    perfect = any(aux.lemma_ == "have" for aux in children(verb, "aux"))
    bare_participle = verb.tag_ == "VBN" and not perfect and not children(verb, "dobj")
    return bool(children(verb, "auxpass", "agent")) or bare_participle


def _subject(verb: Token) -> Token | None:
    """The noun that a verb is said of: its own, one that it describes or one that it shares."""
    if own := children(verb, *SUBJECTS):
        return antecedent(own[0])
    if children(verb, "csubj", "expl"):
        return None
    if verb.dep_ == "acl":
        return verb.head
    head = verb.head.head if verb.dep_ == "pcomp" else verb.head
    controlled = verb.dep_ == "xcomp" and head.lemma_ in LOGIC["control"]
    shared = verb.dep_ == "conj" or controlled or is_free_participle(verb)
    return _subject(head) if shared and is_verb(head) and not children(head, "expl") else None


def _objects(verb: Token) -> Iterator[Role]:
    gives = verb.lemma_ in LOGIC["giving"]
    for child in verb.children:
        if child.dep_ == "dobj":
            yield _role(antecedent(child), "patient")
        elif child.dep_ in ("attr", "acomp", "oprd"):
            yield _role(child, "attribute")
        elif child.dep_ == "dative" and not children(child, "pobj"):
            yield _role(child, "recipient" if gives else "oblique")
        elif child.dep_ in ("agent", "prep", "dative"):
            for noun in children(child, "pobj"):
                name: RoleName = "oblique"
                if child.dep_ == "agent":
                    name = "agent"
                elif gives and child.lower_ == "to":
                    name = "recipient"
                elif _is_prepositional_object(verb, child, noun):
                    name = "patient"
                yield _role(noun, name, child.lower_)


def _is_prepositional_object(verb: Token, preposition: Token, noun: Token) -> bool:
    """Whether it is the patient of a verb such as "look at", and no place or companion."""
    if f"{verb.lemma_} {preposition.lower_}" not in VERBS["prepositional"]:
        return False
    if preposition != next(verb.rights, None) or children(verb, "dobj", "agent", "auxpass"):
        return False
    someone = nouns.is_being(nouns.referent(noun)) or noun.is_title
    companion = preposition.lower_ in ("with", "on") and someone
    return not companion and not nouns.is_in(noun, "setting", "measure", "surface")


def _distant(verb: Token, subject: Role | None) -> Iterator[Role]:
    """The roles of nouns that hang on some other word of the clause."""
    for noun in children(verb, "attr"):
        if noun.lemma_ in LOGIC["tie"] | NOUNS["one_way"]:
            links = (link for link in children(noun, "prep") if link.lower_ in ("of", "to"))
            others = (other for link in links for other in children(link, "pobj"))
            yield from (_role(other, "relative", noun.lemma_) for other in others)
    for act in children(verb, "xcomp") if verb.lemma_ in LOGIC["control"] else ():
        if act.lemma_ not in VERBS["no_passive"] and not children(act, "nsubj"):
            yield from (_role(n, "infinitive_object", act.lemma_) for n in children(act, "dobj"))
    if subject and verb.dep_ == "ROOT":
        yield from _bystanders(subject.head)


def _bystanders(subject: Token) -> Iterator[Role]:
    """The nouns in the phrases that describe the subject."""
    for child in subject.rights:
        if child.dep_ in ("acl", "relcl") and child.lemma_ not in VERBS["symmetric"]:
            yield from (_role(n, "bystander", child.lemma_) for n in children(child, "dobj"))
        for noun in (t for t in child.subtree if t.dep_ == "pobj" and child.dep_ != "relcl"):
            link = subject.doc[child.left_edge.i : noun.left_edge.i].text.lower()
            if link in LOGIC["near"]:
                yield _role(noun, "bystander", link)

"""What stands over a verb: a negation, a modal, a condition, or someone's report or belief."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.tree import (
    SUBJECTS,
    children,
    finite_word,
    is_aside,
    is_free_participle,
    is_verb,
    span_of,
    up_to,
)
from adversarial_nli.language.sentence import Operator, OperatorType, Part

_NOUN_LINKS = (
    *SUBJECTS,
    "dobj",
    "pobj",
    "attr",
    "appos",
    "dative",
    "prep",
    "agent",
    "conj",
    "poss",
)


def operators_over(verb: Token) -> tuple[Operator, ...]:
    """Those of its own clause, and then those of the clauses around it."""
    return (*_own(verb), *_outer(verb))


def _operator(word: Token, type: OperatorType, source: Token | None = None) -> Operator:
    return Operator(span_of(word), type, None if source is None else Part(up_to(source)))


def _own(verb: Token) -> Iterator[Operator]:
    """A noun has them too, as in "no man"."""
    yield from (_operator(token, "question") for token in verb.doc if token.text == "?")
    for child in verb.children:
        if child.tag_ == "MD" and child.lower_ not in ("will", "wo"):
            yield Operator(span_of(child), "modal", is_local=True)
        elif child.dep_ == "neg":
            yield Operator(span_of(child), "negation", is_local=True)
        elif child.tag_ == "TO":
            yield _operator(child, "embedding")
        elif child.lower_ == "according":
            sources = (token for token in child.subtree if token.dep_ == "pobj")
            yield _operator(child, "report", next(sources, None))
        elif child.lower_ in ("or", "nor") and any(map(is_verb, children(verb, "conj"))):
            yield _operator(child, "alternative")
        else:
            yield from _listed(child)
        if child.dep_ in (*SUBJECTS, "dobj"):
            yield from (operator for word in child.lefts for operator in _listed(word))
        elif child.dep_ == "advcl":
            yield from _condition(verb, child)


def _listed(word: Token) -> Iterator[Operator]:
    types: tuple[OperatorType, ...] = ("negation", "condition", "hedge")
    yield from (_operator(word, type) for type in types if word.lower_ in LOGIC[type])


def _condition(verb: Token, clause: Token) -> Iterator[Operator]:
    first = clause.left_edge
    if first.tag_ == "WRB" and "VBD" not in (verb.tag_, clause.tag_):
        yield _operator(first, "condition")  # "melts when it is warm"
    marks = (word for word in clause.lefts if word.lower_ in LOGIC["condition"])
    yield from (_operator(word, "condition") for word in marks)


def _outer(verb: Token) -> Iterator[Operator]:
    head, relation = verb.head, verb.dep_
    if relation == "ROOT":
        for inserted in children(verb, "parataxis")[:1]:  # "..., she said, ..."
            yield _attitude(inserted)
            yield from _inherited(_own(inserted))
    elif relation == "conj":
        own_tense = children(verb, *SUBJECTS, "aux") or verb.tag_ in ("VBZ", "VBD")
        yield from _from_head(head, local=not (own_tense and finite_word(verb)))
    elif relation in ("relcl", "acl") and not children(verb, "mark"):
        yield from _around_noun(head, aside=is_aside(verb))
    elif is_free_participle(verb):
        yield from _from_head(head.head if relation == "pcomp" else head)
    else:
        if not (relation == "advcl" and _is_factual(verb)):
            yield (
                _attitude(head) if relation in ("ccomp", "xcomp") else _operator(head, "embedding")
            )
        yield from _from_head(head)


def _from_head(head: Token, *, local: bool = True) -> Iterator[Operator]:
    """Without `local`, the head's own "not" and modal do not reach this far."""
    return _inherited(op for op in operators_over(head) if local or not op.is_local)


def _inherited(operators: Iterator[Operator]) -> Iterator[Operator]:
    return (replace(operator, is_local=False) for operator in operators)


def _attitude(verb: Token) -> Operator:
    """What a verb does to the clause under it."""
    speaker = next(iter(children(verb, "nsubj")), None)
    said = not children(verb, "xcomp") and speaker is not None and finite_word(verb)
    if said and verb.lemma_ in LOGIC["report"]:
        return _operator(verb, "report", speaker)
    return _operator(verb, "belief" if verb.lemma_ in LOGIC["unreal"] else "embedding", speaker)


def _is_factual(verb: Token) -> bool:
    marks = {mark.lower_ for mark in children(verb, "mark", "advmod")}
    past = "when" in marks and verb.tag_ == "VBD"
    return bool(finite_word(verb)) and (bool(marks & LOGIC["factual"]) or past)


def _around_noun(noun: Token, *, aside: bool) -> Iterator[Operator]:
    """A clause on a noun holds if the noun stands for something that is there."""
    token = noun
    while not is_verb(token) and token.dep_ != "ROOT":
        if token.dep_ not in _NOUN_LINKS or token.lower_ in ("without", "like", "unlike"):
            yield _operator(token, "embedding")
            return
        yield from _inherited(_own(token))
        token = token.head
    if token.lemma_ in LOGIC["unreal"] and not aside:
        yield _attitude(token)
    yield from _from_head(token, local=not (aside and noun.pos_ == "PROPN"))

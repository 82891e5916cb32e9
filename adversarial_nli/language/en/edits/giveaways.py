"""Whether the rest of a passage would still tell what a term did, once that is opposed."""

import re

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.edits.editor import (
    check_takes_nothing_back,
)
from adversarial_nli.language.en.terms.opposites import words_on
from adversarial_nli.language.en.tree import SUBJECTS, children, is_verb, phrase_of
from adversarial_nli.language.en.values import numbers_in
from adversarial_nli.language.en.words import content_stems, families, family, shared_share
from adversarial_nli.language.sentence import Sentence, Term

MODALS = ("duty", "certainty")
OF_DEGREE = ("direction", "comparative")
_OF_AMOUNTS = ("number", "unit", "bound", "change")
_THE_CHANGE = re.compile(
    r"(?i)\b(?:the|this|these|that) (?:\w+ )?"
    r"(?:(?:in|de)crease|rise|fall|drop|decline|reduction|growth|improvement|gain)"
)
_TELLS_DIRECTION = re.compile(
    r"\b(?:offset|despite|thanks|up|down|doubl\w+|half|halv\w+|respectively)\b"
)
_COMPARES = re.compile(r"[(]|\b(?:from|compared|versus|vs|than|against|over|while|whereas|and)\b")
_DERIVES = re.compile(r"[(]|\b(?:total\w*|of which|out of|remaining|from|respectively|others)\b")


def share_a_topic(one: Term, other: Term) -> bool:
    if one.type in MODALS and one.shares_sentence(other):  # "Owners must sign, and guests may"
        subjects = [children(term.head.head, *SUBJECTS) for term in (one, other)]
        if all(subjects) and subjects[0][0].lemma_ != subjects[1][0].lemma_:
            return False
    return not content_stems(one.about.text).isdisjoint(content_stems(other.about.text))


def check_stands_alone(term: Term, sentence: Sentence) -> None:
    """Raise if the rest of its own sentence would."""
    doc = term.parse.doc
    beside = (*doc[max(term.parse.start - 1, 0) : term.parse.start], *doc[term.parse.end :][:1])
    is_listed = any(token.lower_ in ("or", "and", "nor") for token in beside)
    if is_listed and term.type not in _OF_AMOUNTS:
        raise Doubt("term_is_one_of_a_list")  # "before or after"
    rivals = [t for t in sentence.terms if t.scale == term.scale and t.start != term.start]
    if any(share_a_topic(term, rival) or not content_stems(rival.about.text) for rival in rivals):
        raise Doubt("sentence_has_the_scale_twice")
    rest = f"{sentence.text[: term.start]} {sentence.text[term.end :]}"
    if term.type in OF_DEGREE:
        _check_degree(term, rest)
    elif term.type in _OF_AMOUNTS:
        _check_amount(term, rest)
    elif term.type == "time":
        _check_time(doc, rest)


def _check_degree(term: Term, rest: str) -> None:
    if children(term.head, "neg"):
        raise Doubt("both_directions_may_be_denied")  # what does not raise it may not lower it
    compared = len(numbers_in(rest)) > 1 and _COMPARES.search(rest)
    if compared or _TELLS_DIRECTION.search(rest):
        raise Doubt("numbers_tell_the_direction")


def _check_amount(term: Term, rest: str) -> None:
    numbers = numbers_in(rest)
    if len(numbers) > 3 or (numbers and _DERIVES.search(rest)):
        raise Doubt("amount_may_follow_from_others")
    if {*numbers} & {*numbers_in(term.text)}:
        raise Doubt("amount_is_repeated")


def _check_time(doc: Doc, rest: str) -> None:
    if sum(token.ent_iob_ == "B" and token.ent_type_ in ("DATE", "TIME") for token in doc) > 1:
        raise Doubt("dates_tell_the_order")
    if re.search(r"\b(?:until|till|since)\b", rest):
        raise Doubt("another_word_tells_the_order")
    if any(aux.lower_ in ("has", "have") for aux in children(doc[:].root, "aux")):
        raise Doubt("present_perfect_needs_its_after")  # "has left before the vote"
    if re.search(r"\b(?:may|can|still|already|remain|pre-|each\b)", rest):
        raise Doubt("it_may_hold_before_and_after")  # what is allowed before is allowed after


def check_says_nothing_of(term: Term, neighbour: str) -> None:
    check_takes_nothing_back(neighbour)
    verbs = [token for token in (term.head, *term.head.ancestors) if is_verb(token)]
    clause = phrase_of(verbs[0]) if verbs else term.parse.doc[:]
    topic = shared_share(term.about.text, neighbour)
    on_scale = not families(neighbour).isdisjoint(map(family, words_on(term.scale)))
    values = {*numbers_in(f"{term.about.text} {term.opposite}")}
    if term.type in _OF_AMOUNTS:
        repeats = not values.isdisjoint(numbers_in(neighbour))
    elif term.type in OF_DEGREE:
        points_back = _THE_CHANGE.search(neighbour)
        repeats = bool(points_back) or (topic > 0.3 and (on_scale or bool(numbers_in(neighbour))))
    else:
        repeats = topic >= 0.6 or (term.type == "time" and on_scale)
    if repeats or shared_share(clause.text, neighbour) >= 0.6:
        raise Doubt("neighbour_may_tell_the_same")

"""The ways to state a clause firmly and weakly: "must" or "may", a fact or someone's belief."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from spacy.tokens import Span

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.edits import Weakening
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.terms.attitudes import find_attitudes
from adversarial_nli.language.en.terms.modals import (
    certain,
    is_blurred,
    is_doubt,
    is_duty,
    modal_of,
    obliged,
)
from adversarial_nli.language.en.terms.opposites import find_opposites
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word
from adversarial_nli.language.en.verb_groups import regrouped
from adversarial_nli.language.en.wording.restated import clause_words
from adversarial_nli.language.en.writing import Changes, replacing, write
from adversarial_nli.language.sentence import Predicate
from adversarial_nli.runtime.hashing import stable_random

_PRESUMES = re.compile(r"\b(?:which|whom?|in any case)\b|^Some\b")
# A fact gets a frame as long as the rumour's, or the length of its sentence would give it away.
_FRAMES = (
    ("It is known that", "It is rumored that"),
    ("It has been confirmed that", "It has been alleged that"),
    ("The records show that", "Some people claim that"),
    ("Records confirm that", "Some suspect that"),
    ("It is well established that", "One unconfirmed report claims that"),
    ("It has been verified that", "A few people believe that"),
)


class Stance(NamedTuple):
    """The changes that make a clause `firm` or `weak`, and those that word the firm claim.

    It `was_weak` if the text has it so.
    """

    firm: Changes
    weak: Changes
    claimed: Changes
    was_weak: bool = False


def _duty(predicate: Predicate, other: Predicate) -> Stance:
    modal, must = modal_of(predicate), is_duty(predicate)
    if modal is None or must is None:
        raise Unread("clause_has_no_duty_or_leave")
    return Stance(
        firm={} if must else {modal.i: "must"},
        weak={modal.i: "may"} if must else {},
        claimed={modal.i: obliged(predicate)},
        was_weak=not must,
    )


def _certainty(predicate: Predicate, other: Predicate) -> Stance:
    modal, subject = modal_of(predicate), predicate.subject
    if modal is not None and modal.lower_ == "will":
        return Stance({}, {modal.i: "might"}, {modal.i: certain(predicate)})
    if modal is not None and is_doubt(predicate):
        if not children(predicate.head, "aux")[1:]:
            return Stance({modal.i: "will"}, {}, {modal.i: certain(predicate)}, was_weak=True)
        firm = regrouped(predicate, lambda g: replace(g, modal=None, past=g.perfect, perfect=False))
        return Stance(firm, {}, firm, was_weak=True)
    first = finite_word(predicate.head)
    hedged = is_blurred(predicate) or predicate.operators or first is None or first.tag_ == "MD"
    if hedged or children(predicate.head, "ccomp", "conj") or predicate.lemma in LOGIC["unreal"]:
        raise Doubt("clause_cannot_take_a_doubt")
    if _PRESUMES.search(predicate.head.doc.text):
        raise Doubt("sentence_would_still_presume_it")
    if subject is None or subject.head.lower_ in ("we", "you"):
        raise Doubt("writer_would_doubt_themselves")
    past = predicate.tense == "past"
    doubt = "may" if past else "might"  # "may accrue" could be leave to do so
    weak = regrouped(predicate, lambda g: replace(g, modal=doubt, perfect=g.perfect or past))
    return Stance({}, weak, {})


def _opened(predicate: Predicate, opening: str) -> Changes:
    """The changes that put some words before the sentence, in place of any "however"."""
    verb, words = predicate.head, clause_words(predicate)
    first = words[0]
    clauses = any(children(other, *SUBJECTS, "expl") for other in verb.conjuncts)
    if clauses or first.dep_ in ("mark", "advmod", "aux") or first.pos_ == "VERB":
        raise Doubt("opening_may_not_reach_the_whole")
    lowered = write([first], capital=False)
    return replacing(verb.doc[: first.i + 1], "") | {first.i: f"{opening} {lowered}"}


def _frame(predicate: Predicate) -> Span | None:
    terms = (term for term in find_attitudes(predicate.head.doc) if term.type == "belief")
    return next((term.parse for term in terms), None)


def _belief(predicate: Predicate, other: Predicate) -> Stance:
    if frame := _frame(predicate):
        return Stance(replacing(frame, ""), {}, replacing(frame, ""), was_weak=True)
    writes = any(token.lower_ == "we" for token in predicate.head.doc)
    first_hand = writes and predicate.tense == "present"  # "It is rumored that we report"
    qualified = not all(operator.is_local for operator in predicate.operators)
    if first_hand or qualified or predicate.lemma in LOGIC["report"]:
        raise Doubt("clause_cannot_be_a_belief")
    if frame := _frame(other):
        return Stance({}, _opened(predicate, frame.text.removesuffix(" that") + " that"), {})
    texts = sorted(each.head.doc.text for each in (predicate, other))
    firm, weak = (_opened(predicate, words) for words in stable_random(texts).choice(_FRAMES))
    return Stance(firm, weak, {})


def _if_clause(predicate: Predicate) -> Span | None:
    """Its one condition, if "whether or not" could open that."""
    terms = (t for t in find_opposites(predicate.head.doc) if t.type == "condition")
    match list(terms):
        case [term] if term.text.lower() == "if" and term.about.head.head == predicate.head:
            return term.about.parse
    return None


def _condition(predicate: Predicate, other: Predicate) -> Stance:
    """A bare clause might be read with its condition understood, so a firm one waives that."""
    if (own := _if_clause(predicate)) is not None:
        if _if_clause(other) is not None or any(token.lower_ == "or" for token in own):
            raise Doubt("waived_condition_would_be_ambiguous")
        is_state = predicate.lemma in ("be", "have", "remain") or predicate.head.tag_ == "VBG"
        if is_state or children(own.root, "attr"):
            raise Doubt("condition_may_only_say_why_it_matters")  # "If cost matters, it is cheap"
        return Stance(
            {own.start: "whether or not"}, {}, {own.start: "regardless of whether"}, was_weak=True
        )
    theirs = _if_clause(other)
    if theirs is None or any(t.lower_ in (*nouns.THIRD_PERSON, "or", "such") for t in theirs):
        raise Doubt("condition_cannot_be_moved")
    conditions = any(operator.type == "condition" for operator in predicate.operators)
    denies = any(operator.type == "negation" for operator in predicate.operators)  # "even if"
    is_done = predicate.tense == "past" or any(t.lemma_ == "have" for t in predicate.head.lefts)
    if conditions or denies or is_done or predicate.lemma in LOGIC["equative"]:
        raise Doubt("clause_cannot_take_a_condition")
    rest = write(theirs[1:], capital=False).rstrip(",")
    firm, weak, claimed = (
        _opened(predicate, f"{word} {rest},")
        for word in ("Whether or not", "If", "Regardless of whether")
    )
    return Stance(firm, weak, claimed)


def _silence(predicate: Predicate, other: Predicate) -> Stance:
    return Stance({}, replacing(predicate.head.doc[:], ""), {})


STANCES: dict[Weakening, Callable[[Predicate, Predicate], Stance]] = {
    "duty": _duty,
    "certainty": _certainty,
    "belief": _belief,
    "condition": _condition,
    "silence": _silence,
}

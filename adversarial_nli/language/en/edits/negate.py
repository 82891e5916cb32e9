"""Carry out a `Negate`."""

from dataclasses import replace

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.edits import Negate
from adversarial_nli.language.en.edits.editor import (
    Edited,
    Editor,
    check_does_not_repeat,
    check_unquoted,
)
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, LOGIC
from adversarial_nli.language.en.lexicon.verbs import Agreement
from adversarial_nli.language.en.tree import children, finite_word, is_verb
from adversarial_nli.language.en.verb_groups import group_words, read_verb_group
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.wordings import Claim, check_nothing_dropped
from adversarial_nli.language.en.writing import write
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Predicate

_INDEFINITE = ("a", "an", "some", "several", "many", "one")


class Negator(Editor):
    def __init__(self, edit: Negate, context: Context) -> None:
        self._context, self._predicate = context, edit.predicate
        self.parts = self._both = [edit.predicate, *filter(None, [edit.other])]
        self.predicates = [edit.predicate]

    def check(self) -> None:
        check_unquoted(self._context)
        for predicate in self._both:
            _check_reversible(predicate)
        verb, subject = self._predicate.head, self._predicate.subject
        if subject and subject.head.pos_ == "DET":
            raise Doubt("subject_points_elsewhere")
        same = [token for token in verb.doc if token.lemma_ == verb.lemma_ and token.pos_ == "VERB"]
        if len(same) > 1:
            raise Doubt("sentence_may_say_it_again")

    def sentence(self, text: str) -> str:
        edited = [predicate for predicate in self._both if predicate.head.doc.text == text]
        if text != self._context.sentence.text:
            attributes = self._predicate.roles_named("attribute")
            check_does_not_repeat(text, (p.head.lemma_ for p in (self._predicate, *attributes)))
        changes = {at: word for predicate in edited for at, word in _flipped(predicate).items()}
        return write(edited[0].head.doc, changes) if edited else text

    def claim(self, claim: Claim) -> Edited:
        check_nothing_dropped(claim, self._predicate)
        if not isinstance(claim, Clause):
            if any(other.head in claim.tokens for other in self._both[1:]):
                raise Doubt("claim_holds_both_verbs")
            return Edited(claim.text(_flipped(self._predicate)))
        firsts = (phrase.span[0] for phrase in claim.phrases)
        if any(word.lower_ in _INDEFINITE or word.like_num for word in firsts):
            raise Doubt("indefinite_would_leave_negation")  # "A fee is not charged"
        return Edited(
            replace(claim, group=replace(claim.group, negated=not claim.group.negated)).text()
        )


def _check_reversible(predicate: Predicate) -> None:
    """Raise unless the clause with "not" and without it are both English, and opposites."""
    verb, words = predicate.head, group_words(predicate.head)
    if not finite_word(verb) or not predicate.subject or predicate.subject.head.i > words[0].i:
        raise Doubt("clause_has_no_plain_order")
    if len(words) != words[-1].i - words[0].i + 1 or words[0].text[0] in "'’":
        raise Doubt("verb_group_is_broken_up")
    if words[0].lower_ in ("may", "might", "could", "would", "need"):
        raise Doubt("modal_is_ambiguous_with_not")
    if any(is_verb(other) and not finite_word(other) for other in children(verb, "conj")):
        raise Doubt("verb_shares_its_auxiliary")
    if any(t.lower_ == "but" for t in children(verb, "cc")) and not any(
        is_verb(other) for other in children(verb, "conj")
    ):
        raise Doubt("negation_is_a_contrast")  # "is not red but blue"
    own = [token for token in _clause_words(verb) if token not in words]
    if any(t.lower_ in FUNCTION_WORDS["scope"] | LOGIC["polarity"] | LOGIC["hedge"] for t in own):
        raise Doubt("word_depends_on_negation")


def _clause_words(verb: Token) -> list[Token]:
    parts = (child for child in verb.children if not (child.dep_ == "conj" and is_verb(child)))
    return [token for child in parts if child.dep_ != "cc" for token in child.subtree]


def _flipped(predicate: Predicate) -> dict[int, str]:
    """The changes that write its verb group again, with the other polarity."""
    words = group_words(predicate.head)
    singular = words[0].tag_ == "VBZ" or words[0].lower_ == "was"
    subject = Agreement.SINGULAR if singular else Agreement.PLURAL
    subject = Agreement.FIRST_SINGULAR if words[0].lower_ == "am" else subject
    group = read_verb_group(predicate, subject)
    new = replace(group, negated=not group.negated).conjugate(subject, passive=predicate.is_passive)
    return {word.i: "" for word in words} | {words[0].i: " ".join(new)}

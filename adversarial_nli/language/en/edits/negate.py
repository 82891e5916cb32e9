"""Carry out a `Negate`."""

import re
from dataclasses import replace

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.edits import Negate
from adversarial_nli.language.en.edits.editor import (
    Claims,
    Editor,
    check_does_not_repeat,
    check_unquoted,
)
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, LOGIC
from adversarial_nli.language.en.lexicon.verbs import VerbGroup
from adversarial_nli.language.en.tree import children, finite_word, is_verb
from adversarial_nli.language.en.verb_groups import group_words, regrouped
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.synonyms import synonym
from adversarial_nli.language.en.wording.wordings import Claim, check_nothing_dropped
from adversarial_nli.language.en.words import shared_share
from adversarial_nli.language.en.writing import write
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Predicate

_INDEFINITE = ("a", "an", "some", "several", "many", "one")
_TAKEN_IN = ("all", "each", "every", "more", "less", "or", "very")
_NOT = re.compile(r"^cannot|^(?:do|does|did|is|are|was|were|has|have|had|will|should) not")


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
        if subject and subject.head.lower_ in ("half", "percent", "cent", "%", "most", "some"):
            raise Doubt("the_other_part_tells_the_opposite")
        if subject and subject.head.pos_ == "DET":
            raise Doubt("subject_points_elsewhere")
        for predicate in (each for each in self._both if not each.local("negation")):
            _check_plain_to_deny(predicate)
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

    def claims(self, claim: Claim) -> Claims:
        predicate = self._predicate
        check_nothing_dropped(claim, predicate)
        if not isinstance(claim, Clause):
            if any(other.head in claim.tokens for other in self._both[1:]):
                raise Doubt("claim_holds_both_verbs")
            true, false = (claim.text(_reworded(predicate, flipped=f)) for f in (False, True))
            return Claims(true, false)
        firsts = (phrase.span[0] for phrase in claim.phrases)
        if any(word.lower_ in _INDEFINITE or word.like_num for word in firsts):
            raise Doubt("indefinite_would_leave_negation")  # "A fee is not charged"
        other = replace(claim, group=replace(claim.group, negated=not claim.group.negated))
        return Claims(claim.text(), other.text())

    def given_claims(self) -> Claims:
        """Each must deny one thing, and the claim's clause must be the premise's in other words."""
        claim, predicate = self._context.claim, self._predicate
        assert claim
        denials = [t for t in claim.parse if t.lower_ in LOGIC["negation"]]
        main = claim.main
        if len(denials) != 1 or not (
            main and main.local("negation") and predicate.local("negation")
        ):
            raise Doubt("claim_denies_no_main_verb")
        _check_reversible(main)
        clause = " ".join(token.text for token in (predicate.head, *_clause_words(predicate.head)))
        narrowed = children(main.head, "advcl", "conj", "ccomp") or claim.links
        same_verb = main.lemma == predicate.lemma != "be" and _modal(main) == _modal(predicate)
        alike = min(shared_share(claim.text, clause), shared_share(clause, claim.text))
        if narrowed or alike < (0.4 if same_verb else 0.6):
            raise Doubt("claim_may_deny_something_else")
        return Claims(claim.text, write(claim.parse, _flipped(main)))


def _check_reversible(predicate: Predicate) -> None:
    """Raise unless the clause with "not" and without it are both English, and opposites."""
    verb, words = predicate.head, group_words(predicate.head)
    if not finite_word(verb) or not predicate.subject or predicate.subject.head.i > words[0].i:
        raise Doubt("clause_has_no_plain_order")
    if words[0].lower_ in ("may", "might", "could", "would", "need"):
        raise Doubt("modal_is_ambiguous_with_not")
    if any(is_verb(other) and not finite_word(other) for other in children(verb, "conj")):
        raise Doubt("verb_shares_its_auxiliary")
    if any(t.lower_ == "but" for t in children(verb, "cc")) and not any(
        is_verb(other) for other in children(verb, "conj")
    ):
        raise Doubt("negation_is_a_contrast")  # "is not red but blue"
    own = [token for token in _clause_words(verb) if token not in words]
    if not predicate.local("negation"):  # a new "not" takes these in, if they follow it
        own = [token for token in own if token.i < verb.i or token.lower_ not in _TAKEN_IN]
    if any(t.lower_ in FUNCTION_WORDS["scope"] | LOGIC["polarity"] | LOGIC["hedge"] for t in own):
        raise Doubt("word_depends_on_negation")


def _check_plain_to_deny(predicate: Predicate) -> None:
    """A new "not" could deny a number, a manner or a purpose, and leave the rest standing."""
    verb = predicate.head
    counted = any(
        t.like_num and t.ent_type_ != "DATE" and t.i > verb.i for t in _clause_words(verb)
    )
    if (
        counted
        or children(verb, "advmod", "advcl", "npadvmod", "conj", "ccomp")
        or _modal(predicate) == "s"
    ):
        raise Doubt("not_could_deny_a_detail")


def _clause_words(verb: Token) -> list[Token]:
    parts = (child for child in verb.children if not (child.dep_ == "conj" and is_verb(child)))
    return [token for child in parts if child.dep_ != "cc" for token in child.subtree]


def _modal(predicate: Predicate) -> str:
    return next((word.lower_[0] for word in predicate.head.lefts if word.tag_ == "MD"), "")


def _flipped(predicate: Predicate) -> dict[int, str]:
    """The changes that write its verb group again, with the other polarity."""
    return regrouped(predicate, lambda group: replace(group, negated=not group.negated))


def _reworded(predicate: Predicate, *, flipped: bool) -> dict[int, str]:
    """Its verb group for a claim: with a synonym if there is one, and with "n't" for "not"."""
    lemma = synonym(predicate.head)

    def change(group: VerbGroup) -> VerbGroup:
        if lemma and " " not in lemma:
            group = replace(group, lemma=lemma, ed_form=None)
        return replace(group, negated=group.negated != flipped)

    changes = regrouped(predicate, change)
    if any(word.lower_ in ("n't", "n’t") for word in group_words(predicate.head)):
        return changes
    return {at: _NOT.sub(_contracted, words) for at, words in changes.items()}


def _contracted(match: re.Match[str]) -> str:
    return {"cannot": "can't", "will not": "won't"}.get(match[0], match[0].replace(" not", "n't"))

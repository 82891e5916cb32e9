"""Carry out an `Oppose`."""

import re

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.edits import Oppose
from adversarial_nli.language.en.edits.editor import (
    Claims,
    Editor,
    check_unquoted,
)
from adversarial_nli.language.en.edits.giveaways import (
    MODALS,
    OF_DEGREE,
    check_says_nothing_of,
    check_stands_alone,
    share_a_topic,
)
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.en.words import content_stems, shared_share, words_found_only_in
from adversarial_nli.language.en.writing import replacing, write
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Sentence, Term

_DENIAL = re.compile(
    r"(?i)(?:n['’]t|\b(?:no|(?:can)?not|never|neither|nor|none|without))\b(?! \w+ than)"
)
_COMPARES = re.compile(r"\b(?:than|others|twice|half|double)\b")


class Opposer(Editor):
    def __init__(self, edit: Oppose, context: Context) -> None:
        self._context, self._term = context, edit.term
        self.parts = self._terms = [edit.term, *filter(None, [edit.other])]
        self.leaves_false_claim = not edit.term.opposite
        self.predicates = context.sentence.predicates

    def check(self) -> None:
        check_unquoted(self._context)
        sentences = self._context.sentences
        for term in self._terms:
            check_stands_alone(term, next(s for s in sentences if s.shares_sentence(term)))
        if self._terms[1:] and share_a_topic(*self._terms):
            raise Doubt("moved_terms_share_a_topic")

    def sentence(self, text: str) -> str:
        if text != self._context.sentence.text:
            check_says_nothing_of(self._term, text)
            passage = self._context.passage
            if self._term.type == "belief" and text in passage.sentences[passage.at :]:
                raise Doubt("later_sentence_may_bear_the_belief_out")
        own = [term for term in self._terms if term.parse.doc.text == text]
        if not own:
            for other in self._terms[1:]:
                check_says_nothing_of(other, text)
            return text
        return write(own[0].parse.doc, _changes(own, [term.opposite for term in own]))

    def claims(self, claim: Claim) -> Claims:
        term, held = self._term, claim.tokens
        if not {*term.parse, term.about.head} <= {*held}:
            raise Unread("claim_lacks_the_term")
        if term.is_fixed and held != sorted(held, key=lambda token: token.i):
            raise Unread("term_cannot_be_moved")
        own = [each for each in self._terms if each.head in held]
        texts = (claim.text(_changes(own, [t.claimed[side] for t in own])) for side in (0, 1))
        return Claims(next(texts), next(texts))

    def given_claims(self) -> Claims:
        """The claim must have one term of the same meaning, and say it of the same thing."""
        claim, term = self._context.claim, self._term
        assert claim
        alike = [each for each in claim.terms if each.scale == term.scale and _is_alike(each, term)]
        if len(alike) != 1 or alike[0].is_upper != term.is_upper:
            raise Doubt("claim_lacks_a_term_like_it")
        [own] = alike
        check_stands_alone(own, claim)
        about = own.about.text, term.about.text
        is_alike = min(shared_share(*about), shared_share(*about[::-1])) >= 0.5
        if not is_alike or _denials(claim) != _denials(self._context.sentence):
            raise Doubt("claim_may_mean_another_term")
        passage = self._context.passage
        rest = " ".join(text for text in passage.sentences if text != passage.sentence)
        here, elsewhere = words_found_only_in(claim.text, passage.sentence, rest)
        rivals = (each for other in self._context.others for each in other.terms)
        if here <= elsewhere or any(
            _may_serve(each, term, claim) for each in (*rivals, *self._terms[1:])
        ):
            raise Doubt("claim_may_rest_on_another_term")
        if term.type not in OF_DEGREE and _COMPARES.search(claim.text.replace(own.text, "")):
            raise Doubt("claim_draws_a_comparison")  # which the edit could make false
        opposite = own.opposite
        if term.type in MODALS:
            if not term.is_upper:
                raise Doubt("weak_claim_follows_from_both")
            if own.head.head.lemma_ != term.head.head.lemma_:
                raise Doubt("modal_is_on_another_verb")
            if sum(each.tense is not None for each in claim.predicates) > 1:
                raise Doubt("claim_has_a_clause_beyond_its_modal")
            opposite = own.claimed[1]
        return Claims(claim.text, Excerpt([*claim.parse]).text(replacing(own.parse, opposite)))


def _changes(terms: list[Term], words: list[str]) -> dict[int, str]:
    each = (replacing(term.parse, new) for term, new in zip(terms, words, strict=True))
    return {at: new for changes in each for at, new in changes.items()}


def _may_serve(other: Term, term: Term, claim: Sentence) -> bool:
    """Whether a term of its type is in a sentence that has two or more of the claim's words."""
    shared = content_stems(claim.text) & content_stems(other.parse.doc.text)
    exact = term.type in ("number", "unit") and other.scale != term.scale
    return _is_alike(other, term) and len(shared) > 1 and not exact


def _is_alike(one: Term, other: Term) -> bool:
    return one.type == other.type or {one.type, other.type} == {*OF_DEGREE}


def _denials(sentence: Sentence) -> int:
    """Its words of negation, but for those of a bound such as "no more than"."""
    return len(_DENIAL.findall(sentence.text))

"""Carry out a `Rename`."""

from collections.abc import Hashable
from functools import cached_property

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.edits import Rename
from adversarial_nli.language.en.edits.editor import (
    Claims,
    Editor,
    check_does_not_repeat,
    check_takes_nothing_back,
)
from adversarial_nli.language.en.edits.renaming import Renaming
from adversarial_nli.language.en.edits.supported_claims import check_claim
from adversarial_nli.language.en.edits.two_things import check_apart, check_roles_differ
from adversarial_nli.language.en.screening import is_gendered
from adversarial_nli.language.en.slots import slots_of
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.notation import in_other_notation
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.passage import Context

_ADDRESS = {"Mr": "male", "Ms": "female", "Mrs": "female", "Miss": "female"}


class Renamer(Editor):
    def __init__(self, edit: Rename, context: Context) -> None:
        self._context, self._passage = context, context.passage
        self.parts = self._mentions = (edit.one, edit.other)
        self.predicates = context.sentence.predicates

    @property
    def key(self) -> Hashable:
        """What one pair of their mentions shows of two things holds for the other pairs too."""
        return frozenset(mention.entity for mention in self._mentions)

    @cached_property
    def _renaming(self) -> Renaming:
        return Renaming(*self._mentions, self._passage.title)

    def check(self) -> None:
        held = self._renaming.sides(self._passage.focus)
        check_apart(*self._mentions)
        sexes = {_ADDRESS.get(m.forms[0].split()[0].rstrip(".")) for m in self._mentions}
        if len(sexes) > 1 and self._passage.claim is None and is_gendered(self._passage.text):
            raise Doubt("pronoun_would_belie_the_form_of_address")
        if self._passage.claim is None or len(held) == 2:
            check_roles_differ(*self._mentions)

    def sentence(self, text: str) -> str:
        passage, focus = self._passage, self._context.sentence
        is_neighbour = passage.claim is None and text != passage.focus and text in passage.sentences
        if is_neighbour and not self._mentions[0].is_name:
            check_takes_nothing_back(text)
        if is_neighbour and self._renaming.sides(text):
            here = (mention for mention in self._mentions if mention.shares_sentence(focus))
            check_does_not_repeat(text, (slot.lemma for m in here for slot in slots_of(m.head)))
        return self._renaming.apply(text)

    def claims(self, claim: Claim) -> Claims:
        """A name that the sentence lacks stands for its subject, and comes from the title."""
        focus = self._passage.focus
        if isinstance(claim, Clause) and self._mentions[0].type == "amount":
            raise Unread("clause_may_lose_the_rate")  # "£8,000 a week"
        source = focus if len(self._renaming.sides(focus)) == 2 else ""
        true, false, same_order = self._renamed(claim.text(), source)
        return Claims(*in_other_notation(true, false), same_order)

    def given_claims(self) -> Claims:
        passage, context = self._passage, self._context
        if self._renaming.sides(passage.focus):
            assert context.claim
            evidence = [sentence.parse.doc for sentence in context.sentences]
            check_claim(context.claim.parse.doc, evidence, self._renaming, passage.title)
        return self._renamed(passage.focus, " ".join(passage.sentences))

    def _renamed(self, claim: str, source: str) -> Claims:
        """The order of the two is that in `source`, as far as it holds them."""
        if not (held := self._renaming.sides(claim)):
            raise Doubt("claim_names_neither")
        in_premise = self._renaming.sides(f"{source} {self._passage.text}")
        same_order = held == in_premise if len(held) == 2 else None
        return Claims(claim, self._renaming.apply(claim), same_order)

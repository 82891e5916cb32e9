"""Carry out a `Rename`."""

from collections.abc import Hashable
from functools import cached_property

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.edits import Rename
from adversarial_nli.language.en.edits.editor import Edited, Editor, check_does_not_repeat
from adversarial_nli.language.en.edits.renaming import Renaming
from adversarial_nli.language.en.edits.supported_claims import check_claim
from adversarial_nli.language.en.edits.two_things import check_apart, check_roles_differ
from adversarial_nli.language.en.slots import slots_of
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.passage import Context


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
        if self._passage.claim is None or len(held) == 2:
            check_roles_differ(*self._mentions)

    def sentence(self, text: str) -> str:
        passage, focus = self._passage, self._context.sentence
        is_neighbour = passage.claim is None and text != passage.focus and text in passage.sentences
        if is_neighbour and self._renaming.sides(text):
            here = (mention for mention in self._mentions if mention.shares_sentence(focus))
            check_does_not_repeat(text, (slot.lemma for m in here for slot in slots_of(m.head)))
        return self._renaming.apply(text)

    def claim(self, claim: Claim) -> Edited:
        """A name that the sentence lacks stands for its subject, and comes from the title."""
        focus = self._passage.focus
        return self._renamed(claim.text(), focus if len(self._renaming.sides(focus)) == 2 else "")

    def given_claim(self) -> Edited:
        passage, context = self._passage, self._context
        if self._renaming.sides(passage.focus):
            evidence = [sentence.parse.doc for sentence in context.others]
            check_claim(context.sentence.parse.doc, evidence, self._renaming, passage.title)
        return self._renamed(passage.focus, " ".join(passage.sentences))

    def _renamed(self, claim: str, source: str) -> Edited:
        """The order of the two is that in `source`, as far as it holds them."""
        if not (held := self._renaming.sides(claim)):
            raise Doubt("claim_names_neither")
        in_premise = self._renaming.sides(f"{source} {self._passage.text}")
        return Edited(self._renaming.apply(claim), held == in_premise if len(held) == 2 else None)

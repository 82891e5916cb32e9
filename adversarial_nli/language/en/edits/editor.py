"""What the engine asks of an edit."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.verbs import forms_of
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.en.words import families, family
from adversarial_nli.language.passage import Context
from adversarial_nli.language.segment import has_open_quote
from adversarial_nli.language.sentence import Part, Predicate


class Edited(NamedTuple):
    """A claim after the edit. If it holds two exchanged things: are they in the premise's order?"""

    text: str
    same_order: bool | None = None


class Editor(ABC):
    """Carries out one edit. Any step may raise `Doubt`.

    `parts` are what it moves or replaces. A claim is about the first, and is worded from one of
    `predicates`.
    """

    parts: Sequence[Part]
    predicates: Sequence[Predicate]

    @property
    def key(self) -> Hashable:
        """Edits with one key stand or fall together by `check`."""
        return self

    @abstractmethod
    def check(self) -> None:
        """Raise if the passage might say the same after the edit as before."""

    @abstractmethod
    def sentence(self, text: str) -> str:
        """One of the passage's sentences, or its `[title]`, after the edit.

        Raising for a neighbour ends the premise short of it, so that the edit is complete.
        """

    def check_premise(self, sentences: Sequence[str]) -> None:
        """Raise if the premise was ended short of something that the edit is about."""
        if not all(part.parse.doc.text in sentences for part in self.parts):
            raise Doubt("premise_ends_short_of_the_edit")

    @abstractmethod
    def claim(self, claim: Claim) -> Edited:
        """The claim with the same edit."""

    def given_claim(self) -> Edited:
        """The same for a claim that the data gives, and that was not worded from the passage."""
        raise Doubt("edit_cannot_reach_a_given_claim")


def check_does_not_repeat(neighbour: str, lemmas: Iterable[str]) -> None:
    """A neighbour with any form of these words may say again what the edit has changed."""
    forms = {family(form) for lemma in lemmas if lemma != "be" for form in forms_of(lemma)}
    if forms & families(neighbour):
        raise Doubt("neighbour_may_say_it_again")


def check_unquoted(context: Context) -> None:
    text = context.sentence.text
    if has_open_quote(text) or text[0] in '"“':
        raise Doubt("open_quotation")

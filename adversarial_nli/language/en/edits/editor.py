"""What the engine asks of an edit."""

import re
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

_CORRECTION = re.compile(
    r"(?i)\b(?:actually|make (?:that|it)|change (?:that|it)|i meant|correction)\b"
)
_DEFINITION = re.compile(r'["“][^"”]{1,40}["”] means ')


class Claims(NamedTuple):
    """The claim that the first premise supports, and the one that the second does.

    If they hold two exchanged things, `same_order` says whether those are in the premise's order.
    """

    first: str
    second: str
    same_order: bool | None = None


class Editor(ABC):
    """Carries out one edit. Any step may raise `Doubt`.

    `parts` are what it moves or replaces. A claim is about the first, and is worded from one of
    `predicates`. It `leaves_false_claim` if a premise may hold the very words of the claim that it
    does not support, as "Velt claims that the dam leaks" does.
    """

    parts: Sequence[Part]
    predicates: Sequence[Predicate]
    leaves_false_claim = False

    @property
    def key(self) -> Hashable:
        """Edits with one key stand or fall together by `check`."""
        return self

    @abstractmethod
    def check(self) -> None:
        """Raise if the passage might say the same after the edit as before."""

    def original(self, text: str) -> str:
        """One of the passage's sentences as the first premise has it; "" leaves it out."""
        return text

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
    def claims(self, claim: Claim) -> Claims:
        """A claim that was worded from the passage, before and after the edit."""

    def given_claims(self) -> Claims:
        """The same for the claim that the data gives."""
        raise Doubt("edit_cannot_reach_a_given_claim")


def check_does_not_repeat(neighbour: str, lemmas: Iterable[str]) -> None:
    """A neighbour with any form of these words may say again what the edit has changed."""
    forms = {family(form) for lemma in lemmas if lemma != "be" for form in forms_of(lemma)}
    if forms & families(neighbour):
        raise Doubt("neighbour_may_say_it_again")


def check_takes_nothing_back(neighbour: str) -> None:
    if _CORRECTION.search(neighbour):
        raise Doubt("neighbour_may_take_it_back")


def check_unquoted(context: Context) -> None:
    text = context.sentence.text
    is_speech = text[0] in '"“' and not _DEFINITION.match(text)
    if has_open_quote(text) or is_speech:
        raise Doubt("open_quotation")

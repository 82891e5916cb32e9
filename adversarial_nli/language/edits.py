"""The edits that a kind of test can ask for. `language.en.edits` carries them out."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from adversarial_nli.language.sentence import Mention, Part, Predicate, Role

Wording = Literal[
    "voice",  # the clause in its other voice
    "shortened",  # the clause in its own voice, without what can go
    "dative",  # "hands a balloon to a girl" for "hands a girl a balloon", and back
    "bare",  # the subject's noun and its verb
    "lifted",  # the clause as a sentence of its own, without its asides
    "short",  # the least that names the edited word; too loose for a test
    "whole",  # the sentence as it is
]


@dataclass(frozen=True, eq=False)
class Edit:
    """`wordings` are the ways to word the claim. The set's `tag` defaults to the wording."""

    _: KW_ONLY
    wordings: tuple[Wording, ...] = ("voice", "lifted")
    tag: str | None = None


@dataclass(frozen=True, eq=False)
class Swap(Edit):
    """The phrases in two roles of a predicate trade places, and its verb agrees."""

    predicate: Predicate
    one: Role
    other: Role


@dataclass(frozen=True, eq=False)
class Rename(Edit):
    """Two names, dates or amounts trade places throughout the passage, in all their forms."""

    one: Mention
    other: Mention


@dataclass(frozen=True, eq=False)
class Negate(Edit):
    """A predicate gains or loses its "not". So does `other`, in any sentence of the passage."""

    predicate: Predicate
    other: Predicate | None = None


@dataclass(frozen=True, eq=False)
class Replace(Edit):
    """Parts of the passage get new words. The claim is about the first part."""

    new: Mapping[Part, str]

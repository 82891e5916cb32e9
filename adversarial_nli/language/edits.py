"""The edits that a kind of test can ask for. `language.en.edits` carries them out."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from adversarial_nli.language.sentence import Mention, Part, Predicate, Role, Term

Wording = Literal[
    "voice",  # the clause in its other voice
    "shortened",  # the clause in its own voice, without what can go
    "dative",  # "hands a balloon to a girl" for "hands a girl a balloon", and back
    "bare",  # the subject's noun and its verb
    "lifted",  # the clause as a sentence of its own, without its asides
    "restated",  # the clause with all that bears on it
    "reordered",  # the same, with a phrase moved to its other end
]
Weakening = Literal[
    "duty",  # "may" for "must"
    "certainty",  # "might" for "will", and "may have left" for "left"
    "belief",  # someone only claims it
    "condition",  # it holds only if the other clause's condition does
    "silence",  # its sentence is left out
]


@dataclass(frozen=True, eq=False)
class Edit:
    """`wordings` are the ways to word the claim. The set's `tag` defaults to the wording.

    It `is_reversible` if both claims would be believed by someone who had seen no premise.
    """

    _: KW_ONLY
    wordings: tuple[Wording, ...] = ("voice", "lifted")
    tag: str | None = None
    is_reversible: bool = False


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
class Oppose(Edit):
    """A term gives way to its opposite. So does `other`, in any sentence of the passage."""

    term: Term
    other: Term | None = None


@dataclass(frozen=True, eq=False)
class Weaken(Edit):
    """Each premise states one of two clauses firmly, and the other weakly. The claims are firm.

    The first premise has `one` as firm or weak as the text does. Both claims
    open with `base`, if there is one.
    """

    one: Predicate
    other: Predicate
    by: Weakening
    base: Predicate | None = None


@dataclass(frozen=True, eq=False)
class Replace(Edit):
    """Parts of the passage get new words. The claim is about the first part."""

    new: Mapping[Part, str]

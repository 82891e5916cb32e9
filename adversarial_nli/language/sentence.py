"""What a sentence says, as frozen records. A kind of test reads these, and never a parse."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

RoleName = Literal[
    "agent",  # who acts, in either voice; and the subject of "be"
    "patient",  # what is acted on
    "recipient",  # of a verb of giving
    "attribute",  # what the subject is, or is called
    "oblique",  # any other noun after a preposition
    "relative",  # the "Norvik" of "is a unit of Norvik"
    "infinitive_object",  # the "Norvik" of "agreed to buy Norvik"
    "bystander",  # the "pilot" of "The nurse behind the pilot waves"
]
OperatorType = Literal[
    "negation",
    "modal",
    "hedge",  # "allegedly", "almost"
    "condition",
    "question",
    "alternative",  # one side of an "or"
    "report",  # someone says so
    "belief",  # someone believes, denies or hopes it
    "embedding",  # it stands under some other word, which need not assert it
]
TermType = Literal[
    "bound",  # "at least", "up to"
    "number",  # an exact amount
    "unit",  # its unit or scale, or "a month"
    "change",  # the "to" of "rose to", and the "by" of "rose by"
    "direction",  # "rose", "reduces", "a drop in"
    "comparative",  # "higher", "less likely"
    "duty",  # "must", and the "may" that allows
    "certainty",  # "will", and the "may" that doubts
    "time",  # "before", "after"
    "cause",  # "because", "led to"
    "condition",  # "if", "unless", "only if"
    "negation",  # "no", "unable", "refused"
    "attitude",  # "denies", "admits"
    "belief",  # "Velt claims that"
    "plan",  # "hopes to open"
]
Position = Literal["main", "coordinate", "relative", "participle", "adverbial", "complement"]


@dataclass(frozen=True, eq=False)
class Part:
    """Some words of a sentence. `parse` is the parser's view of them, for `language.en` alone."""

    parse: Span = field(repr=False)

    @property
    def text(self) -> str:
        return self.parse.text

    @property
    def start(self) -> int:
        """The offset of its first character in its sentence."""
        return self.parse.start_char

    @property
    def end(self) -> int:
        return self.parse.end_char

    @property
    def head(self) -> Token:
        return self.parse.root

    def shares_sentence(self, other: Part) -> bool:
        return self.parse.doc is other.parse.doc


@dataclass(frozen=True, eq=False)
class Mention(Part):
    """A name, a date or an amount.

    `type` is person, organisation, place, work, date or amount. `subtype` narrows it: a year, a
    town, or an amount's unit. `forms` are the ways to write it, from the longest to the shortest.
    """

    type: str
    subtype: str
    forms: tuple[str, ...]
    takes_the: bool = False

    @property
    def entity(self) -> str:
        """The same for every mention of one thing, in any sentence."""
        return self.forms[-1]

    @property
    def is_name(self) -> bool:
        return self.type not in ("date", "amount")


@dataclass(frozen=True, eq=False)
class Role(Part):
    """A noun, with the words before it, in its role. `via` is the word that links it, if any.

    It `is_actor` if it is a person or a body of people. `entity_type` is person or organisation,
    if it is the name of one.
    """

    name: RoleName
    via: str = ""
    is_pronoun: bool = False
    is_animate: bool = False
    is_actor: bool = False
    entity_type: str = ""

    @property
    def head(self) -> Token:
        return self.parse[-1]


@dataclass(frozen=True, eq=False)
class Operator(Part):
    """The word that keeps a predicate from being plainly asserted.

    `source` is whoever reports or believes. `is_local` says that the word stands in the
    predicate's own verb group, as "not" and "must" do, and not in a phrase or a clause around it.
    """

    type: OperatorType
    source: Part | None = None
    is_local: bool = False


@dataclass(frozen=True, eq=False)
class Predicate(Part):
    """A verb, who does what to whom by it, and the operators over it.

    `subject` is one of its `roles`, wherever in the sentence that stands. A participle or an
    infinitive has no `tense`.
    """

    lemma: str
    position: Position
    tense: Literal["past", "present"] | None
    is_passive: bool
    subject: Role | None
    roles: tuple[Role, ...]
    operators: tuple[Operator, ...]

    def roles_named(self, *names: RoleName) -> list[Role]:
        return [role for role in self.roles if role.name in names]

    def local(self, type: OperatorType) -> Operator | None:
        """Its own "not" or its own modal."""
        return next((op for op in self.operators if op.type == type and op.is_local), None)

    @property
    def is_asserted(self) -> bool:
        """Whether the sentence says that it holds, or that someone says so."""
        return all(operator.type == "report" for operator in self.operators)


@dataclass(frozen=True, eq=False)
class Link(Part):
    """A word that ties two others: `first` holds before, after, because of or if `second` does."""

    type: Literal["before", "after", "because", "if", "unless", "than"]
    first: Part
    second: Part


@dataclass(frozen=True, eq=False, kw_only=True)
class Term(Part):
    """Words that have an `opposite`, with which the sentence would say something else.

    Terms at one end of one `scale` mean the same. `claimed` are other words for it and for its
    opposite, to word claims with. It is said of `about`. If it `is_fixed`, its phrase cannot move.
    """

    type: TermType
    scale: str
    is_upper: bool
    opposite: str
    claimed: tuple[str, str]
    about: Part
    is_fixed: bool = False


@dataclass(frozen=True, eq=False)
class Sentence(Part):
    """All that is read from one sentence. `title` is that of its page, if it has one.

    It `is_statement` if it has one main verb with a tense, and `is_caption` if it plainly
    describes a scene. It `is_plain` if its main clause can stand alone as a claim.
    """

    mentions: tuple[Mention, ...]
    predicates: tuple[Predicate, ...]
    links: tuple[Link, ...]
    terms: tuple[Term, ...]
    is_statement: bool
    is_caption: bool
    is_plain: bool
    title: str = ""

    @property
    def main(self) -> Predicate | None:
        return next((each for each in self.predicates if each.position == "main"), None)

    def find(self, words: str) -> list[Part]:
        """Each place that has these whole words, in any case."""
        matches = re.finditer(re.escape(words), self.text, re.IGNORECASE)
        spans = (self.parse.doc.char_span(*match.span()) for match in matches)
        return [Part(span) for span in spans if span]

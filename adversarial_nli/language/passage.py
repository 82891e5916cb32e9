"""A sentence among its neighbours, which together are a set's premise."""

from dataclasses import dataclass

from adversarial_nli.language.en.people.names import with_title
from adversarial_nli.language.sentence import Sentence


@dataclass(frozen=True)
class Passage:
    """The text that a set is made from. `title` is that of its page, if it has one.

    The set's claim is worded from sentence number `at`. Or else the data gives it as `claim`, and
    that sentence is the one most like it.
    """

    sentences: tuple[str, ...]
    at: int = 0
    title: str = ""
    claim: str | None = None

    @property
    def sentence(self) -> str:
        return self.sentences[self.at]

    @property
    def focus(self) -> str:
        """The given claim, or the sentence to word one from."""
        return self.sentence if self.claim is None else self.claim

    @property
    def text(self) -> str:
        return with_title(self.title, " ".join(self.sentences))

    @property
    def is_quoted(self) -> bool:
        """Whether the sentence lies inside a quotation that an earlier one opened."""
        before = " ".join(self.sentences[: self.at])
        return bool(before.count('"') % 2) or before.count("“") > before.count("”")

    def around(self, reach: int) -> tuple[str, ...]:
        """The sentence, with up to `reach` others on each side."""
        return self.sentences[max(self.at - reach, 0) : self.at + reach + 1]


@dataclass(frozen=True)
class Context:
    """A passage once read: its own `sentence`, the `others` that were selected, and any `claim`."""

    passage: Passage
    sentence: Sentence
    others: tuple[Sentence, ...] = ()
    claim: Sentence | None = None

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.sentence, *self.others

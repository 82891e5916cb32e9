"""A claim in its sentence's own words."""

from dataclasses import dataclass, field

from spacy.tokens import Token

from adversarial_nli.language.en.writing import Changes, Words, tokens_in, write


@dataclass(frozen=True)
class Excerpt:
    """The words may be in another order, with a few new ones and with `synonyms` for some."""

    words: Words
    synonyms: Changes = field(default_factory=dict)

    @property
    def tokens(self) -> list[Token]:
        return tokens_in(self.words)

    def text(self, changes: Changes | None = None) -> str:
        return write(self.words, {**self.synonyms, **(changes or {})})

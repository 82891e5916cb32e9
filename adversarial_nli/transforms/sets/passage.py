"""A sentence among its neighbours, which together are a set's premise."""

from collections.abc import Callable
from dataclasses import dataclass

from adversarial_nli.language.sentences import split_sentences
from adversarial_nli.schema import Pair


@dataclass(frozen=True)
class Passage:
    sentences: tuple[str, ...]
    at: int

    @classmethod
    def around(cls, pair: Pair) -> "Passage | None":
        """The pair's premise, if its hypothesis is one of its sentences."""
        sentences = tuple(split_sentences(pair.premise)) if pair.hypothesis in pair.premise else ()
        found = pair.hypothesis in sentences
        return cls(sentences, sentences.index(pair.hypothesis)) if found else None

    @property
    def sentence(self) -> str:
        return self.sentences[self.at]

    @property
    def is_quoted(self) -> bool:
        """Whether the sentence lies inside a quotation that an earlier one opened."""
        before = " ".join(self.sentences[: self.at])
        return bool(before.count('"') % 2) or before.count("“") > before.count("”")

    def premises(self, edited: str, edit: Callable[[str], str | None]) -> tuple[str, str]:
        """The passage, and the same with `edited` for its sentence and `edit` applied to the rest.

        Both end short of any neighbour for which `edit` gives None, so the exchange is complete.
        """
        new = [edited if n == self.at else edit(text) for n, text in enumerate(self.sentences)]
        stops = [-1, *(n for n, text in enumerate(new) if text is None), len(new)]
        start = max(n for n in stops if n < self.at) + 1
        end = min(n for n in stops if n > self.at)
        return " ".join(self.sentences[start:end]), " ".join(map(str, new[start:end]))

"""The ways to read a long premise, and which of them a checker gets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from adversarial_nli.evaluation.chunks import chunks, is_longer, word_count
from adversarial_nli.evaluation.evidence import EVIDENCE_WORDS, evidence
from adversarial_nli.evaluation.options import CHUNK_WORDS, WHOLE_WORDS
from adversarial_nli.models.checker import Traits
from adversarial_nli.models.settings import Settings

_FEWEST_WORDS = 6  # in a text that can be divided further
_FIELDS = {"evidence": "evidence", "sentences": "evidence", "chunks": "chunk"}
_chunks = lru_cache(maxsize=32)(chunks)


@dataclass(frozen=True)
class Windowing:
    """`name` is evidence, sentences or chunks, with windows of `words`; or cut or whole, with none.

    A text that does not fit the model is read in smaller windows. If `eager`, so is any premise
    that is longer than a window or, with sentences, than `WHOLE_WORDS`.
    """

    name: str
    words: int = 0
    eager: bool = False
    choose: Callable[[str, str, int], list[str]] = evidence

    @property
    def field(self) -> str | None:
        """The field of a `ScoredRow` that holds the best window, if there are windows."""
        return _FIELDS.get(self.name)

    @property
    def details(self) -> dict[str, int]:
        """What results record of it."""
        return {f"{self.field}_words": self.words} if self.field else {}

    def saved(self) -> Settings:
        """The settings that give a model this way of reading again."""
        # Asked for by name, evidence would be chosen even for a premise that fits.
        name = self.name if self.eager or self.name == "cut" else None
        return Settings(long_premise=name, chunk_words=self.words if self._chunked else None)

    def first(self, premise: str, claim: str) -> list[str]:
        if not is_longer(premise, WHOLE_WORDS if self.name == "sentences" else self.words):
            return [premise]
        return self._windows(premise, claim, self.words)

    def smaller(self, text: str, claim: str) -> list[str]:
        """Shorter windows of a text that did not fit; the text alone if there are none."""
        if (count := word_count(text)) < _FEWEST_WORDS:
            return [text]
        # A chunk may be twice its size.
        return self._windows(
            text, claim, min(self.words, count // 3 if self._chunked else count // 2)
        )

    @property
    def _chunked(self) -> bool:
        return self.name == "chunks"

    def _windows(self, text: str, claim: str, size: int) -> list[str]:
        return _chunks(text, size) if self._chunked else self.choose(text, claim, size)


def windowing_for(traits: Traits, asked: str | None, chunk_words: int | None) -> Windowing:
    """What the user asked for, or was saved with the model, or else suits the kind of checker."""
    asked = asked or (None if chunk_words else traits.long_premise)
    if asked == "cut":
        return Windowing("cut")
    if asked == "chunks" or (not asked and (chunk_words or traits.chunk_words)):
        return Windowing("chunks", chunk_words or traits.chunk_words or CHUNK_WORDS, eager=True)
    if not asked and traits.kind == "function":
        return Windowing("whole")
    return Windowing(
        asked or "evidence", EVIDENCE_WORDS, eager=bool(asked) or traits.reads_sentences
    )

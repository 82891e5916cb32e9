"""Divide a reply into clauses, whether it is prose, Markdown, JSON or tags, and read each one."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_LINES = Path(__file__).with_name("vocabulary.tsv").read_text(encoding="utf-8").splitlines()
_ROWS = [line.split("\t") for line in _LINES if not line.startswith("#")]
VOCABULARY = {kind: frozenset(words.split()) for kind, words in _ROWS}
_PREDICATES = VOCABULARY["supported"] | VOCABULARY["unsupported"] | VOCABULARY["contradicted"]
_KNOWN = frozenset().union(*VOCABULARY.values())

_LETTER = r"(?:(?!n['’]t)[^\W\d_A-Z])"  # so that "isn't" and "isFaithful" are two words each
_WORD = re.compile(
    rf"(?i:not.enough|fails to\b)|-?\d+(?:[.,/]\d+)*%?|n['’]t|[A-Z]+(?![a-z])|[A-Z]?{_LETTER}+"
)
_BREAK = re.compile(r"[.,;:!?=|\n{}\[\]()<>—–→]|\s-+\s")
_CONJUNCTIONS = ("because", "since", "so", "but")
_ENDS_ANSWER = ("the", "it", "this", "there")  # as in "Yes the text says so"


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Clause:
    """Words with no punctuation among them. `before` and `after` reach to the next clauses."""

    words: tuple[Word, ...]
    before: str
    after: str

    @cached_property
    def texts(self) -> list[str]:
        """Its words, less any restatement of the claim."""
        texts = [word.text for word in self.words]
        for place in range(1, len(texts)):
            if texts[place] == "that" and texts[place - 1] in VOCABULARY["subject"]:
                return texts[:place]
        return texts

    @cached_property
    def known(self) -> bool:
        """Whether it speaks of the verdict and of nothing else."""
        return _KNOWN.issuperset(self.texts)

    @property
    def is_title(self) -> bool:
        """Whether it names an answer without saying to what, as "Revised answer" does."""
        return self.texts[-1] in VOCABULARY["title"] and not self.predicates

    @property
    def names_verdict(self) -> bool:
        """Whether, as a name or a question, it calls for the verdict. "Is it true?" may not."""
        about_support = not _PREDICATES.isdisjoint(self.texts)
        return self.known and (about_support or self.has("title") or self.has("list"))

    def has(self, kind: str) -> bool:
        return not VOCABULARY[kind].isdisjoint(self.texts)

    @cached_property
    def answer(self) -> bool | None:
        """The yes or no that it ends in, whose meaning depends on what was asked."""
        last = self.texts[-1]
        if last in ("true", "false") and self.has("subject"):
            return None
        return True if last in VOCABULARY["yes"] else False if last in VOCABULARY["no"] else None

    @cached_property
    def predicates(self) -> list[str]:
        """Its words that are about support, as "true" is in "the claim is true"."""
        said = _PREDICATES if self.answer is not None else _PREDICATES | {"true", "false"}
        return [text for text in self.texts if text in said]

    @property
    def speaks_of_claim(self) -> bool:
        """Whether it says something of the claim's support, unlike "it says the bid failed"."""
        if self.has("subject") or not self.predicates:
            return bool(self.predicates)
        if self.has("report"):
            return False
        if self.predicates[0].startswith(("pass", "fail")):
            return self.texts in (self.predicates, ["so", *self.predicates])
        return self.known or bool({"it", "this"} & {*self.texts})

    @property
    def affirms(self) -> bool:
        """Whether it says only that the text holds the claim: "the text states this"."""
        points = not {"it", "this", "so", "stated"}.isdisjoint(self.texts[1:])
        return self.known and points and self.has("report") and not self.has("negation")

    def supports(self, holds: bool = True) -> bool | None:
        """What follows for the claim if its first predicate `holds`, or if it does not."""
        if not self.predicates:
            return None
        predicate = self.predicates[0]
        before = self.texts[: self.texts.index(predicate)]
        holds ^= sum(text in VOCABULARY["negation"] for text in before) % 2 == 1
        if self.known and self.answer is None and len(self.predicates) == 1:
            denied = not VOCABULARY["negation"].isdisjoint(self.texts[len(before) :])
            holds &= not (denied and predicate in VOCABULARY["supported"])  # "supported by nothing"
        if predicate in VOCABULARY["contradicted"]:
            return False if holds else None
        return holds == (predicate in VOCABULARY["supported"] or predicate == "true")

    @cached_property
    def deciding_word(self) -> Word:
        """The first word at which the opposite verdict would have differed."""
        if self.answer is not None:
            return self.words[len(self.texts) - 1]
        telling = VOCABULARY["negation"].union(self.predicates)
        return next(word for word in self.words if word.text in telling)


def split_clauses(text: str) -> list[Clause]:
    runs: list[list[Word]] = []
    for found in _WORD.finditer(text):
        word = Word(found[0].casefold().replace("’", "'").replace(" ", "_"), *found.span())
        if runs and not _breaks(runs[-1], text[runs[-1][-1].end : word.start], word.text):
            runs[-1].append(word)
        else:
            runs.append([word])
    ends, starts = [0, *(run[-1].end for run in runs)], [*(run[0].start for run in runs), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    return [Clause(tuple(run), gaps[n], gaps[n + 1]) for n, run in enumerate(runs)]


def _breaks(run: list[Word], gap: str, following: str) -> bool:
    answered = run[-1].text in ("yes", "no") and following in _ENDS_ANSWER
    return bool(_BREAK.search(gap)) or following in _CONJUNCTIONS or answered

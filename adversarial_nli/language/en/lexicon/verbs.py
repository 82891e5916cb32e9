"""Verb forms, and a verb group in either voice."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

import lemminflect
from spacy.tokens import Token

from adversarial_nli.language.en.lexicon.features import VERBS

# Where the lexicon's first form is rare, or belongs to another sense.
_PREFERRED = {
    ("bear", "VBN"): "borne",
    ("light", "VBN"): "lit",
    ("knit", "VBN"): "knitted",
    ("mow", "VBN"): "mowed",
    ("quit", "VBN"): "quit",
    ("saw", "VBN"): "sawed",
    ("shine", "VBN"): "shined",
    ("smell", "VBN"): "smelled",
    ("spell", "VBN"): "spelled",
    ("wake", "VBN"): "woken",
}


class Agreement(Enum):
    """What a subject asks of its verb: present `be`, past `be`, present `have`."""

    FIRST_SINGULAR = ("am", "was", "have")
    SINGULAR = ("is", "was", "has")
    PLURAL = ("are", "were", "have")


@cache
def inflect(lemma: str, tag: str) -> str:
    """The form of a verb for a Penn Treebank tag."""
    # lemminflect lacks the plain present of a few verbs, such as "dare" and "prep".
    return _PREFERRED.get((lemma, tag)) or next(iter(lemminflect.getInflection(lemma, tag)), lemma)


def inflected_like(words: str, model: Token) -> str:
    """A verb with its particles, or a noun after its modifiers, in the form that `model` has."""
    if model.tag_ in ("VBD", "VBG", "VBN", "VBZ") and model.dep_ != "prep":
        verb, space, rest = words.partition(" ")
        return inflect(verb, model.tag_) + space + rest
    if model.tag_ == "NNS":
        rest, space, noun = words.rpartition(" ")
        return rest + space + lemminflect.getInflection(noun, "NNS")[0]
    return words


def _lemmas(word: str) -> tuple[str, ...]:
    if known := lemminflect.getAllLemmas(word, "VERB").get("VERB"):
        return known
    newer = (verb for verb in sorted(VERBS["newer"]) if word.startswith(verb[:-1]))
    return tuple(newer)


@cache
def forms_of(lemma: str) -> frozenset[str]:
    """The word, and each of its inflections as any part of speech."""
    inflections = lemminflect.getAllInflections(lemma).values()
    return frozenset([lemma, *(form for forms in inflections for form in forms)])


def is_known_verb(word: str) -> bool:
    return bool(_lemmas(word))


@cache
def lemmas_of(word: str, tag: str) -> tuple[str, ...]:
    """The verbs in the lexicon of which `word` is the form for `tag`, likeliest first."""
    return tuple(
        lemma
        for lemma in _lemmas(word)
        if word in (inflect(lemma, tag), *lemminflect.getInflection(lemma, tag))
    )


@dataclass(frozen=True)
class VerbGroup:
    """A main verb with its tense, aspect, modality and polarity.

    `ed_form` is the sentence's own past form, where the lexicon has another ("hanged", "born").
    """

    lemma: str
    past: bool = False
    modal: str | None = None
    perfect: bool = False
    progressive: bool = False
    ed_form: str | None = None
    negated: bool = False

    def conjugate(self, subject: Agreement, *, passive: bool) -> list[str]:
        """The auxiliaries and the main verb, agreeing with `subject`."""
        chain = [("have", "VBN")] * self.perfect + [("be", "VBG")] * self.progressive
        chain += [("be", "VBN")] * passive + [(self.lemma, "")]
        if self.negated and not self.modal and len(chain) == 1 and self.lemma != "be":
            chain.insert(0, ("do", "VB"))
        forms = [self.modal] if self.modal else []
        tag = "VB" if self.modal else None
        for lemma, demanded in chain:
            forms.append(self._form(lemma, tag) if tag else self._finite(lemma, subject))
            tag = demanded
        if self.negated:
            forms[:1] = ["cannot"] if self.modal == "can" else [forms[0], "not"]
        return forms

    @property
    def has_passive(self) -> bool:
        """Nobody writes "has been being eaten"."""
        return not (self.progressive and (self.perfect or self.modal))

    @property
    def tags(self) -> tuple[str, ...]:
        """Names for the tense and the aspect."""
        tense = "modal" if self.modal else "past" if self.past else "present"
        aspect = ("perfect",) * self.perfect + ("progressive",) * self.progressive
        return (tense, *(aspect or ("simple",)))

    def _form(self, lemma: str, tag: str) -> str:
        own = lemma == self.lemma and (tag == "VBN" or (tag == "VBD" and self.ed_form != "born"))
        return self.ed_form if own and self.ed_form else inflect(lemma, tag)

    def _finite(self, lemma: str, subject: Agreement) -> str:
        present_be, past_be, present_have = subject.value
        if lemma == "be":
            return past_be if self.past else present_be
        if self.past:
            return self._form(lemma, "VBD")
        if lemma == "have":
            return present_have
        return inflect(lemma, "VBZ") if subject is Agreement.SINGULAR else lemma

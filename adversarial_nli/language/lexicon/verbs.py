"""Verb forms: read the tense and aspect of a verb group, and say them again in either voice."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

import lemminflect

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon.features import VERBS

_MODALS = frozenset({"will", "would", "must", "should", "might", "may", "can", "could", "shall"})
_CLITICS = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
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
    return _PREFERRED.get((lemma, tag)) or lemminflect.getInflection(lemma, tag)[0]


def _lemmas(word: str) -> tuple[str, ...]:
    if known := lemminflect.getAllLemmas(word, "VERB").get("VERB"):
        return known
    newer = (verb for verb in sorted(VERBS["newer"]) if word.startswith(verb[:-1]))
    return tuple(newer)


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
    """A main verb with its tense, aspect and modality.

    `ed_form` is the sentence's own past form, where the lexicon prefers another ("hanged").
    """

    lemma: str
    past: bool = False
    modal: str | None = None
    perfect: bool = False
    progressive: bool = False
    ed_form: str | None = None

    def conjugate(self, subject: Agreement, *, passive: bool) -> list[str]:
        """The auxiliaries and the main verb, agreeing with `subject`."""
        chain = [("have", "VBN")] * self.perfect + [("be", "VBG")] * self.progressive
        chain += [("be", "VBN")] * passive + [(self.lemma, "")]
        forms = [self.modal] if self.modal else []
        tag = "VB" if self.modal else None
        for lemma, demanded in chain:
            forms.append(self._form(lemma, tag) if tag else self._finite(lemma, subject))
            tag = demanded
        return forms

    @property
    def tags(self) -> tuple[str, ...]:
        """Names for the tense and the aspect."""
        tense = "modal" if self.modal else "past" if self.past else "present"
        aspect = ("perfect",) * self.perfect + ("progressive",) * self.progressive
        return (tense, *(aspect or ("simple",)))

    def _form(self, lemma: str, tag: str) -> str:
        own = lemma == self.lemma and tag in ("VBD", "VBN")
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


def read_verb_group(forms: list[str], subject: Agreement, *, tagged_past: bool) -> VerbGroup:
    """The active verb group that `forms` spell for this subject.

    It is found by conjugating each candidate and comparing, so a broken group ("is play") or a
    subject that does not agree, which often marks a wrong parse, matches none.
    """
    *auxiliaries, verb = (_CLITICS.get(form, form) for form in forms)
    if auxiliaries == ["'s"] and verb.endswith("ing"):
        auxiliaries = ["is"]
    modal = auxiliaries[0] if auxiliaries and auxiliaries[0] in _MODALS else None
    perfect = not {"has", "have", "had"}.isdisjoint(auxiliaries)
    progressive = len(auxiliaries) > bool(modal) + perfect
    if not _lemmas(verb):
        raise Doubt("unknown_verb")
    for past in (tagged_past, not tagged_past):
        finite = "VBD" if past else "VBZ" if subject is Agreement.SINGULAR else "VB"
        tag = "VBG" if progressive else "VBN" if perfect else "VB" if modal else finite
        for lemma in lemmas_of(verb, tag):
            usual = (lemma, inflect(lemma, "VBD"), inflect(lemma, "VBN"))
            ed_form = verb if verb.endswith("ed") and verb not in usual else None
            group = VerbGroup(lemma, past, modal, perfect, progressive, ed_form)
            if group.conjugate(subject, passive=False)[:-1] == auxiliaries:
                return group
    raise Doubt("irregular_verb_group")

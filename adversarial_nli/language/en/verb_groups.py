"""Read the tense, aspect, modal and negation that a predicate's words spell."""

from collections.abc import Callable
from functools import lru_cache

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.lexicon.verbs import (
    Agreement,
    VerbGroup,
    inflect,
    is_known_verb,
    lemmas_of,
)
from adversarial_nli.language.en.phrases.agreement import agreement_of
from adversarial_nli.language.en.tree import children, finite_word
from adversarial_nli.language.en.writing import replacing
from adversarial_nli.language.sentence import Predicate

_MODALS = frozenset({"will", "would", "must", "should", "might", "may", "can", "could", "shall"})
_IN_FULL = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "n't": "not"}
_IN_FULL |= {"ca": "can", "wo": "will", "sha": "shall"}  # before "n't"


def group_words(verb: Token) -> list[Token]:
    """The verb, after its own auxiliaries and its "not"."""
    return sorted([*children(verb, "aux", "auxpass", "neg"), verb], key=lambda word: word.i)


def read_verb_group(
    predicate: Predicate, subject: Agreement, *, caption: bool = False
) -> VerbGroup:
    """The group for this subject. A participle takes the sentence's tense; in a caption it goes on.

    It is found by conjugating each candidate and comparing, so a broken group ("is play") or a
    subject that does not agree, which often marks a wrong parse, matches none.
    """
    verb, words = predicate.head, group_words(predicate.head)
    first = verb
    while first.dep_ == "conj" and len(words) == 1 and not finite_word(verb):
        if verb.tag_ != first.head.tag_:
            raise Doubt("conjoined_verbs_differ_in_form")
        first = first.head
        words = [*group_words(first)[:-1], verb]
    if len(words) == 1 and first.dep_ in ("acl", "advcl", "pcomp") and not finite_word(verb):
        return _participle(verb, passive=predicate.is_passive, caption=caption)
    spelled = (word.lower_.replace("’", "'") for word in words)
    forms = tuple(_IN_FULL.get(form, form) for form in spelled)
    return _spelled(forms, subject, predicate.is_passive, verb.tag_ == "VBD")


def regrouped(predicate: Predicate, change: Callable[[VerbGroup], VerbGroup]) -> dict[int, str]:
    """The changes that write its verb group again, as `change` makes it."""
    words, subject = group_words(predicate.head), predicate.subject
    if len(words) != words[-1].i - words[0].i + 1 or words[0].text[0] in "'’":
        raise Doubt("verb_group_is_broken_up")
    singular = words[0].tag_ == "VBZ" or words[0].lower_ == "was"
    if words[0].tag_ == "MD" and subject:
        members = [subject.head, *subject.head.conjuncts]
        singular = agreement_of(subject.head, members)[0] is not Agreement.PLURAL
    agreement = Agreement.SINGULAR if singular else Agreement.PLURAL
    agreement = Agreement.FIRST_SINGULAR if words[0].lower_ == "am" else agreement
    group = change(read_verb_group(predicate, agreement))
    new = " ".join(group.conjugate(agreement, passive=predicate.is_passive))
    return replacing(words[0].doc[words[0].i : words[-1].i + 1], new)


@lru_cache(maxsize=1 << 14)
def _spelled(forms: tuple[str, ...], subject: Agreement, passive: bool, past: bool) -> VerbGroup:
    negated = "not" in forms
    *auxiliaries, verb = (form for form in forms if form != "not")
    if auxiliaries == ["'s"] and verb.endswith("ing"):
        auxiliaries = ["is"]
    if not is_known_verb(verb):
        raise Doubt("unknown_verb")
    modal = auxiliaries[0] if auxiliaries and auxiliaries[0] in _MODALS else None
    supported = negated and auxiliaries[:1] in (["do"], ["does"], ["did"])
    perfect = not {"has", "have", "had"}.isdisjoint(auxiliaries)
    progressive = len(auxiliaries) > bool(modal) + supported + perfect + passive
    for is_past in (past, not past):
        tag = "VBD" if is_past else "VBZ" if subject is Agreement.SINGULAR else "VBP"
        if auxiliaries:
            tag = "VBG" if progressive and not passive else "VBN" if perfect or passive else "VB"
        for lemma in lemmas_of(verb, tag):
            usual = (lemma, inflect(lemma, "VBD"), inflect(lemma, "VBN"))
            ed_form = verb if verb.endswith("ed") and verb not in usual else None
            ed_form = verb if verb == "born" else ed_form
            group = VerbGroup(lemma, is_past, modal, perfect, progressive, ed_form, negated)
            words = group.conjugate(subject, passive=passive)
            *needed, main = (word.removesuffix("not") for word in words if word != "not")
            if needed == auxiliaries and (lemma != "be" or main == verb):
                return group
    raise Doubt("irregular_verb_group")


def _participle(verb: Token, *, passive: bool, caption: bool) -> VerbGroup:
    lemmas = lemmas_of(verb.lower_, "VBN" if passive else "VBG")
    tense = finite_word(verb.sent.root)
    if not lemmas:
        raise Doubt("unknown_participle")
    if not tense or tense.tag_ == "MD":
        raise Doubt("participle_has_no_tense")
    if verb.lower_ == "born":
        return VerbGroup(lemmas[0], past=True, ed_form="born")
    past = tense.tag_ == "VBD"
    if caption:
        return VerbGroup(lemmas[0], past=past, progressive=not passive)
    if passive and lemmas[0] not in LOGIC["state"] and inflect(lemmas[0], "VBN") == verb.lower_:
        return VerbGroup(lemmas[0], past=True)
    return VerbGroup(lemmas[0], past=past)

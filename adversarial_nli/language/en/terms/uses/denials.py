"""The uses in which a word other than "not" affirms or denies."""

from spacy.tokens import Span

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC, NOUNS
from adversarial_nli.language.en.terms.uses.words import (
    Use,
    acted_on,
    is_denied,
    subject_of,
    word_after,
    word_before,
)
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, phrase_of


def _existence(span: Span) -> Span | None:
    noun = span[0].head
    if span[0].dep_ != "det" or noun.dep_ not in ("dobj", "attr", *SUBJECTS):
        return None
    bound = (
        LOGIC["polarity"] | LOGIC["negation"] | {"or", "any", "more", "further", "other", "such"}
    )
    if any(t.lower_ in bound for t in span.doc if t != span[0]) or children(noun.head, "aux"):
        return None
    some_fits = noun.tag_ == "NNS" or noun.lower_ in NOUNS["bare"] | {"evidence", "pain", "damage"}
    return phrase_of(noun) if some_fits else None


def _state(span: Span) -> Span | None:
    word = span[0]
    if word.dep_ != "acomp" or word_before(span) != word.head or word.head.lemma_ != "be":
        return None
    bound = LOGIC["polarity"] | LOGIC["negation"] | {"only", "any", "or"}
    plain = finite_word(word.head) == word.head and not any(t.lower_ in bound for t in span.doc)
    return phrase_of(word.head) if plain else None


def _infinitive(span: Span) -> Span | None:
    acts = [t for t in children(span[0], "xcomp") if t.left_edge == word_after(span)]
    if not acts or word_after(span).tag_ != "TO" or span[0].tag_ != "VBD":
        return None
    return None if any(t.lower_ in ("any", "or", "not") for t in span.doc) else phrase_of(acts[0])


def _saying(span: Span) -> Span | None:
    """Someone says one thing, in a clause that follows and that no "not" would make a riddle of."""
    verb, subject = span[0], subject_of(span[0])
    said = [t for t in children(verb, "ccomp") if t.i > verb.i and finite_word(t)]
    if len(said) != 1 or subject is None or not nouns.is_actor(subject) or not finite_word(verb):
        return None
    muddling = any(t.lower_ in ("any", "ever", "but", "should", '"', "“", "we") for t in span.doc)
    plain = not (said[0].conjuncts or verb.conjuncts or is_denied(verb) or muddling)
    opens = said[0].left_edge == word_after(span) and word_after(span).lower_ == "that"
    takes_for_granted = any(token.dep_ == "relcl" for token in said[0].subtree)
    return phrase_of(said[0]) if plain and opens and not takes_for_granted else None


def _symptom(span: Span) -> Span | None:
    subject, about = subject_of(span[0]), acted_on(span)
    if subject is None or about is None or subject.lower_ not in ("he", "she", "patient"):
        return None
    bare = about[0].pos_ in ("NOUN", "ADJ")
    return about if bare and not any(t.lower_ in ("or", "any", "nor") for t in about) else None


USES: dict[str, Use] = {
    "infinitive": _infinitive,
    "saying": _saying,
    "symptom": _symptom,
    "existence": _existence,
    "state": _state,
}

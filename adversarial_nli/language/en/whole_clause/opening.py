"""The words before a sentence's subject."""

from spacy.tokens import Span

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS
from adversarial_nli.language.en.phrases.phrases import Phrase


def read_opening(span: Span, agent: Phrase) -> Span:
    """Words before the subject stay where they are, if they only set the scene."""
    for token in span:
        on_verb = token.head.dep_ == "ROOT" and not token.is_punct
        scene = token.dep_ == "prep" and token.lower_ in ("in", "on", "at", "during", "after")
        adverb = token.lower_ in FUNCTION_WORDS["setting_adverb"] or nouns.is_in(token, "measure")
        bound = token.pos_ in ("VERB", "PRON") or nouns.is_in(token, "clothing")
        if bound:
            raise Doubt("opening_leans_on_subject")
        if on_verb and not (scene or adverb):
            raise Doubt("opening_is_no_setting")
        if token.is_punct and token.text != ",":
            raise Doubt("opening_holds_punctuation")
    if span and _may_hold_part_of(agent, span):
        raise Doubt("opening_may_hold_part_of_subject")
    return span


def _may_hold_part_of(agent: Phrase, opening: Span) -> bool:
    """Whether the subject may start earlier: "In later ages | poets, priests and kings wrote"."""
    comma = opening[-1].text == ","
    last = opening.doc[max(opening.end - 1 - comma, 0)]
    if last.pos_ not in ("NOUN", "PROPN") or nouns.is_time(last):
        return False
    if not comma:
        return agent.span[0].pos_ not in ("DET", "PRON") and not nouns.is_in(last, "setting")
    two_nouns = last.i > 0 and last.nbor(-1).pos_ in ("NOUN", "PROPN", "NUM")
    return bool(agent.head.conjuncts) and (two_nouns or "," in agent.span.text)

"""The uses in which words bound an amount, or give its period."""

from spacy.tokens import Span

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.terms.uses.words import Use, is_number, word_after, word_before
from adversarial_nli.language.en.tree import phrase_of

_CHANGING = (
    "increase",
    "decrease",
    "rise",
    "fall",
    "grow",
    "decline",
    "climb",
    "drop",
    "reduce",
    "raise",
    "lower",
    "cut",
)


def _amount(span: Span) -> Span | None:
    number = word_after(span)
    if not is_number(number) or word_before(span).lower_ in ("a", "an", "the", "no", "not"):
        return None
    counted = number.head if number.head.i > number.i and number.dep_ != "nsubj" else number
    return span.doc[number.i : counted.i + 1]


def _quantifier(span: Span) -> Span | None:
    """ "over 40 sites", but not "over three years" or "went up to 5"."""
    amount = _amount(span)
    lasts = amount is not None and span[0].lower_ == "over" and nouns.is_time(amount[-1])
    of_number = span[0].head.i >= span.end - 1 and span[0].dep_ in ("quantmod", "advmod", "nummod")
    is_preposition = span[0].lower_ == "up" and word_before(span).pos_ == "NOUN"  # "costs up to"
    return amount if of_number and not lasts and not is_preposition else None


def _level(span: Span) -> Span | None:
    return None if word_before(span).lower_ in ("or", "and") else _amount(span)


def _after_amount(span: Span) -> Span | None:
    before = span.doc[max(span.start - 2, 0) : span.start]
    counted = any(is_number(t) and t.lower_ != "one" for t in before)
    ends = word_after(span).pos_ not in ("NOUN", "ADJ", "PROPN")
    return before if counted and ends else None


def _rate(span: Span) -> Span | None:
    before = span.doc[max(span.start - 2, 0) : span.start]
    counted = any(is_number(t) or t.lower_ in ("once", "twice") for t in before)
    whole = any(t.text in ("24", "7", "seven", "365") for t in before)
    return (
        before
        if counted and not whole and word_after(span).lower_ not in ("ago", "later", "earlier")
        else None
    )


def _frequency(span: Span) -> Span | None:
    word = span[0]
    follows = word.dep_ == "advmod" and word.i == word.head.i + 1 and word.head.pos_ == "VERB"
    return phrase_of(word.head) if follows else None


def _change(span: Span) -> Span | None:
    verb = span[0].head
    amounts = [
        t for t in verb.rights if any(is_number(n) and n.ent_type_ != "DATE" for n in t.subtree)
    ]
    if verb.lemma_ not in _CHANGING or amounts != [span[0]] or not is_number(word_after(span)):
        return None
    return None if sum(map(is_number, span[0].subtree)) > 3 else phrase_of(span[0])


USES: dict[str, Use] = {
    "amount": _amount,
    "quantifier": _quantifier,
    "level": _level,
    "after_amount": _after_amount,
    "rate": _rate,
    "frequency": _frequency,
    "change": _change,
}

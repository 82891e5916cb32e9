"""Exchange two phrases that "and" joins: another order of the same words, which stays true."""

import re
from collections.abc import Iterable

from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.en.phrases.phrases import inside_sentence
from adversarial_nli.language.en.tree import up_to
from adversarial_nli.language.en.writing import exchange_spans
from adversarial_nli.language.parser import Parser
from adversarial_nli.language.segment import MAX_CHARACTERS

# Words that make the order of a list matter, or that point back at one member of it.
_ORDERED = re.compile(
    r"\b(?:respective(?:ly)?|former|latter|then|order|first|second|between|other|another)\b", re.I
)
_MODIFIERS = ("det", "nummod", "amod", "compound")


def with_conjuncts_exchanged(texts: Iterable[str], parser: Parser) -> dict[str, str]:
    """Those of the texts that have two plain conjuncts, and each with the two exchanged."""
    listing = (t for t in texts if " and " in t and len(t) <= MAX_CHARACTERS)
    docs = parser.parse(text for text in listing if not _ORDERED.search(text))
    return {text: swapped for text, doc in docs.items() if (swapped := _swapped(doc))}


def _swapped(doc: Doc) -> str | None:
    for second in (token for token in doc if token.dep_ == "conj"):
        first = second.head
        one, other = _phrase(first), _phrase(second)
        if one is None or other is None or one.text.lower() == other.text.lower():
            continue
        joined = doc[one.end : other.start].text == "and"
        alone = len(list(first.rights)) == 2 and not list(second.rights)
        # With more words after it, the second of two objects may be the subject of a new clause.
        closes = first.dep_ in ("dobj", "pobj") and doc[other.end :].text in ("", ".")
        if joined and alone and (first.dep_ == "nsubj" or closes) and _alike(one, other):
            # The first word may no longer come first.
            text = inside_sentence(doc[0]) + doc.text[len(doc[0]) :] if not one.start else doc.text
            return exchange_spans(text, *((s.start_char, s.end_char) for s in (one, other)))
    return None


def _phrase(noun: Token) -> Span | None:
    """A noun with the plain modifiers before it."""
    span = up_to(noun)
    plain = all(token.dep_ in _MODIFIERS and token.is_alpha for token in span[:-1])
    ends = not noun.doc[noun.i + 1 :] or noun.nbor().pos_ not in ("NOUN", "PROPN", "PART", "ADP")
    return span if plain and ends and noun.is_alpha and noun.pos_ in ("NOUN", "PROPN") else None


def _alike(one: Span, other: Span) -> bool:
    """Each is whole, so that no word of one, as in "old men and women", could cover both."""
    if one[-1].pos_ != other[-1].pos_:
        return False
    if one[-1].pos_ == "PROPN":
        return len(one) == len(other) and all(t.pos_ == "PROPN" for t in (*one, *other))
    counted = all(side[0].dep_ in ("det", "nummod") for side in (one, other))
    return counted or (len(one) == len(other) == 1 and one[0].tag_ == other[0].tag_ == "NNS")

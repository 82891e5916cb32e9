"""Exchange two phrases that "and" joins: another order of the same words, which stays true."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.clauses.reader import MAX_CHARACTERS
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Label, Pair, Skip

# Words that make the order of a list matter, or that point back at one member of it.
_ORDERED = re.compile(
    r"\b(?:respective(?:ly)?|former|latter|then|order|first|second|between|other|another)\b", re.I
)
_MODIFIERS = ("det", "nummod", "amod", "compound")


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[list[tuple[str, str]]]:
    """Each side of a pair that has two plain conjuncts, and that side with them exchanged."""
    sides = [(pair.premise, pair.hypothesis) for pair in pairs]
    docs = tools.parser.parse(
        text
        for both in sides
        for text in both
        if " and " in text and len(text) <= MAX_CHARACTERS and not _ORDERED.search(text)
    )
    swaps = {text: swapped for text, doc in docs.items() if (swapped := _swapped(doc))}
    return [[(text, swaps[text]) for text in both if text in swaps] for both in sides]


def rewrite(pair: Pair, swaps: list[tuple[str, str]], rng: Random) -> list[Pair] | Skip:
    """From "A man and a woman are dancing" follows "A woman and a man are dancing"."""
    rows = [replace(pair, premise=a, hypothesis=b, label=Label.ENTAILMENT) for a, b in swaps]
    return rows or Skip("no_plain_conjuncts")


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
            words = [other.text, one.text]
            if one.start == 0 and first.pos_ != "PROPN":
                words = [words[0][0].upper() + words[0][1:], words[1][0].lower() + words[1][1:]]
            return doc.text[: one.start_char] + " and ".join(words) + doc.text[other.end_char :]
    return None


def _phrase(noun: Token) -> Span | None:
    """A noun with the plain modifiers before it."""
    span = noun.doc[noun.left_edge.i : noun.i + 1]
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

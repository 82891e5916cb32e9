"""Cheap tests that spare the large parser a sentence. Importing them does not load spaCy."""

from __future__ import annotations

from typing import TYPE_CHECKING

import regex

from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, LOGIC
from adversarial_nli.language.en.people.names import NAME
from adversarial_nli.language.en.values import AMOUNT, CALENDAR, CENTURY, YEAR
from adversarial_nli.language.en.words import families
from adversarial_nli.language.sentence import Sentence

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_ENGLISH = regex.compile(
    r"(?i)\b(?:the|of|and|to|is|was|were|are|has|have|by|with|that|for|it|its)\b"
)
_GENDERED = regex.compile(r"(?i)\b(?:he|she|his|her|him|actress|wife|husband|son|daughter)\b")
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
_LONG_PREMISE = 1_000  # characters


def seems_english(text: str) -> bool:
    return bool(_ENGLISH.search(text))


def is_gendered(text: str) -> bool:
    return bool(_GENDERED.search(text))


def candidates(text: str, context: str = "") -> dict[str, set[str]]:
    """By class, what may turn out to be mentions. It needs no parse, and misses few.

    A first word that is also a common one counts if it has its capital inside `context` too.
    """
    names = {name for name in NAME.findall(text) if not _is_opener(name, text, context)}
    return {
        "name": names - CALENDAR.keys(),
        "calendar": names & CALENDAR.keys() | set(YEAR.findall(text) + CENTURY.findall(text)),
        "amount": {match[0] for match in AMOUNT.finditer(text) if not YEAR.fullmatch(match[0])},
    }


def _is_opener(word: str, text: str, context: str) -> bool:
    """Whether a word has its capital only because it comes first."""
    from adversarial_nli.language.en.lexicon import nouns

    common = nouns.is_known(word) or word.lower() in FUNCTION_WORDS["opener"] | nouns.THIRD_PERSON
    if not common or word in CALENDAR or not text.lstrip('"“').startswith(word):
        return False
    return not regex.search(rf"[\w,] {regex.escape(word)}\b", context)


def may_have_two_roles(quick: Sentence) -> bool:
    """Whether the small parser sees enough for the large one to be worth its time."""
    doc = quick.parse
    heads = [t for t in doc if t.pos_ in ("NOUN", "PROPN") and t.dep_ != "compound"]
    linked = (t.head for t in heads if t.dep_ == "pobj" and t.head.head.pos_ == "VERB")
    after_verb = any(link.dep_ == "agent" or link.i == link.head.i + 1 for link in linked)
    beside = any(t.dep_ == "pobj" and t.head.lower_ in LOGIC["near"] for t in heads)
    second = after_verb or beside or any(t.dep_ in ("dobj", "attr") for t in heads)
    first = any(t.dep_ in ("nsubj", "nsubjpass", "ROOT") for t in heads)
    return second and (first or any(t.lower_ in ("he", "she", "they") for t in doc))


def is_spelled_out(claim: Sentence, premise: str) -> bool:
    """Whether the premise has the claim's words, but for one verb, or a third against a long page.

    A label of "supported" often rests on knowledge of the world, which an exchange would defeat.
    """
    known, content = families(premise), content_words(claim.parse.doc)
    missing = [t for t in content if families(f"{t.text} {t.lemma_}").isdisjoint(known)]
    one_verb = [token.pos_ for token in missing] == ["VERB"]
    long_claim = len(premise) > _LONG_PREMISE and len(missing) <= len(content) / 3
    return not missing or one_verb or long_claim


def content_words(claim: Doc) -> list[Token]:
    words = (token for token in claim if token.pos_ in _CONTENT and families(token.text))
    return [token for token in words if token.lemma_.lower() not in LOGIC["light"]]

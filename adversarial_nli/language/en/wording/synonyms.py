"""Put other words for a few of a claim's, as `synonyms.tsv` allows."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from spacy.tokens import Token

from adversarial_nli.language.en.lexicon.verbs import inflected_like
from adversarial_nli.language.en.tree import children, finite_word, span_of
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.writing import replacing

_MOST = 3  # in one claim


def with_synonyms(claim: Excerpt, keep: Collection[Token] = ()) -> Excerpt:
    found = ((token, synonym(token)) for token in claim.tokens if token not in keep)
    new = [
        replacing(span_of(token), inflected_like(words, token)) for token, words in found if words
    ]
    return replace(claim, synonyms={at: words for own in new[:_MOST] for at, words in own.items()})


def synonym(word: Token) -> str | None:
    """Its lemma's synonym, if it has one in this use. A name, or a defined term, has none."""
    if not (own := _table().get(word.lemma_)):
        return None
    doc = word.doc
    hyphenated = any(token.text == "-" for token in doc[max(word.i - 1, 0) : word.i + 2])
    quoted = bool(doc.text[: word.idx].count('"') % 2) or "“" in doc.text
    if not word.is_lower or hyphenated or quoted or word.ent_type_ not in ("", "CARDINAL", "DATE"):
        return None
    return next((own[use] for use in _uses(word) if use in own), None)


@cache
def _table() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = {}
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8")
    for line in lines.splitlines():
        if not line.startswith("#"):
            word, use, other = line.split("\t")
            table.setdefault(word, {})[use] = other
    return table


def _uses(word: Token) -> Iterator[str]:
    after = word.doc[min(word.i + 1, len(word.doc) - 1)]
    if word.pos_ == "VERB" and word.dep_ not in ("amod", "prep"):
        yield from _verb_uses(word, after)
    elif word.pos_ == "NOUN" and word.dep_ != "compound" and not children(word, "compound", "amod"):
        yield "noun"
    elif word.dep_ == "amod" and word.tag_ == "JJ" and word.head == after and not word.n_lefts:
        yield "adjective"
    elif word.dep_ in ("advmod", "quantmod") and (after.like_num or after.is_currency):
        yield "roughly"
    elif word.dep_ == "advmod" and word.head.pos_ == "VERB" and word.i < word.head.i:
        yield "adverb"
    elif word.dep_ in ("mark", "prep"):
        yield "link"
    elif word.dep_ == "det" and word.head == after and word.head.left_edge == word:
        yield "each"


def _verb_uses(verb: Token, after: Token) -> Iterator[str]:
    has = {child.dep_ for child in verb.children}
    rest = has & {"xcomp", "ccomp", "acomp", "oprd", "dative", "prt"}
    objects, clauses = children(verb, "dobj"), children(verb, "ccomp")
    passive = "auxpass" in has
    if not rest and objects and objects[0].pos_ != "PRON":
        yield from ("active", "object")
    elif not rest and passive and after.tag_ != "TO":
        yield "object"
    elif not rest and not objects and verb.tag_ != "VBN" and after.lower_ not in ("to", "with"):
        yield "alone"
    elif rest == {"acomp"}:
        yield "state"
    elif rest == {"xcomp"} and after.tag_ == "TO" and not passive:
        yield "infinitive"
    elif rest == {"ccomp"} and after.lower_ == "that" and finite_word(clauses[0]) and not passive:
        yield "clause"
    elif rest == {"ccomp"} and any(t.tag_ == "TO" for t in children(clauses[0], "aux")):
        yield "causing"

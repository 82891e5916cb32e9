"""The terms that `opposites.tsv` lists."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from adversarial_nli.language.en.lexicon.verbs import inflected_like
from adversarial_nli.language.en.terms.uses import amounts, degrees, denials, links
from adversarial_nli.language.sentence import Part, Term

_USES = amounts.USES | degrees.USES | denials.USES | links.USES
_INFLECTED = (
    "intransitive",
    "of_quantity",
    "transitive",
    "on_quantity",
    "causing",
    "infinitive",
    "saying",
    "symptom",
    "noun",
    "noun_in",
)
_FIXED = ("last_clause", "last_phrase", "consequence", "late_condition")


class _Entry(NamedTuple):
    words: list[str]
    type: Any
    scale: str
    is_upper: bool
    use: str
    others: tuple[str, str, str]  # its opposite, and a claim's words for it and for that


@cache
def _entries() -> dict[str, list[_Entry]]:
    """By first word, with the longest first."""
    entries = []
    for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            type, scale, use, *cells = line.split("\t")
            for side in (side for side in (0, 1) if not cells[side].startswith("*")):
                others = cells[1 - side].lstrip("*"), cells[2 + side], cells[3 - side]
                entries.append(_Entry(cells[side].split(), type, scale, not side, use, others))
    by_first: dict[str, list[_Entry]] = {}
    for entry in sorted(entries, key=lambda entry: -len(entry.words)):
        by_first.setdefault(entry.words[0], []).append(entry)
    return by_first


def find_opposites(doc: Doc) -> Iterator[Term]:
    """Where one entry lies within another, as "if" does in "only if", the longer counts."""
    end = 0
    for token in doc:
        firsts = dict.fromkeys([token.lower_, token.lemma_.lower()])
        for entry in (entry for first in firsts for entry in _entries().get(first, ())):
            span = doc[token.i : token.i + len(entry.words)]
            if token.i >= end and _spells(span, entry) and (term := _term(span, entry)):
                end = span.end
                yield term


@cache
def words_on(scale: str) -> frozenset[str]:
    """Every single word for either end of a scale."""
    entries = (entry for own in _entries().values() for entry in own if entry.scale == scale)
    return frozenset(entry.words[0] for entry in entries if len(entry.words) == 1)


def _spells(span: Span, entry: _Entry) -> bool:
    first = span[0].lemma_.lower() if entry.use in _INFLECTED else span[0].lower_
    plain = span[0].is_lower or span.start == 0 or span[0].is_punct
    return plain and [first, *(token.lower_ for token in span[1:])] == entry.words


def _term(span: Span, entry: _Entry) -> Term | None:
    doc = span.doc
    beside = (*doc[max(span.start - 1, 0) : span.start], *doc[span.end : span.end + 1])
    if any(token.text in ("-", "/") for token in beside):
        return None
    if (about := _USES[entry.use](span)) is None:
        return None
    opposite, *claimed = (
        inflected_like(words, span[0]) if entry.use in _INFLECTED else words
        for words in entry.others
    )
    if entry.use in _FIXED and span.start and span[0].nbor(-1).text == ",":
        span = doc[span.start - 1 : span.end]
    return Term(
        span,
        type=entry.type,
        scale=entry.scale,
        is_upper=entry.is_upper,
        opposite=opposite,
        claimed=(claimed[0], claimed[1]),
        about=Part(about),
        is_fixed=entry.use in _FIXED,
    )

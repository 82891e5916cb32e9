"""Short true claims about an encyclopedia's page, and their reversals."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import regex
from spacy.tokens import Span

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.edits.two_things import is_one_sided
from adversarial_nli.language.en.mentions import bare_name
from adversarial_nli.language.en.people.names import NAME, name_parts, page_name
from adversarial_nli.language.en.wording.short import short_claims
from adversarial_nli.language.en.writing import exchange_spans
from adversarial_nli.language.sentence import Sentence

_LONGEST = 130  # characters in a claim
_NAMED = ("PERSON", "ORG", "GPE", "WORK_OF_ART")
_NO_ROLES = regex.compile(r"\W*(?:and|or|is|was)?\W*")  # between a list's members, or two aliases


class Fact(NamedTuple):
    claim: str
    reversal: str | None
    reverses_people: bool


def page_facts(sentence: Sentence) -> Iterator[Fact]:
    """Each claim holds the page's name and one other entity."""
    name = page_name(sentence.title)
    for entity, predicate in product(sentence.parse.ents, sentence.predicates):
        other = bare_name(entity).text
        with suppress(Doubt):
            for claim in (each.text() for each in short_claims(sentence, predicate, entity.root)):
                if name in claim and other in claim and len(claim) <= _LONGEST:
                    twin = _reversed(claim, name, other, entity)
                    yield Fact(claim, twin, bool(twin) and entity.label_ == "PERSON")


def _reversed(claim: str, name: str, other: str, entity: Span) -> str | None:
    """The claim with the two names exchanged, each with its article, if that makes it false."""
    if entity.label_ not in _NAMED or name_parts(name) & name_parts(other):
        return None
    whole = any(found in (other, f"The {other}") for found in NAME.findall(claim))
    if not whole or not is_one_sided(entity.root):
        return None
    names = "|".join(map(regex.escape, (name, other)))
    spans = [m.span() for m in regex.finditer(rf"(?<!\w)(?:[Tt]he )?(?:{names})(?!\w)", claim)]
    if len(spans) != 2 or _NO_ROLES.fullmatch(claim[spans[0][1] : spans[1][0]]):
        return None
    return exchange_spans(claim, *spans)

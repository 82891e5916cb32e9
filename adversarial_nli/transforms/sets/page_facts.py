"""Short true claims about an encyclopedia's page, whose title is the `source_id`.

A claim that holds a second name has its reversal as a twin. A set needs two things of one kind;
these need none, so they reach long sentences and lists too. They are for training alone: a
reversal of a person and a place is false, but no test of anything.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import regex
from spacy.tokens import Doc, Span

from adversarial_nli.language.entities.names import NAME, name_parts, page_name
from adversarial_nli.language.sentences import MAX_CHARACTERS
from adversarial_nli.language.statements.apart import is_one_sided
from adversarial_nli.language.statements.mentions import bare_name
from adversarial_nli.language.statements.short_claims import page_subjects, short_claims
from adversarial_nli.language.statements.writing import capitalised
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Label, Pair, Skip

MOST = 5  # claims from one sentence
_LONGEST = 130  # characters in a claim
_NAMED = ("PERSON", "ORG", "GPE", "WORK_OF_ART")
_NO_ROLES = regex.compile(r"\W*(?:and|or|is|was)?\W*")  # between a list's members, or two aliases


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[list[Pair]]:
    texts = (pair.hypothesis for pair in pairs if len(pair.hypothesis) <= MAX_CHARACTERS)
    docs = tools.prose_parser.parse(texts)
    return [list(_facts(p, docs[p.hypothesis])) if p.hypothesis in docs else [] for p in pairs]


def rewrite(pair: Pair, found: list[Pair], rng: Random) -> list[Pair] | Skip:
    """Reversals of people come first, and then other reversals."""
    drawn = rng.sample(found, len(found))
    drawn.sort(key=lambda row: ("person" not in row.tags, row.contrast_hypothesis is None))
    chosen: dict[str, Pair] = {}
    for row in drawn:
        chosen.setdefault(row.hypothesis, row)
    return list(chosen.values())[:MOST] or Skip("no_clause")


def _facts(pair: Pair, doc: Doc) -> Iterator[Pair]:
    name = page_name(pair.source_id)
    subjects = page_subjects(doc, name)
    for entity in doc.ents:
        other = bare_name(entity).text
        for claim in short_claims(entity.root, subjects):
            if name in claim and other in claim and len(claim) <= _LONGEST:
                twin = _reversed(claim, name, other, entity)
                yield replace(
                    pair,
                    premise=f"[{pair.source_id}] {doc.text}",
                    hypothesis=claim,
                    contrast_hypothesis=twin,
                    contrast_label=Label.CONTRADICTION if twin else None,
                    tags=("page_facts", *["person"] * bool(twin and entity.label_ == "PERSON")),
                )


def _reversed(claim: str, name: str, other: str, entity: Span) -> str | None:
    """The claim with the two names exchanged, each with its article, if that makes it false."""
    if entity.label_ not in _NAMED or name_parts(name) & name_parts(other):
        return None
    whole = any(found in (other, f"The {other}") for found in NAME.findall(claim))
    if not whole or not is_one_sided(entity.root):
        return None
    names = "|".join(map(regex.escape, (name, other)))
    parts = regex.split(rf"(?<!\w)((?:[Tt]he )?(?:{names}))(?!\w)", claim)
    if len(parts) != 5 or _NO_ROLES.fullmatch(parts[2]):
        return None
    before, first, between, second, after = parts
    if first != name:
        first = regex.sub("^The ", "the ", first)
    return capitalised(before + second + between + first + after)

"""Read a shard of sentences as clauses, with a second try for those that parsed as fragments."""

from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc

from adversarial_nli.language.clauses.reparse import Variant, variant
from adversarial_nli.language.clauses.roles import Clause, read_clause
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.parser import Parser
from adversarial_nli.schema import Skip

MAX_CHARACTERS = 1000  # Longer texts are not one clause, and are slow to parse.


def read_clauses(texts: Sequence[str], parser: Parser) -> list[Clause | Skip]:
    """For each text, its clause or the reason it has none that can be rewritten."""
    tidy = [" ".join(text.split()) for text in texts]
    docs = parser.parse(text for text in tidy if len(text) <= MAX_CHARACTERS)
    readings = {text: _read(doc) for text, doc in docs.items()}
    failed = (text for text, reading in readings.items() if isinstance(reading, Skip))
    variants = {text: second for text in failed if (second := variant(docs[text]))}
    parses = parser.parse(second.text for second in variants.values())
    for text, second in variants.items():
        reading = _read(parses[second.text], second)
        if reading != Skip("no_main_verb"):
            readings[text] = reading
    return [readings.get(text, Skip("not_one_statement")) for text in tidy]


def _read(doc: Doc, second: Variant | None = None) -> Clause | Skip:
    try:
        if second is None:
            return read_clause(doc)
        clause = read_clause(second.restore(doc))
        return replace(clause, tags=(*clause.tags, *second.tags))
    except Doubt as doubt:
        return Skip(doubt.reason)

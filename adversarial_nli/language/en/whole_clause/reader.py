"""Read a shard of sentences as clauses, with a second try for those that parsed as fragments."""

from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt, NoMainVerb
from adversarial_nli.language.en.whole_clause.reparse import Variant, variant
from adversarial_nli.language.en.whole_clause.roles import Reading, read_clause
from adversarial_nli.language.parser import Parser
from adversarial_nli.schema import Skip

MAX_CHARACTERS = 1000  # Longer texts are not one clause, and are slow to parse.


def read_clauses(texts: Sequence[str], parser: Parser) -> list[Reading | Skip]:
    """For each text, its clause or the reason it has none that can be rewritten."""
    tidy = [" ".join(text.split()) for text in texts]
    docs = parser.parse(text for text in tidy if len(text) <= MAX_CHARACTERS)
    readings = {text: _read(doc) for text, doc in docs.items()}
    failed = (text for text, reading in readings.items() if isinstance(reading, Doubt))
    variants = {text: second for text in failed if (second := variant(docs[text]))}
    parses = parser.parse(second.text for second in variants.values())
    for text, second in variants.items():
        reading = _read(parses[second.text], second)
        if not isinstance(reading, NoMainVerb):
            readings[text] = reading
    found = (readings.get(text, Doubt("text_too_long")) for text in tidy)
    return [Skip(each.reason) if isinstance(each, Doubt) else each for each in found]


def _read(doc: Doc, second: Variant | None = None) -> Reading | Doubt:
    try:
        if second is None:
            return read_clause(doc)
        reading = read_clause(second.restore(doc))
        return replace(reading, tags=(*reading.tags, *second.tags))
    except Doubt as doubt:
        return doubt.with_traceback(None)  # whose frames would keep the parse alive

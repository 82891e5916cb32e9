"""The large parser's parses of the tests' model-written sentences, so that no test waits for it.

`fixtures/parses.jsonl` has a line for each sentence, with a value for each word in each column.
`make parses` writes it again.
"""

import json
import os
from functools import cache
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

from adversarial_nli.language.parser import ProseParser
from adversarial_nli.language.tools import Tools

FILE = Path(__file__).with_name("fixtures") / "parses.jsonl"
RECORD_VARIABLE = "ADVERSARIAL_NLI_RECORD_PARSES"
COLUMNS = {
    "words": lambda token: token.text,
    "lemmas": lambda token: token.lemma_,
    "pos": lambda token: token.pos_,
    "tags": lambda token: token.tag_,
    "heads": lambda token: str(token.head.i),
    "deps": lambda token: token.dep_,
    "ents": lambda token: f"{token.ent_iob_}-{token.ent_type_}".rstrip("-"),
}


def record_of(doc):
    return {"text": doc.text} | {name: " ".join(map(read, doc)) for name, read in COLUMNS.items()}


@cache
def stored():
    lines = FILE.read_text(encoding="utf-8").splitlines() if FILE.exists() else []
    return {record["text"]: record for record in map(json.loads, lines)}


@cache
def _vocabulary():
    return spacy.blank("en").vocab


def _doc(record):
    columns = {name: record[name].split(" ") for name in COLUMNS}
    columns["heads"] = list(map(int, columns["heads"]))
    _, spaces = get_words_and_spaces(columns["words"], record["text"])
    return Doc(_vocabulary(), spaces=spaces, **columns)


def _record(texts):
    records = stored()
    records |= {text: record_of(doc) for text, doc in ProseParser().parse(texts).items()}
    lines = (json.dumps(records[text], ensure_ascii=False) + "\n" for text in sorted(records))
    FILE.write_text("".join(lines), encoding="utf-8")


class StoredParser:
    """Stands in for `ProseParser`, and like it gives the same parse each time."""

    def __init__(self):
        self._docs = {}

    def parse(self, texts):
        distinct = set(texts)
        if unknown := sorted(distinct - stored().keys()):
            if not os.environ.get(RECORD_VARIABLE):
                pytest.fail(f"no stored parse of {unknown[0]!r}: run `make parses`")
            _record(unknown)
        self._docs |= {text: _doc(stored()[text]) for text in distinct - self._docs.keys()}
        return {text: self._docs[text] for text in distinct}


@pytest.fixture(scope="session")
def tools():
    """The real small parser, and stored parses in place of the large one."""
    tools = Tools()
    tools.prose_parser = StoredParser()
    return tools


@pytest.fixture(scope="session")
def read(tools):
    """The `Sentence` of a text, by the large parser."""
    return lambda text, title="": tools.read([(text, title)], large=True)[0]

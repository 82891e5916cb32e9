"""A file as people save it gives the clean file's rows, or a message that names the cause."""

import gzip
import json
import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.userdata import text as user_text
from adversarial_nli.userdata.cells import MAX_TEXT
from adversarial_nli.userdata.dataset import read_dataset

ROWS = [
    {"premise": "Zoë rides a horse.", "hypothesis": "NA", "label": "entailment"},
    {"premise": "null", "hypothesis": "A dog, a cat; a hen.", "label": "neutral"},
]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
HEADER = "premise,hypothesis,label\n"
CSV = HEADER + 'Zoë rides a horse.,NA,entailment\nnull,"A dog, a cat; a hen.",neutral\n'
SEMICOLONS = re.sub(r",(?! )", ";", CSV).strip()
TSV = "".join("\t".join(cells) + "\n" for cells in [ROWS[0], *(row.values() for row in ROWS)])
TSV_HEADER = HEADER.replace(",", "\t")


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_dataset(path)

    return read


SAVED = {
    "bom.jsonl": "\ufeff" + JSONL,
    "crlf.jsonl": JSONL.replace("\n", "\r\n\r\n"),
    "decomposed.jsonl": JSONL.replace("ë", "e\u0308"),
    "keys.jsonl": JSONL.replace('"premise"', '" Premise"', 1),
    "packed.jsonl.gz": gzip.compress(JSONL.encode(), mtime=0),
    "list.json": json.dumps(ROWS, indent=2),
    "bom.json": "\ufeff\n" + json.dumps(ROWS),
    "lines.json": JSONL,
    "packed.json.gz": gzip.compress(json.dumps(ROWS).encode(), mtime=0),
    "plain.csv": CSV,
    "CAPITALS.CSV": CSV,
    "excel.csv": "\ufeff" + CSV.replace("\n", ",,\r\n") + ",,,,\r\n",
    "mac.csv": CSV.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "hint.csv": "sep=;\n" + SEMICOLONS,
    "tabs.csv": TSV,
    "title.csv": 'Pairs, "second round\n\n,,\n' + CSV,
    "spaces.csv": CSV.replace(HEADER, " Sentence1 ,SENTENCE2, Gold Label\n")
    .replace(",entailment", ", Entailment ")
    .replace("null,", "\n,,\nnull , "),
    "joined.csv": CSV.replace("null", HEADER + "null"),
    "packed.csv.gz": gzip.compress(CSV.encode(), mtime=0),
    "plain.tsv": TSV,
    "quoted.tsv": TSV.replace("\tNA", '\t"NA"'),
    "snli.txt": TSV,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_gives_the_clean_files_rows(read, name):
    data = read(name, SAVED[name])
    assert data.dataset[:] == read("clean.jsonl", JSONL).dataset[:]
    assert data.dataset["hypothesis"] == ["NA", "A dog, a cat; a hen."]
    assert (data.name, data.dropped) == (name.split(".")[0], {})


def test_parquet_gives_the_same_rows(read, tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "pairs.parquet")
    assert read_dataset(tmp_path / "pairs.parquet").dataset[:] == read("a.csv", CSV).dataset[:]


@pytest.mark.parametrize(
    "premises",
    [
        ['"Stop, he said.', "She ran."],
        ['"Stop', "She ran.", 'Wait"'],  # read as quoted, these three rows would be one
        ['"Stop," he said.', '"Go"'],
    ],
)
def test_quotes_in_a_raw_tsv_are_text(read, premises):
    body = "".join(f"{premise}\tIt is so.\tneutral\n" for premise in premises)
    assert read("mnli.txt", TSV_HEADER + body).dataset["premise"] == premises


def test_a_tsv_from_a_spreadsheet_keeps_quotes_and_line_breaks(read):
    data = read("a.tsv", TSV_HEADER + '"He said ""go"".\nShe went."\tIt is so.\tneutral\n')
    assert data.dataset["premise"] == ['He said "go".\nShe went.']


REFUSED = {
    "commas.csv": (HEADER + "A dog, a cat,Pets.,neutral\n", "line 2: 4 cells under 3"),
    "quote.csv": (CSV + '"Stop,He ran.,neutral\n', "line 4: a double quote is out of place"),
    "twice.csv": ("premise,hypothesis,label,label\na,b,neutral,neutral", "two columns.*'label'"),
    "names.csv": ("Title\npremise,guess,label\n", "no hypothesis column among 'premise', 'guess'"),
    "names.jsonl": ('{"text": "a", "claim": "b", "label": "neutral"}', "--premise-column"),
    "latin.csv": (CSV.encode("cp1252"), "not UTF-8 near .*Zo"),
    "wide.csv": (CSV.encode("utf-16"), "save it as UTF-8"),
    "latin.json": (JSONL.encode("cp1252"), "not UTF-8"),
    "empty.csv": ("", "has no rows"),
    "header.csv": (HEADER, "has no rows"),
    "empty.jsonl": ("\n", "has no rows"),
    "page.jsonl": (JSONL + "<html>", "line 3: not a JSON object"),
    "cut.json": (json.dumps(ROWS)[:-20], "after row 1"),
    "list.jsonl": (json.dumps(ROWS, indent=2), "holds a JSON list"),
    "arrays.jsonl": ('["a", "b", "neutral"]', "row 1: expected an object"),
    "evidence.jsonl": ('{"evidence": [[1]], "claim": "a"}', "column 'evidence' holds a list"),
    "half.jsonl": ('{"premise": "\\ud83d"}', "row 1: .* half of a character"),
    "deep.jsonl": ("[" * 100_000, "nested too deeply"),
    "deep.json": ('{"a":' * 5000 + "1" + "}" * 5000, "nested over"),
    "long.csv": (HEADER + "a" * (MAX_TEXT + 1) + ",b,neutral", "row 1 .*characters long"),
    "cut.jsonl.gz": (gzip.compress(JSONL.encode())[:-12], "not a whole gzip file"),
    "fake.csv.gz": (CSV, "not a whole gzip file"),
    "fake.parquet": (CSV, "cannot be read as Parquet"),
    "book.xlsx": ("PK", "must end in one of"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(user_text, "MAX_LINE", 100)
    with pytest.raises(InputError, match="line 3: over 100 characters"):
        read("a.jsonl", JSONL + "x" * 1000)

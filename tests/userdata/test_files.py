"""A file as people save it gives the clean file's rows, or a message that names the cause."""

import gzip
import json
import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from adversarial_nli import ReadOptions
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
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_dataset(path, options=ReadOptions(**options))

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
    "windows.csv": CSV.encode("cp1252"),
    "unicode.txt": TSV.encode("utf-16"),
    "big_endian.csv": f"\ufeff{CSV}".encode("utf-16-be"),
    "powershell.json": json.dumps(ROWS, ensure_ascii=False).encode("utf-16"),
    "late.csv": CSV.replace(HEADER, HEADER + "\n" * 200_000).encode("cp1252"),
    "two_boms.csv": "\ufeff" + CSV.replace("null", f"\ufeff{HEADER}null"),
    "remarks.csv": CSV.replace("label", "label,").replace("neutral", "neutral,check this"),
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


@pytest.mark.parametrize(
    "rows",
    [
        [["neutral", '"We sail.', 'They sail."', "fiction"]],
        [
            ["neutral", "They sail.", '"We sail.', "fiction"],
            ["neutral", 'Go."', "Stay.", "fiction"],
        ],
    ],
)
def test_a_quote_that_closes_in_another_cell_of_a_tsv_is_text(read, rows):
    lines = [["label", "premise", "hypothesis", "genre"], *rows]
    dataset = read("a.tsv", "".join("\t".join(cells) + "\n" for cells in lines)).dataset
    assert [[row["premise"], row["hypothesis"]] for row in dataset] == [row[1:3] for row in rows]


def test_a_cell_of_several_lines_with_commas_is_not_taken_for_rows(read):
    premise = "Oslo, Bergen, Molde\nare towns."
    assert read("a.csv", f'{HEADER}"{premise}",It is so.,neutral').dataset["premise"] == [premise]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("start", ["", "a"])
def test_the_encoding_does_not_depend_on_where_its_sample_ends(read, caplog, encoding, start):
    premise = start + "é€ab " * 35_000 + "é"
    data = read("a.csv", f"{HEADER}{premise},b,entailment".encode(encoding))
    assert data.dataset["premise"] == [premise]
    assert len(caplog.messages) == caplog.text.count("Windows-1252") == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "§…°×", "\x1b½ ™£5™", "“Café…”", "é\xa0»"])
def test_a_tiny_file_is_read_however_odd_it_looks(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_bytes(f"{text}é".encode(encoding))
    assert user_text.whole_text(tmp_path / "a.txt") == f"{text}é"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("unit", ["😀", "你好", "✓£5✓ 😀"])
def test_a_sample_never_ends_inside_a_character(tmp_path, encoding, unit):
    text = "It is " + unit * 70_000
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert user_text.whole_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize("header", ["", "n\tsentence1\tsentence2\tlabel\n"])
def test_columns_may_be_given_by_number(read, header):
    body = "1\tA dog, a cat, a hen.\tThey run.\t0\n3\tIt is so.\tIt is not.\t2\n"
    columns = {"premise_column": "2", "hypothesis_column": "3", "label_column": "4"}
    data = read("a.tsv", header + body, **columns, data_labels="entailment neutral contradiction")
    assert (data.dataset["hypothesis"], data.dataset["label"]) == (
        ["They run.", "It is not."],
        [0, 2],
    )


def test_numbers_that_pandas_wrote_as_names_are_names(read):
    columns = {"premise_column": "1", "hypothesis_column": "2", "label_column": "3"}
    assert read("a.csv", "0,1,2,3\nx,A.,B.,neutral\n", **columns).dataset["premise"] == ["A."]


def test_a_tsv_from_a_spreadsheet_keeps_quotes_and_line_breaks(read):
    data = read("a.tsv", TSV_HEADER + '"He said ""go"".\nShe went."\tIt is so.\tneutral\n')
    assert data.dataset["premise"] == ['He said "go".\nShe went.']


REFUSED = {
    "commas.csv": (HEADER + "A dog, a cat,Pets.,neutral\n", "line 2: 4 cells under 3"),
    "quote.csv": (CSV + '"Stop,He ran.,neutral\n', "line 4: a double quote is out of place"),
    "twice.csv": ("premise,hypothesis,label,label\na,b,neutral,neutral", "two columns.*'label'"),
    "names.csv": ("Title\npremise,guess,label\n", "no hypothesis column among 'premise', 'guess'"),
    "names.jsonl": ('{"text": "a", "claim": "b", "label": "neutral"}', "--premise-column"),
    "japanese.csv": (f"{HEADER}A dog、a cat".encode("shift_jis"), "not UTF-8 near .*dog"),
    "mixed.csv": (CSV.encode() + b"A caf\xe9.,It is.,neutral", "not UTF-8 near .*caf"),
    "russian.csv": (f"{HEADER}A dog,собака,neutral".encode("cp1251"), "not UTF-8 near .*dog"),
    "marked.csv": (f"\ufeff{HEADER}".encode() + b"A caf\xe9.,B.,neutral", "not UTF-8 near .*caf"),
    "late_byte.csv": (f"{CSV}{' ' * 200_000}".encode() + b"A caf\xe9.", "not UTF-8 near .*caf"),
    "cut_unicode.csv": (CSV.encode("utf-16")[:-1], "save it as UTF-8"),
    "utf_32.csv": (CSV.encode("utf-32"), "not UTF-8 near"),
    "no_bom.csv": (TSV.replace("ë", "e").encode("utf-16-le"), "save it as UTF-8"),
    "swallow.csv": (
        HEADER + '"A.,B.,entailment\nC.,D.,neutral\nIt is 5",E.,neutral\n',
        "line 2: a stray double quote joins 3 rows",
    ),
    "merged.csv": (
        'label,premise,hypothesis,genre\nneutral,"We sail.,They sail.",fiction\n',
        "line 2: a stray double quote joins cells",
    ),
    "pushed.csv": (
        "label,premise,hypothesis,,\nneutral,A man, smiling.,He is.,\n",
        "line 2: 5 cells",
    ),
    "pushed_off.csv": (
        "label,premise,hypothesis,note\nneutral,A man, smiling.,He is.,\nneutral,A.,B.,\n",
        "line 2: 5 cells under 4",
    ),
    "annotators.tsv": (
        TSV + "A.\tB.\tneutral\tneutral\tentailment\n",
        "line 4: more labels follow",
    ),
    "headless.tsv": ("A dog digs.\tIt digs.\tentails\n", "no header.*--premise-column 1"),
    "wide.csv": (HEADER.strip() + "".join(f",c{n}" for n in range(20_000)), "over 16,384 columns"),
    "wide.jsonl": (json.dumps(dict.fromkeys(range(20_000), 1)), "over 16,384 columns"),
    "string.json": (json.dumps([ROWS[0], {"premise": "a" * 11_000_000}]), "row 2: over 10,000,000"),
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
    "book.xlsx": ("PK", "cannot be read as a workbook"),
    "book.ods": ("PK", "must end in one of"),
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


def test_endless_blank_lines_are_refused(read, monkeypatch):
    monkeypatch.setattr(user_text, "MAX_BLANK_LINES", 100)
    with pytest.raises(InputError, match="line 4: over 100 blank lines"):
        read("a.csv.gz", gzip.compress((CSV + "\n,,\n" * 100).encode()))

"""Where documents come from, what they are called, and what happens to those that fail."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from datasets import Dataset

from adversarial_nli import ReadOptions
from adversarial_nli.errors import InputError
from adversarial_nli.userdata.documents import Document, read_documents

A, B = "Norvik bought a mill.", "Velt wrote a play, in verse."
ROWS = [{"id": "a", "body": A}, {"id": "b", "body": B}]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(documents, **options):
    return {d.name: d.paragraphs for d in read_documents(documents, ReadOptions(**options))}


def test_a_folder_is_read_in_order_without_its_hidden_and_other_files():
    save("docs/z.TXT", A)
    save("docs/sub/b.md.gz", gzip.compress(f"# Plays\n\n{B}".encode()))
    for name in (".git/c.txt", ".d.md", "~$e.docx", "e.png", "sub/f.png", "g.csv"):
        save(f"docs/{name}", A)
    reader = read_documents("docs")
    assert list(reader) == [Document("sub/b.md.gz", [B]), Document("z.TXT", [A])]
    assert "Passed over 3 other files: 2 .png, 1 .csv." in reader.tally.lines()


def test_what_was_read_and_left_out_is_counted_and_logged(caplog):
    save("docs/a.md", f"# Our mill\n\n{A} {B} Nobody said that\n\n```\na = b + c - d * e\n```")
    save("docs/b.pdf", "%PDF")
    with caplog.at_level("INFO", "adversarial_nli"):
        read("docs")
    assert caplog.messages[-1].split("\n") == [
        "Read 1 document: 2 sentences, 10 words.",
        "Left out 10 words (50%): 5 in code; 3 in sentences that may be cut; 2 in headings.",
        "Could not read 1 document, wholly or in part.",
    ]


def test_links_are_followed_but_never_in_a_circle(caplog):
    save("docs/a.txt", A)
    save("elsewhere/b.txt", B)
    for link, target in {"more": "../elsewhere", "up": "..", "same": ".", "c.md": "c.md"}.items():
        Path("docs", link).symlink_to(target)
    assert read("docs") == {"a.txt": [A], "more/b.txt": [B]}
    assert all(f"docs/{name} " in caplog.text for name in ("up", "same", "c.md"))


def test_a_folders_json_lines_of_text_are_read_but_not_its_pairs():
    save("docs/notes.jsonl", "\n".join(map(json.dumps, ROWS)))
    save("docs/sets.jsonl", json.dumps({"premise": A, "hypothesis": A, "text": A}))
    save("docs/judged.jsonl", json.dumps({"supported": True, "text": A}))
    save("docs/events.jsonl", "[1]")
    assert read("docs") == {"notes.jsonl:a": [A], "notes.jsonl:b": [B]}


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
@pytest.mark.parametrize(
    "columns",
    [
        ("question", "contexts", "answer"),
        ("user_input", "retrieved_contexts", "response"),
        ("Input", "Retrieval Context", "Actual Output"),
    ],
)
def test_each_context_of_a_log_is_a_document_once(columns, suffix):
    log = pd.DataFrame(
        [["Who?", [A, B], "It was Bo."], ["And?", [B], "It was Al."]], columns=columns
    )
    saved = log.to_csv() if suffix == "csv" else log.to_json(orient="records", lines=True)
    assert read(save(f"log.{suffix}", saved)) == {"1/1": [A], "1/2": [B]}


def test_names_are_unique_and_a_file_is_read_once():
    files = [save("x/a.txt", A), save("y/a.txt", B), Path("x")]
    table = save("t.jsonl", "\n".join([json.dumps({"id": "a.txt", "text": A})] * 2))
    assert list(read([*files, table])) == ["a.txt", "y/a.txt", "t:a.txt", "t:a.txt#4"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: ROWS,
        lambda: pd.DataFrame(ROWS).set_index("id"),
        lambda: Dataset.from_list(ROWS),
        lambda: Dataset.from_list(ROWS).save_to_disk("saved") or Path("saved"),
        lambda: save("t.json", json.dumps(ROWS)),
        lambda: save("t.csv", f"Our texts\nID;Body\na;{A}\nb;{B}\n"),
    ],
)
def test_any_table_gives_a_document_a_row(make):
    assert read(make()) == {"a": [A], "b": [B]}


def test_the_text_column_can_be_named_and_may_hold_sentences():
    rows = [{"text": "No.", "page": ["Menu", A, B]}, {"text": "No.", "page": None}]
    assert read(rows, text_column="page") == {"1": [f"{A} {B}"], "2": []}
    assert read(save("t.txt", f"n\tpage\n1\t{A}\n"), text_column="page") == {"1": [A]}
    with pytest.raises(InputError, match="no text column among 'page'; name it with --text-column"):
        read([{"page": A}])


def test_strings_are_documents():
    long = " ".join([A] * 400)
    assert read(A) == {"1": [A]}
    assert read(pd.Series([long, "", "It was and/or is."])) == {
        "1": [long],
        "2": [],
        "3": ["It was and/or is."],
    }


@pytest.mark.parametrize("name", ["my_docs", "docs/", "My notes.md", "~/My Files/x", Path(A)])
def test_a_path_that_is_not_there_fails_before_any_reading(name):
    with pytest.raises(InputError, match="no such file or folder"):
        read_documents([A, name])


def test_a_file_that_cannot_be_read_is_named_and_the_rest_go_on(caplog):
    save("docs/a.txt.gz", "not gzip")
    save("docs/b.txt", b"PK\x03\x04\x00\x00")
    Path("docs/c.md").symlink_to("gone.md")
    with pytest.raises(InputError, match=r"no document could be read: .*c\.md"):
        read("docs")
    caplog.clear()
    save("docs/d.txt", A)
    assert read(["docs", save("e.pdf", "%PDF")]) == {"d.txt": [A]}
    warned = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    for name, message in zip(["a.txt.gz", "b.txt", "c.md", "e.pdf"], warned, strict=True):
        assert name in message


def test_a_table_that_breaks_off_says_that_the_rest_is_unread(caplog):
    assert read(save("t.jsonl", "\n{cut\n".join(map(json.dumps, ROWS)))) == {"a": [A]}
    assert "the rest of the table is unread" in caplog.text


def test_a_folder_with_no_text_says_what_it_has():
    save("docs/a.odt", "PK")
    with pytest.raises(InputError, match=r"holds no file of text, .* \(it has 1 \.odt\)"):
        read("docs")


@pytest.mark.slow
def test_reading_imports_no_heavy_library():
    code = (
        "import sys; from adversarial_nli.userdata.documents import read_documents; "
        "print(*read_documents('It was acqui-\\nred.'), set(sys.modules) & "
        "{'torch', 'spacy', 'lxml', 'docutils', 'mammoth', 'pypdfium2', 'markdown_it'})"
    )
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root)
    assert printed == "Document(name='1', paragraphs=['It was acquired.']) set()\n"


def test_what_our_commands_wrote_is_not_read_as_documents(monkeypatch):
    monkeypatch.setenv("ADVERSARIAL_NLI_CACHE", "cache")
    for mark in ("results.json", "shipped/training.json", "export/adversarial_nli.json"):
        save(mark, json.dumps({"format_version": 1, "seed": 42}, indent=2))
    for ours in ("model/README.md", "shipped/vocab.txt", "export/README.md", "cache/spacy/a.md"):
        save(ours, B)
    save("compared.html", f"<title>Two runs · adversarial-nli</title><p>{B}")
    save("study/results.json", "{}")
    mine = ["export/notes.md", "notes.md", "study/model/README.md"]
    for name in mine:
        save(name, A)
    assert [document.name for document in read_documents(".")] == mine

"""Finding and reading SNLI, FEVER's claims and Wikipedia in a folder."""

import gzip
import json
import shutil
import unicodedata
from collections import Counter
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from adversarial_nli.errors import SourceError
from adversarial_nli.schema import Label, Pair
from adversarial_nli.sources.fever.claims import Pointer, read_claims
from adversarial_nli.sources.fever.wiki import Page, read_pages
from adversarial_nli.sources.jsonl import JsonlFile
from adversarial_nli.sources.locate import SAMPLE_FOLDER, SOURCE_VARIABLE, locate
from adversarial_nli.sources.snli import read_snli

NAME = "snli_1.0_test.jsonl"
SNLI = (SAMPLE_FOLDER / NAME).read_bytes()
EXPECTED = list(read_snli(SAMPLE_FOLDER, "test"))


def write_zip(folder):
    with ZipFile(folder / "snli_1.0.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"snli_1.0/{NAME}", SNLI)
        archive.writestr(f"__MACOSX/snli_1.0/._{NAME}", b"\x00\x05\xff")
    return folder / "snli_1.0.zip"


def test_a_zip_reads_as_the_loose_file_does(tmp_path):
    write_zip(tmp_path)
    assert list(read_snli(tmp_path, "test")) == EXPECTED


@pytest.mark.parametrize("inside", ["snli_1.0", "snli_1.0/snli_1.0", "."])
def test_an_unpacked_zip_is_found(tmp_path, inside):
    folder = tmp_path / "my data [2]"
    (folder / inside).mkdir(parents=True)
    (folder / inside / NAME).write_bytes(SNLI)
    assert list(read_snli(folder, "test")) == EXPECTED


def test_a_byte_order_mark_windows_line_ends_and_blank_lines_change_nothing(tmp_path):
    (tmp_path / NAME).write_bytes(b"\xef\xbb\xbf" + SNLI.replace(b"\n", b"\r\n\r\n"))
    assert list(read_snli(tmp_path, "test")) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<!DOCTYPE html><title>502</title>", "line 1: not an SNLI pair"),
        (SNLI[:-20], f"line {len(EXPECTED)}: not an SNLI pair"),
        (b'{"gold_label": "maybe", "sentence1": "a", "sentence2": "b"}', "maybe"),
        (b'{"gold_label": "neutral", "sentence1": "a", "sentence2": null}', "'sentence2' is not"),
        (b'{"gold_label": "neutral", "sentence1": "\\ud800", "sentence2": "b"}', "surrogate"),
        (SNLI.decode().encode("utf-16"), "is damaged"),
        (b"\n", "is empty"),
    ],
    ids=["error page", "cut off", "label", "null", "surrogate", "utf-16", "empty"],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / NAME).write_bytes(content)
    with pytest.raises(SourceError, match=f"{NAME}.*{message}"):
        list(read_snli(tmp_path, "test"))


@pytest.mark.parametrize("damage", [lambda b: b[:-200], lambda b: b[:200] + bytes(50) + b[250:]])
def test_a_bad_zip_is_named(tmp_path, damage):
    path = write_zip(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(SourceError, match=r"snli_1\.0\.zip"):
        list(read_snli(tmp_path, "test"))


def test_snli_skips_unlabelled_and_empty_pairs_and_groups_by_premise(tmp_path):
    rows = [("neutral", "A", "x"), ("-", "A", "y"), ("neutral", "A", " "), ("neutral", "A", "x")]
    rows.append(("entailment", "B", "x"))
    keys = ("gold_label", "sentence1", "sentence2")
    lines = (json.dumps(dict(zip(keys, row, strict=True))) for row in rows)
    (tmp_path / NAME).write_text("\n".join(lines))
    first, unlabelled, empty, repeat, other = read_snli(tmp_path, "test")
    assert (unlabelled.reason, empty.reason) == ("no_gold_label", "empty_text")
    assert first.id == first.source_id != repeat.id
    assert first.group_id == repeat.group_id != other.group_id
    assert other.label is Label.ENTAILMENT


@pytest.mark.real_data
def test_snli_with_every_official_field(real_data, tmp_path):
    packed = (real_data / "checks" / "snli_1.0_dev.all_fields.jsonl.gz").read_bytes()
    (tmp_path / "snli_1.0_dev.jsonl").write_bytes(gzip.decompress(packed))
    kinds = Counter(
        isinstance(row, Pair) or row.reason for row in read_snli(tmp_path, "validation")
    )
    assert kinds == {True: 2566 - 39, "no_gold_label": 39}


def test_a_claim_cites_its_page_in_composed_form():
    raw = (SAMPLE_FOLDER / "paper_dev.jsonl").read_text().splitlines()[0]
    assert not unicodedata.is_normalized("NFC", json.loads(raw)["evidence"][0][0][2])
    assert read_claims(SAMPLE_FOLDER, "validation")[0].gold == [Pointer("Zo\xeb_Marrowgate", 0)]


def test_a_repeated_claim_is_refused(tmp_path):
    (tmp_path / "train.jsonl").write_bytes((SAMPLE_FOLDER / "train.jsonl").read_bytes() * 2)
    with pytest.raises(SourceError, match="fever-train-1 2 times"):
        read_claims(tmp_path, "train")


def test_claims_without_labels_are_refused(tmp_path):
    (tmp_path / "paper_test.jsonl").write_text('{"id": 1, "claim": "A claim."}')
    with pytest.raises(SourceError, match="line 1: not a labelled FEVER claim"):
        read_claims(tmp_path, "test")


@pytest.mark.parametrize(
    "lines",
    [
        "0\tIn \n1999\nit sank .\n2\tB .",
        "0\tIn 1999 it sank .\tan\nchor\tTarget\n\n1\t\n2\tB .\n",
    ],
)
def test_a_stray_newline_moves_no_line_of_a_page(tmp_path, lines):
    (path := tmp_path / "wiki-001.jsonl").write_text(
        json.dumps({"id": "A", "text": "", "lines": lines})
    )
    [page] = read_pages(JsonlFile(path))
    assert page.sentences == ["In 1999 it sank .", "", "B ."]


def test_a_page_keeps_its_line_numbers_and_drops_its_links(tmp_path):
    record = {
        "id": "Zoe\u0308",
        "text": "A . B .",
        "lines": "0\tA .\tanchor\tTarget\n1\t\n2\n3\tB .",
    }
    (path := tmp_path / "wiki-001.jsonl").write_text(json.dumps(record))
    assert list(read_pages(JsonlFile(path))) == [Page("Zo\xeb", "A . B .", ["A .", "", "", "B ."])]


def test_the_argument_wins_over_the_variable(tmp_path, monkeypatch):
    assert locate(None).name == "official"
    monkeypatch.setenv(SOURCE_VARIABLE, "sample")
    assert locate(None).name == "sample"
    assert locate(tmp_path).name == str(tmp_path.resolve())


def test_a_folder_called_sample_is_named_by_a_path(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE_FOLDER, tmp_path / "sample")
    monkeypatch.chdir(tmp_path)
    assert locate("sample").folder == SAMPLE_FOLDER
    assert locate("./sample").folder == tmp_path.resolve() / "sample"


@pytest.mark.parametrize("source", ["smaple", "", str(SAMPLE_FOLDER / NAME)])
def test_a_mistyped_source_is_refused(source):
    with pytest.raises(SourceError, match="is not 'official', 'sample' or a folder"):
        locate(source)

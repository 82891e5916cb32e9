import gzip
import zipfile

import pytest
from huggingface_hub.errors import LocalEntryNotFoundError

from adversarial_nli.errors import InputError, SourceError
from adversarial_nli.sources import glove
from adversarial_nli.sources.glove import read_glove

TEXT = 'the 1 2\n" 3 4\nnan 5 6\n.\u00a0. 7 8\nto name@x 9 10\na\u2028b 11 12\nthe 0 0\n'
WORDS = ["the", '"', "nan", ".\u00a0.", "to name@x", "a\u2028b"]
VECTORS = {word: [2 * n + 1, 2 * n + 2] for n, word in enumerate(WORDS)}


def read(path, wanted=(), first=100):
    return {word: row.tolist() for word, row in read_glove(path, wanted, first=first).items()}


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", TEXT.encode()),
        ("packed.txt.gz", gzip.compress(TEXT.encode())),
        ("windows.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("fasttext.vec", ("7 2\n" + TEXT.replace("\n", " \n")).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odd_words_are_kept_whole_and_the_first_of_two_counts(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == VECTORS


def test_only_the_first_lines_and_the_wanted_words_are_kept(tmp_path):
    (tmp_path / "v.txt").write_bytes(TEXT.encode())
    assert list(read(tmp_path / "v.txt", {"nan", "to", "absent"}, first=1)) == ["the", "nan"]


def test_an_archive_of_several_dimensions_gives_its_300(tmp_path):
    members = {"glove.6B.50d.txt": "the 0", "glove.6B.300d.txt": TEXT, "__MACOSX/._x.300d.txt": ""}
    assert read(zipped(tmp_path / "glove.zip", members)) == VECTORS
    with pytest.raises(InputError, match=r"a\.txt, b\.txt: unpack"):
        read(zipped(tmp_path / "two.zip", {"a.txt": TEXT, "b.txt": TEXT}))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("short.txt", b"a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        ("nan.txt", b"a 1 nan\n", "line 1"),
        ("page.txt", b"<!DOCTYPE html>\n", "line 1"),
        ("tabs.txt", b"a\t1\t2\n", "with spaces between"),
        ("cut.zip", b"PK\x03\x04", "damaged or cut off"),
        ("cut.gz", gzip.compress(TEXT.encode())[:-12], "damaged or cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name)


def test_a_failed_download_points_to_the_flag(monkeypatch):
    def offline(*_):
        raise LocalEntryNotFoundError("offline")

    monkeypatch.setattr(glove, "hf_hub_download", offline)
    with pytest.raises(SourceError, match=r"glove\.6B\.zip.*--vectors"):
        glove.download_glove("6B")


@pytest.mark.real_data
def test_the_start_of_the_official_840b_file(real_data):
    vectors = read(real_data / "checks" / "glove.840B.300d.top256.txt.gz", first=1000)
    assert len(vectors) == 256
    assert {len(row) for row in vectors.values()} == {300}
    assert {",", '"', "the", "The"} <= vectors.keys()

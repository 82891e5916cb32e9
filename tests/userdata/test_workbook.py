"""An Excel workbook reads as the same table in a CSV does."""

import pytest
from openpyxl import Workbook

from adversarial_nli import ReadOptions
from adversarial_nli.errors import InputError
from adversarial_nli.userdata import workbook
from adversarial_nli.userdata.dataset import read_dataset
from adversarial_nli.userdata.documents import Document, read_documents

TABLE = [["id", "Premise", "Hypothesis", "Label"], [7.0, "Zoë rides._x000D_", 1999, "entailment"]]


@pytest.fixture
def save(tmp_path):
    def save(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name.replace("_", " "))
            sheet.sheet_state = "hidden" if name == "old" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_the_one_visible_sheet_of_pairs_is_found_under_its_title(save):
    table = [["Round 2"], [], *([None, *row] for row in TABLE), [], [None] * 6 + ["a remark"]]
    data = read_dataset(save(notes=[["Read me"]], old=TABLE, pairs=table))
    [row] = data.dataset
    assert (row["id"], row["premise"], row["hypothesis"]) == ("7", "Zoë rides.", "1999")
    assert data.name == "book"


def test_one_of_several_sheets_must_be_named(save):
    path = save(train=TABLE, round_2=[*TABLE, [8, "A.", "B.", "nuetral"]])
    with pytest.raises(InputError, match=r"sheets 'train', 'round 2'.*book\.xlsx:train"):
        read_dataset(path)
    assert read_dataset(f"{path}:train").name == "book-train"
    with pytest.raises(InputError, match=r"round 2, row 2 \(line 3\): unknown label"):
        read_dataset(f"{path}:round 2")
    with pytest.raises(InputError, match="no sheet 'test'"):
        read_dataset(f"{path}:test")


def test_a_sheet_without_the_columns_says_which_it_has(save):
    path = save(pages=[["Page"], ["Norvik bought a mill."]])
    with pytest.raises(InputError, match="no premise column among 'Page'"):
        read_dataset(path)
    for name in (path, f"{path}:pages"):
        documents = read_documents(name, ReadOptions(text_column="page"))
        assert list(documents) == [Document("1", ["Norvik bought a mill."])]


def test_a_workbook_that_unpacks_to_too_much_is_refused(save, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to over 1,000 bytes"):
        read_dataset(save(pairs=TABLE))

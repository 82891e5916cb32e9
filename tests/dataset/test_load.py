import logging

import pytest

from adversarial_nli import load
from adversarial_nli.dataset.build import build, row_files
from adversarial_nli.dataset.table import DATASET_VERSION, TABLE
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.schema import SPLITS, features
from adversarial_nli.sources.exported import Manifest, split_path
from adversarial_nli.sources.locate import locate


def test_every_split_has_the_typed_columns():
    loaded = load("snli", source="sample")
    assert tuple(loaded) == SPLITS
    assert all(split.features == features() for split in loaded.values())
    assert loaded["test"].features["label"].names == ["entailment", "neutral", "contradiction"]


def test_splits_can_be_sliced_joined_and_listed():
    whole = load("snli", source="sample")
    joined = load("snli", source="sample", split="train[:3]+test[-2:]")
    assert joined["id"][:] == whole["train"]["id"][:3] + whole["test"]["id"][-2:]
    listed = load("snli", source="sample", split=["test", "train"])
    assert [each[:] for each in listed] == [whole["test"][:], whole["train"][:]]
    assert len(load("snli", source="sample", split="all")) == sum(whole.num_rows.values())


def test_one_split_is_built_without_reading_the_others(sample_copy):
    (sample_copy / "snli_1.0_train.jsonl").write_text("<html>")
    assert load("passive", source=sample_copy, split="test").num_rows > 0
    with pytest.raises(SourceError, match=r"snli_1\.0_train\.jsonl, line 1"):
        load("passive", source=sample_copy)


def test_a_split_without_its_file_is_left_out_with_a_warning(sample_copy, caplog):
    (sample_copy / "train.jsonl").unlink()
    with caplog.at_level(logging.WARNING):
        assert tuple(load("fever", source=sample_copy)) == ("validation", "test")
    assert "fever has no train split" in caplog.text
    with pytest.raises(UsageError, match=r"no split 'train'.*choose from validation, test"):
        load("fever", source=sample_copy, split="train")


def test_a_split_that_yields_no_rows_loads_empty(sample_copy):
    row = '{"gold_label": "neutral", "sentence1": "A cat naps.", "sentence2": "A cat dreams."}'
    (sample_copy / "snli_1.0_test.jsonl").write_text(row)
    loaded = load("passive_rev", source=sample_copy)
    assert loaded["test"].num_rows == 0 < loaded["train"].num_rows
    assert loaded["test"].features == features()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "pasive"}, "unknown configuration 'pasive'; choose from prose, snli"),
        ({"name": "snli", "split": "dev"}, "no split 'dev'"),
        ({"name": "snli", "workers": 0}, "workers must be at least 1"),
    ],
)
def test_a_bad_argument_is_named(new_cache, options, message):
    new_cache()
    with pytest.raises(UsageError, match=message):
        load(**options, source="sample")


@pytest.fixture
def exported(tmp_path):
    [rows] = row_files(TABLE["passive"], locate("sample"), ["test"], seed=1, workers=1).values()
    (tmp_path / "passive").mkdir()
    split_path(tmp_path, "passive", "test").write_bytes(rows.read_bytes())
    Manifest(dataset_version=DATASET_VERSION, source="sample", seed=1).write(tmp_path)
    return tmp_path


def test_an_export_is_read_as_it_is(exported, caplog):
    expected = load("passive", source="sample", split="test", seed=1)
    assert load("passive", source=exported, seed=2)["test"][:] == expected[:]
    assert "keeps the rows it was exported with (seed 1)" in caplog.text
    assert build("passive", source=exported).splits["test"].rows == len(expected)
    with pytest.raises(SourceError, match=r"snli needs snli.test\.parquet"):
        load("snli", source=exported)


def test_a_damaged_export_is_named(exported):
    load("passive", source=exported)
    split_path(exported, "passive", "test").write_text("version https://git-lfs")
    with pytest.raises(SourceError, match=r"test\.parquet is damaged"):
        load("passive", source=exported)


def test_a_newer_export_is_refused_by_its_version(exported):
    Manifest(format_version=99, dataset_version="9.0.0", source="sample", seed=1).write(exported)
    with pytest.raises(SourceError, match=r"format version 99.*upgrade"):
        load("passive", source=exported)

"""Columns, labels, ids and groups of a user's data, and where the data may come from."""

import argparse
import json
import re

import datasets
import numpy as np
import pandas as pd
import pytest
from datasets import ClassLabel, Dataset, DatasetDict

from adversarial_nli import ReadOptions
from adversarial_nli.cli.flags import add_flags, given
from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, features
from adversarial_nli.sources.label_names import label_named
from adversarial_nli.userdata.dataset import read_dataset
from adversarial_nli.userdata.rows import as_sets, set_name

ORDER = "--data-labels entailment neutral contradiction"


def options(flags):
    parser = argparse.ArgumentParser()
    add_flags(parser, ReadOptions)
    return ReadOptions(**given(parser.parse_args(flags.split()), ReadOptions))


def labelled(*labels):
    return [{"premise": "P.", "hypothesis": f"H{n}.", "label": x} for n, x in enumerate(labels)]


def with_class_names(names, *labels):
    return Dataset.from_list(labelled(*labels)).cast_column("label", ClassLabel(names=names))


@pytest.fixture
def read(tmp_path):
    def read(rows, flags=""):
        path = tmp_path / "pairs.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        return read_dataset(path, options=options(flags))

    return read


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (" ENTAILMENT ", Label.ENTAILMENT),
        ("NOT ENOUGH INFO", Label.NEUTRAL),
        ("contradictory", Label.CONTRADICTION),
        ("non-entailment", Label.NOT_ENTAILMENT),
        ("LABEL_0", None),
        ("no", None),
    ],
)
def test_label_names(text, label):
    assert label_named(text) is label


def test_a_file_that_lacks_a_class_is_three_way(read):
    dataset = read(labelled("SUPPORTS", "REFUTES")).dataset
    assert (dataset.features, dataset["label"]) == (features(THREE_WAY), [0, 2])


def test_not_entailment_makes_the_data_two_way(read):
    dataset = read(labelled("entailment", "contradiction", "non-entailment")).dataset
    assert (dataset.features, dataset["label"]) == (features(TWO_WAY), [0, 1, 1])


@pytest.mark.parametrize(
    ("labels", "flags", "codes"),
    [
        ((0, 1, 2), "--data-labels contradiction entailment neutral", [2, 0, 1]),
        ((0.0, "1", "2.0"), "--data-labels contradiction,entailment,neutral", [2, 0, 1]),
        ((1, 3), "--data-labels 1=entailment 3=contradiction", [0, 2]),
        ((-1, 1), "--data-labels 1=entailment,-1=contradiction", [2, 0]),
        (("Yes", True, "neutral"), "--data-labels yes=supports true=refutes", [0, 2, 1]),
    ],
)
def test_the_user_says_what_labels_mean(read, labels, flags, codes):
    assert read(labelled(*labels), flags).dataset["label"] == codes


@pytest.mark.parametrize(
    ("labels", "flags", "error", "cause"),
    [
        ((0, 1), "", InputError, "row 1: label 0 is an integer with no name.*--data-labels"),
        ((1, 0), "", InputError, "values are 0 and 1.*1=entailment 0=not_entailment"),
        ((1, 0, -1, 2), "", InputError, "as in --data-labels entailment neutral contradiction"),
        ((1, 0, -1), "", InputError, "--data-labels -1=LABEL 0=LABEL 1=LABEL, where"),
        (range(20), "", InputError, "too many values for labels"),
        ((1, 3), ORDER, InputError, "row 2: unknown label '3'"),
        (("neutral", "nuetral"), "", InputError, "row 2: unknown label 'nuetral'"),
        ((-1, "-", None), "", InputError, "every label is hidden or missing"),
        ((0,), "--data-labels entailment maybe", UsageError, "'maybe' is not a label"),
        ((0,), "--data-labels entailment 1=neutral", UsageError, "VALUE=LABEL"),
    ],
)
def test_labels_are_never_guessed(read, labels, flags, error, cause):
    with pytest.raises(error, match=cause):
        read(labelled(*labels), flags)


@pytest.mark.parametrize("hidden", [-1, "-", None, "", float("nan")])
def test_a_hidden_label_is_dropped_and_reported(read, caplog, hidden):
    data = read(labelled(0, hidden, 2), ORDER)
    assert (data.dataset["id"], data.dataset["label"]) == (["1", "3"], [0, 2])
    assert data.dropped == {"no_label": 1}
    assert "row 2" in caplog.text


@pytest.mark.parametrize("empty", [{"hypothesis": None}, {"hypothesis": " "}, {}])
def test_an_empty_hypothesis_is_reported_with_its_row(read, caplog, empty):
    data = read([{"premise": "P.", "label": "neutral"} | empty, *labelled("neutral")])
    assert (data.dataset["id"], data.dropped) == (["2"], {"empty_hypothesis": 1})
    assert "pairs.jsonl: dropped 1 with empty_hypothesis: row 1" in caplog.text


def test_rows_with_one_premise_share_a_group(read):
    rows = [*labelled("neutral", "neutral"), {"evidence": "Q.", "claim": "H.", "label": "neutral"}]
    first, second, third = read(rows).dataset["group_id"]
    assert first == second != third


def test_repeated_ids_become_distinct(read, caplog):
    rows = [
        row | {"id": x} for row, x in zip(labelled(*["neutral"] * 3), (3, 3, None), strict=True)
    ]
    assert read(rows).dataset["id"] == ["3", "3#2", "3#3"]
    assert "2 with repeated_id" in caplog.text


def test_flags_name_other_columns(read):
    row = {"premise": "H.", "doc": "P -LRB- x -RRB- .", "y": "neutral", "key": 7, "page": "g"}
    flags = "--premise-column Doc --hypothesis-column premise --label-column y --detokenise"
    [pair] = read([row], f"{flags} --id-column key --group-column page").dataset
    assert list(pair.values())[:6] == ["7", "7", "g", "P (x).", "H.", 1]


def test_a_mistyped_column_is_refused(read):
    with pytest.raises(InputError, match="--group-column names 'pgae', but the columns are"):
        read(labelled("neutral"), "--group-column pgae")


def test_two_label_columns_need_a_choice(read):
    rows = [labelled("neutral")[0] | {"gold_label": "contradiction"}]
    with pytest.raises(InputError, match="'label' or 'gold_label'; choose with --label-column"):
        read(rows)
    assert read(rows, "--label-column gold_label").dataset["label"] == [2]


def test_two_names_for_a_column_are_read_while_they_agree(read):
    row = {"evidence": "P.", "sentence1": "P.", "claim": "H.", "sentence2": "H."}
    row |= {"label": "SUPPORTS", "gold_label": "entailment"}
    assert read([row]).dataset["premise"] == ["P."]
    flags = "--premise-column, --hypothesis-column, --label-column"
    with pytest.raises(InputError, match=f"row 2: the premise could be .* choose with {flags}"):
        read([row, row | {"claim": "I."}])


@pytest.mark.parametrize(
    ("labels", "flags", "note"),
    [
        ((0, 1), ORDER, "gives 2=contradiction, which no row has"),
        (("entailment", "refutes"), ORDER, "was not used"),
        (("entails", "neutral"), "", "pass --data-labels neutral=not_entailment"),
        (("entails", "neutral"), "--data-labels neutral=not_entailment", None),
        (("entails", "neutral", "refutes"), "", None),
        ((0, 1, 2), ORDER, None),
    ],
)
def test_labels_that_may_have_been_meant_otherwise_get_a_note(read, caplog, labels, flags, note):
    notes = read(labelled(*labels), flags).notes
    assert [note in each for each in notes] == [True] * bool(note)
    assert caplog.messages == notes


@pytest.mark.parametrize(
    ("flags", "codes", "note"),
    [
        ("0=contradiction 1=entailment 2=neutral", [2, 0, 1], "0 as contradiction and not entail"),
        ("contradiction entailment neutral", [0, 1, 2], "was not used.*VALUE=LABEL"),
    ],
)
def test_only_explicit_pairs_overrule_class_names(flags, codes, note):
    dataset = with_class_names(["entailment", "neutral", "contradiction"], 0, 1, 2)
    data = read_dataset(dataset, options=options(f"--data-labels {flags}"))
    assert data.dataset["label"] == codes
    assert re.search(note, *data.notes)


def test_flags_for_a_users_file_do_not_harm_the_rows_made_from_it(read):
    ours = read(labelled("entailment", "contradiction")).dataset
    flags = "--label-column verdict --id-column key --data-labels 0=contradiction 2=entailment"
    data = read_dataset(ours, options=options(flags))
    assert (data.dataset[:], data.notes) == (ours[:], [])


def test_a_documents_name_is_never_taken_for_the_premise(read):
    ours = read(labelled("entailment", "contradiction")).dataset
    rows = ours.add_column("document", ["a.md", "b.md"])
    data = read_dataset(rows, options=options("--premise-column document"))
    assert data.dataset["premise"][:] == ours["premise"][:]


def test_class_names_count_and_not_their_order(tmp_path):
    dataset = with_class_names(["contradiction", "entailment", "neutral"], 0, 1, -1)
    dataset.to_parquet(tmp_path / "a.parquet")
    dataset.save_to_disk(tmp_path / "saved")
    for data in (dataset.with_format("numpy"), tmp_path / "a.parquet", tmp_path / "saved"):
        assert read_dataset(data).dataset["label"] == [2, 0]


def test_class_names_that_say_nothing_need_an_order():
    dataset = with_class_names(["LABEL_0", "LABEL_1"], 0, 1)
    with pytest.raises(InputError, match=r"'label_0'.*--data-labels"):
        read_dataset(dataset)
    flags = options("--data-labels not_entailment entailment")
    assert read_dataset(dataset, options=flags).dataset["label"] == [1, 0]


def test_data_with_several_splits_needs_one_named():
    train = Dataset.from_list(labelled("neutral"))
    splits = DatasetDict(train=train, dev=Dataset.from_list(labelled("entailment")))
    assert read_dataset(splits, split="dev").dataset["label"] == [0]
    assert read_dataset(DatasetDict(train=train)).dataset["label"] == [1]
    for split in (None, "test"):
        with pytest.raises(InputError, match="choose one of train, dev with --split"):
            read_dataset(splits, split=split)


def test_a_hub_id_is_loaded_with_its_subset_and_split(tmp_path, monkeypatch):
    folder = tmp_path / "repository"
    with_class_names(["neutral", "entailment"], 1).to_parquet(folder / "b.parquet")
    with_class_names(["neutral", "entailment"], 0).to_parquet(folder / "a.parquet")
    configs = [
        {"config_name": name, "data_files": [{"split": "test", "path": f"{name}.parquet"}]}
        for name in "ab"
    ]
    (folder / "README.md").write_text(f"---\n{json.dumps({'configs': configs})}\n---\n")
    load, hub = datasets.load_dataset, {"someone/pairs-v1.1": str(folder)}
    monkeypatch.setattr(datasets, "load_dataset", lambda name, subset: load(hub[name], subset))

    data = read_dataset("someone/pairs-v1.1", split="test", options=options("--subset b"))
    assert (data.name, data.dataset["label"]) == ("pairs-v1.1", [0])
    with pytest.raises(InputError, match=r"\['a', 'b'\].*--subset"):
        read_dataset("someone/pairs-v1.1")

    own = "someone/pairs-v1.1:a:test"  # its own subset and split win over the flags
    data = read_dataset(own, split="train", options=options("--subset b"))
    assert (data.name, set_name(own), data.dataset["label"]) == (*["pairs-v1.1-a-test"] * 2, [1])
    with pytest.raises(InputError, match=r"no split 'dev'.* as in someone/pairs-v1\.1:a:test$"):
        read_dataset("someone/pairs-v1.1:a:dev")


@pytest.mark.parametrize("name", ["pairs.jsonl", "dta/pairs.jsnl", "data/pairs", "pairs", "a/b/c"])
def test_a_mistyped_file_name_is_not_taken_for_a_hub_id(tmp_path, monkeypatch, name):
    (tmp_path / "data").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(datasets, "load_dataset")
    with pytest.raises(InputError, match=f"^no such file or folder: {name}"):
        read_dataset(name)


@pytest.mark.real_data
def test_snli_with_every_official_field(real_data):
    data = read_dataset(real_data / "checks" / "snli_1.0_dev.all_fields.jsonl.gz")
    assert (len(data.dataset), data.dropped) == (2566 - 39, {"no_label": 39})


@pytest.mark.real_data
def test_wice_as_it_is(real_data):
    dataset = read_dataset(real_data / "prose" / "wice_dev.jsonl.gz").dataset
    assert (dataset.features, len(dataset), sum(dataset["label"])) == (features(TWO_WAY), 349, 234)


def test_a_list_of_sentences_is_joined(read):
    rows = [
        {"claim": "It is red.", "evidence": ["It left. ", "", "It is red."], "label": label}
        for label in ("SUPPORTED", "partially_supported", "not_supported")
    ]
    dataset = read(rows).dataset
    assert (dataset[0]["premise"], dataset["label"]) == ("It left. It is red.", [0, 1, 1])


def test_a_dataframe_and_a_list_of_dicts_read_as_a_file_does(read):
    rows = [row | {"id": n, "tags": ["a"]} for n, row in enumerate(labelled(0, None, 2), 5)]
    frame = pd.DataFrame(rows).assign(tags=[np.array(["a"])] * 3)
    expected = read(rows, ORDER).dataset[:]
    assert (expected["id"], expected["label"]) == (["5", "7"], [0, 2])
    for data in (rows, frame, frame.convert_dtypes().set_index("id")):
        assert read_dataset(data, options=options(ORDER)).dataset[:] == expected


def test_an_argument_is_one_set_or_several():
    rows = labelled("neutral")
    splits = DatasetDict(train=Dataset.from_list(rows))
    assert [as_sets(data) for data in (None, [], "a.csv", rows)] == [[], [], ["a.csv"], [rows]]
    assert as_sets((rows, "a.csv")) == [rows, "a.csv"]
    assert as_sets([splits, splits]) == [splits, splits]


def test_columns_to_slice_by_become_tags():
    rows = [
        row | {"Genre": genre, "tags": "t"}
        for row, genre in zip(labelled(0, 1), ("news", None), strict=True)
    ]
    data = Dataset.from_list(rows).cast_column("label", ClassLabel(names=["neutral", "entailment"]))
    assert read_dataset(data, slice_by=["genre", "label"]).dataset["tags"] == [
        ["t", "genre=news", "label=neutral"],
        ["t", "genre=(none)", "label=entailment"],
    ]
    with pytest.raises(InputError, match=r"--slice-by names 'topic', but the columns .* 'Genre'"):
        read_dataset(data, slice_by=["topic"])
    with pytest.raises(InputError, match="--slice-by hypothesis: the column has over 200 values"):
        read_dataset(labelled(*["neutral"] * 201), slice_by=["hypothesis"])

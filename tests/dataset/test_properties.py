"""What holds of every built row: on the whole sample, and on the real test split if present."""

import re
from collections import Counter, defaultdict

import pytest

from adversarial_nli import load
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.schema import CONFIGS, SPLITS

DERIVED = [name for name in CONFIGS if TABLE[name].is_derived]
# What agreement and case may change when two phrases trade places.
GRAMMAR = set(
    "am is are was were has have i me he him she her we us they them".split()  # noqa: SIM905
)


@pytest.fixture(
    scope="session", params=["sample", pytest.param("real", marks=pytest.mark.real_data)]
)
def built(request, real_data, tmp_path_factory):
    """The rows of each configuration, each with its `split`."""
    sources, splits = dict.fromkeys(CONFIGS, "sample"), SPLITS
    if request.param == "real":
        sources, splits = dict.fromkeys(CONFIGS, real_data / "upstream"), ["test"]
        # The name recogniser takes minutes over the premises of every claim.
        sources["birthday"] = first_claims(real_data / "upstream", tmp_path_factory.mktemp("few"))
    return {
        name: [
            row | {"split": split}
            for split in splits
            for row in load(name, source=source, split=split).to_list()
        ]
        for name, source in sources.items()
    }


def first_claims(upstream, folder):
    (folder / "wiki-pages.zip").symlink_to(upstream.resolve() / "wiki-pages.zip")
    claims = (upstream / "paper_test.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "paper_test.jsonl").write_bytes(b"".join(claims[:200]))
    return folder


def words(text):
    return re.findall(r"\w+", text.casefold())


def question(row):
    return tuple(words(row["premise"])), tuple(words(row["hypothesis"]))


def with_sources(built, name):
    """Each row and its source. A `person_rev` row whose sentence was not retrieved has none."""
    originals = {row["id"]: row for row in built[TABLE[name].original]}
    return [(row, originals.get(row["source_id"])) for row in built[name]]


@pytest.mark.parametrize("name", CONFIGS)
def test_every_split_has_rows_with_unique_ids(built, name):
    assert {row["split"] for row in built[name]} == {row["split"] for row in built["snli"]}
    assert len({row["id"] for row in built[name]}) == len(built[name])
    assert all(row["premise"].strip() and row["hypothesis"].strip() for row in built[name])


@pytest.mark.parametrize("name", ["snli", "fever"])
def test_an_original_names_itself_and_has_no_twin(built, name):
    for row in built[name]:
        assert row["source_id"] == row["id"]
        assert row["contrast_hypothesis"] is row["contrast_label"] is None


def test_a_fever_premise_is_plain_text_under_its_title(built):
    for row in built["fever"]:
        assert re.match(r"\[.+\] ", row["premise"])
        assert not re.search(r"-[LR][RSC]B-|-COLON-", row["premise"])
    assert max(Counter(row["group_id"] for row in built["fever"]).values()) == 5


@pytest.mark.parametrize("name", DERIVED)
def test_a_derived_row_stays_in_its_sources_split_and_group(built, name):
    for row, source in with_sources(built, name):
        if source:
            assert (row["split"], row["group_id"]) == (source["split"], source["group_id"])
        else:
            assert name == "person_rev"
            assert row["source_id"] == row["group_id"]
            assert row["source_id"].startswith(f"fever-{row['split']}-")


@pytest.mark.parametrize("name", DERIVED)
def test_no_row_equals_its_source_or_its_twin(built, name):
    for row, source in with_sources(built, name):
        assert source is None or question(row) != question(source)
        assert words(row["hypothesis"]) != words(row["contrast_hypothesis"] or "")


@pytest.mark.parametrize("name", ["passive_rev", "person_rev"])
def test_a_reversal_keeps_its_twins_content_words(built, name):
    for row, source in with_sources(built, name):
        one, other = (
            sorted(word for word in words(row[column]) if word not in GRAMMAR)
            for column in ("hypothesis", "contrast_hypothesis")
        )
        assert one == other, row
        assert (row["label"], row["contrast_label"]) == (2, 0)
        assert source is None or source["label"] == 0


def test_a_passive_keeps_its_sources_label(built):
    for row, source in with_sources(built, "passive"):
        assert row["label"] == row["contrast_label"] == source["label"]
        assert row["contrast_hypothesis"] == source["hypothesis"]


def test_no_generated_row_conflicts_with_any_other_row(built):
    labels = defaultdict(set)
    for rows in built.values():
        for row in rows:
            labels[question(row)].add(row["label"])
    assert [row for name in DERIVED for row in built[name] if len(labels[question(row)]) > 1] == []


@pytest.mark.real_data
def test_snli_test_holds_every_labelled_pair(real_data):
    test = load("snli", source=real_data / "upstream", split="test")
    assert (len(test), len(set(test["group_id"]))) == (9_824, 3_323)

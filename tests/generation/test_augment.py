"""`augment` in Python: what it makes of a user's rows, and what it refuses to make."""

import logging
from dataclasses import replace
from types import SimpleNamespace

import pytest
from datasets import ClassLabel, Dataset

import adversarial_nli
from adversarial_nli.errors import UsageError
from adversarial_nli.generation import generate
from adversarial_nli.schema import TWO_WAY, features
from adversarial_nli.transforms.registry import FOR_PAIRS, TRANSFORMS

PREMISE = "A woman is holding a red umbrella in the rain."
ACTIVE = "A woman is holding an umbrella."
PASSIVE = "An umbrella is being held by a woman."


def pair(hypothesis=ACTIVE, label="entailment", **others):
    return {"premise": PREMISE, "hypothesis": hypothesis, "label": label} | others


def augment(*rows, transforms="passive", **options):
    return adversarial_nli.augment(Dataset.from_list(list(rows)), transforms=transforms, **options)


def test_a_new_row_names_its_source_and_twin_and_keeps_other_columns():
    original, made = augment(pair(id="a", tags=["mine"], genre="photo"), keep_originals=True)
    assert (original["id"], original["hypothesis"], original["tags"]) == ("a", ACTIVE, ["mine"])
    assert (made["id"], made["source_id"], made["genre"]) == ("a:passive", "a", "photo")
    assert (made["hypothesis"], made["label"]) == (PASSIVE, 0)
    assert (made["contrast_hypothesis"], made["contrast_label"]) == (ACTIVE, 0)
    assert made["group_id"] == original["group_id"]
    assert {"passive", "progressive", "mine"} <= set(made["tags"])


def test_other_columns_keep_their_types():
    topics = ClassLabel(names=["sport", "rain"])
    data = Dataset.from_list([pair(topic=1, box={"x": 0.5})]).cast_column("topic", topics)
    made = adversarial_nli.augment(data, transforms="passive")
    assert made.features == features() | {"topic": topics, "box": data.features["box"]}
    assert (made[0]["topic"], made[0]["box"]) == (1, {"x": 0.5})


def test_two_way_data_stays_two_way():
    made = augment(pair(), pair("It is dry.", "not_entailment"), transforms="passive_rev")
    assert made.features == features(TWO_WAY)
    assert (made["label"], made["contrast_label"]) == ([1], [0])


@pytest.mark.parametrize(
    ("other", "made", "skips"),
    [
        (pair(PASSIVE.lower(), "neutral", id="b"), 0, "1 conflicting_label"),
        (pair(ACTIVE, "contradiction", id="b"), 0, "2 conflicting_label"),
        (pair(PASSIVE, id="b"), 0, "1 duplicate"),
        (pair(id="b"), 1, "1 duplicate"),
        (pair("It rains.", id="a:passive"), 0, "1 id_taken"),
        (pair(label="-", id="b"), 1, "1 no_label"),
    ],
)
def test_no_new_row_clashes_with_a_row_of_any_shard(monkeypatch, caplog, other, made, skips):
    monkeypatch.setattr(generate, "SHARD_ROWS", 1)
    caplog.set_level(logging.INFO, "adversarial_nli")
    dataset = augment(pair(id="a"), other)
    assert (len(dataset), dataset.features) == (made, features())
    assert f"passive: {made} made from 2" in caplog.text
    assert skips in caplog.text


@pytest.mark.parametrize("names", ["pasive", ["passive", "snli"], []])
def test_an_unknown_transform_is_refused(names):
    with pytest.raises(UsageError, match=f"choose from {', '.join(TRANSFORMS)}"):
        augment(pair(), transforms=names)


def test_all_six_transforms_run_by_default():
    premise = "In Paris, Marie Curie hired Paul Langevin."
    people = {"premise": premise, "hypothesis": "Marie Curie hired Paul Langevin."}
    ada = {"premise": "Ada Lovelace was an English mathematician.", "hypothesis": "She counted."}
    made = adversarial_nli.augment(Dataset.from_list([pair(), pair() | people, pair() | ada]))
    assert {row["tags"][0] for row in made} == set(FOR_PAIRS)
    assert len(set(made["id"])) == len(made)


class Prefix:
    """A user's own transform, which makes two rows and inherits nothing."""

    name = "prefix"

    def rewrite(self, pair, analysis, rng):
        if pair.label != "entailment":
            return adversarial_nli.Skip("not_entailed")
        return [
            replace(pair, hypothesis=f"It is {truth} that {pair.hypothesis}", label=label)
            for truth, label in (("true", "entailment"), ("false", "contradiction"))
        ]


class Subject(adversarial_nli.Transform):
    name = "subject"

    def analyse(self, pairs, tools):
        docs = tools.parser.parse(pair.hypothesis for pair in pairs)
        return [next(t.text for t in docs[p.hypothesis] if t.dep_ == "nsubj") for p in pairs]

    def rewrite(self, pair, analysis, rng):
        return replace(pair, hypothesis=f"There is a {analysis}.")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_transform_of_the_users_own_runs_beside_ours(monkeypatch, workers):
    monkeypatch.setattr(generate, "SHARD_ROWS", 1)
    rows = pair(id="a"), pair("It is dry.", "contradiction", id="b")
    made = augment(*rows, transforms=[Prefix(), "passive"], workers=workers)
    assert made["id"] == ["a:prefix:1", "a:prefix:2", "a:passive"]
    assert made["label"] == [0, 2, 0]


def test_a_transform_can_parse_and_is_not_cached_without_a_version(monkeypatch):
    assert augment(pair(), transforms=Subject())["hypothesis"] == ["There is a woman."]
    monkeypatch.setattr(Subject, "analyse", lambda *_: ["change"])
    assert augment(pair(), transforms=Subject())["hypothesis"] == ["There is a change."]


@pytest.mark.parametrize(
    ("rewrite", "cause"),
    [
        (lambda *_: "text", "rewrite must return a Pair"),
        (lambda pair, *_: replace(pair, label="yes"), "'yes' is not a valid Label"),
        (None, "is no transform"),
    ],
)
def test_a_faulty_transform_is_named(rewrite, cause):
    faulty = SimpleNamespace(name="mine", rewrite=rewrite) if rewrite else Prefix
    with pytest.raises(UsageError, match=cause):
        augment(pair(), transforms=[faulty])


@pytest.mark.parametrize("column", ["label", "contrast_label"])
def test_a_transform_can_give_not_entailment_from_three_way_pairs(column):
    def rewrite(row, *_):
        return replace(row, hypothesis="It may rain.", **{column: "not_entailment"})

    hedge = SimpleNamespace(name="hedge", rewrite=rewrite)
    made = augment(pair(label="neutral"), transforms=[hedge], keep_originals=True)
    names = made.features[column].names
    assert (names[made[0]["label"]], names[made[1][column]]) == ("neutral", "not_entailment")


def test_a_transform_that_gives_three_way_labels_keeps_their_type():
    assert augment(pair(), transforms=Subject()).features["label"] == features()["label"]

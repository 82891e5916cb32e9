"""What holds of the built contrast sets, and why they cannot be guessed."""

import json
from collections import Counter
from itertools import groupby
from zlib import crc32

import pytest

from adversarial_nli import load, score, train
from adversarial_nli.language.en.people.names import split_title
from adversarial_nli.schema import SPLITS
from adversarial_nli.transforms.registry import SET_CONFIGS


def sets_of(name, source="sample", split="test"):
    rows = load(name, source=source, split=split).to_list()
    return [list(each) for _, each in groupby(rows, lambda row: row["set_id"])]


def set_accuracies(results):
    return [results.configs[name].set_accuracy for name in SET_CONFIGS]


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("name", SET_CONFIGS)
def test_each_sentence_of_a_set_stands_once_under_each_label(name, split):
    sets = sets_of(name, split=split)
    assert len({rows[0]["set_id"] for rows in sets}) == len(sets) > 0
    for rows in sets:
        assert len({row["id"] for row in rows}) == 4
        assert len({row["group_id"] for row in rows}) == 1
        for side in ("premise", "hypothesis"):
            assert len({row[side] for row in rows}) == 2
            assert len({(row[side], row["label"]) for row in rows}) == 4
        pairs = {(row["premise"], row["hypothesis"], row["label"]) for row in rows}
        assert {
            (r["premise"], r["contrast_hypothesis"], r["contrast_label"]) for r in rows
        } == pairs
        assert ["counterfactual" in row["tags"] for row in rows] == [False, False, True, True]


@pytest.mark.parametrize(
    "reword", [str, str.lower, lambda text: text.replace('."', '"')], ids=["same", "case", "stop"]
)
def test_a_held_out_premise_is_not_trained_on(reword, sample_copy):
    test, train = (sample_copy / f"snli_1.0_{split}.jsonl" for split in ("test", "train"))
    train.write_text(train.read_text() + reword(test.read_text()))
    trained, *held_out = (
        {text.lower().rstrip(".") for text in load("role_swap", source=sample_copy)[s]["premise"]}
        for s in SPLITS
    )
    assert trained
    assert trained.isdisjoint(set.union(*held_out))


@pytest.mark.parametrize("name", ["fever", "person_rev", "birthday", "entity_swap"])
def test_no_training_row_is_from_a_page_that_a_held_out_claim_cites(name, sample_copy):
    def pages():
        rows = load(name, source=sample_copy, split="train")
        return {split_title(r["premise"])[0] for r in rows if "counterfactual" not in r["tags"]}

    before = pages()
    evidence = [[[1, 1, min(before).replace(" ", "_"), 0]]]
    claim = {"id": 99_999, "claim": "It is old.", "label": "REFUTES", "evidence": evidence}
    with (sample_copy / "paper_dev.jsonl").open("a") as file:
        file.write(json.dumps(claim) + "\n")
    assert pages() <= before - {min(before)}
    assert pages() or len(before) == 1


@pytest.mark.parametrize(
    "answer",
    [lambda h: True, lambda h: False, lambda h: crc32(h.encode()) % 100 / 100],
    ids=["always", "never", "any rule of the hypothesis"],
)
def test_a_checker_that_ignores_the_premise_gets_no_set(answer):
    def checker(premises, hypotheses):
        return list(map(answer, hypotheses))

    results = score(checker, configs=SET_CONFIGS, source="sample")
    assert set_accuracies(results) == [0, 0, 0]
    assert [results.configs[name].accuracy for name in SET_CONFIGS] == [0.5, 0.5, 0.5]


def test_the_hypothesis_only_port_gets_no_set_even_when_trained_on_them(tmp_path):
    (vectors := tmp_path / "vectors.txt").write_text("a 0.1 0.2\nis 0.3 0.1\nby 0.2 0.4\n")
    common = {"configs": SET_CONFIGS, "source": "sample", "output": tmp_path / "run"}
    results = train(
        "hypothesis-only", SET_CONFIGS[1:], vectors=vectors, hidden_size=8, epochs=1, **common
    )
    assert set_accuracies(results) == [0, 0, 0]


@pytest.mark.parametrize("rule", ["word_overlap", "string_match", "same_order", "other_order"])
def test_no_rule_on_words_passes(rule, repository):
    model = f"{repository / 'eval' / 'baselines.py'}:{rule}"
    found = score(model, configs="role_swap", source="sample", split="train").configs["role_swap"]
    assert found.set_accuracy < 0.7
    assert found.set_accuracy > 0 or not rule.endswith("order")


@pytest.mark.real_data
def test_role_swap_is_large_and_mixed(real_data):
    sets = sets_of("role_swap", real_data / "upstream")
    tags = Counter(tag for rows in sets for tag in rows[0]["tags"])
    assert len(sets) >= 1_500
    assert min(tags["same_order"], tags["reversed_order"]) >= 0.35 * len(sets)
    rare = ("recipient", "attachment", "relative_clause")
    assert all(tags[kind] for kind in ("voice", "shortened", *rare))
    # Nearly all of the captions' relative clauses are about wearing, which may not fill the tag.
    claims = [rows[0]["hypothesis"] for rows in sets if "relative_clause" in rows[0]["tags"]]
    assert sum("wear" in claim or "worn" in claim for claim in claims) < len(claims) / 2

"""A `set_id` column is ours only if it holds whole contrast sets."""

from dataclasses import replace

import pytest

from adversarial_nli import augment
from adversarial_nli.userdata.dataset import read_dataset


def contrast_set(name, premises="PQ", **more):
    return [
        {
            "premise": f"{premise}.",
            "hypothesis": f"{name} {hypothesis}.",
            "label": "entailment" if row == column else "not_entailment",
            "set_id": name,
            **more,
        }
        for row, premise in enumerate(premises)
        for column, hypothesis in enumerate("HK")
    ]


PLAIN = {"premise": "Z.", "hypothesis": "H.", "label": "entailment"}


class Echo:
    def __init__(self, name):
        self.name = name

    def rewrite(self, pair, analysis, rng):
        return replace(pair, hypothesis=f"So {pair.hypothesis}")


def test_the_rows_of_a_set_share_a_group_and_are_each_others_twins():
    rows = [PLAIN, *contrast_set("s", document="a.md"), PLAIN | {"set_id": ""}]
    data = read_dataset(rows)
    found = data.dataset[:]
    assert (found["set_id"], data.notes) == ([None, *"ssss", None], [])
    assert len(set(found["group_id"][1:5])) == 1 and len(set(found["group_id"])) == 2
    assert found["contrast_hypothesis"] == [None, "s K.", "s H.", "s K.", "s H.", None]
    assert found["contrast_label"] == [None, 1, 0, 0, 1, None]
    assert found["document"] == [None, *["a.md"] * 4, None]


def test_sets_that_share_a_premise_share_a_group_in_any_order():
    rows = [*contrast_set("s"), *contrast_set("t", "RS"), *contrast_set("u", "QR")]
    rows += [PLAIN | {"premise": "S."}, *contrast_set("v", "XY")]
    groups = read_dataset(rows).dataset["group_id"][:]
    assert len(set(groups[:13])) == 1 and len(set(groups)) == 2
    assert read_dataset(rows[::-1]).dataset["group_id"][:] == groups[::-1]


def test_a_given_group_is_kept_unless_it_splits_a_set():
    split = [row | {"group_id": f"g{n}"} for n, row in enumerate(contrast_set("t"))]
    groups = read_dataset([*contrast_set("s", group_id="page"), *split]).dataset["group_id"]
    assert groups == ["page"] * 4 + ["g0"] * 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"set_id": None}, "has 3 usable rows"),
        ({"label": "-"}, "has 3 usable rows"),
        ({"premise": "R."}, "does not cross two premises"),
        ({"label": "neutral"}, "does not have each sentence once under entailment"),
    ],
)
def test_damaged_sets_are_ordinary_rows_with_a_note(caplog, change, cause):
    first, *rest = contrast_set("t")
    data = read_dataset([*contrast_set("s"), first | change, *rest])
    assert set(data.dataset["set_id"]) == set(data.dataset["contrast_hypothesis"]) == {None}
    assert f"1 of its 2 values are not whole contrast sets: 't' {cause}" in data.notes[0]
    assert data.notes[0] in caplog.messages


def test_a_users_own_set_id_passes_through_augment_unless_it_makes_sets():
    rows = [PLAIN | {"set_id": 7}]
    assert read_dataset(rows).notes == []
    assert augment(rows, transforms=Echo("echo"), keep_originals=True)["set_id"] == [7, 7]
    caption = dict.fromkeys(("premise", "hypothesis"), "A man rides a horse.")
    made = augment([rows[0] | caption], transforms="role_swap")
    assert (set(made["set_id"]), made["original_set_id"]) == ({"1:role_swap:1"}, [7] * 4)


def test_a_row_made_from_a_set_is_not_in_it():
    made = augment(contrast_set("s"), transforms=Echo("echo"), keep_originals=True)
    assert made["set_id"] == ["s", None] * 4

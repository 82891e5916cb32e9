"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "moved | *Velt claims that the dam leaks.* The road is shut. | = | The dam leaks. Velt claims that the road is shut. | The road is shut. | The dam leaks.",
        "belief | The council believes that the bridge is safe. | = | The bridge is safe. | The council thinks that the bridge is safe. | The bridge is safe.",
        "plan | The firm hopes to open a second plant. | = | The firm has opened a second plant. | The company hopes to open a second plant. | The company has already opened a second plant.",
        "attitude | The mayor said that the bridge was safe. | = | The mayor denied that the bridge was safe. | The mayor stated that the bridge was safe. | The mayor denied that the bridge was safe.",
        "speakers | *Nora Velt said that the dam leaks.* Ines Barrow said that the road is shut. | = | Ines Barrow said that the dam leaks. Nora Velt said that the road is shut. | Nora Velt said that the dam leaks. | Ines Barrow said that the dam leaks.",
        "rumour | *The bakery closed in March.* A florist rented the premises. | Records confirm that the bakery closed in March. Some suspect that a florist rented the premises. | Some suspect that the bakery closed in March. Records confirm that a florist rented the premises. | The bakery closed in March. | A florist rented the premises.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "attribution", case)


@pytest.mark.parametrize(
    "case",
    [
        "The mayor said that the bridge was safe. | The mayor says that the bridge was safe to cross. | The mayor denied that the bridge was safe. | The mayor denies that the bridge was safe to cross.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "attribution", case)


@pytest.mark.parametrize(
    "case",
    [
        "We believe that the bridge is safe. | nothing_to_edit",
        "The study found that the dam leaks. | nothing_to_edit",
        "*We report the results below.* We thank the funders. | clause_cannot_be_a_belief",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "attribution", case)

"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "joined | The plan covers dental care. *The plan renews in May.* The plan includes travel insurance. | The plan renews in May. The plan includes travel insurance. | The plan covers dental care. The plan includes travel insurance. | The plan includes travel insurance and renews in May. | The plan includes travel insurance and covers dental care.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "addition", case)


@pytest.mark.parametrize(
    "case",
    [
        "The clinic opened in April. Patients park behind the old pharmacy building. Nurses give vaccines on Mondays. | Parking for patients is behind the old pharmacy building. | The clinic opened in April. Nurses give vaccines on Mondays. | Nurses give vaccines on Mondays, and the clinic opened in April.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "addition", case)


@pytest.mark.parametrize(
    "case",
    [
        "*The plan covers dental care.* The plan renews in May. | nothing_to_edit",
        "The plan covers dental care. *Dental care is covered in full.* The plan renews in May. | passage_may_tell_it_elsewhere",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "addition", case)

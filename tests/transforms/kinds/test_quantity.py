"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "bound | Rooms hold at least 4 desks and at most 9 chairs. | = | Rooms hold at most 4 desks and at least 9 chairs. | Rooms hold no less than 4 desks and no more than 9 chairs. | Rooms hold no more than 4 desks and no less than 9 chairs.",
        "bound | The ferry carries up to 40 cars. | = | The ferry carries at least 40 cars. | The ferry carries a maximum of 40 cars. | The ferry carries a minimum of 40 cars.",
        "change | Profit rose to $5 million. | = | Profit rose by $5 million. | Profit rose to $5 million. | Profit rose by $5 million.",
        "unit | Desks cost $90 a month and parking costs $40 a year. | = | Desks cost $90 a year and parking costs $40 a month. | Desks cost $90 per month. | Desks cost $90 per year.",
        "number | The survey covered 60 farms. | = | The survey covered 35 farms. | The survey covered sixty farms. | The survey covered 35 farms.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "quantity", case)


@pytest.mark.parametrize(
    "case",
    [
        "The pool admits at most 30 swimmers. | No more than 30 swimmers are let into the pool. | The pool admits at least 30 swimmers. | No less than 30 swimmers are let into the pool.",
        "The survey covered 60 farms. | Sixty farms took part in the survey. | The survey covered 35 farms. | 35 farms took part in the survey.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "quantity", case)


@pytest.mark.parametrize(
    "case",
    [
        "Refunds are paid within 30 days. | nothing_to_edit",
        "The hall can hold 90 guests. | nothing_to_edit",
        "The firm keeps three to four weeks of stock. | nothing_to_edit",
        "Of the 60 farms, 45 grew wheat (75%). | amount_may_follow_from_others",
        "The study ran over three years. | nothing_to_edit",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "quantity", case)

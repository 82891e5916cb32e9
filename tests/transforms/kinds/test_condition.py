"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "lifted | *If the seal is whole, the shop will pay a refund.* The courier collects parcels on Mondays. | If the seal is whole, the shop will pay a refund. Whether or not the seal is whole, the courier collects parcels on Mondays. | Whether or not the seal is whole, the shop will pay a refund. If the seal is whole, the courier collects parcels on Mondays. | Regardless of whether the seal is whole, the courier collects parcels on Mondays. | Regardless of whether the seal is whole, the shop will pay a refund.",
        "turned | Refunds are paid only if the seal is whole. | = | Refunds are paid whether or not the seal is whole. | Refunds are paid only when the seal is whole. | Refunds are paid regardless of whether the seal is whole.",
        "turned | The job runs unless the queue is empty. | = | The job runs even if the queue is empty. | Except when the queue is empty, the job runs. | Even when the queue is empty, the job runs.",
        "turned | The server retries the request if the connection drops. | = | The server retries the request unless the connection drops. | In cases where the connection drops, the server retries the request. | Except when the connection drops, the server retries the request.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "condition", case)


@pytest.mark.parametrize(
    "case",
    [
        "Refunds are paid only if the seal is whole. | Buyers get their money back only if the seal is whole. | Refunds are paid whether or not the seal is whole. | Buyers get their money back whether or not the seal is whole.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "condition", case)


@pytest.mark.parametrize(
    "case",
    [
        "She asked if the seal was whole. | nothing_to_edit",
        "If the seal is not whole, the shop keeps the fee. | nothing_to_edit",
        "If you would rather wait, the shop has a sofa. | nothing_to_edit",
        "Points never expire for as long as members keep the card. | nothing_to_edit",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "condition", case)

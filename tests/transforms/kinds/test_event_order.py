"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "time | The key is rotated before the job starts. | = | The key is rotated after the job starts. | Before the job starts, the key is rotated. | Once the job starts, the key is rotated.",
        "time | The mill closed after the flood. | = | The mill closed before the flood. | Following the flood, the mill closed. | Prior to the flood, the mill closed.",
        "cause | The match was cancelled because the pitch flooded. | = | The match was cancelled, so the pitch flooded. | The match was cancelled because the pitch flooded. | The match was cancelled, and as a result the pitch flooded.",
        "cause | The strike led to a shortage of fuel. | = | The strike resulted from a shortage of fuel. | The strike resulted in a shortage of fuel. | The strike stemmed from a shortage of fuel.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "event_order", case)


@pytest.mark.parametrize(
    "case",
    [
        "The mill closed after the flood. | The mill was shut down following the flood. | The mill closed before the flood. | The mill was shut down before the flood.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "event_order", case)


@pytest.mark.parametrize(
    "case",
    [
        "The ship was named after the queen. | nothing_to_edit",
        "The case came before the court. | nothing_to_edit",
        "Staff wash before and after meals. | nothing_to_edit",
        "The road has been shut since the bridge fell. | nothing_to_edit",
        "The designer may show the work after the launch. | it_may_hold_before_and_after",
        "The mill closed in 1990 after the flood of 1988. | dates_tell_the_order",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "event_order", case)

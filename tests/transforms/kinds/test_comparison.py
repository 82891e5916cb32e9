"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "direction | Costs rose while sales fell. | = | Costs fell while sales rose. | Costs went up while sales went down. | Costs went down while sales went up.",
        "direction | The new boiler reduced emissions. | = | The new boiler increased emissions. | The new boiler reduced emissions. | The new boiler raised emissions.",
        "direction | The firm reported an increase in complaints. | = | The firm reported a decrease in complaints. | The company reported a rise in complaints. | The company reported a drop in complaints.",
        "comparative | Pain was lower with Zorvex than with Altrin. | = | Pain was higher with Zorvex than with Altrin. | Pain was lower with Zorvex than with Altrin. | Pain was greater with Zorvex than with Altrin.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "comparison", case)


@pytest.mark.parametrize(
    "case",
    [
        "Sales rose in the spring. | The spring saw sales go up. | Sales fell in the spring. | The spring saw sales go down.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "comparison", case)


@pytest.mark.parametrize(
    "case",
    [
        "Sales rose from 3 million to 5 million. | numbers_tell_the_direction",
        "The guide fell on the steps. | nothing_to_edit",
        "Higher education costs more than it did. | nothing_to_edit",
        "The fee may increase or decrease. | term_is_one_of_a_list",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "comparison", case)

"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given

DENIED = "The firm does not refund fees."


@pytest.mark.parametrize(
    "case",
    [
        "moved | The firm does not refund fees. | It replaces parts. | The firm refunds fees. It does not replace parts. | Fees are not refunded by the firm. | Fees are refunded by the firm.",
        "moved | The firm doesn't refund fees, but it replaces parts. |  | The firm refunds fees, but it does not replace parts. | Fees are not refunded by the firm. | Fees are refunded by the firm.",
        "dropped | The firm does not refund fees. |  | The firm refunds fees. | Fees are not refunded by the firm. | Fees are refunded by the firm.",
        "dropped | The firm didn’t refund the fees. |  | The firm refunded the fees. | The fees were not refunded by the firm. | The fees were refunded by the firm.",
        "dropped | The firm won't refund the fees. |  | The firm will refund the fees. | The fees will not be refunded by the firm. | The fees will be refunded by the firm.",
        "dropped | Nora Velt was not born in Oslo. |  | Nora Velt was born in Oslo. | Nora Velt wasn't born in Oslo. | Nora Velt was born in Oslo.",
        "added | The firm refunds fees. |  | The firm does not refund fees. | Fees are refunded by the firm. | Fees are not refunded by the firm.",
        "word | The pool is unavailable. |  | The pool is available. | The pool is not available. | The pool is available.",
        "dropped | Guests cannot use the pool. |  | Guests can use the pool. | The pool cannot be used by guests. | The pool can be used by guests.",
        "dropped | The fees were not refunded by the firm. |  | The fees were refunded by the firm. | The firm did not refund the fees. | The firm refunded the fees.",
        "dropped | The firm does not refund fees. | It never replaces parts. | The firm refunds fees. It never replaces parts. | Fees are not refunded by the firm. | Fees are refunded by the firm.",
    ],
)  # fmt: skip
def test_a_not_is_moved_or_else_dropped(contrast, case):
    tag, sentence, neighbour, edited, true, false = case.split(" | ")
    premise = f"{sentence} {neighbour}".strip()
    rows = contrast("negation", premise, sentence)
    assert not isinstance(rows, str), rows
    assert [(row.premise, row.hypothesis, row.label) for row in rows] == [
        (premise, true, "entailment"),
        (premise, false, "not_entailment"),
        (edited, true, "not_entailment"),
        (edited, false, "entailment"),
    ]
    assert rows[0].tags == ("negation", tag, "reworded")


@pytest.mark.parametrize(
    "case",
    [
        "The firm refunded 40 fees. | not_could_deny_a_detail",
        "The firm does not refund no fees. | nothing_to_edit",
        "It is not true that the firm does not refund fees. | word_depends_on_negation",
        "The firm does not refund any fees. | word_depends_on_negation",
        "The firm has not refunded the fees yet. | word_depends_on_negation",
        "Guests may not use the pool. | modal_is_ambiguous_with_not",
        "The firm does not refund fees if the seal is broken. | nothing_to_edit",
        "The firm did not close the mill because sales fell. | nothing_to_edit",
        "The firm did not close the mill because of the flood. | nothing_to_edit",
        "The firm does not refund fees, but Norvik refunds them. | sentence_may_say_it_again",
        "The firm does not refund fees or replace parts. | nothing_to_edit",
        "Do not use the pool. | not_one_statement",
    ],
)
def test_a_trap_is_skipped(contrast, case):
    sentence, reason = case.split(" | ")
    assert contrast("negation", sentence) == reason


def test_a_claim_keeps_what_restricts_its_not(contrast):
    rows = contrast("negation", "The firm does not ship parts during storms.")
    assert [row.hypothesis for row in rows[:2]] == [
        "The company doesn't ship parts during storms.",
        "The company ships parts during storms.",
    ]


def test_an_indefinite_stays_under_its_not(contrast):
    rows = contrast("negation", "The firm does not charge a fee.")
    assert rows[0].hypothesis == "The company doesn't charge a fee."


def test_the_premise_ends_short_of_a_neighbour_that_says_it_again(contrast):
    rows = contrast("negation", f"{DENIED} Refunds are against its policy.", DENIED)
    assert [row.premise for row in rows[::2]] == [DENIED, "The firm refunds fees."]
    assert rows[0].tags == ("negation", "dropped", "reworded")


def test_a_supported_claim_is_edited_with_its_premise(outcomes):
    case = (
        "The firm does not refund late fees. | Late fees are not refunded. | "
        "The firm refunds late fees. | Late fees are refunded."
    )
    check_given(outcomes, "negation", case)

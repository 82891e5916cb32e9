"""The page's curve is what `report --threshold` gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.evaluation.threshold import rescore
from adversarial_nli.report.examples import examples
from adversarial_nli.report.measures import strictest
from adversarial_nli.schema import THREE_WAY, TWO_WAY

E, N, C = THREE_WAY
SUPPORTS = st.sampled_from([0.0, 0.000012, 0.1, 0.29, 0.5, 0.57, 0.9, 0.999871, 1.0])


def summary(rows, labels):
    return summarise(rows, labels, file=None, digest="", n_dropped=0)


def check_against_rescoring(rows, labels, supports):
    result = summary(rows, labels)
    found = examples(result, rows).tradeoff
    for point in found.best, found.curve[130]:
        again = rescore(result, rows, point.threshold)
        assert strictest(again).value == pytest.approx(point.score)
        assert again.false_accept_rate == pytest.approx(point.false_accepts)
        if not found.uses_twins:
            assert again.false_reject_rate == pytest.approx(point.false_rejects)
    every = [strictest(rescore(result, rows, x)).value for x in {*supports, 1}]
    assert found.best.score == pytest.approx(max(every))


@pytest.mark.slow
@settings(max_examples=10)
@given(st.lists(st.tuples(*[SUPPORTS] * 4), max_size=3))
def test_no_threshold_beats_the_best_on_sets(contrast_sets, drawn):
    drawn = [*drawn, (0.9, 0.9, 0.9, 0.9)]
    rows = [row for number, four in enumerate(drawn) for row in contrast_sets([number], four)]
    check_against_rescoring(rows, TWO_WAY, [x for four in drawn for x in four])


@pytest.mark.parametrize("twins", [False, True])
def test_a_three_way_row_must_be_rejected_under_its_own_label(row, twins):
    def odds(support, other):
        return {E: support, N: 0.0, C: 0.0} | {other: 1 - support}

    answers = [(0.6, C), (0.7, C), (0.2, N), (0.95, C)]
    twin = {"contrast_probabilities": odds(0.8, N)} if twins else {"twin": None}
    rows = [row(n, E, probabilities=odds(*answer), **twin) for n, answer in enumerate(answers)]
    if not twins:
        rows.append(row(9, E, label=E, probabilities=odds(0.8, N), twin=None))
    check_against_rescoring(rows, THREE_WAY, [0.2, 0.6, 0.7, 0.8, 0.95])


def test_answers_of_only_yes_or_no_have_no_tradeoff(contrast_sets):
    rows = contrast_sets(range(3), (1.0, 1.0, 0.0, 1.0))
    assert examples(summary(rows, TWO_WAY), rows).tradeoff is None

"""The page's curve is what `report --threshold` gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.evaluation.threshold import rescore
from adversarial_nli.report.examples import examples
from adversarial_nli.report.measures import strictest
from adversarial_nli.report.terminal import closing_lines
from adversarial_nli.report.words import typed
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


SAVED = st.lists(st.one_of(SUPPORTS, st.integers(0, 10**6).map(lambda n: n / 10**6)), max_size=45)


@settings(max_examples=15)
@given(SAVED, SAVED)
def test_a_typed_threshold_gives_its_rates_and_none_does_better(claims, true, false):
    true, false = [*true, 0.5], [*false, 0.5]
    rows = claims(true, false)
    result = summary(rows, TWO_WAY)
    for limit, point in examples(result, rows).tradeoff.within.items():
        within = [x for x in (*true, 1) if 100 * sum(s >= x for s in false) <= limit * len(false)]
        assert (point is None) == (not within)
        if point:
            again = rescore(result, rows, float(typed(point.threshold)))
            assert again.false_accept_rate == pytest.approx(point.false_accepts)
            assert again.false_accept_rate <= limit / 100
            least = sum(support < min(within) for support in true) / len(true)
            assert again.false_reject_rate == pytest.approx(point.false_rejects) == least


def test_the_terminal_gives_the_thresholds_of_rows_that_are_not_seen(saved_run, claims):
    rows = claims([0.000071, 0.6, 0.95, 1.0], [0.00004] * 18 + [0.9, 1.0])
    run = saved_run(s=rows + claims(false=[1.0] * 50, first=50, seen=True))
    assert closing_lines(run).splitlines()[2].split() == (
        ["s", "none", "0.95", "(50.0%)", "0.00007", "(0.0%)"]
    )


def test_answers_of_only_yes_or_no_have_no_tradeoff(contrast_sets):
    rows = contrast_sets(range(3), (1.0, 1.0, 0.0, 1.0))
    assert examples(summary(rows, TWO_WAY), rows).tradeoff is None

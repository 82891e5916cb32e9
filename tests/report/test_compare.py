"""Two runs on the rows they share."""

import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.report.compare import compare
from adversarial_nli.report.terminal import comparison_lines
from adversarial_nli.schema import TWO_WAY, Label

E, N, C = "entailment", "neutral", "contradiction"


def test_rows_fixed_and_broken_make_the_difference(saved_run, row):
    before = saved_run(passive_rev=[row(i, E if i < 30 else C) for i in range(40)])
    after = saved_run(passive_rev=[row(i, C if i < 38 else N, C) for i in reversed(range(40))])
    comparison = compare(before, after)
    found = comparison.sets["passive_rev"]
    assert (len(found.fixed), [r.id for r in found.broken]) == (30, ["38", "39"])
    assert found.accuracy.difference == pytest.approx(28 / 40)
    assert found.accuracy.ci95[0] < 28 / 40 < found.accuracy.ci95[1]
    assert (found.pair_accuracy.before, found.pair_accuracy.after) == (0.25, 0)
    first, second = comparison_lines(comparison).splitlines()[-2:]
    assert first.split()[:6] == ["passive_rev", "accuracy", "40", "25.0%", "95.0%", "+70.0"]
    assert first.split()[-3:] == ["30", "2", "better"]
    assert second.endswith("worse")


def test_pairing_shows_a_gain_that_the_runs_own_intervals_hide(saved_run, row):
    runs = [saved_run(s=[row(i, C if i < n else E) for i in range(200)]) for n in (100, 112)]
    before, after = (run.read_results().configs["s"].ci95 for run in runs)
    assert after[0] < before[1]
    assert compare(*runs).sets["s"].accuracy.reading == "better"
    assert compare(runs[0], runs[0]).sets["s"].accuracy.reading == "no clear change"


def test_an_id_alone_does_not_make_a_shared_row(saved_run, row):
    before = saved_run(s=[row(1), row(2), row(3)], extra=[row(1)])
    after = saved_run(s=[row(1), row(2, premise="Other."), row(3, label=Label.NEUTRAL)])
    comparison = compare(before, after)
    assert comparison.sets["s"].accuracy.n == 1
    assert comparison.notes == [
        "s: the runs share 1 row of their 3 and 3.",
        f"extra is only in {before.path}.",
    ]
    with pytest.raises(InputError, match="share no rows"):
        compare(before, saved_run(s=[row(9)]))


def test_against_a_two_way_run_both_are_judged_two_way(saved_run, row):
    no = Label.NOT_ENTAILMENT
    two_way = saved_run(labels=TWO_WAY, s=[row(1, no, label=no)])
    found = compare(saved_run(s=[row(1, N)]), two_way).sets["s"]
    assert (found.accuracy.before, found.accuracy.after, found.fixed) == (1, 1, [])

"""Floors, baselines and thresholds, on saved runs."""

from dataclasses import replace

import pytest

from adversarial_nli.cli.main import main

E = "entailment"


@pytest.fixture
def report(capsys):
    def run(folder, *words):
        return main(["report", str(folder.path), *map(str, words)]), capsys.readouterr().err

    return run


@pytest.fixture(scope="module")
def mixed(saved_run, row):
    rows = [row(i, tags=("passive", "url=a/b")) for i in range(80)]
    return saved_run(probe=rows + [row(i, E, tags=("active_rev",)) for i in range(80, 100)])


def test_the_floor_holds_for_set_accuracy(report, saved_run, contrast_sets):
    run = saved_run(role_swap=contrast_sets(range(9), (0.9, 0.1, 0.9, 0.9)))
    status, said = report(run, "--fail-under", 0.5)
    assert (status, said.splitlines()[0]) == (
        3,
        "failed: role_swap: set accuracy 0.0000 is under 0.5",
    )


def test_a_slice_has_a_floor_beside_its_sets(report, mixed):
    assert report(mixed, "--fail-under", "probe/url=a/b=1")[0] == 0
    assert report(mixed, "--fail-under", "0.9", "probe/passive=0")[0] == 3
    status, said = report(mixed, "--fail-under", "probe/pasive=0.5")
    assert status == 1
    assert "probe has the tags active_rev, passive" in said


def test_the_floor_holds_for_each_transform_unless_it_has_its_own(report, mixed):
    for floor in "0.6", "probe=0.6":
        status, said = report(mixed, "--fail-under", floor)
        assert (status, said.split()[1]) == (3, "probe/active_rev:")
    assert report(mixed, "--fail-under", 0.6, "probe/active_rev=0") == (0, "")


def test_a_users_transform_is_held_to_the_floor_but_a_plain_tag_is_not(report, saved_run, claims):
    def run(ending):
        failing = claims([0.1] * 10, first=90, tags=("negate",))
        return saved_run(s=claims([0.9] * 90) + [replace(r, id=r.id + ending) for r in failing])

    assert [report(run(x), "--fail-under", 0.8)[0] for x in (":negate", ":negate:2", "")] == [
        3,
        3,
        0,
    ]


def test_each_rate_has_a_limit(report, saved_run, claims):
    run = saved_run(s=claims([0.9] * 16 + [0.3] * 4, [0.1] * 19 + [0.6]))
    assert report(run, "--max-false-accepts", 0.05, "--max-false-rejects", 0.2) == (0, "")
    failure = "failed: s: false accepts 0.0500 are over 0.04\n"
    assert report(run, "--max-false-accepts", 0.04) == (3, failure)
    assert report(run, "--max-false-rejects", 0.5, "s=0.1")[0] == 3
    assert report(run, "--max-false-rejects", 0, "--threshold", 0.3) == (0, "")
    assert report(run, "--max-false-rejects", "other=0.1")[0] == 1


def test_of_two_bounds_the_stricter_holds(report, saved_run, claims):
    run = saved_run(s=claims([0.9] * 10, [0.1] * 9 + [0.6]))
    assert report(run, "--max-false-accepts", 0.05, "--max-false-accepts", 0.5)[0] == 3
    assert report(run, "--fail-under", 0.99, 0.5)[0] == 3


def test_a_run_without_the_unsupported_claims_fails_a_baseline(report, saved_run, claims):
    baseline = saved_run(s=claims([0.9] * 100, [0.1] * 20))
    status, said = report(saved_run(s=claims([0.9] * 100)), "--baseline", baseline.path)
    assert (status, "only 0 of the 20 unsupported claims" in said) == (3, True)


def test_a_limit_holds_for_each_transform(report, mixed):
    failure = "failed: probe/active_rev: false accepts 1.0000 are over 0.3\n"
    assert report(mixed, "--max-false-accepts", 0.3) == (3, failure)
    assert report(mixed, "--max-false-accepts", 0.3, "probe/active_rev=1") == (0, "")


def test_a_reversals_false_rejects_are_those_of_its_twins(report, saved_run, row):
    naysayer = saved_run(passive_rev=[row(i, twin="neutral") for i in range(20)])
    failure = "failed: passive_rev: false rejects 1.0000 are over 0.5\n"
    assert report(naysayer, "--max-false-accepts", 0, "--max-false-rejects", 0.5) == (3, failure)


def test_a_limit_that_no_row_could_break_is_no_pass(report, saved_run, claims):
    true, false = claims([0.9] * 20), claims(false=[0.1] * 20)
    status, said = report(saved_run(true=true), "--max-false-accepts", 0.1)
    assert (status, "tested nothing" in said) == (3, True)
    both = saved_run(true=true, false=false)
    assert report(both, "--max-false-accepts", 0.1, "--max-false-rejects", 0.1) == (0, "")
    assert "true has no unsupported claim" in report(both, "--max-false-accepts", 0.1, "true=0")[1]


@pytest.mark.parametrize("flag", ["--fail-under", "--max-false-rejects", "--baseline"])
@pytest.mark.parametrize(("seen", "status"), [("none", 0), ("some", 0), ("all", 3), ("kind", 3)])
def test_seen_rows_pass_no_gate(report, saved_run, claims, flag, seen, status):
    rows = claims([0.9] * 60, tags=("passive",)) + claims([0.9] * 20, first=60, tags=("birthday",))
    numbers = {"none": (), "some": range(50), "all": range(80), "kind": range(60, 80)}[seen]
    later = saved_run(s=[replace(row, seen=n in numbers) for n, row in enumerate(rows)])
    found, said = report(later, flag, saved_run(s=rows).path if flag == "--baseline" else 0.5)
    assert (found, "trained on the passage of every row" in said) == (status, bool(status))


def test_the_rows_that_are_not_seen_must_be_enough(report, saved_run, claims):
    later = saved_run(s=claims([0.9] * 57, seen=True) + claims([0.9] * 3, first=57))
    status, said = report(later, "--baseline", saved_run(s=claims([0.9] * 60)).path)
    assert (status, "no fall could have been clear" in said) == (3, True)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ([0.9] * 30 + [0.1] * 20, [0.1] * 30 + [0.9] * 20),
        ([0.9] * 6 + [0.1] * 44, [0.1] * 44 + [0.9] * 6),  # accuracy stays at a half
        ([0.9] * 130 + [0.1] * 50, [0.1] * 20),  # accuracy rises
        ([0.9] * 200, [0.1] * 4),  # too few for an interval
        ([0.9] * 50, [0.1] * 2 + [0.9] * 48),  # the baseline is little better
    ],
)
@pytest.mark.parametrize("accepts", [True, False])
def test_a_constant_answer_fails_a_baseline(report, saved_run, claims, true, false, accepts):
    if not accepts:
        true, false = ([1 - support for support in each] for each in (false, true))
    constant = claims(*([float(accepts)] * len(each) for each in (true, false)))
    status, said = report(
        saved_run(s=constant), "--baseline", saved_run(s=claims(true, false)).path
    )
    assert (status, f"false {'accepts' if accepts else 'rejects'} rose" in said) == (3, True)


@pytest.mark.parametrize(("rejected", "status"), [(10, 0), (48, 3), (60, 3)])
def test_one_rate_may_be_traded_for_the_other(report, saved_run, claims, rejected, status):
    earlier = saved_run(s=claims([0.1] * 60 + [0.9] * 140, [0.1] * 200))
    later = claims([0.1] * rejected + [0.9] * (200 - rejected), [0.9] * 14 + [0.1] * 186)
    assert report(saved_run(s=later), "--baseline", earlier.path)[0] == status


def test_a_nearly_constant_answer_is_no_trade(report, saved_run, claims):
    earlier = saved_run(s=claims([0.9] * 200 + [0.1] * 100, [0.1] * 40))
    later = saved_run(s=claims([0.9] * 298 + [0.1] * 2, [0.1] + [0.9] * 39))
    status, said = report(later, "--baseline", earlier.path)
    assert (status, "false accepts rose from 0.0000 to 0.9750" in said) == (3, True)


def test_a_reversals_twins_count_against_a_baseline(report, saved_run, row):
    earlier = saved_run(passive_rev=[row(i, E) for i in range(30)])
    naysayer = saved_run(passive_rev=[row(i, twin="neutral") for i in range(30)])
    status, said = report(naysayer, "--baseline", earlier.path)
    assert (status, "false rejects rose from 0.0000 to 1.0000" in said) == (3, True)


@pytest.mark.parametrize(
    ("kept", "cause"),
    [
        (lambda a, b: {"s": a + b, "t": a, "new": b}, None),
        (lambda a, b: {"s": a[8:] + b, "t": a}, None),
        (lambda a, b: {"s": a + b}, "t: {} scored this set"),
        (lambda a, b: {"other": a}, "s: {} scored this set"),
        (lambda a, b: {"s": a + b, "t": b}, "t: only 0 of the 200 rows"),
        (lambda a, b: {"s": a + b, "t": a[:100]}, "t: only 100 of the 200 rows"),
        (lambda a, b: {"s": a, "t": a}, "s/entity_swap: only 0 of the 8 rows"),
    ],
)
def test_a_run_must_score_the_baselines_rows(report, saved_run, contrast_sets, kept, cause):
    a = contrast_sets(range(50), tags=["role_swap"])
    b = contrast_sets(range(50, 52), tags=["entity_swap"])
    earlier = saved_run(s=a + b, t=a)
    status, said = report(saved_run(**kept(a, b)), "--baseline", earlier.path)
    assert status == (3 if cause else 0)
    assert cause.format(earlier.path) in said if cause else not said


@pytest.mark.parametrize(
    ("n", "broken", "cause"),
    [(5, 5, "fell from 1.0000"), (5, 0, "no fall could"), (7, 4, "fell"), (12, 0, ""), (12, 1, "")],
)
def test_few_passages_hide_no_fall(report, saved_run, contrast_sets, n, broken, cause):
    later = contrast_sets(range(broken), (0.1, 0.9, 0.9, 0.1)) + contrast_sets(range(broken, n))
    earlier = saved_run(s=contrast_sets(range(n)))
    status, said = report(saved_run(s=later), "--baseline", earlier.path)
    assert (status, cause in said) == (3 if cause else 0, True)


def test_an_unfinished_baseline_is_refused(report, mixed, saved_run, row):
    unfinished = saved_run(probe=[row(1)], facts={"complete": False})
    assert report(mixed, "--baseline", unfinished.path)[0] == 1


@pytest.mark.parametrize(("right", "status"), [(60, 0), (49, 0), (30, 3)])
def test_only_a_clear_fall_from_the_baseline_fails(report, saved_run, contrast_sets, right, status):
    earlier, later = (
        saved_run(s=contrast_sets(range(n)) + contrast_sets(range(n, 60), [0.9] * 4))
        for n in (50, right)
    )
    found, said = report(later, "--baseline", earlier.path)
    assert found == status
    assert ("s: set accuracy fell from 0.8333 to 0.5000" in said) == bool(status)


def test_a_gain_on_one_transform_hides_no_fall_on_another(report, mixed, saved_run, row):
    rows = [row(i, E if i < 20 else "contradiction", tags=("passive",)) for i in range(80)]
    earlier = saved_run(probe=rows + [row(i, tags=("active_rev",)) for i in range(80, 100)])
    status, said = report(mixed, "--baseline", earlier.path)
    assert (status, said.split()[1]) == (3, "probe/active_rev:")


def test_a_threshold_judges_twins_too_and_changes_no_file(report, saved_run, contrast_sets):
    run = saved_run(role_swap=contrast_sets(range(30), (0.99, 0.7, 0.7, 0.99), paraphrased=True))
    saved = run.results_file.read_bytes()
    assert report(run, "--fail-under", 1)[0] == 3
    assert report(run, "--fail-under", 1, "--threshold", 0.8) == (0, "")
    assert run.results_file.read_bytes() == saved


def test_under_a_launcher_the_status_is_explained(report, mixed, monkeypatch):
    monkeypatch.setenv("LOCAL_RANK", "0")
    status, said = report(mixed, "--fail-under", 1)
    assert status == 3
    assert "the launcher will turn status 3 into 1" in said

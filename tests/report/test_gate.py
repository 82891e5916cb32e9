"""Floors, baselines and thresholds, on saved runs."""

import shlex

import pytest

from adversarial_nli.cli import gate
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
    failure = "failed: role_swap: set accuracy 0.0000 is under 0.5\n"
    assert report(run, "--fail-under", 0.5) == (3, failure)


def test_a_slice_has_a_floor_beside_its_sets(report, mixed):
    assert report(mixed, "--fail-under", "probe/url=a/b=1")[0] == 0
    assert report(mixed, "--fail-under", "0.9", "probe/passive=0")[0] == 3
    status, said = report(mixed, "--fail-under", "probe/pasive=0.5")
    assert status == 1
    assert "probe has the tags active_rev, passive" in said


def test_a_passed_gate_names_the_floor_that_a_failing_verdict_needs(report, mixed, saved_run, row):
    status, said = report(mixed, "--fail-under", 0.6)
    assert status == 0
    assert 'the verdict is "This model fails most tests' in said
    advice = shlex.split(said.rpartition('"')[2])[:2]
    assert advice == ["--fail-under", "probe/active_rev=0.6"]
    assert report(mixed, *advice)[0] == 3
    assert report(mixed) == (0, "")
    assert report(saved_run(passive_rev=list(map(row, range(60)))), "--fail-under", 0.6) == (0, "")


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


def test_a_baseline_with_other_rows_is_an_error(report, mixed, saved_run, row):
    assert report(mixed, "--baseline", saved_run(snli=[row(1)]).path)[0] == 1


def test_a_threshold_judges_twins_too_and_changes_no_file(report, saved_run, contrast_sets):
    run = saved_run(role_swap=contrast_sets(range(30), (0.99, 0.7, 0.7, 0.99)))
    saved = run.results_file.read_bytes()
    assert report(run, "--fail-under", 1)[0] == 3
    assert report(run, "--fail-under", 1, "--threshold", 0.8) == (0, "")
    assert run.results_file.read_bytes() == saved


def test_under_a_launcher_the_main_process_alone_fails(report, mixed, monkeypatch):
    monkeypatch.setenv("LOCAL_RANK", "0")
    status, said = report(mixed, "--fail-under", 1)
    assert status == 3
    assert "the launcher will turn status 3 into 1" in said
    assert gate.exit_status([gate.Floor(None, 1)], mixed.read_results(), quiet=True) == 0

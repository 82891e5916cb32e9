"""The verdict claims no more than the rows show."""

from dataclasses import replace

import pytest

from adversarial_nli.report.verdict import provenance, verdict
from adversarial_nli.schema import Label

E, C = Label.ENTAILMENT, Label.CONTRADICTION


@pytest.mark.parametrize(
    ("right", "n", "words"),
    [
        (2, 60, "fails most"),
        (30, 60, "often fails"),
        (45, 60, "passes most"),
        (59, 60, "reliably passes"),
        (0, 2, "too few pairs"),
        (3, 3, "too few pairs"),
    ],
)
def test_the_headline_follows_the_interval(saved_run, row, right, n, words):
    run = saved_run(passive_rev=[row(i, C if i < right else E) for i in range(n)])
    assert words in verdict(run.read_results()).headline


def test_one_good_set_does_not_hide_a_bad_one(saved_run, row):
    run = saved_run(passive_rev=list(map(row, range(60))), person_rev=[row(i, E) for i in range(9)])
    assert verdict(run.read_results()).headline.endswith("word order on at least one set.")


def test_reversals_in_a_users_file_count_too(saved_run, row):
    passed = [row(i, tags=("passive_rev",)) for i in range(60)]
    failed = [row(i, E, tags=("active_rev",)) for i in range(60, 80)]
    found = verdict(saved_run(probe=passed + failed, file="probe.jsonl").read_results())
    assert "fails most tests of reversed word order" in found.headline
    assert any(
        "active_rev rows of probe" in line and "0.0% of 20" in line for line in found.findings
    )


def test_guessing_from_plausibility_is_called_out(saved_run, row):
    shuffled = {"shuffled_prediction": C, "shuffled_contrast_prediction": E}
    rows = [row(i, shuffled_premise="A cat.", **shuffled) for i in range(60)]
    found = verdict(saved_run(passive_rev=rows).read_results())
    assert "without the right premise" in found.headline
    assert "With shuffled premises 100.0% of pairs are right" in found.findings[0]


def test_a_pass_with_no_shuffle_says_that_it_may_be_guesswork(saved_run, row):
    def warned(rows):
        findings = verdict(saved_run(passive_rev=rows).read_results()).findings
        return any("add --shuffle-premises" in line for line in findings)

    assert warned([row(i) for i in range(60)])
    assert not warned([row(i, E) for i in range(60)])
    shuffled = {"shuffled_prediction": C, "shuffled_contrast_prediction": C}
    assert not warned([row(i, shuffled_premise="A cat.", **shuffled) for i in range(60)])


def test_only_reversals_speak_for_word_order(saved_run, row):
    rows = list(map(row, range(60)))
    for run in saved_run(passive=rows), saved_run(passive_rev=rows, file="passive_rev.csv"):
        assert "word order" not in verdict(run.read_results()).headline
    assert "no twins" in verdict(saved_run(snli=[row(1, twin=None)]).read_results()).headline


def test_a_trained_model_is_shown_with_its_origin_and_its_warnings(saved_run, row):
    training = {"base_model": "da", "train_on": [{"name": "snli", "rows": 2000}], "warnings": ["!"]}
    results = replace(saved_run(snli=[row(1)]).read_results(), training=training)
    assert provenance(results)["Trained"] == "from da on snli (2,000 rows)"
    assert verdict(results).notes[0] == "!"

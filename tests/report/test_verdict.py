"""The verdict claims no more than the rows show."""

import re
from dataclasses import replace

import pytest

from adversarial_nli.report import parts
from adversarial_nli.report.facts import provenance
from adversarial_nli.report.terminal import run_lines
from adversarial_nli.report.verdict import verdict
from adversarial_nli.schema import Label
from adversarial_nli.transforms.table import TRANSFORMS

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


def test_sets_decide_over_reversals(saved_run, row, contrast_sets):
    plausible = contrast_sets(range(40), (0.9, 0.1, 0.9, 0.1))
    results = saved_run(passive_rev=list(map(row, range(60))), role_swap=plausible).read_results()
    found = verdict(results)
    assert found.headline == "This model fails most tests of swapped roles."
    assert "all four rows right in 0.0% of 40 contrast sets" in found.findings[0]
    assert found.findings[1:] == ["Elsewhere its pair accuracy is 100.0% on passive_rev."]
    assert not any("no contrast sets" in note for note in found.notes)
    head, line = run_lines(results).split("\n\n")[1].splitlines()
    assert " ".join(head.split()[4:]) == "set accuracy [95%] sets false accepts false rejects auroc"
    assert [line.split()[5], *line.split()[8:]] == ["0.0%", "40", "50.0%", "50.0%", "0.500"]


def test_a_pass_on_sets_needs_no_shuffle_and_names_a_weak_kind(saved_run, contrast_sets):
    rows = contrast_sets(range(200)) + contrast_sets(range(200, 220), [0.9] * 4, tags=["hard"])
    found = verdict(saved_run(mine=rows, file="mine.csv").read_results())
    assert found.headline == "This model reliably passes tests of swapped words."
    [finding] = found.findings
    assert finding.endswith("It is weakest on hard: 0.0% of 20 sets.")


def test_a_run_without_sets_points_to_them(saved_run, row):
    assert "--configs role_swap" in verdict(saved_run(snli=[row(1)]).read_results()).notes[-1]


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("with_sets", [False, True])
def test_a_mixed_file_is_judged_like_separate_sets(
    saved_run, row, contrast_sets, shuffle, with_sets
):
    def rows(name, first, guess):
        guessed = {"shuffled_prediction": C, "shuffled_contrast_prediction": guess}
        shuffled = {"shuffled_premise": "A cat.", **guessed} if shuffle else {}
        return [row(first + i, tags=(name,), **shuffled) for i in range(60)]

    sets = {"passive_rev": rows("passive_rev", 0, E), "passive": rows("passive", 100, C)}
    if with_sets:
        sets["role_swap"] = contrast_sets(range(9), [0.9] * 4, tags=["role_swap"])
    apart = verdict(saved_run(**sets).read_results())
    mixed = [each for own in sets.values() for each in own]
    together = verdict(saved_run(probe=mixed, file="probe.jsonl").read_results())
    assert together.headline == apart.headline
    renamed = [re.sub(r"the (\w+) rows of probe", r"\1", line) for line in together.findings]
    assert renamed == apart.findings
    assert ("without the right premise" in apart.headline) == (shuffle and not with_sets)


def test_sets_that_no_transform_made_are_not_left_out(saved_run, contrast_sets):
    rows = contrast_sets(range(30), tags=["role_swap"]) + contrast_sets(range(30, 99), [0.9] * 4)
    assert "fails most" in verdict(saved_run(mine=rows, file="mine.csv").read_results()).headline


def test_every_built_in_transform_is_told_apart():
    assert set(TRANSFORMS) <= set(parts.TRANSFORMS)


def test_unreadable_answers_are_shown(saved_run, contrast_sets):
    unread = contrast_sets([9], prediction=None, probabilities={}, unreadable="Hm.")
    lines = run_lines(saved_run(role_swap=contrast_sets(range(9)) + unread).read_results())
    assert [line.split()[-1] for line in lines.splitlines()[:2]] == ["unreadable", "4"]
    assert "role_swap: 4 answers unreadable, and counted as wrong." in lines


def test_the_headline_names_only_the_swaps_that_fail(saved_run, contrast_sets):
    sets = {"role_swap": contrast_sets(range(30)), "entity_swap": contrast_sets(range(9), [0] * 4)}
    headline = verdict(saved_run(**sets).read_results()).headline
    assert headline == "This model fails most tests of swapped entities."

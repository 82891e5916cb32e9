"""The verdict claims no more than the rows show."""

import re

import pytest

from adversarial_nli.report.facts import provenance
from adversarial_nli.report.parts import parts
from adversarial_nli.report.tags import tag_meanings
from adversarial_nli.report.terminal import run_lines
from adversarial_nli.report.verdict import verdict
from adversarial_nli.schema import Label
from adversarial_nli.transforms.registry import TRANSFORMS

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
    assert words in verdict(run).headline


def test_one_good_set_does_not_hide_a_bad_one(saved_run, row):
    run = saved_run(passive_rev=list(map(row, range(60))), person_rev=[row(i, E) for i in range(9)])
    assert verdict(run).headline.endswith("word order on person_rev.")


def test_reversals_in_a_users_file_count_too(saved_run, row):
    passed = [row(i, tags=("passive_rev",)) for i in range(60)]
    failed = [row(i, E, tags=("active_rev",)) for i in range(60, 80)]
    found = verdict(saved_run(probe=passed + failed, file="probe.jsonl"))
    assert "fails most tests of reversed word order" in found.headline
    assert any(
        "active_rev rows of probe" in line and "0.0% of 20" in line for line in found.findings
    )


def test_guessing_from_plausibility_is_called_out(saved_run, row):
    shuffled = {"shuffled_prediction": C, "shuffled_contrast_prediction": E}
    rows = [row(i, shuffled_premise="A cat.", **shuffled) for i in range(60)]
    found = verdict(saved_run(passive_rev=rows))
    assert "without the right premise" in found.headline
    assert "With shuffled premises 100.0% of pairs are right" in found.findings[0]


def test_a_pass_with_no_shuffle_says_that_it_may_be_guesswork(saved_run, row):
    def warned(rows):
        findings = verdict(saved_run(passive_rev=rows)).findings
        return any("add --shuffle-premises" in line for line in findings)

    assert warned([row(i) for i in range(60)])
    assert not warned([row(i, E) for i in range(60)])
    shuffled = {"shuffled_prediction": C, "shuffled_contrast_prediction": C}
    assert not warned([row(i, shuffled_premise="A cat.", **shuffled) for i in range(60)])


def test_only_reversals_speak_for_word_order(saved_run, row):
    rows = list(map(row, range(60)))
    for run in saved_run(passive=rows), saved_run(passive_rev=rows, file="passive_rev.csv"):
        assert "word order" not in verdict(run).headline


def test_a_trained_model_is_shown_with_its_origin_and_its_warnings(saved_run, row):
    training = {"base_model": "da", "train_on": [{"name": "snli", "rows": 2000}], "warnings": ["!"]}
    run = saved_run(snli=[row(1)], facts={"training": training})
    assert provenance(run.read_results())["Trained"] == "from da on snli (2,000 rows)"
    assert verdict(run).notes[0] == "!"


def test_sets_decide_over_reversals(saved_run, row, contrast_sets):
    plausible = contrast_sets(range(40), (0.9, 0.1, 0.9, 0.1))
    run = saved_run(passive_rev=list(map(row, range(60))), role_swap=plausible)
    found = verdict(run)
    assert found.headline == (
        "This model fails most tests of swapped roles. It has not passed: it does not clearly beat "
        "checking for a changed word order on role_swap."
    )
    assert "all four rows right in 0.0% of 40 contrast sets" in found.findings[0]
    assert found.findings[1:] == ["Elsewhere its pair accuracy is 100.0% on passive_rev."]
    assert not any("no contrast sets" in note for note in found.notes)
    head, line = run_lines(run).split("\n\n")[1].splitlines()
    heads = "set accuracy [95%] sets word rule false accepts false rejects auroc"
    assert " ".join(head.split()[4:]) == heads
    assert [line.split()[5], *line.split()[8:]] == [
        "0.0%",
        "40",
        "100.0%",
        "50.0%",
        "50.0%",
        "0.500",
    ]


def test_a_pass_on_sets_needs_no_shuffle_and_names_a_weak_kind(saved_run, contrast_sets):
    rows = contrast_sets(range(200), paraphrased=True) + contrast_sets(
        range(200, 220), [0.9] * 4, tags=["hard"]
    )
    found = verdict(saved_run(mine=rows, file="mine.csv"))
    assert found.headline == "This model reliably passes tests of edited words."
    [finding] = found.findings
    assert finding.endswith("It is weakest on hard: 0.0% of 20 sets.")


def test_a_run_without_sets_points_to_them(saved_run, row):
    assert "--configs prose" in verdict(saved_run(snli=[row(1)])).notes[-1]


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
    apart = verdict(saved_run(**sets))
    mixed = [each for own in sets.values() for each in own]
    together = verdict(saved_run(probe=mixed, file="probe.jsonl"))
    assert together.headline == apart.headline.replace("on role_swap", "on probe")
    renamed = [re.sub(r"the (\w+) rows of probe", r"\1", line) for line in together.findings]
    assert renamed == apart.findings
    assert ("without the right premise" in apart.headline) == (shuffle and not with_sets)


def test_sets_that_no_transform_made_are_not_left_out(saved_run, contrast_sets):
    rows = contrast_sets(range(30), tags=["role_swap"]) + contrast_sets(range(30, 99), [0.9] * 4)
    assert "fails most" in verdict(saved_run(mine=rows, file="mine.csv")).headline


def test_every_built_in_transform_is_told_apart(saved_run, claims):
    rows = [row for name in TRANSFORMS for row in claims([1], tags=(name,))]
    result = saved_run(mine=rows, file="f").read_results().configs["mine"]
    assert [part.transform for part in parts("mine", result)] == list(TRANSFORMS)
    assert tag_meanings("mine", result).keys() == TRANSFORMS.keys()


def test_a_tag_that_two_kinds_share_gets_both_meanings(saved_run, claims):
    kinds = ("negation", "attribution")
    rows = [row for kind in kinds for row in claims([1], tags=(kind, "moved"))]
    result = saved_run(mine=rows, file="f").read_results().configs["mine"]
    meanings = tag_meanings("mine", result)["moved"].split("; or ")
    assert sorted(meanings) == sorted(TRANSFORMS[kind].tags["moved"] for kind in kinds)


def test_only_our_own_tags_are_explained(saved_run, claims):
    run = saved_run(
        ours=claims([1], tags=("entity_swap", "date")), mine=claims([1], tags=("date",)), file="f"
    )
    ours, mine = (tag_meanings(*each) for each in run.read_results().configs.items())
    assert (ours["date"], mine) == ("two dates are exchanged", {})


@pytest.mark.parametrize(
    ("true", "rejected", "false", "accepted", "words"),
    [
        (100, 88, 100, 2, "rejects most true claims: 88.0% of those in mine."),
        (100, 30, 100, 70, "accepts most unsupported claims: 70.0%"),
        (100, 40, 100, 10, "often rejects true claims: 40.0%"),
        (100, 5, 100, 20, "mostly tells true claims from unsupported ones. At worst, it accepts"),
        (100, 3, 100, 1, "reliably tells true claims from unsupported ones. At worst, it rejects"),
        (3, 0, 3, 0, "too few"),
        (980, 0, 20, 20, "accepts most unsupported claims"),
        (20, 20, 980, 0, "rejects most true claims"),
        (999, 0, 1, 1, "too few unsupported claims"),
        (200, 0, 0, 0, "hold no unsupported claim"),
        (0, 0, 200, 0, "hold no true claim"),
    ],
)
def test_labelled_rows_get_a_verdict(saved_run, claims, true, rejected, false, accepted, words):
    rows = claims(
        [0.1] * rejected + [0.9] * (true - rejected), [0.9] * accepted + [0.1] * (false - accepted)
    )
    assert words in verdict(saved_run(mine=rows)).headline


def test_claims_about_one_passage_count_as_one(saved_run, claims):
    rows = claims([0.9] * 200) + claims(false=[0.1] * 200, first=200, group_id="one")
    assert "too few unsupported claims" in verdict(saved_run(mine=rows)).headline


def test_a_weak_slice_is_named_in_the_headline(saved_run, claims):
    rows = claims([0.9] * 300, [0.1] * 300) + claims(false=[0.9] * 20, first=600, tags=("tables",))
    headline = verdict(saved_run(mine=rows)).headline
    assert "reliably" not in headline
    assert headline.endswith("weakest on the tables rows of mine, and gets 0.0% of 20 rows right.")


def test_a_pass_on_sets_hides_no_failure_on_labelled_rows(saved_run, contrast_sets, claims):
    run = saved_run(role_swap=contrast_sets(range(40)), mine=claims([0.1] * 20, [0.1] * 180))
    assert verdict(run).headline.endswith("It rejects most true claims: 100.0% of those in mine.")


@pytest.mark.parametrize("n", [5, 40])
def test_rejecting_everything_is_not_blamed_on_the_swap(saved_run, contrast_sets, n):
    found = verdict(saved_run(entity_swap=contrast_sets(range(n), [0] * 4, tags=["verbatim"])))
    assert found.headline == (
        "This model rejects all true claims in entity_swap, even ones that are copied from their "
        "premise. It has not passed: it does not clearly beat checking for a changed word order on "
        "entity_swap."
    )
    assert "Try a lower --threshold" in found.findings[-1]


def test_no_threshold_is_advised_if_the_sets_pull_both_ways(saved_run, contrast_sets):
    run = saved_run(a=contrast_sets(range(9), [0] * 4), b=contrast_sets(range(9), [1] * 4))
    advice = verdict(run).findings[-1]
    assert (advice.startswith("On a it says no"), "--threshold" in advice) == (True, False)


def test_rejecting_every_twin_is_called_that(saved_run, row):
    found = verdict(saved_run(passive_rev=[row(i, twin="neutral") for i in range(20)]))
    assert found.headline.endswith("since it rejects the true claims too.")


def test_seen_rows_stand_apart_and_earn_no_credit(saved_run, claims, contrast_sets):
    learnt = claims([0.9] * 400, [0.1] * 400, first=100, seen=True)
    partly = saved_run(mine=claims([0.1] * 20, [0.1] * 20) + learnt)
    lines = run_lines(partly)
    assert [line.split()[:3] for line in lines.splitlines()[1:3]] == [
        ["mine", "40", "50.0%"],
        ["seen", "800", "100.0%"],
    ]
    assert "rejects most true claims: 100.0%" in lines
    assert "Note: mine: the figures leave out 800 seen rows" in lines
    sets = contrast_sets(range(40), seen=True)
    assert "no figures for rows that are new" in verdict(saved_run(role_swap=sets)).headline
    beside = verdict(saved_run(role_swap=sets, mine=claims([0.9] * 3, [0.1] * 3)))
    assert ("too few" in beside.headline, "role_swap" in str(beside.findings)) == (True, False)


@pytest.mark.parametrize(
    ("reading", "changes", "words"),
    [
        ("evidence", {"evidence": "A."}, "read in evidence windows in 1 row."),
        ("chunks", {"chunk": "A."}, "read in chunks in 1 row."),
        ("cut", {"cut": True}, "drop --long-premise cut."),
        ("evidence", {"cut": True}, "cut to fit in 1 row."),
    ],
)
def test_a_note_says_how_premises_were_read(saved_run, claims, reading, changes, words):
    run = saved_run(mine=claims([0.9], **changes), facts={"long_premise": reading})
    assert any(note.endswith(words) for note in verdict(run).notes)


def test_unreadable_answers_are_shown(saved_run, contrast_sets):
    unread = contrast_sets([9], prediction=None, probabilities={}, unreadable="Hm.")
    lines = run_lines(saved_run(role_swap=contrast_sets(range(9)) + unread))
    assert [line.split()[-1] for line in lines.splitlines()[:2]] == ["unreadable", "4"]
    assert "role_swap: 4 answers unreadable, and counted as wrong." in lines


def test_the_headline_names_only_the_swaps_that_fail(saved_run, contrast_sets):
    sets = {"role_swap": contrast_sets(range(30)), "entity_swap": contrast_sets(range(9), [1] * 4)}
    headline = verdict(saved_run(**sets)).headline
    assert headline.startswith("This model fails most tests of swapped entities. ")

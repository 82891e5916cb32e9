"""Two runs on the rows they share."""

from dataclasses import replace

import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.report.changes import change_headline, what_changed
from adversarial_nli.report.compare import compare
from adversarial_nli.report.terminal import comparison_lines
from adversarial_nli.schema import Label

E, N, C = "entailment", "neutral", "contradiction"


def test_rows_fixed_and_broken_make_the_difference(saved_run, row):
    before = saved_run(passive_rev=[row(i, E if i < 30 else C) for i in range(40)])
    after = saved_run(passive_rev=[row(i, C if i < 38 else N, C) for i in reversed(range(40))])
    comparison = compare(before, after)
    found = comparison.sets["passive_rev"]
    assert (len(found.fixed), [r.id for r in found.broken]) == (30, ["38", "39"])
    assert found.accuracy.difference == pytest.approx(28 / 40)
    assert found.accuracy.ci95[0] < 28 / 40 < found.accuracy.ci95[1]
    assert (found.changes["pair"].before, found.changes["pair"].after) == (0.25, 0)
    first, second = comparison_lines(comparison).split("\n\n")[1].splitlines()[1:]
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
    assert comparison.notes[-2:] == [
        "s: the runs share 1 row of their 3 and 3.",
        f"extra is only in {before.path}.",
    ]
    with pytest.raises(InputError, match="share no rows"):
        compare(before, saved_run(s=[row(9)]))


def test_rows_and_sets_match_by_text_whatever_their_ids(saved_run, contrast_sets):
    rows = contrast_sets(range(8))
    moved = [
        replace(row, id=f"new {n}", set_id=f"new {row.set_id}", group_id="new")
        for n, row in enumerate(reversed(rows))
    ]
    twice = rows + [replace(row, id=f"{row.id}b", set_id=f"{row.set_id}b") for row in rows]
    for earlier, later, sets in (rows, moved, 8), (twice, moved, 16), (moved, twice, 8):
        found = compare(saved_run(s=earlier), saved_run(s=later)).sets["s"]
        assert (found.changes["set"].n, found.missing) == (sets, [])


def test_a_comparison_keeps_the_warning_about_the_sample(saved_run, row):
    sample, other = (saved_run(s=[row(1)], facts={"source": name}) for name in ("sample", "mine"))
    assert comparison_lines(compare(sample, sample)).count("Note: The sample is small") == 1
    assert f"Note: {sample.path}: The sample is small" in comparison_lines(compare(other, sample))


def test_the_headline_names_each_set(saved_run, claims):
    good, blind = claims([0.9] * 30, [0.1] * 30), claims([0.9] * 30, [0.9] * 30)
    shy = claims([0.1] * 30, [0.1] * 30)
    found = compare(
        saved_run(a=good, b=blind, c=good, d=shy), saved_run(a=blind, b=good, c=good, d=blind)
    )
    assert change_headline(found) == (
        "B is worse on a; better on b; not clearly changed on c; mixed on d."
    )


def test_seen_rows_earn_no_gain(saved_run, claims):
    before = saved_run(s=claims([0.1] * 40, [0.9] * 10))
    learnt = claims([0.9] * 40, seen=True)
    partly = compare(before, saved_run(s=learnt + claims(false=[0.9] * 10, first=40)))
    assert (partly.sets["s"].accuracy.n, partly.sets["s"].fixed) == (10, [])
    wholly = compare(before, saved_run(s=learnt))
    assert what_changed(wholly)[0] == "Nothing clearly improved."
    assert change_headline(wholly) == "B is untested on s."


def test_against_a_two_way_run_both_are_judged_two_way(saved_run, row):
    no = Label.NOT_ENTAILMENT
    two_way = saved_run(s=[row(1, no, label=no)])
    found = compare(saved_run(s=[row(1, N)]), two_way).sets["s"]
    assert (found.accuracy.before, found.accuracy.after, found.fixed) == (1, 1, [])


def test_sets_are_compared_whole_and_by_slice(saved_run, contrast_sets):
    def run(supports):
        voice = contrast_sets(range(30), supports, tags=["voice"])
        return saved_run(role_swap=voice + contrast_sets(range(30, 40), tags=["clause"]))

    comparison = compare(run((0.9, 0.1, 0.9, 0.9)), run((0.9, 0.1, 0.1, 0.9)))
    change = comparison.sets["role_swap"].changes["set"]
    assert (change.n, change.before, change.after, change.fixed) == (40, 0.25, 1, 30)
    lines = [" ".join(line.split()) for line in comparison_lines(comparison).splitlines()]
    assert any(line.startswith("/voice set accuracy 30 0.0% 100.0% +100.0") for line in lines)
    assert what_changed(comparison) == [
        "Better: set accuracy on role_swap rose from 25.0% to 100.0% (40 sets).",
        "Nothing clearly got worse.",
    ]


def test_a_set_that_lacks_a_shared_row_is_not_counted(saved_run, contrast_sets):
    rows = contrast_sets(range(3))
    assert compare(saved_run(s=rows), saved_run(s=rows[1:])).sets["s"].changes["set"].n == 2


def test_losses_are_told_even_inside_a_gain(saved_run, contrast_sets, row):
    def run(voice, clause, right):
        sets = contrast_sets(range(60), voice, tags=["voice"])
        sets += contrast_sets(range(60, 80), clause, tags=["clause"])
        snli = [row(i, C if i < right else N, None) for i in range(50)]
        return saved_run(role_swap=sets, snli=snli, fever=[row(1, twin=None)])

    reads = 0.9, 0.1, 0.1, 0.9
    assert what_changed(compare(run([0.9] * 4, reads, 50), run(reads, [0.1] * 4, 25))) == [
        "Better: set accuracy on role_swap rose from 25.0% to 75.0% (80 sets).",
        "Worse: on role_swap it now rejects 25.0% of the true claims, up from 0.0%.",
        "Worse: set accuracy on the clause rows of role_swap fell from 100.0% to 0.0% (20 sets).",
        "Worse: accuracy on snli fell from 100.0% to 50.0% (50 rows).",
        "No clear change: accuracy on fever stayed at 100.0% (1 row).",
    ]

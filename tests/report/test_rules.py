"""The verdict, the page and the gate hold a model against the word rules, and go kind by kind."""

import json
from dataclasses import replace

import pytest

from adversarial_nli.cli.main import main
from adversarial_nli.report.page import run_page
from adversarial_nli.report.terminal import run_lines
from adversarial_nli.report.verdict import verdict
from adversarial_nli.transforms.registry import TRANSFORMS

ACCEPTS, REJECTS = [0.9] * 4, [0.1] * 4


def gate(run, *floors):
    return main(["report", str(run.path), "--fail-under", *map(str, floors)])


@pytest.fixture(scope="module")
def hard(contrast_sets):
    """Sets that no word rule passes."""
    return lambda *given, **changes: contrast_sets(*given, paraphrased=True, **changes)


@pytest.mark.parametrize(("ahead", "status"), [(0, 3), (2, 3), (15, 0)])
def test_a_perfect_model_must_still_be_clearly_ahead(
    saved_run, contrast_sets, hard, capsys, ahead, status
):
    run = saved_run(role_swap=contrast_sets(range(ahead, 60)) + hard(range(ahead)))
    assert ("has not passed" in verdict(run).headline) == bool(status)
    assert ("reliably passes" in verdict(run).headline) != bool(status)
    assert gate(run, 0.5) == status
    assert ("of the best word rule, other_order" in capsys.readouterr().err) == bool(status)


def test_sets_of_one_passage_are_no_clear_lead(saved_run, hard):
    assert gate(saved_run(s=hard(range(40), group_id="one")), 0.5) == 3


def test_any_floor_on_the_sets_asks_for_a_lead_unless_they_are_waived(
    saved_run, contrast_sets, claims
):
    run = saved_run(s=contrast_sets(range(40), tags=["a"]), t=claims([0.9], [0.1]))
    assert [gate(run, floor) for floor in (0, "s=0.5", "s/a=0.5", "t=0.5")] == [3, 3, 3, 0]
    assert gate(run, 0.5, "s=0", "s/a=0.5") == 0
    assert main(["report", str(run.path), "--max-false-accepts", "0.1"]) == 0


def test_overlap_may_win_on_additions_alone(saved_run, contrast_sets):
    def run(kind):
        def added(row):
            follows = row.label == "entailment"
            return replace(row, hypothesis="Day man." if follows else "Day zebra.")

        rows = list(map(added, contrast_sets(range(40), tags=[kind])))
        folder = saved_run(s=rows)
        results = folder.read_results()
        results.configs["s"].own_kinds.setdefault(kind, {})
        folder.write_results(results)
        return folder

    assert [gate(run(kind), 0.5) for kind in ("addition", "negation")] == [0, 3]
    assert "word rule 100.0% (overlap may fairly win here)" in run_lines(run("addition"))


def test_each_kind_has_a_line_and_the_worst_leads(saved_run, contrast_sets, hard):
    rows = contrast_sets(range(10), tags=["role_swap"])
    rows += hard(range(10, 30), ACCEPTS, tags=["negation"]) + hard(range(30, 40), tags=["negation"])
    rows += hard(range(40, 50), REJECTS, tags=["entity_swap"])
    run = saved_run(mine=rows, file="mine.jsonl")
    entity, negation = (TRANSFORMS[name].kind.mistake for name in ("entity_swap", "negation"))
    found = verdict(run)
    assert [line.title for line in found.kinds] == ["entity_swap", "negation", "role_swap"]
    assert list(map(str, found.kinds[:2])) == [
        f"entity_swap: rejects a true claim in 100.0% of 20 tests, and accepts {entity} in 0.0%. "
        "It passes 0.0% of 10 sets, and the best word rule 0.0%.",
        f"negation: accepts {negation} in 66.7% of 60 tests, and rejects a true claim in 0.0%. "
        "It passes 33.3% of 30 sets, and the best word rule 0.0%.",
    ]
    assert "40.0% of 50 contrast sets. The best word rule, checking for a" in found.findings[0]
    assert f"{found.headline}\n  {found.kinds[0]}\n" in run_lines(run)
    assert run_page(run).index("<b>entity_swap:") < run_page(run).index("On mine it gets")


@pytest.mark.parametrize(
    ("supports", "each", "words"),
    [
        (ACCEPTS, 20, "This model fails most tests of 6 kinds of mistake. It has not passed"),
        (ACCEPTS, 2, "This model fails most tests of edited words. It has not passed"),
        (REJECTS, 20, "This model rejects all true claims in 6 kinds in s. It has not passed"),
        ((0.9, 0.1, 0.1, 0.9), 4, "passes most tests of 6 kinds of mistake, but some kinds have"),
    ],
)
def test_many_kinds_make_a_short_headline(saved_run, hard, supports, each, words):
    rows = [r for k in range(6) for r in hard(range(k, 6 * each, 6), supports, tags=[f"k{k}"])]
    results = (run := saved_run(s=rows)).read_results()
    results.configs["s"].own_kinds.update({f"k{k}": {"tests": f"edit {k}"} for k in range(6)})
    run.write_results(results)
    assert words in verdict(run).headline


def test_reversible_sets_are_reported_apart(saved_run, hard):
    run = saved_run(role_swap=hard(range(30)) + hard(range(30, 40), ACCEPTS, tags=["reversible"]))
    assert "both claims are believable, it passes 0.0% of 10." in verdict(run).findings[1]
    assert run_lines(run).splitlines()[2].split()[:2] == ["/reversible", "40"]
    assert "role_swap, reversible" in run_page(run)


def test_a_run_that_was_saved_without_the_rules_is_held_to_them(saved_run, contrast_sets, capsys):
    run = saved_run(s=contrast_sets(range(40)))
    saved = json.loads(run.results_file.read_text())
    del saved["configs"]["s"]["shortcuts"], saved["configs"]["s"]["lead_ci95"]
    run.results_file.write_text(text := json.dumps(saved))
    assert gate(run, 0.5) == 3
    assert "has not passed" in capsys.readouterr().out
    assert run.results_file.read_text() == text

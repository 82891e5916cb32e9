"""Any number of runs as one table, through the command that prints and writes it."""

import csv
from html import escape

import pytest
from markdown_it import MarkdownIt

from adversarial_nli.cli.main import main
from adversarial_nli.report.table import run_table

NAME = "=1|*a*_b_ <i>[c](d) \\input{e} 5% & $f$"


@pytest.fixture(scope="module")
def trained(saved_run, contrast_sets):
    """A run that gets `right` of ten sets right."""

    def make(seed, right=5, *, rows=2000, rate=0.1, first=0, **facts):
        training = {
            "base_model": "da",
            "train_on": [{"name": "snli", "rows": rows}],
            "recipe": {"learning_rate": rate},
            "seed": seed,
            "fingerprint": str(seed),
        }
        sets = contrast_sets(range(first, first + right), tags=["easy"])
        sets += contrast_sets(range(first + right, first + 10), [0.9] * 4)
        own = {"model": f"{seed}/model", "revision": str(seed), "seed": seed, "training": training}
        return saved_run(role_swap=sets, facts=own | facts)

    return make


def report(runs, *words):
    return main(["report", *(str(run.path) for run in runs), *map(str, words)])


def table_of(*runs):
    return run_table((str(run.path), run.read_results()) for run in runs)


def test_seeds_become_a_mean_and_a_deviation(trained, saved_run, contrast_sets, tmp_path, capsys):
    before = saved_run(role_swap=contrast_sets(range(10), [0.9] * 4))
    runs = [before, trained(1, 6), trained(2, 7, rows=2010), trained(3, 8)]
    assert report(runs, "--output", tmp_path / "table.csv") == 0
    assert "70.0% ± 10.0" in capsys.readouterr().out
    with (tmp_path / "table.csv").open(encoding="utf-8") as file:
        single, merged = csv.DictReader(file)
    assert (single["runs"], single["set_accuracy"], single["set_accuracy_sd"]) == ("1", "0.0", "")
    assert float(single["set_accuracy_high"]) == pytest.approx(0.3085, abs=0.005)
    assert (merged["model"], merged["runs"], merged["n_sets"]) == ("da, trained", "3", "10")
    figures = float(merged["set_accuracy"]), float(merged["set_accuracy_sd"])
    assert figures == pytest.approx((0.7, 0.1))


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 1},
        {"seed": 2, "rows": 4000},
        {"seed": 2, "rate": 0.2},
        {"seed": 2, "threshold": 0.7},
        {"seed": 2, "split": "validation"},
        {"seed": 2, "first": 1},
    ],
)
def test_runs_that_differ_in_more_than_the_seed_stay_apart(trained, other):
    assert len({line.group.label for line in table_of(trained(1), trained(**other)).lines}) == 2


@pytest.mark.parametrize(
    ("file", "kept", "held", "lines"),
    [("a.csv", 194, 6, 1), ("a.csv", 388, 12, 2), (None, 194, 6, 2)],
)
def test_how_many_rows_a_seed_held_out_does_not_part_runs(trained, file, kept, held, lines):
    def run(seed, *sizes):
        sets = ([{"name": "a", "file": file, "rows": rows}] for rows in sizes)
        data = dict(zip(("train_on", "validate_on"), sets, strict=True))
        return trained(seed, training={"base_model": "da"} | data)

    assert len(table_of(run(1, 182, 18), run(2, kept, held)).lines) == lines


def test_seeds_that_drew_other_rows_are_merged_with_a_note(trained, capsys):
    assert report([trained(1), trained(2, first=50, sample_seed=2)]) == 0
    out = capsys.readouterr().out
    assert "50.0% ± 0.0" in out
    assert "role_swap: the runs' rows differ" in out


def test_two_models_with_no_shared_rows_make_only_a_table(trained, tmp_path, capsys):
    runs = [trained(1), trained(1, first=50)]
    assert report(runs) == 1
    assert "share no rows" in capsys.readouterr().err
    assert report(runs, "--output", tmp_path / "table.md") == 0


def test_slices_come_on_request(trained, capsys):
    for runs in [trained(1)], [trained(1), trained(2)]:
        for words in [], ["--slices"]:
            assert report(runs, *words) == 0
            name = "/easy" if len(runs) == 1 else "role_swap/easy"
            assert (name in capsys.readouterr().out.split()) == bool(words)


def test_a_models_name_stays_text_in_every_format(saved_run, row, tmp_path, capsys):
    def written(name):
        run = saved_run(passive_rev=[row(1)], facts={"model": f"{NAME}\x1b"})
        assert report([run], "--output", tmp_path / name) == 0
        return (tmp_path / name).read_text(encoding="utf-8")

    assert next(csv.DictReader(written("a.csv").splitlines()))["model"] == f"'{NAME}\x1b"
    html = MarkdownIt().enable("table").render(written("a.md"))
    assert f"<td>passive_rev</td>\n<td>{escape(NAME)}\\x1b</td>" in html
    start, _, head, _, line, _, end = written("a.tex").splitlines()[:7]
    assert (start, end) == (r"\begin{tabular}{llrrrr}", r"\end{tabular}")
    assert head.count(" & ") == line.count(" & ") == 5
    assert r"\textbackslash{}input\{e\} 5\% \& \$f\$" in line
    assert line.startswith(r"passive\_rev")
    assert "\x1b" not in capsys.readouterr().out


def test_a_column_for_each_model_with_intervals(
    trained, saved_run, contrast_sets, claims, tmp_path
):
    own = saved_run(
        role_swap=contrast_sets(range(10)), mine=claims([0.9], [0.9]), facts={"model": "=own"}
    )
    runs = [own, trained(1, 6), trained(2, 8)]
    for ending in ("md", "csv", "tex", "html"):
        assert report(runs, "--by-model", "--output", tmp_path / f"table.{ending}") == 0
    head, _, sets, mine = (
        [cell.strip() for cell in line.replace("\\", "").split("|")[1:-1]]
        for line in (tmp_path / "table.md").read_text().splitlines()[:4]
    )
    low = own.read_results().configs["role_swap"].set_ci95[0]
    assert head == ["set", "measure", "=own", "da, trained", "word rule"]
    assert sets[1:] == [
        "set accuracy",
        f"100.0% [{100 * low:.1f}, 100.0]",
        "70.0% ± 14.1",
        "100.0%",
    ]
    assert (mine[1], mine[3:]) == ("accuracy", ["-", "-"])
    with (tmp_path / "table.csv").open(encoding="utf-8") as file:
        sets, mine = csv.DictReader(file)
    assert (float(sets["'=own_low"]), sets["da, trained"], mine["da, trained"]) == (low, "0.7", "")
    assert "70.0% ± 14.1" in (tmp_path / "table.html").read_text()

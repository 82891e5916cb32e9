"""A threshold in a run, and the same one applied to a saved run."""

import numpy as np
import pytest

from adversarial_nli import score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.threshold import rescore, rows_at
from adversarial_nli.models.checker import choose
from adversarial_nli.report.saved import SavedRun
from adversarial_nli.schema import THREE_WAY
from tests.checkpoints import random_checkpoint


def saved(path, name):
    results = RunFolder(path).read_results()
    return results.configs[name], list(RunFolder(path).iter_rows(results, name))


def test_the_likeliest_label_wins_unless_a_threshold_is_given():
    probabilities = np.array([[0.4, 0.25, 0.35], [0.2, 0.5, 0.3]])
    assert choose(probabilities, THREE_WAY).tolist() == [0, 1]
    assert choose(probabilities, THREE_WAY, 0.5).tolist() == [2, 1]
    assert choose(probabilities, THREE_WAY, 0.2).tolist() == [0, 0]


def test_a_saved_run_gives_what_a_run_at_that_threshold_does(tmp_path):
    model = random_checkpoint(tmp_path / "model", "gpt2")
    arguments = {"configs": "passive_rev", "source": "sample", "shuffle_premises": True}
    score(model, output=tmp_path / "plain", **arguments)
    plain, rows = saved(tmp_path / "plain", "passive_rev")
    middle = sorted(row.contrast_probabilities["entailment"] for row in rows)[len(rows) // 2]
    assert score(model, output=tmp_path / "at", threshold=middle, **arguments).threshold == middle
    direct, direct_rows = saved(tmp_path / "at", "passive_rev")
    assert rescore(plain, rows, middle) == direct != plain
    assert list(rows_at(plain, rows, middle)) == direct_rows


def test_a_run_of_format_1_has_no_twins_at_another_threshold(repository):
    result, rows = saved(repository / "tests" / "fixtures" / "run_v1", "passive_rev")
    found = rescore(result, rows, 1.0)
    assert result.n_pairs and result.shuffled and result.false_accept_rate
    assert (found.false_accept_rate, found.pair_accuracy, found.shuffled) == (0, None, None)


@pytest.mark.parametrize("threshold", [50, -0.1, float("nan")])
def test_a_threshold_is_a_probability(threshold):
    with pytest.raises(UsageError, match="--threshold is a probability"):
        score("any", threshold=threshold)


def test_a_run_of_format_2_opens_whole(repository, capsys):
    """A stand-in server's run on two contrast sets, in chunks, with one answer unreadable."""
    folder = repository / "tests" / "fixtures" / "run_v2"
    result, rows = saved(folder, "sets")
    assert (result.n_sets, result.set_accuracy, result.n_unreadable) == (2, 0.5, 1)
    assert (rows[-1].unreadable, rows[-1].document) == ("I cannot tell.", "page1.txt")
    assert rows[4].chunk.endswith("A fox chases a goose.")
    again = rescore(result, rows, 0.5)
    assert (again.confusion, again.pair_accuracy) == (result.confusion, result.pair_accuracy)
    assert (again.shuffled.accuracy, again.auroc) == (result.shuffled.accuracy, result.auroc)
    assert main(["report", str(folder)]) == 0
    assert "stand-in" in capsys.readouterr().out


def test_a_run_of_format_3_opens_whole(repository, capsys):
    """A stand-in's run through evidence on two contrast sets, of which it was trained on one."""
    folder = repository / "tests" / "fixtures" / "run_v3"
    result, rows = saved(folder, "sets")
    assert (result.n, result.set_accuracy, result.n_seen, result.seen.set_accuracy) == (4, 0, 4, 1)
    assert [row.seen for row in rows] == [True] * 4 + [False] * 4
    assert rows[4].evidence == "A fox chases a goose."
    assert rescore(result, rows, 0.5) == SavedRun(folder).read_results().configs["sets"]
    assert main(["report", str(folder), "--fail-under", "0.5"]) == 3
    assert "seen" in capsys.readouterr().out

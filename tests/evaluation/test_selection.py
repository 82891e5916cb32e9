"""Which rows a run scores, in which order, and how it names them."""

import json

import pytest

from adversarial_nli import load, score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import SourceError
from adversarial_nli.evaluation import selection
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.results import SAMPLE_CAUTION
from adversarial_nli.evaluation.selection import RowSet, Selection
from adversarial_nli.training.data import training_data
from adversarial_nli.training.options import TrainOptions
from adversarial_nli.transforms.registry import ALL_CONFIGS
from tests.chat_server import chat_server, judge

FIRST = ("role_swap", "snli", "passive")


def accepts(premises, hypotheses):
    return [True] * len(premises)


@pytest.fixture
def run(repository, tmp_path):
    model = f"{repository / 'eval' / 'baselines.py'}:word_overlap"
    flags = ["--model", model, "--source", "sample", "--output", str(tmp_path)]
    return lambda *words: main(["run", *flags, *words])


def test_a_tag_selects_rows_and_the_gate_knows_them_by_it(run, tmp_path, capsys):
    floors = ["role_swap/voice=0", "role_swap/voice/role_swap=0", "role_swap=0"]
    assert run("--configs", "role_swap/voice", "role_swap", "--fail-under", *floors) == 0
    saved = json.loads((tmp_path / "results.json").read_text())["configs"]
    tagged, whole = saved["role_swap/voice"], saved["role_swap"]
    assert 0 < tagged["n"] < whole["n"]
    assert whole["slices"]["voice"].items() <= tagged.items()
    assert "  role_swap/voice: accepts" in capsys.readouterr().out
    assert main(["report", str(tmp_path), "--fail-under", "role_swap/voice=0.5"]) == 3


def test_a_limit_samples_the_tagged_rows():
    results = score(accepts, configs="role_swap/voice", source="sample", limit=8)
    assert results.configs["role_swap/voice"].slices["voice"].n_sets == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("role_swap/vioce", "no test row of role_swap has the tag 'vioce'; its tags are "),
        ("role_swop/voice", "unknown configuration 'role_swop'"),
        ("role_swap/../x", "unknown configuration 'role_swap/../x'"),
        ("role_swap/", "unknown configuration 'role_swap/'"),
    ],
)
def test_a_wrong_tag_stops_the_run_before_it_starts(run, tmp_path, capsys, name, cause):
    assert run("--configs", "snli", name) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_bare_run_takes_every_configuration_in_order():
    assert Selection(ScoreOptions(model="any", source="sample")).names == list(ALL_CONFIGS)


def test_a_bare_run_shows_its_first_verdict_before_it_builds_more(
    run, tmp_path, monkeypatch, capsys
):
    before, build = {}, selection.config_rows

    def watched(name, *rest):
        before[name] = capsys.readouterr().out, (tmp_path / "report.html").exists()
        return build(name, *rest)

    monkeypatch.setattr(selection, "ALL_CONFIGS", FIRST)
    monkeypatch.setattr(selection, "config_rows", watched)
    assert run() == 0
    printed, has_page = before["snli"]
    assert (list(before), has_page) == (list(FIRST), True)
    assert "has not passed" in printed
    assert "  role_swap: accepts" in printed


def test_a_server_answers_the_first_before_more_is_built(monkeypatch):
    events, build = [], selection.config_rows
    monkeypatch.setattr(selection, "ALL_CONFIGS", FIRST)
    monkeypatch.setattr(selection, "config_rows", lambda n, *a: events.append(n) or build(n, *a))
    with chat_server(judge) as server:
        options = {"source": "sample", "limit": 4, "on_result": lambda *_: events.append("shown")}
        score("judge", endpoint=server.url, **options)
    assert events == ["role_swap", "shown", "snli", "passive", "shown", "shown"]


def test_a_failed_download_loses_no_result_and_passes_no_gate(run, tmp_path, monkeypatch, caplog):
    tried, build = [], selection.config_rows

    def offline(name, *rest):
        tried.append(name)
        if name in ("fever", "birthday"):
            raise SourceError("could not download it")
        return build(name, *rest)

    def saved():
        results = json.loads((tmp_path / "results.json").read_text())
        return list(results["configs"]), results["complete"]

    monkeypatch.setattr(selection, "ALL_CONFIGS", ("role_swap", "fever", "birthday", "snli"))
    with monkeypatch.context() as patch:
        patch.setattr(selection, "config_rows", offline)
        assert run() == 0
        assert (saved(), "birthday" in tried) == ((["role_swap", "snli"], False), False)
        assert "birthday is not scored: could not download it" in caplog.text
        assert "This run is unfinished" in (tmp_path / "report.html").read_text()
        assert main(["report", str(tmp_path), "--fail-under", "snli=0"]) == 1
        with pytest.raises(SourceError):
            score(accepts, configs=["snli", "fever"], source="sample")
    assert run() == 0
    assert (len(saved()[0]), saved()[1]) == (4, True)


def test_training_takes_a_tag_and_does_without_validation_rows_that_lack_it():
    def tags(split):
        rows = load("role_swap", split=split, source="sample")
        return {tag for own in rows["tags"] for tag in own}

    names = [f"role_swap/{tag}" for tag in ("voice", min(tags("train") - tags("validation")))]
    data = training_data(TrainOptions(model="any", output="run", train_on=names, source="sample"))
    assert [[rows.name for rows in sets] for sets in (data.train, data.validation)] == [
        names,
        names[:1],
    ]
    assert all("voice" in own for own in data.train[0].dataset["tags"])
    assert not data.has_fever


def test_overwriting_leaves_no_predictions_of_a_tag(run, tmp_path):
    assert run("--configs", "role_swap/voice") == run("--configs", "snli", "--overwrite") == 0
    assert [path.name for path in tmp_path.rglob("*.jsonl")] == ["snli.jsonl"]


def test_results_carry_the_digest_of_the_rows_whatever_the_model_folds():
    rows = RowSet("snli", load("snli", split="test", source="sample"))
    found = score(accepts, configs="snli", source="sample").configs["snli"]
    assert (found.two_way, found.rows_digest) == (True, rows.rows_digest)


def test_an_export_of_the_sample_cannot_pass_for_the_real_build(repository):
    source = repository / "tests" / "fixtures" / "export_v2"
    results = score(accepts, configs="role_swap", source=source)
    assert results.source == f"{source} (an export of sample, seed 42)"
    assert SAMPLE_CAUTION in results.warnings


def test_the_digest_is_of_texts_and_labels_alone():
    rows = load("role_swap", split="test", source="sample")

    def digest(**changes):
        changed = type(rows).from_list(
            [row | changes if n == 1 else row for n, row in enumerate(rows)], rows.features
        )
        return RowSet("any", changed).rows_digest

    same = RowSet("a", rows).rows_digest
    assert RowSet("b", rows.select(reversed(range(len(rows))))).rows_digest == same
    assert digest(id="other", tags=["other"]) == same
    assert len({same, digest(premise="A."), digest(hypothesis="A."), digest(label=0)}) == 4

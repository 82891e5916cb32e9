"""A checker whose weights we cannot see never gets credit for another's answers."""

import json
from contextlib import suppress

import pytest

from adversarial_nli import score
from adversarial_nli.errors import ModelError
from adversarial_nli.evaluation.answers import WITNESSES
from adversarial_nli.evaluation.run_folder import RunFolder
from tests.chat_server import chat_server
from tests.claims import EASY, claims, supported

ROWS = claims(300)


class Service:
    """What a function calls. It changes on the rows, and never on the easy pairs."""

    def __init__(self):
        self.gullible, self.fails_after, self.slips, self.asked = False, None, 0, []

    def support(self, premise, hypothesis):
        if not premise.startswith("Box"):
            return supported([premise], [hypothesis])[0]
        if len(self.asked) == self.fails_after:
            raise TimeoutError
        self.asked.append(hypothesis)
        self.slips -= 1
        if self.slips >= 0:
            return 0.5
        return 0.9 if self.gullible else supported([premise], [hypothesis])[0]


@pytest.fixture
def service():
    return Service()


@pytest.fixture
def run(service, tmp_path):
    def function(premises, hypotheses):
        return list(map(service.support, premises, hypotheses))

    def accuracies(**options):
        service.asked.clear()
        results = score(function, output=tmp_path, **{"dataset": ROWS} | options)
        return [result.accuracy for result in results.configs.values()]

    return accuracies


def interrupted(service, run, after=200, **options):
    service.fails_after = after
    with pytest.raises(ModelError, match="TimeoutError"):
        run(**options)
    service.fails_after = None


def test_a_finished_run_is_asked_again(service, run, caplog):
    assert run() == [1]
    service.gullible = True
    assert run() == [0.5]
    assert "asking every pair again" in caplog.text


def test_a_finished_run_of_a_server_is_asked_again(tmp_path):
    with chat_server(lambda request: "Yes") as server:
        for _ in range(2):
            score("judge", endpoint=server.url, dataset=ROWS[:6], output=tmp_path)
        assert len(server.requests) == 2 * (EASY + 6)


def test_a_repeat_that_cannot_reach_its_server_loses_nothing(tmp_path):
    with chat_server(lambda request: "Yes") as server:
        first = score("judge", endpoint=server.url, dataset=ROWS[:6], output=tmp_path)
    with pytest.raises(ModelError):
        score("judge", endpoint=server.url, dataset=ROWS[:6], output=tmp_path)
    assert RunFolder(tmp_path).read_results() == first


@pytest.mark.parametrize("slips", [0, 2])
def test_an_unfinished_run_resumes_once_a_sample_is_confirmed(service, run, caplog, slips):
    interrupted(service, run)
    service.slips = slips
    assert run() == [1]
    assert len(service.asked) == len(ROWS) - 192 + 2 * WITNESSES + slips
    assert f"a sample of {2 * WITNESSES} saved answers was confirmed" in caplog.text


def test_an_unfinished_run_of_a_changed_model_starts_afresh(service, run, caplog, tmp_path):
    sets = {"dataset": [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]}
    for file, rows in zip(sets["dataset"], (ROWS[:100], ROWS[100:]), strict=True):
        file.write_text("\n".join(map(json.dumps, rows)))
    interrupted(service, run, **sets)
    service.gullible = True
    assert run(**sets) == [0.5, 0.5]
    assert "starting afresh" in caplog.text


def test_finished_sets_whose_answers_are_gone_are_asked_again(service, run, tmp_path):
    def stop(name, result):
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        run(on_result=stop)
    RunFolder(tmp_path).answers_file.unlink()
    service.gullible = True
    assert run() == [0.5]


def test_overwrite_starts_afresh(service, run):
    interrupted(service, run)
    assert run(overwrite=True) == [1]
    assert sorted(service.asked) == sorted(row["hypothesis"] for row in ROWS)

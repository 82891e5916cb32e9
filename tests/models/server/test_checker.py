"""A model behind a server: a stand-in for the faults, and `transformers serve` for real."""

import json
import re
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress

import pytest

from adversarial_nli import score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.prompts import DEFAULT_PROMPT
from tests.chat_server import chat_server, completion, failure, judge, on_rows
from tests.claims import EASY, claims, saved_rows

KEY = "sk-made-up-for-a-test"
ROWS = claims(6)


def confirmed(log):
    """How many saved answers a resumed run asked for again."""
    return int(re.search(r"a sample of (\d+) saved answers was confirmed", log)[1])


def scored(respond, rows=ROWS, **options):
    with chat_server(respond) as server:
        return score("judge", endpoint=server.url, dataset=rows, **options), server.requests


def test_requests_are_counted_before_and_tokens_after(caplog, save_rows):
    def respond(request):
        assert f"making {EASY + 8} requests" in caplog.text
        return judge(request)

    results, requests = scored(respond, [save_rows(ROWS, "a"), save_rows(claims(8), "b")])
    assert [found.accuracy for found in results.configs.values()] == [1, 1]
    assert results.checker["requests"] == len(requests) == EASY + 8
    assert (results.checker["prompt"], results.warnings) == (DEFAULT_PROMPT, [])
    assert "260 prompt tokens, 52 completion tokens" in caplog.text


def test_an_unreadable_answer_is_counted_kept_and_never_right(tmp_path):
    replies = {
        0: completion(None),
        1: completion("I cannot say <b>", [("I", [("I", 0.99), ("No", 0.001)])]),
        2: failure(400, "The prompt was flagged"),
    }
    respond = on_rows(lambda request, row: replies.get(row) or judge(request))
    found = scored(respond, output=tmp_path)[0].configs["dataset"]
    assert (found.n_unreadable, found.accuracy, found.false_accept_rate) == (3, 0.5, 1 / 3)
    rows = saved_rows(tmp_path)
    assert (rows[1].prediction, rows[1].unreadable) == (None, "no clear verdict: I cannot say <b>")
    assert rows[2].unreadable == "refused with HTTP 400: The prompt was flagged"
    assert "I cannot say &lt;b&gt;" in (tmp_path / "report.html").read_text()


def test_mostly_unreadable_answers_stop_the_run_and_are_asked_again(tmp_path):
    with chat_server(lambda _: "Hmm.") as server:
        options = {"endpoint": server.url, "dataset": claims(60), "output": tmp_path}
        with pytest.raises(ModelError, match=r"26 of the first 26 answers .* Hmm.'"):
            score("judge", concurrency=1, **options)
        assert len(server.requests) == EASY + 26
        server.respond = judge
        results = score("judge", **options)
    assert (results.configs["dataset"].accuracy, results.warnings) == (1, [])


def test_a_reasoning_model_gets_the_request_that_it_takes():
    def respond(request):
        if "max_tokens" in request:
            return failure(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.")
        for name in ("logprobs", "temperature"):
            if name in request:
                return failure(400, f"Unsupported parameter: '{name}'")
        if request["max_completion_tokens"] < 500:
            return completion("", finish="length")
        return f"<think>No. Yes.</think> {judge(request)}"

    results, requests = scored(respond)
    assert results.configs["dataset"].accuracy == 1
    assert len(requests) == EASY + len(ROWS) + 5


def test_rate_limits_and_outages_are_retried():
    faults = [failure(429, "slow down"), failure(503, "busy")] * 3
    late = [None, failure(500, "oops")]

    def respond(request):
        waiting = faults or (late if "Box 3" in request["text"] else [])
        return waiting.pop() if waiting else judge(request)

    assert scored(respond)[0].configs["dataset"].accuracy == 1
    assert faults == late == []


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (failure(401, f"Incorrect key {KEY[:9]}***"), "refuses the key in JUDGE_KEY"),
        (failure(403, f"{KEY} may not"), r"HTTP 403.*\*\*\* may not"),
        (failure(404, "no such model"), "no such model.*check the model's name 'judge'"),
        (failure(400, "bad model"), "HTTP 400.*bad model"),
        ((200, "<html>"), "did not answer with a chat completion"),
    ],
)
def test_a_wrong_key_model_or_address_fails_at_once(monkeypatch, answer, cause):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    with chat_server(lambda _: answer) as server, pytest.raises(ModelError, match=cause) as caught:
        score("judge", endpoint=server.url, dataset=ROWS, api_key_env="JUDGE_KEY")
    assert len(server.requests) == 1
    assert KEY[:9] not in str(caught.value)


def test_so_many_requests_are_under_way_at_once_and_no_more():
    together, open_now, most = threading.Barrier(4, timeout=60), set(), []

    def respond(request, row):
        open_now.add(row)
        most.append(len(open_now))
        if row:  # the first goes alone
            together.wait()
        open_now.remove(row)
        return judge(request)

    assert scored(on_rows(respond), claims(13), concurrency=4)[0].configs["dataset"].accuracy == 1
    assert max(most) == 4


def test_an_outage_that_lasts_keeps_every_finished_request(tmp_path, caplog):
    respond = on_rows(lambda request, row: failure(503, "down") if row == 9 else judge(request))
    with chat_server(respond) as server:
        options = {"endpoint": server.url, "dataset": claims(20), "output": tmp_path}
        with pytest.raises(ModelError, match=r"HTTP 503.*at every try"):
            score("judge", **options)
        server.respond = judge
        results = score("judge", **options)
    again = confirmed(caplog.text)
    assert results.checker["requests"] == EASY + 20 + again
    times = Counter(request["text"] for request in server.requests)
    assert sum(n - 1 for text, n in times.items() if "Box 9" not in text) == again


@pytest.mark.slow
def test_a_kill_repeats_no_finished_request(tmp_path, save_rows, caplog):
    def respond(request, row):
        if row == 12 and process.poll() is None:
            process.kill()
            return None
        return judge(request)

    with chat_server(on_rows(respond)) as server:
        words = ["run", "--model", "judge", "--endpoint", server.url, "--concurrency", "1"]
        words += ["--dataset", str(save_rows(claims(20))), "--output", str(tmp_path)]
        script = f"from adversarial_nli.cli.main import main; main({words})"
        process = subprocess.Popen([sys.executable, "-c", script])
        assert process.wait() < 0
        assert main(words) == 0
    answered = EASY + 20 + confirmed(caplog.text)
    assert len(server.requests) == answered + 1
    used = json.loads((tmp_path / "results.json").read_text())["checker"]
    assert used["prompt_tokens"] == 10 * answered


def test_another_model_or_prompt_is_another_run(tmp_path):
    prompt = "Text: {premise}\nClaim: {hypothesis}\nReply as {'answer': ...}"
    with chat_server(judge) as server:
        options = {"endpoint": server.url, "dataset": ROWS, "output": tmp_path}
        assert score("judge", prompt=prompt, **options).checker["prompt"] == prompt
        assert server.requests[0]["text"].endswith("Reply as {'answer': ...}")
        for model, other in ("judge", None), ("other", prompt):
            with pytest.raises(UsageError, match="another run's results"):
                score(model, prompt=other, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"endpoint": "localhost:8000"}, "--endpoint must be an address"),
        ({"concurrency": 0}, "--concurrency must be 1 or more"),
        ({"precision": "bf16"}, "--precision does not apply"),
    ],
)
def test_a_mistake_is_refused_before_any_request(options, cause):
    with chat_server(judge) as server, pytest.raises(UsageError, match=cause):
        score("judge", dataset=ROWS, **{"endpoint": server.url} | options)
    assert not server.requests


@pytest.mark.large_model
def test_a_real_server_answers_as_its_checkpoint_does(tmp_path):
    for module in ("fastapi", "uvicorn"):
        pytest.importorskip(module)
    name, rows = "HuggingFaceTB/SmolLM2-135M-Instruct", claims(4)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    serve = [sys.executable, "-m", "transformers.cli.transformers", "serve", name, "--port", port]
    settings = ["--host", "127.0.0.1", "--device", "cpu", "--dtype", "float32"]
    process = subprocess.Popen([*map(str, serve), *settings])
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.5)
        assert process.poll() is None
        endpoint = f"http://127.0.0.1:{port}/v1"
        served = score(name, endpoint=endpoint, dataset=rows, output=tmp_path / "served")
    finally:
        process.kill()
        process.wait()
    assert served.checker["prompt_tokens"] > 0 == served.configs["dataset"].n_unreadable
    score(name, dataset=rows, precision="fp32", output=tmp_path / "local")
    said = [[row.prediction for row in saved_rows(tmp_path / run)] for run in ("served", "local")]
    assert said[0] == said[1]

"""Keys go only where they are meant to, and no secret reaches a file or a message."""

import json
import logging
from base64 import b64encode
from urllib.parse import unquote

import httpx2
import pytest

from adversarial_nli import score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import UsageError
from adversarial_nli.models.server.client import Client
from adversarial_nli.models.server.endpoint import Endpoint
from tests.chat_server import chat_server, completion, failure, judge, on_rows
from tests.claims import claims

KEY = "sk-made-up"
AMBIENT = {
    "OPENAI_API_KEY": KEY,
    "OPENAI_ORG_ID": "org-made-up",
    "OPENAI_PROJECT_ID": "proj-made-up",
    "OPENAI_CUSTOM_HEADERS": "X-Team: team-made-up",
}


@pytest.fixture(autouse=True)
def ambient(monkeypatch):
    for name, value in AMBIENT.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def sent_to(monkeypatch):
    """The request for an address. Nothing connects, as the transport is replaced."""
    requests = []

    def handle(_, request):
        requests.append(request)
        return httpx2.Response(200, json=completion("Yes")[1])

    monkeypatch.setattr(httpx2.HTTPTransport, "handle_request", handle)

    def send(address, variable=None):
        Client(Endpoint(address, variable)).post({})
        return requests.pop()

    return send


@pytest.mark.parametrize("address", ["https://api.openai.com/v1", "https://eu.api.openai.com/v1"])
def test_openai_gets_its_variables(sent_to, address):
    headers = sent_to(address).headers
    assert headers["Authorization"] == f"Bearer {KEY}"
    assert {"org-made-up", "proj-made-up", "team-made-up"} < set(headers.values())


@pytest.mark.parametrize(
    "address",
    [
        "http://api.openai.com/v1",
        "https://api.openai.com.example/v1",
        "https://api.openai.com@judge.example/v1",
        "https://judge.example/api.openai.com",
    ],
)
def test_no_other_host_gets_them(sent_to, address):
    assert "made-up" not in " ".join(sent_to(address).headers.values())


def test_a_named_key_alone_is_sent_and_a_query_stays_last(sent_to):
    base = "https://judge.example/openai/deployments/mini"
    for given in (base, f"{base}/", f"{base}/chat/completions"):
        request = sent_to(f"{given}?api-version=2024-10-21&code=a%2Bb", "OPENAI_API_KEY")
        assert request.url == f"{base}/chat/completions?api-version=2024-10-21&code=a%2Bb"
        secret = {name: value for name, value in request.headers.items() if "made-up" in value}
        assert secret == {"authorization": f"Bearer {KEY}", "api-key": KEY}


def test_a_redirect_to_another_server_takes_no_key(ask):
    with chat_server(judge) as other:
        moved = 307, {}, ("Location", f"{other.url}/chat/completions")
        found, requests = ask(lambda _: moved, api_key_env="OPENAI_API_KEY")
    assert (requests[0]["key"], found.unreadable) == (f"Bearer {KEY}", {})
    assert "made-up" not in json.dumps(other.requests)


@pytest.mark.parametrize("login", ["", "ann-s3cret:s3cret%2Fword@"])
@pytest.mark.parametrize("status", [200, 400, 404, 503])
def test_no_secret_reaches_a_file_or_message(tmp_path, capsys, caplog, save_rows, login, status):
    caplog.set_level(logging.DEBUG)

    def respond(request, row):
        echo = f"{request['path']} {unquote(request['path'])} {request['key']}"
        echo += " s3cret/word" if login else ""
        return judge(request) if row else echo if status == 200 else failure(status, echo)

    with chat_server(on_rows(respond)) as server:
        address = f"http://{login}127.0.0.1:{server.server_port}/s3cret-path/v1?k=s3cret%2Bquery"
        words = ["--endpoint", address, "--dataset", str(save_rows(claims(4)))]
        words += [] if login else ["--api-key-env", "OPENAI_API_KEY"]
        exit_status = main(["run", "--model", "judge", *words, "--output", str(tmp_path)])
    assert exit_status == (status in (404, 503))
    basic = b64encode(b"ann-s3cret:s3cret/word").decode()
    assert server.requests[0]["key"] == (f"Basic {basic}" if login else f"Bearer {KEY}")
    assert server.requests[0]["path"] == "/s3cret-path/v1/chat/completions?k=s3cret%2Bquery"
    files = [file.read_text(errors="replace") for file in tmp_path.rglob("*") if file.is_file()]
    everything = " ".join([*files, *capsys.readouterr(), caplog.text])
    assert "/***/v1" in everything
    assert [secret for secret in ("s3cret", KEY, basic) if secret in everything] == []


def test_addresses_that_differ_only_in_a_secret_are_told_apart():
    ends = ["h/v1", "h/a/v1", "h/b/v1", "h/v1?k=a", "h/v1?k=b", "u:a@h/v1", "u:b@h/v1"]
    addresses = [Endpoint(f"http://{end}").address for end in ends]
    assert (addresses[0], len(set(addresses))) == ("http://h/v1", len(ends))


@pytest.mark.parametrize(
    ("variable", "cause"), [("NO_SUCH_KEY", "NO_SUCH_KEY is not set"), (KEY, "not a key$")]
)
def test_a_variable_that_is_not_set_is_refused(ask, variable, cause):
    with pytest.raises(UsageError, match=cause):
        ask(judge, api_key_env=variable)


def test_the_variable_does_not_make_another_run(tmp_path):
    with chat_server(judge) as server:
        options = {"endpoint": server.url, "dataset": claims(2), "output": tmp_path}
        first = score("judge", **options)
        assert score("judge", api_key_env="OPENAI_API_KEY", **options).request == first.request

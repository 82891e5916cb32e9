"""`export --push-to-hub`, with the real client against a stand-in for the Hub on this machine."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from adversarial_nli.cli.main import main

REPOSITORY = "owner/pairs"
TOKEN = "hf_standin"


class StandIn(BaseHTTPRequestHandler):
    """One dataset repository. `server.files` is None until it is created."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.answer(self.path.split("?")[0], body)
        self.send_response(status)
        if status == 404:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_GET

    def answer(self, path, body):
        hub, url = self.server, f"{constants.ENDPOINT}/datasets/{REPOSITORY}"
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"error": "Invalid credentials"}
        match path.removeprefix(f"/api/datasets/{REPOSITORY}"):
            case "/api/whoami-v2":
                return 200, {"auth": {"accessToken": hub.token}}
            case "/api/validate-yaml":
                return 200, {}
            case "/auth-check/write" if hub.files is not None:
                return 403 if hub.read_only else 200, {}
            case "/api/repos/create" if json.loads(body)["type"] == "dataset":
                if hub.files is None:
                    asked = json.loads(body)
                    hub.private = asked.get("private") or asked.get("visibility") == "private"
                hub.files = hub.files or {}
                return 200, {"url": url}
            case "" if hub.files is not None:
                return 200, {"id": REPOSITORY, "private": hub.private}
            case "/tree/main" if hub.files is not None:
                return 200, [{"type": "file", "path": p, "size": 1, "oid": "0"} for p in hub.files]
            case "/preupload/main":
                mode = {"uploadMode": "regular", "shouldIgnore": False}
                return 200, {"files": [file | mode for file in json.loads(body)["files"]]}
            case "/commit/main" if hub.read_only:
                return 403, {"error": "the token may not write"}
            case "/commit/main":
                for key, value in (json.loads(line).values() for line in body.splitlines()):
                    if key == "file":
                        hub.files[value["path"]] = base64.b64decode(value["content"])
                    elif key == "deletedFile":
                        del hub.files[value["path"]]
                return 200, {"commitUrl": f"{url}/commit/0", "commitOid": "0"}
        return 404, {"error": "not found"}

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.files, server.read_only, server.token = None, False, {"role": "write"}
        server.private = False
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "no_token"))
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def push(hub, repository, tmp_path):
    source = repository / "tests" / "fixtures" / "export_v1"
    words = ["export", str(tmp_path / "out"), "--source", str(source), "--push-to-hub"]
    return lambda *flags: main([*words, *flags])


def test_the_export_is_uploaded_and_nothing_else_in_its_folder(hub, push, tmp_path, capsys):
    (out := tmp_path / "out").mkdir()
    (out / "private.txt").write_text("mine")
    assert push(REPOSITORY) == 0
    (out / "private.txt").unlink()
    files = {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*.*")}
    here, there = (
        b"import os\n\npath = os.getcwd()  # this folder",
        f'\npath = "{REPOSITORY}"'.encode(),
    )
    assert hub.files == files | {"README.md": files["README.md"].replace(here, there)}
    assert there in hub.files["README.md"]
    assert "person_rev/test.parquet" in hub.files
    assert f"Pushed to {constants.ENDPOINT}/datasets/{REPOSITORY}" in capsys.readouterr().out


@pytest.mark.parametrize("flags", [(), ("--public",)])
@pytest.mark.parametrize("existing", [None, "private", "public"])
def test_a_new_repository_is_private_unless_asked_and_an_old_one_stays_as_it_is(
    hub, push, flags, existing, capsys
):
    if existing:
        hub.files, hub.private = {}, existing == "private"
    assert push(REPOSITORY, *flags) == 0
    expected = existing or ("public" if flags else "private")
    assert hub.private == (expected == "private")
    assert f"which is {expected}" in capsys.readouterr().out


def test_public_alone_is_refused(tmp_path, capsys):
    assert main(["export", str(tmp_path / "out"), "--source", "sample", "--public"]) == 1
    assert "--public is for --push-to-hub" in capsys.readouterr().err


def test_a_second_push_removes_stale_splits_alone(hub, push):
    hub.files = dict.fromkeys(["adversarial_nli.json", "snli/train.parquet", "notes.md"], b"old")
    assert push(REPOSITORY) == 0
    assert [name for name, content in hub.files.items() if content == b"old"] == ["notes.md"]


def test_another_dataset_is_not_replaced_unasked(hub, push, capsys):
    hub.files = {"README.md": b"mine"}
    assert push(REPOSITORY) == 1
    assert "pass --overwrite" in capsys.readouterr().err
    assert hub.files == {"README.md": b"mine"}
    assert push(REPOSITORY, "--overwrite") == 0
    assert b"config_name: birthday" in hub.files["README.md"]


@pytest.mark.parametrize(
    ("name", "token", "cause"),
    [
        ("pairs", TOKEN, "owner/name"),
        (REPOSITORY, "", "needs a write token"),
        (REPOSITORY, "hf_wrong", "Invalid user token"),
    ],
)
def test_a_doomed_push_stops_before_the_build(
    push, tmp_path, monkeypatch, capsys, name, token, cause
):
    monkeypatch.setenv("HF_TOKEN", token)
    assert push(name) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("token", "files"),
    [
        ({"role": "read"}, None),
        ({"fineGrained": {"scoped": [{"permissions": ["repo.content.read"]}]}}, None),
        ({"role": "write"}, {}),  # someone else's repository
    ],
)
def test_a_token_that_may_not_write_stops_before_the_build(
    hub, push, tmp_path, capsys, token, files
):
    hub.token, hub.files, hub.read_only = token, files, True
    assert push(REPOSITORY) == 1
    assert f"may not write to {REPOSITORY}" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_refused_upload_keeps_the_folder(hub, push, tmp_path, capsys):
    hub.read_only = True
    assert push(REPOSITORY) == 1
    assert f"could not push to {REPOSITORY}: 403" in capsys.readouterr().err
    assert (tmp_path / "out" / "adversarial_nli.json").exists()

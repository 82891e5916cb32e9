"""Downloads, against a server that these tests start. No test names an official host."""

import hashlib
import io
import signal
import subprocess
import sys
import tarfile
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from types import SimpleNamespace
from zipfile import ZipFile

import pyarrow as pa
import pytest

from adversarial_nli import load
from adversarial_nli.errors import SourceError
from adversarial_nli.language import pipeline
from adversarial_nli.runtime.cache import CACHE_VARIABLE
from adversarial_nli.sources import download, upstream
from adversarial_nli.sources.download import Remote, fetch
from adversarial_nli.sources.locate import SAMPLE_FOLDER, SOURCE_VARIABLE

BODY = Random(0).randbytes(400_000)
FETCH = "from adversarial_nli.sources.download import Remote, fetch; fetch({!r}, advice='')"


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`, once it has acted out each of `server.faults`."""

    def do_GET(self):
        name, asked = self.path[1:], self.headers["Range"]
        self.server.requests.append((name, asked))
        fault = self.server.faults.pop(0) if self.server.faults else None
        body = b"<html>Try later</html>" if fault == "error page" else self.server.files[name]
        start = int(asked[len("bytes=") : -1]) if asked and fault != "no ranges" else 0
        if fault == "hang up":
            return
        if isinstance(fault, int) or start >= len(body):
            self.send_error(fault or 416)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        self.wfile.write(body[start : len(body) // 2 if fault in ("cut off", "stall") else None])
        if fault == "stall":
            self.rfile.read()  # until the client has gone

    def log_message(self, *args):
        pass


class Server(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.requests = {}, [], []

    def publish(self, name, body):
        self.files[name] = body
        url = f"http://127.0.0.1:{self.server_port}/{name}"
        return Remote(url, len(body), hashlib.sha256(body).hexdigest())

    def fetched(self):
        return [name for name, _ in self.requests]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def zipped(folder, pattern):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in SAMPLE_FOLDER.glob(pattern):
            archive.write(path, f"{folder}/{path.name}")
            archive.writestr(f"__MACOSX/{folder}/._{path.name}", b"\x00\x05\x16\x07\xff")
    return buffer.getvalue()


@pytest.fixture
def official(server, monkeypatch):
    """The server, standing in for every official host with the sample's files."""
    archives = {
        "snli_1.0.zip": zipped("snli_1.0", "snli_*"),
        "wiki-pages.zip": zipped("wiki-pages", "wiki-pages/*"),
    }
    remotes = {
        name: server.publish(name, archives.get(name) or (SAMPLE_FOLDER / name).read_bytes())
        for name in upstream.OFFICIAL
    }
    monkeypatch.setattr(upstream, "OFFICIAL", remotes)
    return server


def kept(remote):
    return [path.name for path in remote.path.parent.iterdir() if path.suffix != ".lock"]


def test_a_file_is_fetched_once(server):
    remote = server.publish("a.zip", BODY)
    for _ in range(2):
        assert fetch(remote, advice="")[0].read_bytes() == BODY
    assert server.fetched() == kept(remote) == ["a.zip"]


def test_every_size_is_said_before_the_first_download(server, caplog):
    remotes = server.publish("a.zip", BODY), server.publish("b.zip", BODY * 3)
    server.faults = [404]
    with pytest.raises(SourceError):
        fetch(*remotes, advice="")
    assert "a.zip (0.4 MB), b.zip (1.2 MB)" in caplog.text


def test_progress_is_shown_on_a_terminal(server, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    fetch(server.publish("a.zip", BODY), advice="")
    assert "a.zip: 100%" in terminal.getvalue()


@pytest.mark.parametrize("faults", [[429], [500, 503], ["hang up"], ["cut off"]])
def test_a_passing_fault_is_retried(server, faults):
    server.faults = list(faults)
    assert fetch(server.publish("a.zip", BODY), advice="")[0].read_bytes() == BODY
    assert len(server.requests) == len(faults) + 1


def test_a_server_that_cannot_resume_sends_the_file_afresh(server):
    server.faults = ["cut off", "no ranges"]
    assert fetch(server.publish("a.zip", BODY), advice="")[0].read_bytes() == BODY
    assert len(server.requests) == 2


def test_a_cut_off_download_resumes_in_a_later_call(server):
    remote = server.publish("a.zip", BODY)
    server.faults = ["cut off", 500, 500, 500]
    with pytest.raises(SourceError, match="HTTP 500"):
        fetch(remote, advice="")
    assert not remote.path.exists()
    assert fetch(remote, advice="")[0].read_bytes() == BODY
    assert server.requests[-1][1].startswith("bytes=1")


def test_a_download_killed_half_way_asks_only_for_the_rest(server):
    remote = server.publish("a.zip", BODY)
    server.faults = ["stall"]
    partial = remote.path.with_name("a.zip.partial")
    with subprocess.Popen([sys.executable, "-c", FETCH.format(remote)]) as process:
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert not remote.path.exists()
    held = partial.stat().st_size
    assert fetch(remote, advice="")[0].read_bytes() == BODY
    assert server.requests == [("a.zip", None), ("a.zip", f"bytes={held}-")]


def test_a_download_killed_after_its_last_byte_is_finished(server):
    remote = server.publish("a.zip", BODY)
    fetch(remote, advice="")[0].rename(f"{remote.path}.partial")
    assert fetch(remote, advice="")[0].read_bytes() == BODY


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([404], "HTTP 404"),
        ([429] * 4, "HTTP 429"),
        (["hang up"] * 4, "ConnectionError"),
        (["error page"], "wrong checksum"),
    ],
)
def test_a_failure_names_the_file_and_the_way_out_and_keeps_nothing(official, faults, cause):
    official.faults = list(faults)
    with pytest.raises(SourceError, match=rf"snli_1\.0\.zip.*{cause}.*--source"):
        load("snli")
    assert len(official.requests) == len(faults)
    assert kept(upstream.OFFICIAL["snli_1.0.zip"]) == []
    assert load("snli")["test"].num_rows > 0


def test_a_zip_that_the_server_holds_cut_off_is_refused(official):
    official.files["snli_1.0.zip"] = official.files["snli_1.0.zip"][:-500]
    with pytest.raises(SourceError, match=r"snli_1\.0\.zip arrived with the wrong checksum"):
        load("snli")
    assert kept(upstream.OFFICIAL["snli_1.0.zip"]) == []


def test_no_source_means_the_official_files_and_snli_fetches_no_fever(official):
    assert load("snli", split="test")[:] == load("snli", split="test", source="sample")[:]
    assert official.fetched() == ["snli_1.0.zip"]


def test_a_fever_split_fetches_its_own_claims_and_the_pages_once(official):
    assert load("fever", split="test")[:] == load("fever", split="test", source="sample")[:]
    assert official.fetched() == ["paper_test.jsonl", "wiki-pages.zip"]
    load("fever")
    assert official.fetched()[2:] == ["train.jsonl", "paper_dev.jsonl"]


def test_a_source_that_is_named_never_falls_back_to_a_download(official, tmp_path, monkeypatch):
    monkeypatch.setenv(SOURCE_VARIABLE, str(tmp_path))
    with pytest.raises(SourceError, match=r"snli_1\.0_test\.jsonl"):
        load("snli")
    assert official.requests == []


def test_a_file_that_cannot_fit_is_not_asked_for(server, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=100_000))
    with pytest.raises(SourceError, match=r"needs 0\.4 MB .* 0\.1 MB free: make room"):
        fetch(server.publish("a.zip", BODY), advice="")
    assert server.requests == []


def test_a_first_large_build_says_what_it_takes_and_checks_the_disk(official, monkeypatch, caplog):
    pages = replace(upstream.OFFICIAL["wiki-pages.zip"], size=1_750_000_000)
    monkeypatch.setitem(upstream.OFFICIAL, "wiki-pages.zip", pages)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=5e9))
    with pytest.raises(SourceError, match=r"building person_rev needs 12\.8 GB .* 5\.0 GB free"):
        load("person_rev")
    assert "2.2 GB of downloads and about 12.8 GB of disk" in caplog.text
    assert "an index of Wikipedia, dslim/bert-base-NER" in caplog.text
    assert official.requests == []


def test_a_small_build_is_not_announced(official, caplog):
    load("fever", split="test")
    assert "for the first time" not in caplog.text


def conda_package(name, path, body):
    packed, archive = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        member = tarfile.TarInfo(path)
        member.size = len(body)
        tar.addfile(member, io.BytesIO(body))
    with ZipFile(archive, "w") as outer:
        outer.writestr(f"pkg-{name}.tar.zst", pa.compress(packed.getvalue(), "zstd", asbytes=True))
    return archive.getvalue()


def test_the_parser_resumes_like_any_download_and_leaves_no_archive(server, monkeypatch):
    absent = replace(pipeline.PROSE, package="en_absent")
    name = f"spacy-model-{absent.name}-{absent.conda_build}"
    package = conda_package(name, f"site-packages/en_absent/{absent.name}/weights", BODY)
    remote = server.publish(f"channel/noarch/{name}.conda", package)
    absent = replace(absent, size=remote.size, conda_sha256=remote.sha256)
    monkeypatch.setattr(pipeline, "_CHANNEL", remote.url.partition("/noarch")[0])
    server.faults = ["cut off", 404]
    with pytest.raises(SourceError, match=f"HTTP 404.*set {absent.variable}"):
        pipeline.default_location(absent)
    assert pipeline.must_fetch(absent)
    assert (pipeline.default_location(absent) / "weights").read_bytes() == BODY
    assert server.requests[-1][1].startswith("bytes=1")
    assert not pipeline.must_fetch(absent)
    assert kept(remote) == []

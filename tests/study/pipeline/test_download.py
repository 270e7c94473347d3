import hashlib
import os
import socket
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from runs import CLOSED_PORT

from whyodd import InputError
from whyodd.study.replication import download
from whyodd.study.replication.download import all_mirrors, fetch

CONTENT = b"a,b\n1,2\n" * 500
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """`/KIND` always misbehaves in that way, and `/KIND/once` only at the first request."""

    def do_GET(self):
        self.server.requests[self.path] += 1
        mended = self.path.endswith("/once") and self.server.requests[self.path] > 1
        kind = "good" if mended else self.path.split("/")[1]
        if kind == "dropped":
            return
        self.send_response({"missing": 404, "busy": 429, "failing": 503}.get(kind, 200))
        self.send_header("Content-Length", str(len(CONTENT)))
        if kind == "busy":
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write({"truncated": CONTENT[:100], "wrong": CONTENT[::-1]}.get(kind, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def direct_and_brisk(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "RETRY", download.RETRY.new(backoff_factor=0))


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.requests = Counter()
        Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.fixture
def target(tmp_path):
    return tmp_path / "down loads" / "data.csv"


def test_a_download_has_the_mode_of_any_new_file(server, target):
    previous = os.umask(0o002)
    try:
        fetch(target, SHA256, [f"{server}/good"], [])
    finally:
        os.umask(previous)
    assert target.read_bytes() == CONTENT
    assert target.stat().st_mode & 0o777 == 0o664


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("truncated", "broke off"),
        ("wrong", "SHA-256"),
        ("missing", "404"),
        ("failing", "503"),
        ("dropped", "closed"),
    ],
)
def test_a_bad_download_leaves_nothing_and_the_next_url_is_tried(server, target, kind, cause):
    with pytest.raises(InputError, match=cause):
        fetch(target, SHA256, [f"{server}/{kind}"], [])
    assert list(target.parent.glob("*")) == []
    assert fetch(target, SHA256, [f"{server}/{kind}", f"{server}/good"], []) == f"{server}/good"
    assert target.read_bytes() == CONTENT


@pytest.mark.parametrize("kind", ["truncated", "failing", "dropped"])
def test_a_passing_fault_is_retried(server, target, kind):
    fetch(target, SHA256, [f"{server}/{kind}/once"], [])
    assert target.read_bytes() == CONTENT


def test_a_busy_server_gets_the_time_that_it_asks_for(server, target):
    start = time.monotonic()
    fetch(target, SHA256, [f"{server}/busy/once"], [])
    assert time.monotonic() - start >= 1


def test_mirrors_come_first_and_are_checked_too(server, target, tmp_path):
    for name, content in {"stale": b"other data", "so fine": CONTENT}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "data.csv").write_bytes(content)
    mirrors = [str(tmp_path / name) for name in ("absent", "stale", "so fine")]
    for given, name, source in [
        (mirrors, "", f"{mirrors[2]}/data.csv"),
        ([tmp_path.joinpath("so fine").as_uri()], "", f"{mirrors[2]}/data.csv"),
        ([str(tmp_path)], "so fine/data.csv", f"{mirrors[2]}/data.csv"),
        ([f"{server}/good/"], "", f"{server}/good/data.csv"),
    ]:
        assert fetch(target, SHA256, [f"{server}/good"], given, name) == source
        target.unlink()


def test_each_cause_is_told_apart(server, target, monkeypatch):
    monkeypatch.setattr(download, "ANSWER_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        causes = {
            f"http://127.0.0.1:{silent.getsockname()[1]}/a": "no answer in 0.2 seconds",
            f"{server.replace('http', 'https')}/a": "TLS failed",
            f"{CLOSED_PORT}/a": "no network connection",
        }
        with pytest.raises(InputError) as refusal:
            fetch(target, SHA256, [*causes, f"{CLOSED_PORT}/not_tried"], [])
    assert all(f"{url}: {cause}" in str(refusal.value) for url, cause in causes.items())
    assert "not_tried" not in str(refusal.value)


def test_the_environments_mirrors_precede_the_configs(monkeypatch):
    monkeypatch.setenv("WHYODD_MIRRORS", "/my data, http://127.0.0.1/data")
    assert all_mirrors(["c"]) == ["/my data", "http://127.0.0.1/data", "c"]

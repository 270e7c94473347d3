import hashlib
import socket
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from whyodd import InputError
from whyodd.study.replication import download
from whyodd.study.replication.download import all_mirrors, discard_corrupt, fetch

CONTENT = b"a,b\n1,2\n" * 500
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        kind = self.path.split("/")[1]
        self.send_response(404 if kind == "missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"truncated": CONTENT[:100], "wrong": CONTENT[::-1]}.get(kind, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.fixture
def target(tmp_path):
    return tmp_path / "down loads" / "data.csv"


def test_a_good_download(server, target):
    fetch(target, SHA256, [f"{server}/good"], [])
    assert target.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("kind", "cause"), [("truncated", "transfer failed"), ("wrong", "SHA-256"), ("missing", "404")]
)
def test_a_bad_download_leaves_nothing_and_the_next_url_is_tried(server, target, kind, cause):
    with pytest.raises(InputError, match=cause):
        fetch(target, SHA256, [f"{server}/{kind}"], [])
    assert list(target.parent.iterdir()) == []
    assert fetch(target, SHA256, [f"{server}/{kind}", f"{server}/good"], []) == f"{server}/good"
    assert target.read_bytes() == CONTENT


def test_mirrors_come_first_and_are_checked_too(server, target, tmp_path):
    for name, content in {"stale": b"other data", "fine": CONTENT}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "data.csv").write_bytes(content)
    mirrors = [str(tmp_path / name) for name in ("absent", "stale", "fine")]
    assert fetch(target, SHA256, [f"{server}/good"], mirrors) == f"{mirrors[2]}/data.csv"
    target.unlink()
    assert fetch(target, SHA256, [], [f"{server}/good/"]) == f"{server}/good/data.csv"


def test_a_server_that_never_answers_is_given_up(target, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "ANSWER_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(InputError, match="no network"):
        fetch(target, SHA256, [f"http://127.0.0.1:{silent.getsockname()[1]}/data.csv"], [])


def test_the_environments_mirrors_precede_the_configs(monkeypatch):
    monkeypatch.setenv("WHYODD_MIRRORS", "/my data, http://127.0.0.1/data")
    assert all_mirrors(["c"]) == ["/my data", "http://127.0.0.1/data", "c"]


def test_only_corrupt_downloads_are_discarded(tmp_path):
    (tmp_path / "good").write_bytes(CONTENT)
    (tmp_path / "bad").write_bytes(CONTENT[:-1])
    discard_corrupt(tmp_path, dict.fromkeys(["good", "bad", "absent"], SHA256))
    assert [path.name for path in tmp_path.iterdir()] == ["good"]

"""Downloading the runtime, from a server of the tests' own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cardfx.tools.errors import UserError
from cardfx.web.export.runtime import PINS, Pin, cache_folder, download_runtime, local_runtime

CONTENT = bytes(range(256)) * 400
HASH = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Gives its `answers` in turn, and then the right file."""
    monkeypatch.setenv("CARDFX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            answer = server.answers.pop(0) if server.answers else "right"
            if answer == "missing":
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write({"wrong": CONTENT[::-1], "broken": CONTENT[:999]}.get(answer, CONTENT))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.asked = [], 0
        server.pins = {"one": Pin(f"http://127.0.0.1:{server.server_port}/one.whl", HASH)}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_it_is_damaged(server):
    file = download_runtime(server.pins)["one"]
    assert download_runtime(server.pins)["one"].read_bytes() == CONTENT
    assert server.asked == 1
    file.write_bytes(CONTENT[:-1])
    assert download_runtime(server.pins)["one"].read_bytes() == CONTENT
    assert local_runtime(file.parent, server.pins) == {"one": file}
    assert server.asked == 2


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("wrong", "wrong hash"), ("broken", "broke off after 999 of"), ("missing", "Not Found")],
)
def test_a_bad_download_is_explained_and_leaves_nothing(server, answer, cause):
    server.answers = [answer] * 9
    with pytest.raises(UserError, match=f"one.whl: .*{cause}.*--runtime"):
        download_runtime(server.pins)
    assert list((cache_folder() / "runtime").iterdir()) == []


def test_a_broken_transfer_is_tried_again(server):
    server.answers = ["broken"]
    assert download_runtime(server.pins)["one"].read_bytes() == CONTENT


def test_a_folder_is_checked_and_never_filled(server, tmp_path):
    with pytest.raises(UserError, match="no folder"):
        local_runtime(tmp_path / "none", server.pins)
    with pytest.raises(UserError, match=r"lacks .*/one\.whl"):
        local_runtime(tmp_path, server.pins)
    (tmp_path / "one.whl").write_bytes(b"other")
    with pytest.raises(UserError, match="wrong hash"):
        local_runtime(tmp_path, server.pins)
    assert server.asked == 0


def test_only_pillow_may_be_another_build_and_that_is_said(tmp_path, capsys):
    own = tmp_path / PINS["pillow"].file_name.replace("12.2.0", "12.3.0")
    own.write_bytes(b"own")
    assert local_runtime(tmp_path, {"pillow": PINS["pillow"]}) == {"pillow": own}
    assert "unchecked" in capsys.readouterr().out
    (tmp_path / PINS["pillow"].file_name).write_bytes(b"own")
    with pytest.raises(UserError, match="wrong hash"):
        local_runtime(tmp_path, {"pillow": PINS["pillow"]})

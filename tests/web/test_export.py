"""What an export refuses and writes. None of it needs a browser or the runtime."""

import gzip
import http.client
import json
import threading
import zipfile

import pytest

from cardfx.tools.cli.main import main
from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import find_source
from cardfx.web.export import game
from cardfx.web.export.packs import without_prose
from cardfx.web.export.server import make_server


def gathered(*include, scene="game.py"):
    return game.gather(find_source(scene), list(include), [])


def export(*words):
    with pytest.raises(SystemExit) as stop:
        main(["export", *words])
    return stop.value.code


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import socket", "socket cannot .* no sockets"),
        ("def later():\n  from websockets.sync import client", "line 2: websockets"),
        ("import threading as t\nt.Thread()", "threading.Thread .* async script"),
        ("from concurrent.futures import ThreadPoolExecutor", "no threads"),
        ("from urllib import request", "urllib.request"),
        ("import importlib\nimportlib.import_module('tkinter')", "tkinter"),
        ("import pymunk", "pymunk .* compiled"),
        ("import not_installed_anywhere", "not installed; pip install"),
        ("import arcade\narcade.PymunkPhysicsEngine()", "Pymunk"),
        ("from arcade import easing", "version 4"),
        ("import asyncio\nasyncio.run(main())", "its own loop"),
        ("import shelve", "use a SaveFile"),
        ("from cardfx.examples import hearts_rules", "copy the file"),
        ("import sys\nif sys.platform == 'win32':\n  pass\nelse:\n  import socket", "socket"),
        ("def broken(:", "cannot read"),
    ],
)
def test_an_import_that_cannot_work_is_refused(folder, capsys, code, words):
    root = folder("import helper", **{"helper.py": code})
    with pytest.raises(UserError, match=words):
        gathered()
    assert export("game.py", "-o", "site") == 2
    assert "helper.py" in capsys.readouterr().err
    assert not (root / "site").exists()


@pytest.mark.parametrize(
    "code",
    [
        "import threading, urllib.parse\nthreading.Lock()",
        "try:\n  import socket\nexcept ImportError:\n  pass",
        "import sys\nif sys.platform != 'emscripten':\n  import subprocess, online",
        "if TYPE_CHECKING:\n  import pymunk",
        "WEB = sys.platform == 'emscripten'\nif online and not WEB:\n  import socket",
        "def post():\n  if sys.platform.startswith('emscr'):\n    return\n  import socket",
        "try:\n  import online\nexcept ImportError:\n  pass",
    ],
)
def test_one_that_the_game_can_do_without_is_not(folder, code):
    folder(code, **{"online.py": "import socket"})
    assert gathered().packages == {"uniseg"}


def test_a_module_is_refused_though_it_was_optional_elsewhere(folder):
    folder("try: import online\nexcept: pass\nimport online", **{"online.py": "import socket"})
    with pytest.raises(UserError, match="socket"):
        gathered()


def test_pure_packages_come_with_what_they_need(folder):
    pytest.importorskip("markdown_it")  # which comes with all but the oldest Rich
    folder("import markdown_it\nopen('a.csv')", **{"a.csv": "Zoë".encode("cp1252")})
    assert gathered().packages == {"uniseg", "markdown_it", "mdurl", "chardet"}


def test_a_package_in_a_folder_of_the_users_is_not_taken_whole(folder, monkeypatch):
    root = folder("import shared", "../lib/shared/__init__.py", "../lib/shared/payroll.csv")
    monkeypatch.syspath_prepend(root.parent / "lib")
    with pytest.raises(UserError, match="link or copy it beside the game"):
        gathered()
    (root.parent / "lib/shared/main.py").write_text("import shared.rules")
    with pytest.raises(UserError, match=r"as shared\.module:View"):
        gathered(scene="../lib/shared/main.py")


def test_the_gallery_is_less_what_needs_a_server(folder):
    files = gathered(scene="gallery").files
    assert {"gallery.py", "hearts_rules.py", "battler_cards.csv"} <= set(files)
    assert [name for name in files if name.startswith("eights")] == []


def test_a_site_replaces_only_an_earlier_export(folder, capsys):
    root = folder("open('a.txt')", "a.txt", "theirs/index.html", "theirs.zip")
    assert [export("game.py", "-o", name) for name in ("theirs", "theirs.zip", "a.txt")] == [2] * 3
    assert export("game.py", "-o", "site") == 0
    assert "a.txt" in capsys.readouterr().out
    folder("'a.txt', 'site'", "site/CNAME")
    assert [export("game.py", "-o", name) for name in ("site.zip", "site.zip")] == [0, 0]
    assert export("game.py", "-o", "site", "--title", "A & B") == 0
    assert "<title>A &amp; B</title>" in (root / "site/index.html").read_text("utf-8")
    (pack,) = root.glob("site/**/game.bin")
    index = json.loads(gzip.decompress(pack.read_bytes()).partition(b"\n")[0])
    assert [path for path, _ in index] == ["/game/a.txt", "/game/game.py"]
    written = {
        f.relative_to(root / "site").as_posix() for f in root.glob("site/**/*") if f.is_file()
    }
    with zipfile.ZipFile(root / "site.zip") as archive:
        assert {*archive.namelist(), "CNAME"} == written


def test_an_export_that_has_been_edited_is_kept(folder, capsys):
    root = folder("open('art/a.png')", "art/a.png")
    assert [export("game.py", "-o", name) for name in ("site", "site.zip")] == [0, 0]
    page = root / "site" / "index.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert export("game.py", "-o", "site") == 0
    page.write_bytes(edited := page.read_bytes().replace(b"Loading", b"Laden"))
    with zipfile.ZipFile(root / "site.zip", "a") as archive:
        archive.writestr("cover.png", b"")
    assert [export("game.py", "-o", name) for name in ("site", "site.zip", "art", ".")] == [2] * 4
    errors = " ".join(capsys.readouterr().err.split())
    assert [errors.count(w) for w in ("been edited", "cover.png", "own files are")] == [1, 1, 2]
    assert page.read_bytes() == edited


def test_the_server_has_the_site_and_nothing_else(folder):
    folder("")
    with make_server({"index.html": b"page"}, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        answers = []
        for path in ("/?x=1", "/game.py"):
            connection = http.client.HTTPConnection(*server.server_address)
            connection.request("GET", path)
            answers.append(connection.getresponse().status)
            connection.close()
        server.shutdown()
    assert (server.server_address[0], answers) == ("127.0.0.1", [200, 404])


def test_trimmed_source_means_the_same_on_the_same_lines():
    source = '''"""Prose."""
# a comment
def é(): "More"; return 1
class Empty:
    """Two
    lines."""
text = """
# kept
"""
line = (lambda: 0).__code__.co_firstlineno
'''
    names = {}
    exec(trimmed := without_prose(source.encode()), names)
    assert (names["é"](), names["text"], names["line"]) == (1, "\n# kept\n", 10)
    assert not any(word in trimmed for word in (b"Prose", b"comment", b"lines"))

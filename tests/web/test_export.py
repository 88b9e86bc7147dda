"""What an export takes, refuses and writes. None of it needs a browser or the runtime."""

import contextlib
import gzip
import http.client
import json
import threading
import zipfile

import pytest

from cardfx.tools.cli.main import main
from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import find_source
from cardfx.web.export import command, game, libraries, site
from cardfx.web.export.packs import without_prose
from cardfx.web.export.rehearsal import Rehearsal, rehearse
from cardfx.web.export.server import make_server


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Writes a game's files. The game is not played, and the runtime is empty."""
    monkeypatch.setattr(game, "rehearse", lambda _: Rehearsal())
    monkeypatch.setattr(command, "download_runtime", dict)
    monkeypatch.setattr(libraries, "runtime_files", lambda _: {})
    monkeypatch.setattr(libraries, "arcade_resources", lambda *_: {})
    monkeypatch.setattr(libraries, "cardfx_pack", lambda _: b"")
    (root := tmp_path / "my game").mkdir()
    monkeypatch.chdir(root)

    def write(code, *empty, **texts):
        for name, text in {"game.py": code, **dict.fromkeys(empty, ""), **texts}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return root

    return write


def gathered(*include, scene="game.py"):
    return game.gather(find_source(scene), list(include), [])


def export(*words):
    with pytest.raises(SystemExit) as stop:
        main(["export", *words])
    return stop.value.code


def test_it_takes_what_the_game_imports_and_names(folder):
    taken = ["rules.py", "ai/weights.py", "art/cards/As.png", "level-3.json", "pics/imp.png"]
    others = ["server.py", "notes.txt", "passwords.json", "holiday.png", "pics/old.psd"]
    code = '''"""See notes.txt"""
import rules
from ai import search
deck, cards, level = Path(__file__).parent / "art", "./cards.csv", f"level-{number}.json"
print(f"{one}", f"{two}s", "")
'''
    texts = {"ai/search.py": "from . import weights", "cards.csv": "name,art\nImp,imp.png"}
    folder(code, *taken, *others, **texts)
    assert set(gathered().files) == {"game.py", *taken, *texts}
    assert gathered().left_out == sorted(others[1:])
    assert set(gathered("*.txt", "server.py").files) - set(gathered().files) == set(others[:2])


def test_it_never_takes_dotfiles_environments_or_saves(folder, monkeypatch):
    secret = [".env", "data/.key", ".git/config", "venv/pyvenv.cfg", "venv/a.png", "saves/a.json"]
    secret += ["data/save1.json", "slot.sav", "mine/run.json", "old/cardfx-files/x/game.bin"]
    root = folder(f"names = {[*secret, 'data', 'venv']}", *secret, "data/savannah.json")
    monkeypatch.setenv("CARDFX_SAVES", str(root / "mine"))
    assert set(gathered("*").files) == {"game.py", "data/savannah.json"}
    with pytest.raises(UserError, match="never taken"):
        gathered(".env")


def test_a_link_is_judged_by_where_it_leads(folder):
    root = folder("art = 'art'", ".env", "art/a.png", "../common/b.png", "../.private/key")
    with contextlib.suppress(OSError):
        for name, target in {"env": "../.env", "up": "..", "common": "../../common"}.items():
            (root / "art" / name).symlink_to(target)
        (root / "art" / "key").symlink_to("../../.private/key")
    if not (root / "art" / "key").is_symlink():
        pytest.skip("this account may not make links")
    assert set(gathered().files) == {"game.py", "art/a.png", "art/common/b.png"}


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
        "try:\n  import online\nexcept ImportError:\n  pass",
    ],
)
def test_one_that_the_game_can_do_without_is_not(folder, code):
    folder(code, **{"online.py": "import socket"})
    assert gathered().packages == {"uniseg"}


def test_a_module_is_refused_though_it_was_optional_elsewhere(folder):
    folder("if TYPE_CHECKING:\n  import online\nimport online", **{"online.py": "import socket"})
    with pytest.raises(UserError, match="socket"):
        gathered()


def test_pure_packages_come_with_what_they_need(folder):
    pytest.importorskip("markdown_it")  # which comes with all but the oldest Rich
    folder("import markdown_it\nopen('a.csv')", **{"a.csv": "Zoë".encode("cp1252")})
    assert gathered().packages == {"uniseg", "markdown_it", "mdurl", "chardet"}


def test_the_gallery_is_less_what_needs_a_server(folder):
    files = gathered(scene="gallery").files
    assert {"gallery.py", "hearts_rules.py", "battler_cards.csv"} <= set(files)
    assert [name for name in files if name.startswith("eights")] == []


def test_a_rehearsal_finds_the_title_the_files_and_the_art(folder, monkeypatch):
    code = """import cardfx, importlib
importlib.import_module("rul" + "es"), open("lev" + "el.txt"), open("../outside.txt")
open("progress.json", "w").close()
cardfx.run(cardfx.TableView, title="<i>Ours</i>", size=(160, 90))
"""
    folder(code, "rules.py", "level.txt", "../outside.txt")
    monkeypatch.setattr(game, "rehearse", rehearse)
    found = gathered()
    assert set(found.files) == {"game.py", "rules.py", "level.txt"}
    assert len(found.painted) == 13
    assert ["outside.txt" in each for each in found.warnings] == [True]
    page = site.build(found, {})["index.html"].decode()
    assert "<title>&lt;i&gt;Ours&lt;/i&gt;</title>" in page
    assert "<i>" not in page


def test_a_site_replaces_only_an_earlier_export(folder, capsys):
    root = folder("open('a.txt')", "a.txt", "theirs/index.html", "theirs.zip")
    assert [export("game.py", "-o", name) for name in ("theirs", "theirs.zip", "a.txt")] == [2] * 3
    assert export("game.py", "-o", "site") == 0
    assert "a.txt" in capsys.readouterr().out
    folder("'a.txt', 'site'", "site/CNAME")
    assert export("game.py", "-o", "site") == export("game.py", "-o", "site.zip") == 0
    (pack,) = root.glob("site/**/game.bin")
    index = json.loads(gzip.decompress(pack.read_bytes()).partition(b"\n")[0])
    assert [path for path, _ in index] == ["/game/a.txt", "/game/game.py"]
    written = {
        f.relative_to(root / "site").as_posix() for f in root.glob("site/**/*") if f.is_file()
    }
    with zipfile.ZipFile(root / "site.zip") as archive:
        assert {*archive.namelist(), "CNAME"} == written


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

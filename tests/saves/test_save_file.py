import json
import os
import random
import subprocess
import sys
import time

import pytest

from cardfx import Face, SaveFile
from cardfx.saves.save_file import saves_in_memory

pytestmark = pytest.mark.usefixtures("saves")

DATA = {"name": "Zoë ♠", "hand": ["As", None], "score": 1.5, "note": "a // b, ]"}


def names_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_a_save_comes_back_and_can_be_deleted(saves):
    save = SaveFile("my game/run")
    assert (save.load(), save.load(default=7)) == (None, 7)
    save.save(DATA)
    assert SaveFile("my game/run.json").load() == DATA
    assert save.path == saves / "my game" / "run.json"
    assert len(names_in(saves)) == 1
    save.delete()
    save.delete()
    assert (save.load(), names_in(saves)) == (None, [])


def test_faces_are_saved_by_name_and_a_saved_none_is_no_default():
    save = SaveFile("run")
    save.save((Face("Th"),))
    assert save.load() == ["Th"]
    save.save(None)
    assert save.load(default=3) is None


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own folder")
def test_it_lies_in_the_systems_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("CARDFX_SAVES")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert SaveFile("hearts").path == tmp_path / "cardfx" / "hearts.json"


BAD_NAMES = ["", ".json", "/etc/run", "a/", "a//b", "../run", "a/./b", "C:run", "a\\b", "a\0"]
BAD_NAMES += ["what?", "run.", " run", "NUL", "a/com1.txt", "x" * 300, "\ud800", None, 3]


@pytest.mark.parametrize("name", BAD_NAMES, ids=lambda name: ascii(name)[:12])
def test_a_name_that_some_system_refuses_is_refused_on_all(name):
    with pytest.raises(ValueError, match="my-game/slot-1"):
        SaveFile(name)


@pytest.mark.parametrize("data", [{1: "a"}, {"a": {2, 3}}, [float("nan")], object()])
def test_what_json_would_change_is_refused_and_the_last_save_stays(data):
    save = SaveFile("run")
    save.save(DATA)
    with pytest.raises(ValueError, match="the save"):
        save.save(data)
    assert save.load() == DATA


EDITED = '// mine\r\n{"name": "Zoë", "hand": ["As",],\r\n}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_was_edited_by_hand_still_opens(saves, encoding):
    saves.mkdir()
    (saves / "run.json").write_bytes(EDITED.encode(encoding))
    assert SaveFile("run").load() == {"name": "Zoë", "hand": ["As"]}


BROKEN = [b"", b'{"hand": ["As", ', b"\0" * 64, b"\x89PNG\r\n", b"[NaN]", b"[" * 100_000]


@pytest.mark.parametrize("content", BROKEN, ids=range(len(BROKEN)))
@pytest.mark.parametrize("action", ["load", "save", "delete"])
def test_an_unreadable_file_is_set_aside_and_never_lost(saves, content, action):
    saves.mkdir()
    save = SaveFile("run")
    for count in (1, 2):
        save.path.write_bytes(content)
        with pytest.warns(RuntimeWarning, match=f"run.json.unreadable-{count}"):
            assert getattr(save, action)(*[DATA] * (action == "save")) is None
    assert [path.read_bytes() for path in saves.glob("*unreadable*")] == [content] * 2
    assert save.load() == (DATA if action == "save" else None)


def test_a_save_that_the_game_cannot_convert_is_set_aside(saves):
    save = SaveFile("run")
    save.save("12")
    assert save.load(convert=int) == 12
    save.save("twelve")
    with pytest.raises(ZeroDivisionError):
        save.load(convert=lambda _: 1 / 0)
    with pytest.warns(RuntimeWarning, match="twelve"):
        assert save.load(0, convert=int) == 0
    assert names_in(saves) == ["run.json.unreadable-1"]


def test_a_failed_save_raises_and_leaves_only_the_last_one(saves, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    save = SaveFile("run")
    save.save(DATA)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save.save({})
    assert (save.load(), names_in(saves)) == (DATA, ["run.json"])


SAVER = """
import itertools
from cardfx import SaveFile
save = SaveFile("run")
for number in itertools.count():
    save.save([number, str(number % 10) * 3_000_000])
    print(flush=True)
"""


def test_a_process_killed_while_it_saves_leaves_a_whole_save(saves):
    chance = random.Random(1)
    for _ in range(4):
        with subprocess.Popen([sys.executable, "-c", SAVER], stdout=subprocess.PIPE) as saver:
            assert saver.stdout.readline()
            drafts = len(list(saves.glob(".*.draft")))
            while len(list(saves.glob(".*.draft"))) <= drafts and chance.random() > 1e-4:
                pass  # until it is in the middle of the next one
            saver.kill()
        number, filling = json.loads((saves / "run.json").read_bytes())
        assert filling == str(number % 10) * 3_000_000


def test_old_drafts_are_cleared_away_but_not_one_in_use_or_anothers(saves):
    saves.mkdir()
    old, in_use = (f".run.json.{digit * 12}.draft" for digit in "ab")
    for name, age in ((old, 3600), (in_use, 0), (".letter.draft", 3600)):
        (saves / name).touch()
        os.utime(saves / name, (time.time() - age,) * 2)
    SaveFile("run").save(DATA)
    assert names_in(saves) == [".letter.draft", in_use, "run.json"]


def test_in_memory_the_disk_is_never_written(saves):
    kept, broken, new = map(SaveFile, ("kept", "broken", "new"))
    kept.save(1)
    broken.path.write_text("{")
    with saves_in_memory():
        assert kept.load() == 1
        kept.delete()
        with saves_in_memory():
            new.save(2)
        with pytest.warns(RuntimeWarning, match="passed over"):
            broken.load()
        assert (kept.load(), new.load()) == (None, 2)
    assert (kept.load(), names_in(saves)) == (1, ["broken.json", "kept.json"])


def test_in_memory_the_players_own_folder_is_not_even_read(monkeypatch, tmp_path):
    monkeypatch.delenv("CARDFX_SAVES")
    monkeypatch.setattr("pyglet.resource.get_data_path", lambda name: str(tmp_path / name))
    SaveFile("run").save(1)
    with saves_in_memory():
        assert SaveFile("run").load() is None
    assert SaveFile("run").load() == 1


@pytest.mark.parametrize(
    ("convert", "why"),
    [
        (lambda data: data["gold"], "it has no 'gold'"),
        (lambda data: data["deck"][0], "out of range"),
        (lambda data: complex(**data), "deck"),
    ],
)
def test_a_save_from_an_older_game_does_not_stop_it_from_starting(saves, convert, why):
    save = SaveFile("run")
    save.save({"deck": []})
    with pytest.warns(RuntimeWarning, match=why):
        assert save.load("new", convert=convert) == "new"
    assert names_in(saves) == ["run.json.unreadable-1"]

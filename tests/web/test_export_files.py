"""Which of a game's files an export takes. None of it needs a browser or the runtime."""

import contextlib
import json

import pytest

from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import find_source
from cardfx.web.export import game, site
from cardfx.web.export.rehearsal import rehearse

RUN = "import cardfx\ncardfx.run(cardfx.CardView, size=(160, 90))\n"


def gathered(*include, exclude=()):
    return game.gather(find_source("game.py"), list(include), [], exclude)


@pytest.fixture
def played(folder, monkeypatch):
    """A `folder` whose game is really played."""
    monkeypatch.setattr(game, "rehearse", rehearse)
    return folder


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
    ("code", "taken", "left"),
    [
        ("button('Notes', 'License')", "", "notes/diary.txt notes/me.png LICENSE"),
        ("kinds = {1: 'forest'}", "forest/a.png", "forest/plan.txt"),
        ("CardArt.load('deck')", "deck/a.png deck/names.toml", "deck/a.psd deck/a.png.bak"),
        ("LEVEL_DIR = 'levels'", "levels/1.txt", ""),
        ("HERE / 'data' / 'cards.csv'", "data/cards.csv", "data/sales.csv cards.csv"),
        ("os.path.join(HERE, 'lang', code, 'a.txt')", "lang/de/a.txt", "lang/de/b.txt"),
        ("open('config.json')", "config.json", "server/config.json"),
        ("open(DATA / 'a.json')", "data/a.json", ""),
        ("D = HERE / 'data'; open(D / 'a.json')", "data/a.json", "data/testers.csv"),
        ("D = HERE / 'data'; open(D / 'a.json'), open(D / name)", "data/a.json data/b.csv", ""),
        ("(HERE / 'decks').iterdir()", "decks/red.dck", ""),
        ("import_module(f'levels.level{n}')", "levels/level1.py", "levels/editor.py"),
        ("open(f'{name}.json')", "easy.json", "server/users.json"),
        ("open(name + '.lvl'), open('art/' + n)", "1.lvl art/a.png", "old/1.lvl art/a.xcf"),
    ],
)
def test_a_word_takes_no_more_than_it_means(folder, code, taken, left):
    folder(code, *taken.split(), *left.split())
    assert set(gathered().files) == {"game.py", *taken.split()}


def test_a_list_names_its_pictures_in_any_encoding_or_in_a_workbook(folder):
    openpyxl, _ = map(pytest.importorskip, ("openpyxl", "python_calamine"))
    texts = {"a.csv": "name,art\nImp,zoë.png".encode("utf-16")}
    root = folder("'a.csv', 'b.xlsx'", "pics/zoë.png", "pics/elf.png", "pics/me.png", **texts)
    (book := openpyxl.Workbook()).active.append(["Elf", "elf.png"])
    book.save(root / "b.xlsx")
    assert gathered().left_out == ["pics/me.png"]


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_a_list_names_its_pictures_as_loosely_as_the_loader_allows(folder, name):
    cells = "imp", "Art\\ELF", "art/King's Guard.png", "art/Ogre, the Big", "art/zoë"
    text = "art\n" + "\n".join(f'"{each}"' for each in cells)
    text = json.dumps([{"art": each} for each in cells]) if name == "a.json" else text
    pictures = "imp.png", "art/elf.jpg", "art/King's Guard.png", "art/Ogre, the Big.png"
    files = (f"data/{each}" for each in (*pictures, "art/zoë.png", "art/me.png"))
    folder(f"load('data/{name}')", *files, **{f"data/{name}": text})
    assert gathered().left_out == ["data/art/me.png"]


def test_a_workbook_with_a_hidden_sheet_is_taken_only_by_its_very_path(folder):
    openpyxl, _ = map(pytest.importorskip, ("openpyxl", "python_calamine"))
    (book := openpyxl.Workbook()).create_sheet("Budget").append([100])
    book["Budget"].sheet_state = "hidden"
    book.save(folder("load('a.xlsx')") / "a.xlsx")
    with pytest.raises(UserError, match="hidden sheet 'Budget'"):
        gathered()
    assert "a.xlsx" in gathered("a.xlsx").files


def test_exclude_leaves_data_files_out(folder):
    folder("load('data')", "data/a.csv", "data/old/b.csv", "data/notes.txt")
    assert set(gathered(exclude=["data/old", "*.txt"]).files) == {"game.py", "data/a.csv"}
    with pytest.raises(UserError, match="--exclude dta matches none"):
        gathered(exclude=["dta"])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("button('⚙ Zoë ♥'), 'a.csv'", "draws ⚙ 火 as boxes"),
        ("Path(__file__).parent.parent / 'assets'", "assets is outside the game's folder"),
        ("load('../assets/a.png')", "a.png is outside the game's folder"),
        ("store('scores.json', best)", "scores.json is left out"),
    ],
)
def test_what_would_go_wrong_later_in_play_is_told(folder, code, words):
    folder(code, "../assets/a.png", "scores.json", **{"a.csv": "name\n火"})
    assert [words in each for each in gathered().warnings] == [True]


def test_a_path_of_this_machines_is_refused_though_it_is_not_read_at_the_start(folder):
    root = folder("", "a.png")
    folder(f"def later(): load('{root.resolve().as_posix()}/a.png')")
    with pytest.raises(UserError, match="only this machine has"):
        gathered()


def test_what_looks_secret_is_taken_only_by_its_very_path(folder):
    secret = ["data/client_secret.json", "data/api-key.txt", "site.pem", "data/server.toml"]
    key = {"data/server.toml": "key = 'AKIA" + "A" * 16 + "'"}
    harmless = "data/secret.png", "data/secret_cards.json", "data/tokens.csv"
    folder("HERE / 'data', 'site.pem'", *secret, *harmless, **key)
    with pytest.raises(UserError, match=r"--exclude site\.pem leaves it out"):
        gathered()
    found = gathered("data/*", exclude=["site.pem"])
    assert set(found.files) == {"game.py", *harmless}
    assert [each.split()[0] for each in found.warnings] == sorted(secret)[:3]
    assert "site.pem" in gathered("./site.pem").files
    folder("import credentials", "credentials.py")
    with pytest.raises(UserError, match=r"credentials\.py looks private"):
        gathered()
    assert "credentials.py" in gathered("credentials.py").files


def test_a_games_own_save_is_not_taken_and_its_fate_is_told(folder):
    code = """BEST = Path(__file__).parent / "best.txt"
def win(n):
    BEST.write_text("9"), open(f"run{n}.json", mode="wb"), open("words.txt", "r")
cardfx.run(Game)
SAVE.save(state)
"""
    folder(code, "best.txt", "run1.json", "words.txt")
    found = gathered()
    assert set(found.files) == {"game.py", "words.txt"}
    assert "keeps best.txt, run{}.json only until a reload" in found.warnings[-2]
    assert found.warnings[-1].startswith("game.py, line 5: a browser never comes back")


def test_what_only_the_desktop_uses_is_not_taken(played):
    code = """import sys, typing
online = None
if typing.TYPE_CHECKING:
    import server
if sys.platform != "emscripten":
    import online
    open("login.txt")
if online:
    online.post()
"""
    played(
        code + RUN, "server.py", "login.txt", "a.db", **{"online.py": "post = lambda: open('a.db')"}
    )
    assert set(gathered().files) == {"game.py"}


def test_a_rehearsal_leaves_the_users_files_as_they_were(played):
    code = """import os, shutil, sqlite3
print("new", file=open("sc" + "ores.txt", "r+")), open("../log.txt", "a").write("more")
os.remove("run.txt"), shutil.rmtree("cache"), os.rename("old", "older")
os.makedirs("a/b"), open("a/b/c", "w")
sqlite3.connect("best.db").execute("create table best (n)").connection.commit()
"""
    names = "scores.txt", "../log.txt", "run.txt", "cache/x/1", "old/2", "last.txt"
    root = played(code + RUN + "open('last.txt', 'w')", "best.db", **dict.fromkeys(names, "mine"))

    def disk():
        return {
            p: p.is_file() and (p.read_bytes(), p.stat().st_mtime_ns)
            for p in root.parent.rglob("*")
        }

    before = disk()
    assert str(root.resolve() / "scores.txt") in rehearse("game.py", root).written
    assert disk() == before


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("'.env'", r"not taken: \.env is a dotfile"),
        ("'../outside.txt'", "outside the game's folder"),
        ("'{root}/a.txt'", "only this machine has"),
    ],
)
def test_a_game_that_needs_a_file_which_is_not_taken_is_refused(played, path, words):
    root = played("", ".env", "../outside.txt", "a.txt")
    played(f"open({path.format(root=root.resolve().as_posix())})\n{RUN}")
    with pytest.raises(UserError, match=words):
        gathered()


def test_a_rehearsal_finds_the_title_the_files_and_the_art(played):
    code = """import cardfx, importlib, os
importlib.import_module("rul" + "es"), open("lev" + "el.txt")
if os.path.exists("../outside.txt"): open("../outside.txt")
cardfx.run(cardfx.TableView, title="<i>Ours</i>", size=(160, 90))
"""
    played(code, "rules.py", "level.txt", "../outside.txt")
    found = gathered()
    assert set(found.files) == {"game.py", "rules.py", "level.txt"}
    assert len(found.painted) == 13
    assert ["outside.txt" in each for each in found.warnings] == [True]
    page = site.build(found, {})["index.html"].decode()
    assert "<title>&lt;i&gt;Ours&lt;/i&gt;</title>" in page
    assert "<i>" not in page

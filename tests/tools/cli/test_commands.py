import json
import os
import shutil
import subprocess
import sys

import pytest
import typer
from PIL import Image

from cardfx import Timing
from cardfx.examples import NAMES
from cardfx.tools import display
from cardfx.tools.cli import commands, launch, main
from cardfx.tools.record import recorder

pytestmark = pytest.mark.usefixtures("game")
linux = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux can lack a display, or have a virtual one"
)

TEN_LINES = """
import arcade
from cardfx import TableView

class Poker(TableView):
    def __init__(self):
        super().__init__(hands=3, board=5)
        self.world.start(self.play_round())

    async def play_round(self):
        await self.table.deal(2)
        print("dealt")

arcade.Window(320, 180, resizable=True).show_view(Poker())
arcade.run()
print("after")
"""
SHOT = "--frames 30 --screenshot s.png"
WINDOW = "\narcade.Window(80, 40)"


@pytest.fixture
def no_display(window, monkeypatch):
    monkeypatch.setattr(display, "why_no_display", lambda: "DISPLAY is not set")


def square():
    with Image.open("s.png") as image:
        return image.size, image.getchannel("R").getbbox()[0]


@pytest.mark.parametrize(
    ("scene", "source", "size"),
    [
        ("game.py --size 64x32", "", (64, 32)),
        ("game.py:Slider --size 64x32", "class Other(arcade.View): ...", (64, 32)),
        ("game:Slider --size 64x32", "", (64, 32)),
        ("game.py:make --size 64x32", "def make(): return Slider()", (64, 32)),
        ("game.py", f"{WINDOW}.show_view(Slider()); arcade.run()", (80, 40)),
        ("game.py --size 64x32", f"{WINDOW}.run(Slider())", (64, 32)),
        ("game:Slider", f"{WINDOW}.run(arcade.View())", (80, 40)),
        (
            "game.py",
            f"import sys\ndef main(): {WINDOW.strip()}; arcade.run(Slider()); arcade.close_window()"
            "\nif __name__ == '__main__': assert len(sys.argv) == 1; sys.exit(main())",
            (80, 40),
        ),
        (
            "game.py:Game",
            "class Game(arcade.Window):\n"
            "    def __init__(self): super().__init__(80, 40); self.show_view(Slider())",
            (80, 40),
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_shape_of_scene_plays(cardfx, game, scene, source, size):
    game(source)
    assert cardfx(f"run {scene} {SHOT}")[::2] == (0, "")
    assert square() == (size, 30)


@linux
def test_the_ten_line_game_plays_with_a_dead_display(python, folder):
    (folder / "poker.py").write_text(TEN_LINES)
    line = "-m cardfx run poker.py --frames 300 --screenshot s.png"
    result = python(*line.split(), DISPLAY="dead")
    assert (result.returncode, result.stderr) == (0, "")
    assert "dealt\nafter\n" in result.stdout
    with Image.open("s.png") as image:
        assert image.size == (320, 180)
        assert image.convert("L").getextrema()[1] > 200


@linux
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="Xvfb is not installed")
def test_run_opens_a_real_window(game):
    game("""
class Brief(Slider):
    def on_draw(self):
        print(self.window.visible, self.window.headless, *self.size)
        self.window.close()
""")
    env = {name: value for name, value in os.environ.items() if name != "ARCADE_HEADLESS"}
    command = ["xvfb-run", "-a", sys.executable, "-m", "cardfx", "run", "game.py", "--size=99x66"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout) == (0, "True False 99 66\n"), result.stderr


def test_the_scene_flags_reach_a_view_that_takes_no_arguments(cardfx, game, folder):
    (folder / "t.toml").write_text('[card]\nflip = "123ms"')
    game(
        """
from cardfx import CardView, Theme
class Table(CardView):
    def __init__(self):
        super().__init__()
        world = self.world
        print(world.speed, world.timing.card.flip, world.card_size[1])
        print(self.theme == Theme.load("midnight"))
""",
    )
    flags = "--speed 2 --timing t.toml --theme midnight --deck :resources:images/cards"
    status, out, _ = cardfx(f"run game.py:Table --frames 0 --size 64x32 {flags}")
    assert (status, out.split()) == (0, ["2.0", "0.123", "190.0", "True"])


@pytest.mark.parametrize(
    ("line", "source", "message"),
    [
        ("run dael", "", "unknown scene 'dael'; did you mean 'deal'?"),
        ("run game", "", "did you mean 'game.py'?"),
        ("run [red]no.py", "", "no file [red]no.py"),
        ("run ./", "", "is a folder"),
        ("run game.py", "", "no display"),
        ("run nope.game:View --frames 1", "", "no module 'nope.game'"),
        ("run game.py:Slidr --frames 1", "", "did you mean 'Slider'?"),
        ("run game.py:np --frames 1", "", "not an arcade.View"),
        ("run game.py:f --frames 1", "def f(): pass", "gave no view"),
        ("run game.py:f --frames 1", "def f(hands): pass", "needs arguments"),
        ("run game.py --frames 1", "del Slider", "has no view"),
        ("run game.py --frames 1", "class B(arcade.View): ...", "several views (Slider, B)"),
        ("run game.py --frames 1", "raise SystemExit", "exited before"),
        ("run game.py --frames x", "", "--frames"),
        ("run game.py --frames -1", "", "--frames must be"),
        ("run game.py --speed nan", "", "--speed must be"),
        ("run game.py --size big", "", "as 1280x720"),
        ("run game.py --size 99999x50", "", "8,192"),
        ("run game.py --frames 1 --theme nope", "", "unknown theme"),
        ("run game.py --frames 1 --deck nope", "", "nope"),
        ("run game.py --frames 1 --timing game.py", "", "game.py"),
        ("run game.py --screenshot s.txt", "", "must end in .png"),
        ("run game.py --watch --frames 1", "", "--watch needs a window"),
        ("run game.py --frames 1 --mapping m.toml", "", "add --deck"),
        ("run game.py --frames 1 --deck . --mapping no.toml", "", "no.toml"),
        ("record game.py", "", "--output"),
        ("record game.py -o a.avi", "", ".gif or .webp"),
        ("record game.py -o no/a.gif", "", "no folder"),
        ("record game.py -o a.gif --seconds 0", "", "--seconds must be"),
        ("record game.py -o a.gif --fps 60", "", "50 fps"),
        ("record game.py -o a.png --fps 999", "", "holds 400"),
        ("profile game.py --budget nan", "", "--budget must be"),
        ("profile game.py --seed -1", "", "--seed cannot be"),
        ("profile game.py --frames 0", "", "--frames must be"),
        ("profile game.py --compare no.json", "", "cannot read no.json"),
        ("profile game.py --compare game.py", "", "not a saved profile"),
        ("profile game.py --json .", "", "is a folder"),
        ("bench --sizes 52,lots", "", "--sizes"),
        ("timing --timing no.toml", "", "no.toml"),
        ("deck nope", "", "nope"),
        ("dance", "", "dance"),
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.usefixtures("no_display")
def test_a_mistake_is_one_line(cardfx, game, folder, line, source, message):
    game(source)
    status, _, err = cardfx(line)
    assert status == 2
    assert err.startswith("cardfx: ")
    assert err.count("\n") == 1
    assert message in err
    assert {path.name for path in folder.iterdir()} <= {"game.py", "__pycache__"}


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("raise ValueError('mine')", ValueError),
        ("raise EOFError", EOFError),
        ("import no_such_module", ModuleNotFoundError),
        ("def broken(:", SyntaxError),
        ("Slider.on_draw = lambda self: 1 / 0", ZeroDivisionError),
    ],
)
def test_the_games_own_exception_is_left_alone(cardfx, game, source, error):
    game(source)
    with pytest.raises(error):
        cardfx("profile game:Slider --frames 1 --size 64x32")


@linux
@pytest.mark.parametrize(
    ("line", "env", "message"),
    [
        ("run game.py", {"DISPLAY": "dead"}, "no X server answers"),
        ("run game.py --frames 1", {"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3"),
    ],
)
def test_a_machine_that_cannot_draw_gets_one_line(python, window, line, env, message):
    if "Mesa" not in window.ctx.info.VENDOR:
        pytest.skip("only Mesa can be told to offer an old OpenGL")
    result = python("-m", "cardfx", *line.split(), **env)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr


def test_list_timing_and_help_never_import_arcade(python):
    result = python(
        "-c",
        """
import sys
sys.modules["arcade"] = sys.modules["pyglet"] = None
from cardfx.tools.cli.commands import invoke
for line in ("list", "timing", "--help", "run --help", "--version"):
    assert invoke(line.split()) == 0
""",
    )
    assert result.returncode == 0, result.stderr
    assert all(description in result.stdout for description in NAMES.values())


def test_timing_prints_a_file_that_loads_and_json_for_a_server(cardfx, folder):
    (folder / "t.toml").write_text("[swap]\narc = 2")
    timing = Timing.load("t.toml")
    (folder / "again.toml").write_text(cardfx("timing --timing t.toml")[1])
    assert Timing.load("again.toml") == timing
    data = json.loads(cardfx("timing --json --timing t.toml")[1])
    assert data["swap"]["arc"] == 2
    assert data["server_pauses"] == timing.server_pauses() != Timing().server_pauses()


def test_deck_reports_and_fails_on_a_broken_file(cardfx, folder):
    (deck := folder / "deck").mkdir()
    Image.new("RGB", (50, 70), (200, 0, 200)).save(deck / "ace_of_spades.png")
    status, out, _ = cardfx("deck deck --sheet sheet.png")
    assert status == 0
    assert "ace_of_spades.png" in out
    with Image.open("sheet.png") as sheet:
        assert (200, 0, 200) in {color for _, color in sheet.getcolors(1 << 20)}
    (deck / "2_of_spades.png").write_text("torn")
    status, _, err = cardfx("deck deck")
    assert status == 1
    assert "2_of_spades.png" in err


@pytest.mark.usefixtures("no_display")
def test_with_no_display_the_bare_command_records_the_deal(cardfx, folder, monkeypatch):
    record = recorder.record
    monkeypatch.setattr(recorder, "record", lambda *given, seconds: record(*given, seconds=0.08))
    status, out, _ = cardfx("")
    assert status == 0
    assert str(folder.resolve() / "cardfx-deal.gif") in out
    with Image.open("cardfx-deal.gif") as clip:
        assert clip.size == (960, 540)


def test_the_shortcut_round_typer_reads_every_flag_as_typer_does(monkeypatch):
    command = typer.main.get_command(commands.app).commands["run"]
    flags = [name for param in command.params for name in param.opts if name.startswith("--")]
    # These take no value, so they are left to Typer.
    flags = [flag for flag in flags if flag not in ("--watch", "--autoplay")]
    line = ["run", "deal", *(word for i, flag in enumerate(flags) for word in (flag, str(i)))]
    calls = []
    monkeypatch.setattr(launch, "run", lambda *arguments: calls.append(arguments))
    assert commands.invoke(line) == 0
    assert calls == [("deal", *main._plain_run(line).values(), False, False)]
    for odd in (["run"], ["run", "--help"], ["run", "a", "--seed"], ["run", "a", "--deck", "-h"]):
        assert main._plain_run(odd) is None


def test_ctrl_c_is_taken_back_from_pyglet_for_off_screen_work(python):
    # As pyglet does on macOS, while it is imported.
    result = python(
        "-c",
        """
import signal, sys
from cardfx.tools import display

class Thief:
    def find_spec(name, *_):
        if name == "pyglet.window":
            signal.signal(signal.SIGINT, print)
            print("taken")

sys.meta_path.insert(0, Thief)
signal.signal(signal.SIGINT, signal.default_int_handler)
display.load_arcade()
signal.raise_signal(signal.SIGINT)
""",
    )
    assert "taken" in result.stdout
    assert result.stderr.endswith("KeyboardInterrupt\n")

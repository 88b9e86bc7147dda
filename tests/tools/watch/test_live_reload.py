"""Saves are handed to `apply`, but for the last test, which has a real watcher and window."""

import sys
import textwrap
from pathlib import Path

import arcade
import pytest
from PIL import Image

from cardfx import Theme
from cardfx.testing import Stepper
from cardfx.tools.errors import UserError
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.watch import live_reload
from cardfx.tools.watch.live_reload import LiveReload

GAME = """
import arcade
from cardfx import CardArt, CardView, Theme, Timing, Tween
import rules

class Game(CardView):
    def __init__(self):
        super().__init__(canvas=(320, 240), controllers=False, {options})
        self.version, self.ticks = (1, rules.VERSION), 0
        self.card = self.world.spawn("As", x=160, y=100)
        self.spin = self.card.attach(Tween(lift=0.1, duration=99))
        arcade.schedule(self.tick, 0.05)

    def tick(self, dt):
        self.ticks += 1

arcade.Window(320, 240).show_view(Game())
arcade.run()
print("the player has left")
"""


class NoWatcher:
    def watch(self, folders): ...
    def close(self): ...
    def changed(self):
        return set()


@pytest.fixture
def play(folder, window, monkeypatch):
    """Decorates `test(reloader, stepper, save)`, and runs it as the game's main loop."""
    monkeypatch.setattr(live_reload, "FileWatcher", NoWatcher)
    Path("rules.py").write_text("VERSION = 1")
    Path("timing.toml").write_text("[card]\nflip = 0.1")
    Path("theme.toml").write_text('rail = "#000000"')
    Path("deck").mkdir()
    Image.new("RGB", (50, 70), "red").save("deck/As.png")

    def run(options="", name="game.py", **flags):
        Path("game.py").write_text(GAME.format(options=options))
        reloader = LiveReload(Scene(name=name, **flags), visible=False)

        def save(name, old=None, new=None):
            if old is not None:
                text = Path(name).read_text()
                assert old in text
                Path(name).write_text(text.replace(old, new))
            reloader.apply({Path(name).resolve()})

        def decorate(test):
            def main_loop(_):
                with Stepper(size=(320, 240)) as stepper:
                    test(reloader, stepper, save)
                ran.append(True)

            ran = []
            reloader.play(main_loop)
            assert ran

        return decorate

    yield run
    if (own := arcade.get_window()) is not window:
        own.hide_view()
        own.close()
    arcade.set_window(window)
    window.switch_to()
    window.ctx.activate(window.ctx)


def has_banner(stepper):
    return stepper.screenshot().getpixel((2, 2)) == (240, 84, 84)


@pytest.mark.parametrize(
    "how", [{"options": "timing=Timing.load('timing.toml')"}, {"timing": "timing.toml"}]
)
def test_timing_changes_in_place_and_a_broken_one_is_shown(play, how):
    @play(**how)
    def _(reloader, stepper, save):
        view = stepper.view
        save("timing.toml", "0.1", "0.7")
        assert (view.world.timing.card.flip, has_banner(stepper)) == (0.7, False)
        save("timing.toml", "flip", "flop")
        assert (view.world.timing.card.flip, has_banner(stepper)) == (0.7, True)
        assert "did you mean 'card.flip'" in "".join(reloader.errors.values())
        save("timing.toml", "flop = 0.7", "flip = 0.4")
        assert (view.world.timing.card.flip, has_banner(stepper)) == (0.4, False)
        assert stepper.view is view


def test_a_changed_copy_of_a_file_means_a_restart(play):
    @play("timing=Timing.load('timing.toml').replace(swap={'arc': 3})")
    def _(reloader, stepper, save):
        save("timing.toml", "0.1", "0.7")
        assert (stepper.view.world.timing.card.flip, stepper.view.world.timing.swap.arc) == (0.7, 3)


@pytest.mark.parametrize(
    "how", [{"options": "theme=Theme.load('theme.toml')"}, {"theme": "theme.toml"}]
)
def test_a_theme_changes_in_place(play, how):
    @play(**how)
    def _(reloader, stepper, save):
        view = stepper.view
        save("theme.toml", "#000000", "#ff00ff")
        assert stepper.view is view
        assert view.theme == Theme(rail="#ff00ff")


@pytest.mark.parametrize("how", [{"options": "art=CardArt.load('deck')"}, {"deck": "deck"}])
def test_a_deck_changes_in_place(play, how):
    @play(**how)
    def _(reloader, stepper, save):
        view = stepper.view
        assert stepper.screenshot().getpixel((160, 140)) == (255, 0, 0)
        Image.new("RGB", (50, 70), "blue").save("deck/As.png")
        save("deck/As.png")
        assert stepper.screenshot().getpixel((160, 140)) == (0, 0, 255)
        Path("deck/As.png").write_text("torn")
        save("deck/As.png")
        assert has_banner(stepper)
        assert stepper.screenshot().getpixel((160, 190)) == (0, 0, 255)
        assert stepper.view is view


def test_a_card_list_changes_in_place(play):
    Path("cards.csv").write_text("id,title,cost\nAs,Imp,1\n")

    @play("art=CardArt.load('cards.csv')")
    def _(reloader, stepper, save):
        view, before = stepper.view, stepper.screenshot()
        save("cards.csv", "Imp,1", "Ogre,7")
        assert (stepper.view, view.art.rows["As"]["cost"]) == (view, 7)
        assert view.world.spawn("As", x=-999).fields["cost"] == 7
        assert stepper.screenshot() != before


@pytest.mark.parametrize("name", ["game.py", "game.py:Game", "game:Game"])
def test_saved_code_restarts_the_scene_in_its_window(play, capsys, name):
    @play(name=name, speed=2)
    def _(reloader, stepper, save):
        first = stepper.view
        save("game.py", "(1, rules", "(2, rules")
        assert stepper.view.version == (2, 1)
        save("rules.py", "1", "3")
        stepper.wait(0.1)
        assert (stepper.view.version, stepper.view.world.speed) == ((2, 3), 2)
        assert (first.ticks, first.world.busy, stepper.view.ticks) == (0, False, 2)
        assert arcade.get_window() is stepper.window
        assert "has left" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("game.py", "class Game", "clas Game", "game.py, line 6:  clas Game"),
        ("rules.py", "1", "1 / 0", "rules.py, line 1:  VERSION = 1 / 0"),
        ("game.py", "arcade.run()", "raise SystemExit(3)", "SystemExit: 3"),
        ("game.py", "def tick", "draw_foreground = len\n    def tick", "TypeError"),
    ],
)
def test_broken_code_is_shown_and_the_old_game_plays_on(play, name, old, new, message):
    @play()
    def _(reloader, stepper, save):
        view = stepper.view
        save(name, old, new)
        stepper.wait(0.1)
        assert message in "".join(reloader.errors.values())
        assert (stepper.view, view.world.busy, view.ticks) == (view, True, 2)
        assert has_banner(stepper)
        save(name, new, old)
        assert stepper.view is not view
        assert not has_banner(stepper)


def test_a_later_error_stops_the_game_until_the_next_save(play):
    @play()
    def _(reloader, stepper, save):
        save("game.py", "def tick", "def on_key_press(self, *_): 1 / 0\n    def tick")
        stepper.key("a")
        time = stepper.view.world.time
        stepper.step(3)
        assert (stepper.view.world.time, has_banner(stepper)) == (time, True)
        save("game.py", "1 / 0", "pass")
        stepper.step(3)
        assert (stepper.view.world.time > time, has_banner(stepper)) == (True, False)


def test_a_missing_extra_is_named(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "watchfiles", None)
    with pytest.raises(UserError, match=r"pip install 'cardfx\[watch\]'"):
        LiveReload(Scene(name="game.py"))


def test_a_real_save_replaces_a_real_window(desktop):
    pytest.importorskip("watchfiles")
    source = textwrap.dedent("""
        import arcade
        from cardfx import CardView

        class Own(arcade.Window):
            version = 1

        Own(160, 90, antialiasing=False).run(CardView())
    """)
    (own := desktop.folder / "own.py").write_text(source)
    desktop.launch("from cardfx.tools.cli.main import main; main('run own.py --watch'.split())")
    own.write_text(source.replace("= 1", "= 1 / 0"))
    desktop.until("view.world.time > 0.8")
    own.with_suffix(".new").write_text(source.replace("= 1", "= 2"))
    own.with_suffix(".new").replace(own)
    desktop.until("window.version == 2 and view.world.time > 0.2")
    assert desktop.ask("len(__import__('pyglet').app.windows)") == 1

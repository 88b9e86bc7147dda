"""`cardfx.run`, and the settings that it keeps."""

import json
import subprocess
import sys

import arcade
import pytest

import cardfx
from cardfx import CardView, SaveFile
from cardfx.audio.recording import SoundRecording
from cardfx.input.pointer import pointer_impl
from cardfx.render.arcade_internals import immediate_events
from cardfx.saves.settings import PlayerSettings, Settings, player_settings
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of, stage_of


@pytest.fixture(autouse=True)
def program(window, saves, monkeypatch):
    """`run` returns at once, and leaves the shared window and the settings as they were."""
    monkeypatch.setattr(arcade, "run", lambda: None)
    monkeypatch.setattr(window, "on_key_press", window.on_key_press)
    monkeypatch.setattr("cardfx.views.program._adopted", set())
    for name, value in vars(PlayerSettings()).items():
        monkeypatch.setattr(player_settings, name, value)
    yield
    player_settings.change(muted=False, volume=1)


def press(window, key, modifiers=0):
    with immediate_events(window):
        window.dispatch_event("on_key_press", key, modifiers)


def stored(saves, folder="ember-spire"):
    return json.loads((saves / folder / "cardfx-settings.json").read_text("utf-8"))


def loudness(view):
    with SoundRecording(lambda: 0.0) as recording:
        view.sounds.play("flip")
    return sum(voice.cue.volume for voice in recording.voices)


def test_m_mutes_every_view_and_is_remembered(window, saves):
    cardfx.run(lambda: CardView(sounds=True), title="Ember Spire")
    assert loudness(window.current_view) == 1
    press(window, arcade.key.M, arcade.key.MOD_CTRL)
    assert not saves.exists()
    press(window, arcade.key.M)
    assert (loudness(CardView(sounds=True)), stored(saves)["muted"]) == (0, True)
    cardfx.run(arcade.View, title="Another game")
    assert loudness(CardView(sounds=True)) == 1
    cardfx.run(arcade.View(), title="Ember Spire")
    assert loudness(CardView(sounds=True)) == 0
    press(window, arcade.key.M)
    assert stored(saves)["muted"] is False


def test_a_game_may_take_the_keys(window):
    class Game(CardView):
        def on_key_press(self, symbol, modifiers):
            return True

    cardfx.run(Game)
    for key in (arcade.key.M, arcade.key.F11):
        press(window, key)
    assert player_settings.current == Settings()


def test_settings_multiply_the_games_own_in_views_made_before_and_after(window):
    SaveFile("ember-spire/cardfx-settings").save({"volume": 0.5, "speed": 2, "later": 1})
    before = CardView()
    cardfx.run(lambda: CardView(sounds=cardfx.Sounds(volume=0.5)), title="Ember Spire")
    assert loudness(window.current_view) == 0.25
    player_settings.change(reduced_motion=True)
    for view in (before, window.current_view):
        view.world.speed = 3
        view.on_update(0.1)
        assert (view.world.time, view.world.reduced_motion) == (pytest.approx(0.6), True)


@pytest.mark.parametrize("data", [[], {"speed": 0}, {"muted": "no"}, {"version": 2}])
def test_bad_settings_are_set_aside_and_the_game_opens(saves, data):
    SaveFile("game/cardfx-settings").save(data)
    with pytest.warns(RuntimeWarning, match="unreadable-1"):
        cardfx.run(arcade.View, title="Game")
    assert player_settings.current == Settings()


@pytest.mark.parametrize("title", ["../..", "CON", "Hold’em: 2/3?", "七並べ", "x" * 400])
def test_any_title_gets_a_folder_inside_the_saves(window, saves, title):
    cardfx.run(arcade.View, title=title)
    press(window, arcade.key.M)
    assert len(list(saves.glob("*/cardfx-settings.json"))) == 1


def test_settings_that_cannot_be_saved_still_hold(window, saves):
    saves.write_text("a file in the folder's place")
    cardfx.run(arcade.View, title="Game")
    with pytest.warns(RuntimeWarning, match="could not be saved"):
        press(window, arcade.key.M)
    assert player_settings.current.muted


@pytest.mark.parametrize(
    ("view", "options", "message"),
    [
        ("Game", {}, "a view's class"),
        (lambda: 3, {}, "made 3"),
        (arcade.View, {"title": " "}, "title is"),
        (arcade.View, {"size": 720}, "size is"),
        (arcade.View, {"size": (0, 720)}, "each side"),
    ],
)
def test_bad_arguments_are_refused(view, options, message):
    with pytest.raises(ValueError, match=message):
        cardfx.run(view, **options)


def test_the_stepper_touches_neither_saves_nor_settings(saves):
    cardfx.run(CardView, title="Game")
    with Stepper(draw="never") as game:
        game.key("m")
        SaveFile("run").save(1)
        assert (player_settings.current.muted, SaveFile("run").load()) == (True, 1)
    assert (player_settings.current.muted, saves.exists()) == (False, False)


def test_the_settings_dialog_changes_and_keeps_each_setting(window, saves):
    cardfx.run(CardView, title="Ember Spire")
    view = window.current_view
    pointer, hints = view.world.pointer, view.toggle("Hints", True)

    def control(text):
        widgets = stage_of(manager_of(view)).hud.widgets
        return next(
            each for each in widgets if text in (type(each).__name__, vars(each).get("text"))
        )

    dialog = view.open_settings(hints)
    view.on_update(0.1)
    for text, keys in [
        ("Slider", "left left"),
        ("Choice", "right"),
        ("Reduced motion", "enter"),
        ("Full screen", "enter"),
        ("Hints", "enter m"),
    ]:
        pointer_impl(pointer).focus.set(control(text))
        for key in keys.split():
            pointer.key(key)
    view.on_update(0.1)
    assert (control("Sound").value, hints.value, view.world.time) == (False, False, 0)
    assert stored(saves) == {
        "version": 1,
        "volume": 0.9,
        "muted": True,
        "speed": 1.5,
        "reduced_motion": True,
        "full_screen": True,
    }
    pointer.key("escape")
    for _ in range(5):
        view.on_update(0.1)
    assert (dialog.done, view.world.reduced_motion) == (True, True)
    assert view.world.time == pytest.approx(0.75)
    view.open_settings(hints)
    assert (control("Choice").value, control("Hints")) == (1.5, hints)
    with pytest.raises(ValueError, match="takes widgets and text"):
        view.open_settings([hints])


GAME = """
import cardfx

class Game(cardfx.TableView):
    def __init__(self):
        super().__init__()
        self.save = cardfx.SaveFile("game/run")
        self.save.save(self.save.load(0) + 1)

cardfx.run(Game, title="My Game", size=(320, 200))
"""


@pytest.mark.parametrize("command", ["record -o clip.png --seconds 0.1", "profile --frames 2"])
def test_the_command_line_plays_such_a_program_and_saves_nothing(tmp_path, saves, command):
    (tmp_path / "game.py").write_text(GAME, "utf-8")
    subprocess.run(
        [sys.executable, "-m", "cardfx", *command.split(), "game.py"], cwd=tmp_path, check=True
    )
    assert not saves.exists()


def test_in_a_real_window(saves, desktop):
    desktop.launch(GAME)
    assert desktop.ask("[window.caption, window.get_size(), window._resizable]") == [
        "My Game",
        [320, 200],
        True,
    ]
    desktop.xdo("key", "m")
    desktop.until("__import__('cardfx').SaveFile('my-game/cardfx-settings').load()")
    desktop.xdo("key", "F11")
    desktop.until("window.fullscreen and window.get_size() == (1600, 1000)")
    assert (stored(saves, "my-game")["full_screen"], SaveFile("game/run").load()) == (True, 1)

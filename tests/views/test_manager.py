"""`CardManager` in a plain Arcade view, and what becomes of a view that is left."""

import gc
import inspect
import weakref

import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx import (
    CardArt,
    CardManager,
    CardSpriteList,
    CardView,
    DragBehavior,
    Particles,
    Sounds,
    Table,
    TableView,
    Template,
    TextBox,
    World,
)
from cardfx.testing import Stepper

RED, BLUE = (255, 0, 0), (0, 0, 255)


class Level(arcade.View):
    def __init__(self, **options):
        super().__init__(background_color=BLUE)
        self.cards, self.heard = CardManager(**options), []
        self.cards.art.add("red", Image.new("RGB", (20, 28), RED))
        self.card = self.cards.world.spawn("red", x=320, y=360)

    def on_show_view(self):
        self.cards.enable()

    def on_hide_view(self):
        self.cards.disable()

    def on_draw(self):
        self.clear()
        self.cards.draw()

    def on_update(self, dt):
        self.heard.append("update")

    def on_mouse_press(self, *_):
        self.heard.append("press")

    def on_key_press(self, symbol, _):
        self.heard.append(symbol)


@pytest.fixture
def level(window):
    with Stepper(Level, size=(320, 180)) as game:
        yield game


def test_it_draws_over_the_views_own_picture_and_takes_the_windows_updates(level):
    cards = level.view.cards
    level.wait(0.5)
    shot = level.screenshot()
    assert (shot.getpixel((80, 90)), shot.getpixel((240, 90))) == (RED, BLUE)
    assert (cards.world.time, len(level.view.heard)) == (pytest.approx(0.5), 30)
    cards.enable()  # a second time changes nothing
    cards.disable()
    level.wait(0.5)
    assert (cards.world.time, len(level.view.heard)) == (pytest.approx(0.5), 60)


def test_it_passes_on_the_input_that_it_does_not_use(level):
    view, used = level.view, []
    view.cards.world.pointer.on_click = used.append
    button = view.cards.button("Go", 900, 360, lambda: used.append("go"), key="g")
    level.click(view.card), level.click(button), level.key("g")
    assert (used, view.heard) == ([view.card, "go", "go"], [])
    level.click((10, 10)), level.key("x")
    assert view.heard == ["press", arcade.key.X]


@pytest.mark.parametrize("keyboard", [True, False])
def test_a_game_may_keep_the_arrow_keys(window, keyboard):
    with Stepper(lambda: Level(keyboard=keyboard), size=(64, 36), draw="never") as game:
        game.view.card.attach(DragBehavior())
        game.key("right")
        assert game.view.heard == [arcade.key.RIGHT] * (not keyboard)
        assert game.view.cards.world.focus is (game.view.card if keyboard else None)


def test_a_table_is_dealt_and_drawn_and_a_dialog_answered(level):
    cards, bare = level.view.cards, level.screenshot()
    assert cards.table is None
    cards.table = Table(cards.world, hands=1)
    assert level.screenshot() != bare
    cards.table.deal(2)
    level.settle()
    answers = []
    cards.menu(["One", "Two"], on_complete=answers.append)
    level.wait(0.5)
    level.view.heard.clear()
    level.key("enter")
    assert (len(cards.table.hands[0]), answers, level.view.heard) == (2, ["One"], [])
    with pytest.raises(ValueError, match="in its world"):
        cards.table = Table(World())


def test_a_table_that_was_given_no_canvas_takes_the_managers(window):
    cards = CardManager(canvas=(800, 600))
    for options, canvas in (({}, (800, 600)), ({"canvas": (400, 600)}, (400, 600))):
        cards.table = Table(cards.world, **options)
        assert cards.table.canvas == canvas


def test_with_the_games_own_camera_the_canvas_is_what_that_shows(window):
    with Stepper(size=(320, 180)) as game:
        camera, sizes = arcade.Camera2D(), []
        game.window.show_view(view := Level(camera=camera))
        view.cards.on_canvas_resize = lambda *size: sizes.append(size)
        view.card.x, view.card.y, view.card.scale, camera.position = 1000, 90, 0.3, (1000, 90)
        view.cards.panel(0, 0, 20, 20, color="lime", stick="top-right", layer="screen")
        assert (view.cards.canvas, game.screenshot().getpixel((160, 90))) == ((320, 180), RED)
        game.move((160, 90))
        assert view.cards.world.pointer.hovered is view.card
        game.resize(400, 300)
        assert camera.viewport.size == (320, 180)  # the game's to set
        camera.match_window()
        red, green, _ = game.screenshot().getpixel((397, 2))
        assert (sizes, green > 180 > red) == ([(400, 300)], True)
        game.window.hide_view()


@pytest.mark.parametrize(
    ("options", "words"),
    [({"camera": "main"}, "Camera2D"), ({"fit": "expand"}, "give one"), ({"resumable": 3}, "True")],
)
def test_bad_options_are_named(window, options, words):
    with pytest.raises(ValueError, match=words):
        CardManager(**{"camera": arcade.Camera2D()} | options)


def test_the_hint_stays_on_screen_when_the_camera_moves(level):
    level.view.cards.hint, level.view.card.visible = "[N] new game", False
    before = level.screenshot()
    level.view.cards.camera.position = (5000, 300)
    assert len(before.getcolors(1 << 16)) > 1
    assert level.screenshot() == before


def test_a_view_has_every_method_and_attribute_of_its_manager(window):
    view = TableView()
    names = {name for name in dir(CardManager()) if not name.startswith("_")}
    assert {name for name in names if not hasattr(view, name)} == {"enable", "disable", "draw"}
    assert inspect.signature(CardView.burst) == inspect.signature(CardManager.burst)


def test_a_bare_list_draws_trails_and_bursts_unless_it_draws_only_some_cards(level):
    world = World()
    card, sprites = world.spawn(x=-200), CardSpriteList(world)
    card.attach(Particles.named("embers", rate=2000, radius=400))
    world.update(0.5)

    def is_drawn(*cards, **options):
        level.window.clear()
        sprites.draw(*cards, **options)
        return any(level.window.ctx.screen.read()[::3])

    level.window.default_camera.use()
    assert [is_drawn(), is_drawn([card]), is_drawn([], particles=True)] == [True, False, True]
    sprites.release()


def test_new_art_reaches_chips_in_flight_icons_fields_and_the_shoe(window, tmp_path):
    def art(color):
        (tmp_path / "cards.csv").write_text(f"title,text\nImp,{color}\n")
        (icons := tmp_path / color).mkdir(exist_ok=True)
        Image.new("RGB", (8, 8), color).save(icons / "gem.png")
        made = CardArt.load(
            tmp_path / "cards.csv", template=Template(TextBox("{text}"), icons=icons)
        )
        made.add("back", Image.new("RGB", (5, 7), color))
        return made

    def picture(first, then=None):
        with Stepper(lambda: TableView(art=art(first), seed=1), size=(320, 180)) as game:
            view, table = game.view, game.view.table
            view.label("{gem}", 200, 600, size=90, rich=True)
            view.world.spawn("Imp", x=300, y=400).fields["text"] = "Changed {gem}"
            table.pot.amount = 500
            table.pay(table.pot, table.hands[0].chips, 135)
            game.wait(0.1)
            view.art = art(then) if then else view.art
            game.wait(0.1)
            return np.asarray(game.screenshot(), int)

    assert np.abs(picture("red", "blue") - picture("blue")).max() < 8


# Leaving.


def live_objects(window):
    window.ctx.gc()
    kinds = ("texture", "buffer", "vertex_array", "framebuffer")
    return [np.subtract(*getattr(window.ctx.stats, kind)) for kind in kinds]


def busy_view(**options):
    """It has a script that waits on a dialog, which shows a copy of a card."""
    view = TableView(**options)
    view.answers = []

    async def play():
        view.answers.append(await view.choose("As"))

    view.script = view.world.start(play())
    view.burst("sparks", 100, 100)
    return view


def test_a_view_that_is_left_frees_its_memory_and_goes_on_with_its_dialog(level):
    window, home = level.window, level.view
    for view in (busy_view(), busy_view()):  # the first makes what all views share
        window.hide_view()
        before = live_objects(window)
        window.show_view(view)
        level.wait(0.5)
        shown = level.screenshot()
        window.hide_view()
    assert live_objects(window) == before
    window.show_view(home)
    level.key("enter")
    level.wait(1)
    assert (view.answers, view.script.done) == ([], False)
    window.show_view(view)
    assert level.screenshot() == shown
    level.key("right"), level.key("enter")
    level.wait(0.5)
    assert [[str(face) for face in each] for each in view.answers] == [["As"]]


def test_a_view_that_nothing_refers_to_is_freed_in_mid_play(level, recwarn):
    sounds = Sounds()
    level.window.show_view(view := busy_view(sounds=sounds))
    view.table.deal(3), view.float_text("+1", 0, 0)
    level.wait(0.1)
    level.window.show_view(arcade.View())
    gone, view = weakref.ref(view), None
    gc.collect()
    assert (gone(), recwarn.list) == (None, [])


@pytest.mark.parametrize("resumable", [None, True, False])
@pytest.mark.parametrize("way", ["show_view", "go", "fade", "Stepper.close"])
def test_what_each_way_of_leaving_releases(window, way, resumable):
    with Stepper(lambda: CardView(resumable=resumable), size=(64, 36), draw="never") as game:
        view = game.view
        sleep = view.world.sleep(99)
        if way == "show_view":
            window.show_view(arcade.View())
        elif way == "Stepper.close":
            game.close()
        else:
            view.go(arcade.View, fade=0.2 * (way == "fade"))
            game.wait(0.3)
        assert sleep.done == (resumable is False or (resumable is None and way != "show_view"))


def test_closing_the_window_releases_the_view_that_shows_and_those_that_wait(desktop):
    desktop.launch(
        """
import arcade, cardfx

ended = []

async def play(view):
    try:
        await view.world.sleep(99)
    finally:
        ended.append(view)

window = arcade.Window(64, 36, antialiasing=False)
views = [cardfx.TableView(), cardfx.TableView(), cardfx.TableView(resumable=True)]
for view in reversed(views):
    view.world.start(play(view))
    window.show_view(view)
arcade.run()
"""
    )
    assert desktop.ask("(window.close(), sorted(map(views.index, ended)))[1]") == [0, 1]

import gc
import tracemalloc
import weakref

import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx import CardArt, CardView, DragBehavior, Profiler, TableView, Theme, Timing, Tween
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of

RED = (255, 0, 0)


class Game(CardView):
    def __init__(self, **options):
        super().__init__(**options)
        self.art.add("red", Image.new("RGB", (20, 28), RED))
        self.card = self.world.spawn("red", x=320, y=540)
        self.card.attach(DragBehavior())
        self.heard = []

    def on_card_click(self, card):
        self.heard.append("click")

    def on_card_double_click(self, card):
        self.heard.append("double")

    def on_card_drop(self, card, zone, drop):
        self.heard.append(("drop", round(drop.x), round(drop.y)))


def felt(game):
    return manager_of(game.view)._stage.ui.pictures.textures["felt"]


def red_box(image):
    pixels = np.asarray(image).astype(int)
    ys, xs = np.nonzero((pixels[..., 0] > 200) & (pixels[..., 1] < 60))
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


@pytest.mark.parametrize(
    ("size", "ratio", "zoom", "corner"),
    [
        ((640, 360), 1, 0.5, (0, 0)),
        ((800, 360), 1, 0.5, (80, 0)),
        ((320, 400), 1, 0.25, (0, 110)),
        ((400, 180), 2, 0.5, (80, 0)),
    ],
)
def test_the_canvas_is_letterboxed_in_real_pixels(window, size, ratio, zoom, corner):
    with Stepper(Game, size=size, pixel_ratio=ratio) as game:
        image = game.screenshot()
        wanted = np.array([250, 82, 390, 278]) * zoom + corner * 2
        assert red_box(image) == pytest.approx(wanted, abs=1.5)
        assert (image.getpixel((2, 2)) == Theme().rail) == (corner != (0, 0))
        assert felt(game).size == (1280 * zoom, 720 * zoom)
        x, y = (np.add(corner, (320 * zoom, 540 * zoom)) / ratio).tolist()
        game.view.on_mouse_motion(x, y, 0, 0)
        pointer = game.view.world.pointer
        assert (pointer.x, pointer.y) == pytest.approx((320, 540))


def test_a_card_past_the_canvas_is_neither_seen_nor_clicked_in_the_bars(window):
    with Stepper(Game, size=(800, 360)) as game:
        game.view.card.x = 0
        assert red_box(game.screenshot())[0] == 80
        game.click((-30, 540))
        game.click((30, 540))
        assert game.view.heard == ["click"]


def test_a_window_with_no_area_still_draws(window, monkeypatch):
    with Stepper(Game, size=(320, 180)) as game:
        with monkeypatch.context() as patch:
            patch.setattr(game.window, "get_size", lambda: (0, 0))
            game.view.on_resize(0, 0)
            game.step()
        assert red_box(game.screenshot())[0] == pytest.approx(62.5, abs=1.5)


def test_the_felt_is_painted_anew_once_a_window_stops_being_resized(window):
    with Stepper(Game, size=(320, 180)) as game:
        game.wait(1)
        widths = []
        for step in (21, 22, 23):
            game.resize(16 * step, 9 * step)
            game.step()
            widths.append(felt(game).width)
        game.wait(0.3)
        assert [*widths, felt(game).width] == [336, 336, 336, 368]


def test_the_hooks_hear_clicks_and_drops(window):
    with Stepper(Game, size=(320, 180), draw="never") as game:
        game.double_click(game.view.card)
        game.click(game.view.card, button="right")
        game.drag(game.view.card, (800, 200))
        assert game.view.heard == ["click", "click", "double", ("drop", 800, 200)]


@pytest.mark.parametrize(
    "lose",
    [
        lambda view: view.on_deactivate(),
        lambda view: view.on_mouse_leave(0, 0),
        lambda view: view.on_mouse_release(-50, 90, arcade.MOUSE_BUTTON_LEFT, 0),
        lambda view: view.window.show_view(arcade.View()),
    ],
    ids=["focus", "leave", "release outside", "another view"],
)
def test_a_card_is_never_left_glued(window, lose):
    with Stepper(lambda: Game(resumable=True), size=(320, 180), draw="never") as game:
        view = game.view
        game.press(view.card)
        game.move((600, 300))
        assert view.world.pointer.dragged is view.card
        lose(view)
        view.on_mouse_motion(50, 50, 0, 0)
        assert view.world.pointer.dragged is None
        assert view.heard == []


def test_a_still_mouse_is_followed_through_a_resize_and_a_pan(window):
    with Stepper(Game, size=(640, 360), draw="never") as game:
        view, pointer = game.view, game.view.world.pointer
        game.move(view.card)
        game.resize(1280, 720)
        assert (pointer.x, pointer.y, pointer.hovered) == (pytest.approx(160), 270, None)
        view.camera.position = (800, 630)
        game.step()
        assert pointer.hovered is view.card


def test_keys_carry_a_card_and_escape_is_passed_on_when_idle(window):
    with Stepper(Game, size=(320, 180), draw="never") as game:
        view = game.view
        game.key("right")
        game.key("enter")
        game.key("space")
        assert (view.heard, view.world.pointer.dragged) == (["click"], view.card)
        assert [view.on_key_press(arcade.key.ESCAPE, 0) for _ in range(3)] == [True, True, False]
        assert view.world.pointer.dragged is view.world.focus is None


def test_a_stall_skips_little(window):
    view = Game()
    view.on_update(30)
    assert view.world.time == pytest.approx(0.1)


def test_the_world_takes_its_faces_and_glow_from_the_view(window):
    view = Game(theme=Theme(glow=(1, 2, 3)))
    assert tuple(view.card.glow_color) == (1, 2, 3)
    with pytest.raises(ValueError, match="no face 'redd'; the nearest is 'red'"):
        view.world.spawn("redd")
    assert len(view.world.cards) == 1


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"canvas": (0, 720)}, "width must be more than 0"),
        ({"canvas": 720}, r"\(width, height\)"),
        ({"fit": "expnad"}, "did you mean 'expand'"),
        ({"portrait": (540, -1)}, "portrait's height must be more than 0"),
        ({"theme": "midnight"}, r"Theme.load"),
        ({"art": "cards/"}, r"CardArt.load"),
        ({"timing": Timing}, r"Timing.load"),
        ({"seed": 1.5}, "whole number"),
    ],
)
def test_bad_options_are_named(window, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        CardView(**options)


def test_drawing_hooks_go_under_and_over_the_cards(window):
    class Layers(Game):
        def draw_background(self):
            arcade.draw_lrbt_rectangle_filled(0, 640, 360, 720, (0, 0, 255))

        def draw_foreground(self):
            arcade.draw_lrbt_rectangle_filled(320, 640, 360, 720, (0, 255, 0))

    with Stepper(Layers, size=(320, 180)) as game:
        image = game.screenshot()
        assert [image.getpixel((x, 45)) for x in (20, 72, 88)] == [(0, 0, 255), RED, (0, 255, 0)]


def test_f3_shows_the_profiler_until_the_view_is_left(window):
    with Stepper(Game, size=(640, 360)) as game:
        view, plain = game.view, game.screenshot()
        game.key("f3")
        game.step(2)
        assert isinstance(view.profiler, Profiler)
        assert game.screenshot() != plain
    assert not view.profiler.enabled


@pytest.mark.parametrize("resumable", [None, False, True])
def test_scripts_wait_in_a_view_that_is_left_unless_it_is_not_resumable(window, resumable):
    async def script(view):
        await view.card.attach(Tween(glow=0, duration=0.2))
        view.heard.append("woke")

    with Stepper(lambda: Game(resumable=resumable), size=(320, 180)) as game:
        view = game.view
        view.label("Paused soon", 640, 360, size=60)
        view.world.start(script(view))
        before = game.screenshot()
        game.window.show_view(arcade.View())
        game.wait(1)
        assert view.heard == []
        game.window.show_view(view)
        game.wait(1)
        assert view.heard == ["woke"] * (resumable is not False)
        assert game.screenshot() == before


def test_a_script_may_leave_its_own_view(window):
    async def script(view):
        await view.world.sleep(0.05)
        view.window.show_view(arcade.View())
        await view.world.sleep(0.05)
        view.heard.append("went on")

    with Stepper(lambda: Game(resumable=False), size=(320, 180)) as game:
        view = game.view
        view.world.start(script(view))
        game.wait(0.2)
        assert game.view is not view
        game.window.show_view(view)
        game.wait(0.2)
        assert view.heard == []


def test_opening_and_leaving_200_times_leaks_nothing(window):
    art = CardArt()
    art.add("back", Image.new("RGB", (20, 28), RED))

    def visit(game):
        view = TableView(art=art)
        view.table.deck.fill([None] * 3)
        view.label("Again", 100, 100)
        game.window.show_view(view)
        game.step()
        game.window.hide_view()
        return weakref.ref(view)

    def live():
        window.ctx.gc()
        stats = window.ctx.stats
        kinds = ("texture", "buffer", "vertex_array", "framebuffer", "program")
        return [getattr(stats, kind)[0] - getattr(stats, kind)[1] for kind in kinds]

    with Stepper(size=(64, 36)) as game:
        visit(game)
        gc.collect()
        before = live()
        gc.disable()  # GPU memory must not wait for the collector
        try:
            views = [visit(game) for _ in range(180)]
            assert live() == before
        finally:
            gc.enable()
        tracemalloc.start()
        views += [visit(game) for _ in range(20)]
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert not any(view() for view in views)
    assert kept < 200_000


def test_async_hooks_run_as_scripts(window):
    class Patient(TableView):
        async def on_card_click(self, card):
            await self.table.flip(card)
            self.table.move(card, self.table.discard)

        async def on_card_land(self, card):
            await self.world.sleep(0.1)
            card.data = card.zone.kind

    with Stepper(Patient, size=(320, 180), draw="never") as game:
        card = game.view.table.hands[0].fill("As")[0]
        game.click(card)
        game.settle()
        assert (card.face_up, card.data) == (True, "discard")


def test_a_forgotten_super_init_is_named(window):
    class Early(TableView):
        def __init__(self):
            self.table.deal(2)

    class Never(CardView):
        def __init__(self):
            pass

    for view in (Early, Never):
        with pytest.raises(AttributeError, match=r"begin its __init__ with super\(\).__init__\(\)"):
            window.show_view(view())
    with pytest.raises(AttributeError, match="no attribute 'tabel'"):
        _ = TableView().tabel


def test_a_near_miss_warns_and_a_games_own_attributes_do_not(window, recwarn):
    view = TableView()
    view.hints = view.menu = view.bar = view.fit = view.layer = view._hud = view.score = 1
    assert not recwarn.list
    for name, real in {"resumeable": "resumable", "hitn": "hint", "tabel": "table"}.items():
        with pytest.warns(UserWarning, match=f"did you mean '{real}'"):
            setattr(view, name, 1)


def test_art_of_another_shape_warns(window, tmp_path, recwarn):
    view = CardView()
    view.art = CardArt()
    assert not recwarn.list
    Image.new("RGB", (100, 100), RED).save(tmp_path / "As.png")
    square = CardArt.load(tmp_path)
    with pytest.warns(UserWarning, match="will be stretched to the world's 140×196"):
        view.art = square


@pytest.mark.parametrize("ratio", [1.25, 1.5, 1.75, 2])
def test_every_pixel_is_cleared_at_any_pixel_ratio(bare, ratio):
    for width in (321, 322, 323):
        game = bare(size=(width, 203), pixel_ratio=ratio)
        game.step()
        game.window.ctx.screen.clear(color=(255, 0, 255), viewport=(0, 0, 999, 999))
        assert game.screenshot().getbbox() is None


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_nothing_depends_on_what_new_gpu_memory_holds(bare, monkeypatch, ratio):
    def picture():
        game = bare(pixel_ratio=ratio)
        game.view.label("gjpq", 100, 120).scale = 1.1
        game.view.label("gjpq", 220, 120, outline=2)
        game.view.button("Deal", 160, 50, None)
        return game.screenshot()

    clean, kind = picture(), type(arcade.get_window().ctx)
    texture = kind.texture

    def poisoned(ctx, size, *, components=4, dtype="f1", data=None, **options):
        data = data or b"\xff" * (size[0] * size[1] * components * int(dtype[1]))
        return texture(ctx, size, components=components, dtype=dtype, data=data, **options)

    monkeypatch.setattr(kind, "texture", poisoned)
    assert picture() == clean
    assert clean.getchannel("R").getextrema()[1] > 240


@pytest.mark.parametrize("fit", ["letterbox", "expand"])
@pytest.mark.parametrize("size", [(1, 1), (1, 300), (300, 1)])
def test_a_window_of_one_pixel_plays_on(window, fit, size):
    with Stepper(lambda: TableView(fit=fit, portrait=(540, 960), seed=1), size=size) as game:
        view = game.view
        view.hint = "[N] new game"
        view.label("Score", 100, 100, outline=2), view.button("Deal", 640, 360, None)
        view.slider(640, 300, 200, 0, 1, None), view.arrow((0, 0), (500, 500))
        view.table.deal(1, face_up=False)
        game.key("f3")
        game.click(view.table.hands[0])
        game.settle()
        assert game.screenshot().size == size

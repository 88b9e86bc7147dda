import itertools
import string

import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx.art.text.painting import glyph_mask
from cardfx.art.text.text_layout import typeset
from cardfx.render.paint_queue import forced_live
from cardfx.render.stats import DrawStats
from cardfx.render.ui import batch, glyph_atlas, glyphs, runs
from cardfx.render.ui.batch import Graphic
from cardfx.render.ui.primitives import Arc, Icon, Placement, RoundedRect, TextRun, Triangle
from cardfx.render.ui.renderer import UiRenderer

WHITE = (255, 255, 255)


def text(words, x=100, y=100, size=14):
    return TextRun(typeset(str(words), ("Liberation Sans",), size, False, "left"), x, y, WHITE)


@pytest.fixture
def stats():
    return DrawStats()


@pytest.fixture
def ui(window, stats):
    renderer = UiRenderer(window.ctx, stats)
    with arcade.Camera2D().activate():
        yield renderer
    renderer.release()


def shot(ui, primitives, placement=None):
    """The red channel of the bottom left of the window, by [y, x] with y up."""
    ui.ctx.screen.clear(color=(0, 0, 0, 255))
    graphic = Graphic()
    graphic.set_primitives(primitives)
    graphic.set_placement(placement or Placement())
    ui.start_frame()
    ui.draw_batch(ui.batch("test", [graphic]))
    return read(ui)


def read(ui):
    pixels = ui.ctx.screen.read(viewport=(0, 0, 400, 300), components=4)
    return np.frombuffer(pixels, np.uint8).reshape(300, 400, 4)[..., 0]


def cropped(pixels):
    image = Image.fromarray(pixels)
    return np.asarray(image.crop(image.getbbox()), int)


@pytest.fixture
def painted(monkeypatch):
    lines = []

    def spy(words, *arguments, **options):
        lines.append(words)
        return glyph_mask(words, *arguments, **options)

    monkeypatch.setattr(glyphs, "glyph_mask", spy)
    return lines


@pytest.mark.parametrize("words", ["8", "Hi", "שלום 12", "مرحبا", "e\u0301"])
@pytest.mark.filterwarnings("ignore:Hebrew and Arabic")
def test_small_upright_text_is_the_hinted_bitmap_itself(ui, words):
    run = text(words, 100.3, 100.6)
    (part,) = run.layout.runs
    wanted = np.asarray(glyph_mask(part.text, part.font, part.size)[0], int)
    assert np.abs(cropped(shot(ui, [run]))[::-1] - wanted).max() <= 1


@pytest.mark.parametrize("placement", [Placement(), Placement(angle=5, scale=1.3)])
def test_a_number_paints_nothing_once_its_digits_have_been_seen(ui, painted, placement):
    shot(ui, [text("1,234,567,890")], placement)
    for number in (7, 4096, 31_415_926):
        assert shot(ui, [text(f"{number:,}")], placement).any()
    assert sorted(painted) == sorted(",0123456789")


def test_a_change_costs_its_own_graphic_alone(ui, stats):
    graphics = [Graphic() for _ in range(100)]
    for index, graphic in enumerate(graphics):
        graphic.set_primitives([text(1000 + index, index % 10 * 40, index // 10 * 30 + 10)])
    ui.draw_batch(ui.batch("many", graphics))
    assert stats.draw_calls == 1
    before, others = stats.bytes_uploaded, [graphic.quads for graphic in graphics[1:]]
    ui.draw_batch(ui.batch("many", graphics))
    assert stats.bytes_uploaded == before
    graphics[0].set_primitives([text(42, 0, 10)])
    graphics[50].set_placement(Placement(x=3))
    ui.ctx.screen.clear(color=(0, 0, 0, 255))
    ui.draw_batch(ui.batch("many", graphics))
    assert stats.bytes_uploaded - before <= 2 * 2048
    assert all(graphic.quads is quads for graphic, quads in zip(graphics[1:], others, strict=True))
    patched = read(ui)
    ui.ctx.screen.clear(color=(0, 0, 0, 255))
    ui.draw_batch(ui.batch("many", graphics[::-1]))
    assert (read(ui) == patched).all()


def test_text_is_unharmed_when_the_atlas_fills_and_when_it_grows(ui):
    still = [text("Still")]

    def draw_still():
        ui.ctx.screen.clear(color=(0, 0, 0, 255))
        ui.draw("still", still)
        return read(ui)

    first = draw_still()
    for size in range(100, 130):
        ui.atlas.age += 100
        shot(ui, [text("WM", size=size)])
    assert (ui.atlas.generation > 0, ui.atlas.texture.width) == (True, 512)
    assert shot(ui, [text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", size=size) for size in (150, 151)]).any()
    assert ui.atlas.texture.width > 512
    assert (draw_still() == first).all()


def test_an_arc_runs_clockwise_from_the_top(ui):
    pixels = shot(ui, [Arc(100, 100, 40, 8, WHITE, sweep=200)])
    around = [(140, 100), (100, 140), (60, 100), (100, 60), (128, 72), (100, 100)]
    assert [pixels[at] for at in around] == [255, 255, 255, 0, 0, 0]
    assert pixels.sum() / 255 == pytest.approx(np.radians(200) * 40 * 8 + np.pi * 16, rel=0.01)


def test_a_triangle_has_its_tip_at_its_point(ui):
    ys, xs = np.nonzero(pixels := shot(ui, [Triangle(100, 100, 40, 30, WHITE, angle=90)]))
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == pytest.approx((70, 100, 80, 120), abs=1)
    assert pixels.sum() / 255 == pytest.approx(600, rel=0.01)


def test_a_hollow_box_has_no_seam_and_no_gap(ui):
    box = RoundedRect(200.3, 150.3, 160, 160, edge=(*WHITE, 128), radius=30, border=4, angle=20)
    pixels = shot(ui, [box])
    assert pixels.max() == pytest.approx(128, abs=1)
    assert pixels.sum() / 128 == pytest.approx(4 * (400 + np.pi * 56), rel=0.01)


def test_an_icon_is_upright_and_painted_once(ui):
    sizes = []

    def half(size):
        sizes.append(size)
        image = Image.new("RGBA", size)
        image.paste("red", (0, 0, size[0], size[1] // 2))
        return image

    pixels = shot(ui, [Icon("half", half, x, 100, 20, 20) for x in (100, 200)])
    assert (pixels[105, 100], pixels[105, 200], pixels[95, 100], len(sizes)) == (255, 255, 0, 1)


def test_clips_nest_and_end(ui):
    sheet = [RoundedRect(200, 150, 600, 600, WHITE)]
    with ui.clip(50, 200, 60, 250), ui.clip(100, 300, 0, 100):
        ui.draw("sheet", sheet)
    ys, xs = np.nonzero(read(ui))
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == (100, 199, 60, 99)
    ui.draw("sheet", sheet)
    assert read(ui).all()


def test_small_boxes_between_large_ones_start_no_draw_call(ui, stats):
    boxes = [RoundedRect(x, 150, side, side, fill=WHITE) for x in (70, 200) for side in (120, 10)]
    shot(ui, boxes)
    assert stats.draw_calls == 1


def test_a_long_text_has_a_shader_of_its_own_and_looks_the_same(software, ui, stats, monkeypatch):
    scene = [RoundedRect(20, 20, 9, 9, fill=WHITE), text("The quick brown fox jumps over")]
    apart = shot(ui, scene)
    assert stats.draw_calls == 2
    monkeypatch.setattr(runs, "_MANY_BITMAPS", 1000)
    assert np.array_equal(shot(ui, scene), apart)
    assert stats.draw_calls == 3


@pytest.fixture
def slow_glyphs(monkeypatch):
    """Each takes a quarter of a millisecond, and a hair."""
    monkeypatch.setattr(glyph_atlas, "perf_counter", itertools.count(0, 2.51e-4).__next__)


def test_a_live_window_shows_the_old_text_until_it_has_had_time_to_paint_the_new(
    ui, painted, slow_glyphs
):
    def frame(words):
        painted.clear()
        ui.ctx.screen.clear(color=(0, 0, 0, 255))
        ui.start_frame()
        ui.draw("words", [text(words, 20, 20, size=10)])
        return read(ui)

    with forced_live(True):
        old = frame(string.ascii_uppercase)
        assert len(painted) == 26  # a first frame is whole
        assert np.array_equal(frame(string.ascii_lowercase), old)
        assert (len(painted), ui.is_painting) == (12, True)
        new = frame(string.ascii_lowercase)
        assert (len(painted), ui.is_painting) == (14, False)
    frame("")
    assert np.array_equal(frame(string.ascii_lowercase), new)
    assert not np.array_equal(new, old)


def test_a_live_window_stretches_its_text_while_resizing_and_then_repaints_by_degrees(
    ui, painted, slow_glyphs
):
    graphics = [Graphic() for _ in range(10)]
    for index, graphic in enumerate(graphics):
        graphic.set_primitives([text("abcdefgh", 20, 20 + 28 * index, size=10 + index)])

    def frame(zoom):
        painted.clear()
        ui.ctx.screen.clear(color=(0, 0, 0, 255))
        ui.start_frame()
        ui.set_zoom(zoom)
        ui.draw_batch(ui.batch("words", graphics))
        return read(ui)

    with forced_live(True):
        frame(1)
        ui.pictures.keep_stale = True
        stretched = frame(1.5)
        assert not painted
        ui.pictures.keep_stale = False
        counts = []
        while ui.is_painting:
            sharp = frame(1.5)
            counts.append(len(painted))
    assert counts == [12, 18, 27, 7]  # the last two sizes were painted for the first frame
    assert cropped(stretched).shape == pytest.approx(cropped(sharp).shape, abs=6)
    frame(1)
    assert np.array_equal(frame(1.5), sharp)


def test_text_on_screen_is_not_painted_again_when_the_atlas_fills_or_grows(ui, painted):
    for size in range(60, 90):
        ui.atlas.age += 100
        shot(ui, [text("k"), text("WM", size=size)])
    shot(ui, [text("k"), *(text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", size=size) for size in (150, 151))])
    assert (ui.atlas.generation, ui.atlas.texture.width) == (2, 1024)
    assert painted.count("k") == 1


def test_a_new_list_encodes_only_the_primitives_that_are_new(ui, monkeypatch):
    kept, encoded, encode = (
        [text("Hand"), RoundedRect(50, 50, 20, 20, fill=WHITE)],
        [],
        batch.encode,
    )
    monkeypatch.setattr(batch, "encode", lambda *args: encoded.append(args[0]) or encode(*args))
    lights = [RoundedRect(200, 50, side, side, fill=WHITE) for side in (10, 30)]
    for light in lights:
        ui.ctx.screen.clear(color=(0, 0, 0, 255))
        ui.draw("zones", [kept[0], light, kept[1]])
    assert encoded == [kept[0], lights[0], kept[1], lights[1]]
    assert np.array_equal(read(ui), shot(ui, [*kept, lights[1]]))


def test_a_short_run_is_laid_out_once_wherever_it_is_placed(ui, monkeypatch):
    here = shot(ui, [text(42)])
    monkeypatch.delattr(glyphs, "split_run")
    assert np.array_equal(shot(ui, [text(42)], Placement(x=50)), np.roll(here, 50, axis=1))
    assert np.array_equal(shot(ui, [text(42)]), here)


def test_a_number_that_counts_for_ever_keeps_a_bounded_number_of_runs(ui):
    shot(ui, [text(number) for number in range(5000)])
    assert 0 < len(ui.atlas.runs) <= 2048


def test_a_gpu_draws_in_one_call_what_software_cuts_into_runs(software, ui, stats, monkeypatch):
    primitives = [RoundedRect(200, 150, 380, 280, (90, 0, 0)), text("Many glyphs in a row")]
    wanted, calls = shot(ui, primitives).astype(int), stats.draw_calls
    ui.forget("test")
    monkeypatch.setattr(batch.gl, "has_gpu", lambda ctx: True)
    assert abs(shot(ui, primitives) - wanted).max() <= 1
    assert (calls > 1, stats.draw_calls - calls) == (True, 1)

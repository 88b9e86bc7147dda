"""The page, with one small game that stays open for most of these tests."""

import functools
import io
import json
import shutil
import sys
import tarfile
import threading
import wave
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cardfx.tools.cli.main import main
from cardfx.web.bench.chromium import Tab, open_tab
from cardfx.web.export import imports
from cardfx.web.export.runtime import PINS

TITLE = "<b>Probe</b> & “co”"


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    with wave.open(str(folder / "ding.wav"), "wb") as file:
        file.setparams((1, 2, 24000, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(6000) / 8)).astype("<i2").tobytes())
    return shutil.copy(Path(__file__).parent / "probe" / "probe.py", folder)


@pytest.fixture(scope="module")
def opened(playing, probe):
    with playing(probe, has_touch=True, device_scale_factor=1.5) as player:
        player.check_quiet()
        player.page.set_default_timeout(40_000)
        yield player


@pytest.fixture
def player(opened):
    opened.run("view().log.clear(); skip(40)")
    yield opened
    opened.check_quiet()


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


def test_the_title_is_text_and_the_cover_goes(player):
    assert player.page.title() == player.page.text_content("h1") == TITLE
    assert player.page.evaluate("document.querySelector('progress').value") > 0.9
    assert player.page.is_hidden("#cover")
    assert player.page.is_hidden("#unsaved")


def test_the_canvas_fills_the_page_and_turns_with_it(player):
    pixels = "[game.width, game.height]"
    assert player.page.evaluate(pixels) == [960, 540]
    player.page.set_viewport_size({"width": 360, "height": 640})
    player.turn(2)
    assert player.page.evaluate(pixels) == [540, 960]
    assert player.ask("view().canvas") == [540, 960]
    corners = np.asarray(player.picture())[[1, -2]][:, [1, -2]]
    assert corners[..., 1].min() > 10
    player.page.set_viewport_size({"width": 640, "height": 360})
    player.turn(2)


def test_a_tap_clicks_and_leaves_no_hover(player):
    player.tap(player.ask("point(view().card)"))
    player.tap(player.ask("point(view().push)"))
    player.turn(1)
    assert player.ask("view().log") == ["card", "pushed"]
    assert player.ask("view().world.pointer.hovered is None")


def test_a_long_press_is_a_hover_and_no_click(player):
    player.turn(1)
    plain = player.picture()
    player.touch("Start", player.ask("point(view().push)"), after=1)
    player.run("skip(70)")
    player.turn(2)
    x, y = (1.5 * each for each in player.ask("point(view().push)"))
    beside = [(x - 90, y + 22, x + 90, y + 70), (x - 90, y - 70, x + 90, y - 22)]
    held = player.picture()
    assert max(difference(plain.crop(box), held.crop(box)) for box in beside) > 2  # the tooltip
    player.touch("End", after=1.2)
    player.touch("Start", player.ask("point(view().card)"), after=1)
    player.turn(1)
    assert player.ask("view().world.pointer.hovered is view().card")
    player.touch("End", after=1.2)
    player.turn(1)
    assert player.ask("view().log") == []


def test_a_swipe_and_the_wheel_scroll_a_list(player):
    offset = "view().rows.scroller.offset"
    player.swipe((100, 250), (100, 150), rest=0.5)
    player.run("skip(60)")
    assert player.ask(offset) == pytest.approx(200, abs=3)
    player.swipe((100, 250), (100, 150))
    player.run("skip(60)")
    assert (flung := player.ask(offset)) > 500
    player.page.mouse.move(100, 200)
    player.page.mouse.wheel(0, -100)
    player.page.wait_for_timeout(200)
    player.run("skip(60)")
    assert player.ask(offset) < flung - 50
    assert player.ask("view().log") == []


def test_a_text_field_takes_a_phones_keyboard_and_a_real_one(player):
    focused, keyboard = "document.activeElement.id", player.page.keyboard
    player.tap(player.ask("point(view().field)"))
    assert player.page.evaluate(focused) == "typing"
    keyboard.insert_text("Zoë")
    keyboard.type(" mx!")
    keyboard.press("Backspace")
    player.page.evaluate("document.execCommand('delete')")  # as a phone's Backspace
    assert player.ask("view().field.value") == "Zoë m"
    keyboard.press("Enter")
    assert player.ask("view().log") == ["Zoë m"]
    player.tap((600, 300))
    assert player.page.evaluate(focused) == "game"


def test_sound_starts_at_a_tap_and_plays_a_games_own_file(player):
    # Playwright's own calls count as gestures, so a page's first silence has to be put back.
    audio = "cardfx.python.pyimport('cardfx_page').audio"
    player.page.evaluate(f"{audio}.context.suspend()")
    assert not player.page.evaluate(f"{audio}.running")
    player.tap((600, 300))
    player.page.evaluate(
        """() => {
          const start = AudioBufferSourceNode.prototype.start;
          globalThis.heard = [];
          AudioBufferSourceNode.prototype.start = function (...values) {
            heard.push([this.buffer.duration, Math.max(...this.buffer.getChannelData(0))]);
            return start.apply(this, values);
          };
        }"""
    )
    player.page.wait_for_function(f"{audio}.running", polling=50)
    player.run("view().sounds.play('ding')")
    player.turn(2)
    ((seconds, peak),) = player.page.evaluate("heard")
    assert seconds == pytest.approx(0.25, rel=0.15)
    assert peak > 0.05
    player.run("import arcade; music = arcade.Sound('ding.wav'); playing = music.play(loop=True)")
    player.page.wait_for_function("turn(1, null) && heard.length >= 3", polling=100)
    player.run("music.stop(playing)")
    assert player.page.evaluate("heard[2][0]") == pytest.approx(0.25, rel=0.02)


def test_the_picture_comes_back_with_a_lost_context(player):
    player.page.mouse.move(630, 350)
    player.run("view().world.reduced_motion = True; skip(120)")
    player.turn(12, pause=5)
    before, updates = player.picture(), player.ask("view().updates")
    assert before.getpixel((825, 90))[2] > 120  # Arcade's own sprite
    for _ in range(2):
        player.page.evaluate(
            """async () => {
              const event = (name) => new Promise((done) =>
                game.addEventListener(name, () => setTimeout(done), {once: true}));
              const switcher = game.getContext("webgl2").getExtension("WEBGL_lose_context");
              switcher.loseContext();
              await event("webglcontextlost");
              await turn(3, null);
              switcher.restoreContext();
              await event("webglcontextrestored");
              await turn(2, null);
            }"""
        )
        assert difference(before, player.picture()) < 0.05
    assert player.ask("view().updates") == updates + 4
    player.tab.problems[:] = [each for each in player.tab.problems if "CONTEXT_LOST" not in each]


def test_a_hidden_tab_loses_no_time(player):
    player.turn(2)
    before = player.ask("view().window.time")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange')); wait(600000)")
    player.turn(3)
    assert 0 < player.ask("view().window.time") - before < 0.06


def test_a_slow_picture_is_painted_in_slices_between_frames(player):
    player.run(
        """
import time
from cardfx.art.time_slicing import checkpoint
from cardfx.render.paint_queue import PaintQueue
seen = []
def paint():
    for _ in range(5):
        seen.append(view().updates)
        until = time.perf_counter() + 0.015
        while time.perf_counter() < until: pass
        checkpoint()
    return "done"
queue = PaintQueue()
queue.add("slow", paint)
queue.paint_ahead()
"""
    )
    player.turn(25, pause=20)
    assert player.ask("queue.is_done('slow') and queue.collect('slow')") == "done"
    assert len(set(player.ask("seen"))) >= 3
    player.run("queue.add('needed', paint); queue.paint_ahead()")
    player.turn(1, pause=20)
    assert player.ask("queue.collect('needed')") == "done"
    player.turn(2, pause=20)


def test_saves_and_settings_outlast_an_exception_and_a_reload(opened):
    page, muted = opened.page, "__import__('sys').modules['cardfx.saves.settings']"
    muted += ".player_settings.current.muted"
    assert opened.ask(f"[view().visits, {muted}]") == [1, False]
    page.keyboard.press("m")
    page.keyboard.press("x")
    opened.turn(1)
    assert "ZeroDivisionError" in page.inner_text("#message")
    assert "probe.py" in page.inner_text("pre")
    opened.tab.problems.clear()
    opened.load()
    assert opened.ask(f"[view().visits, {muted}]") == [2, True]
    opened.check_quiet()


def test_a_save_is_shared_with_other_tabs_and_never_lost_in_silence(player):
    page, key = player.page, "cardfx:probe/run.json"
    player.run("import cardfx, warnings; save = cardfx.SaveFile('probe/run'); save.save('Zoë')")
    with player.page.context.new_page() as other:
        other.goto(player.tab.address + "blank")
        other.evaluate("key => localStorage.setItem(key, '{broken')", key)
    page.wait_for_function("cardfx.python.FS.stat('/saves/probe/run.json').size == 7", polling=50)
    player.run("with warnings.catch_warnings(action='ignore'): save.save([1])")
    stored = page.evaluate("({...localStorage})")
    assert (stored[key], stored[f"{key}.unreadable-1"]) == ("[1]", "{broken")
    with pytest.raises(Exception, match=r"OSError.*No space"):
        player.run("save.save('x' * 6_000_000)")
    assert player.ask("save.load()") == [1]
    player.run("save.delete()")
    assert key not in page.evaluate("({...localStorage})")


def test_a_game_may_save_as_the_page_is_left(player):
    player.run(
        "view().window.push_handlers(on_close=lambda: __import__('cardfx').SaveFile('end').save(1))"
    )
    player.load()
    assert player.ask("__import__('cardfx').SaveFile('end').load()") == 1


def test_a_file_is_found_as_windows_finds_it(player):
    player.run(r"import os, cardfx; os.makedirs('a/b'); open('a/b/c.txt', 'w').close()")
    assert player.ask(r"[os.path.exists(p) for p in ('A\\b\\C.TXT', 'a\\c.txt')]") == [True, False]
    player.run("cardfx.Sounds(ding='.\\\\Ding.WAV'); view().window.set_mouse_visible(True)")


def test_a_player_is_told_that_storage_is_refused(playing, probe):
    refusal = "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"
    with playing(probe, script=refusal) as player:
        assert player.ask("view().visits") == 1
        player.page.get_by_text("will not keep your progress").click()
        assert player.page.is_hidden("#unsaved")


def test_no_webgl2_and_a_failed_download_are_explained(browser, exported, probe):
    site = exported(probe)
    with open_tab(browser, site) as tab:
        tab.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        tab.load()
        assert "needs WebGL 2" in tab.page.inner_text("#message")
    cut = {name: data[:999] if name.endswith("game.bin") else data for name, data in site.items()}
    with open_tab(browser, cut) as tab:
        tab.load()
        assert "could not be downloaded" in tab.page.inner_text("#message")


def test_the_trimmed_libraries_all_load(player):
    names = (
        "numpy.ma numpy.random numpy.fft numpy.polynomial numpy.char arcade.gui arcade.particles"
    )
    names += (
        " PIL.ImageFilter uniseg.linebreak cattrs statistics decimal csv tomllib zipfile pickle"
    )
    player.run(f"import cardfx, {', '.join(names.split())}")
    assert player.ask("all(getattr(cardfx, name) is not None for name in cardfx.__all__)")
    assert player.ask("numpy.unique([2, 1, 2]).tolist()") == [1, 2]


def test_each_standard_module_loads_or_is_refused_at_export(player):
    names = sorted(n for n in sys.stdlib_module_names - {"this", "antigravity"} if n[0] != "_")
    player.run(
        f"""
import importlib, sys
missing = []
for name in sys.stdlib_module_names.intersection({names}):
    try:
        importlib.import_module(name)
    except ImportError:
        missing.append(name)
"""
    )
    gone = player.ask(f"missing + list(set({names}) - sys.stdlib_module_names)")
    assert "tkinter" in gone
    assert sorted(set(gone) - imports._REFUSED.keys()) == []


FIXED_WINDOW = """
import arcade

class Game(arcade.Window):
    def on_draw(self):
        self.clear((0, 0, 200))
        arcade.draw_lbwh_rectangle_filled(0, 0, 50, 50, (250, 0, 0))

    def on_mouse_press(self, x, y, button, modifiers):
        self.on_draw()
        self.set_caption(f"{x} {y} {arcade.get_image().getpixel((2, 390))[:3]}")

    def on_key_press(self, symbol, modifiers):
        self.close()

Game(200, 200).run()
"""


def test_a_zip_plays_from_a_folder_of_a_plain_server(browser, runtime_folder, tmp_path):
    """By the command, with the browser's own frames, and with a window of a fixed size."""
    (tmp_path / "game.py").write_text(FIXED_WINDOW)
    words = tmp_path / "game.py", "-o", tmp_path / "game.zip", "--runtime", runtime_folder
    with pytest.raises(SystemExit, match="0"):
        main(["export", *map(str, words)])
    shutil.unpack_archive(tmp_path / "game.zip", tmp_path / "www" / "my game")
    files = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), files) as server,
        browser.new_context(viewport={"width": 600, "height": 400}) as context,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        tab = Tab(context.new_page(), f"http://127.0.0.1:{server.server_port}/my%20game/")
        tab.load()
        server.shutdown()
        seen = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
        colours = [seen.getpixel((x, 350)) for x in (50, 150, 450, 550)]
        assert colours == [(0, 0, 0), (250, 0, 0), (0, 0, 200), (0, 0, 0)]
        tab.page.mouse.click(200, 100)
        assert tab.page.title() == "50 150 (250, 0, 0)"
        tab.page.keyboard.press("q")
        tab.page.get_by_text("The game has ended").wait_for()
        assert tab.problems == []


def test_pillows_hash_is_the_one_that_pyodide_gives(runtime_folder):
    with tarfile.open(runtime_folder / PINS["pyodide"].file_name) as archive:
        pillow = json.load(archive.extractfile("package/pyodide-lock.json"))["packages"]["pillow"]
    assert (pillow["file_name"], pillow["sha256"]) == (
        PINS["pillow"].file_name,
        PINS["pillow"].sha256,
    )
    assert pillow["depends"] == []

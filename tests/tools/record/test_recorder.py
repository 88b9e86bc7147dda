import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from cardfx import CardArt
from cardfx.tools.record.gif import write_gif

pytestmark = pytest.mark.usefixtures("game")


def left_edge(image):
    red = np.asarray(image.convert("RGB"))[-8, :, 0]
    return int(np.argmax(red > 128))


def frames_of(path):
    with Image.open(path) as clip:
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(clip)]


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_a_clip_shows_each_instant_for_its_time(cardfx, suffix):
    status, out, _ = cardfx(
        f"record game.py -o a.{suffix} --size 160x32 --start 1.5 --seconds 0.5 --fps 10"
    )
    assert status == 0
    assert f"a.{suffix} (5 frames" in out
    frames = frames_of(f"a.{suffix}")
    assert [left_edge(image) for image, _ in frames] == [90, 96, 102, 108, 114]
    assert [length for _, length in frames] == [100] * 5


def test_a_profiler_sees_one_update_in_each_frame_of_a_recording(cardfx, game, folder):
    game("""
from cardfx import Profiler

class Profiled(Slider):
    def __init__(self):
        super().__init__()
        self.profiler, self.updates = Profiler(), 0
        self.profiler.enabled = True

    def on_update(self, dt):
        self.updates += 1

    def on_draw(self):
        with open("updates.txt", "a") as log:
            print(self.updates, file=log)
        self.updates = 0

    def on_hide_view(self):
        self.profiler.enabled = False
""")
    line = "record game.py:Profiled -o a.webp --size 64x32 --start 1 --seconds 0.3 --fps 10"
    assert cardfx(line)[0] == 0
    updates = list(map(int, (folder / "updates.txt").read_text().split()))
    assert (max(updates), sum(updates)) == (1, 72)


def test_an_mp4_of_odd_size_plays_back(cardfx):
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    assert cardfx("record game.py -o a.mp4 --size 161x33 --seconds 0.5 --fps 10")[0] == 0
    facts, *frames = ffmpeg.read_frames("a.mp4")
    assert (facts["size"], facts["fps"]) == ((162, 34), 10)
    edges = [left_edge(Image.frombytes("RGB", (162, 34), frame)) for frame in frames]
    assert edges == pytest.approx([0, 6, 12, 18, 24], abs=1)


def test_an_mp4_has_the_games_sounds_at_their_times(cardfx, game):
    ffmpeg = pytest.importorskip("imageio_ffmpeg").get_ffmpeg_exe()
    game("""
from cardfx.audio import recording, voices

class Beeper(Slider):
    def on_update(self, dt):
        super().on_update(dt)
        if round(self.x) == 45:
            beep = np.sin(np.arange(2000, dtype=np.float32) / 5)[:, None]
            recording.output().play(voices.PlayRequest(beep, 1, 0.5, 0, "beep", self), 0)
""")
    assert cardfx("record game.py -o a.mp4 --size 64x32 --start 0.5 --seconds 0.5 --fps 10")[0] == 0
    decode = "-v error -i a.mp4 -ac 1 -ar 8000 -f f32le -"
    heard = np.frombuffer(subprocess.check_output([ffmpeg, *decode.split()]), "<f4")
    assert np.argmax(np.abs(heard) > 0.05) / 8000 == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("suffix", ["gif", "webp", "mp4", "png"])
def test_the_seed_decides_the_file(cardfx, folder, suffix):
    if suffix == "mp4":
        pytest.importorskip("imageio_ffmpeg")
    files = []
    for seed in ("", "", "--seed 5"):
        assert cardfx(f"record game.py -o a.{suffix} --size 64x32 --seconds 0.2 {seed}")[0] == 0
        files.append((folder / f"a.{suffix}").read_bytes())
    assert files[0] == files[1] != files[2]


@pytest.mark.parametrize("suffix", ["gif", "webp", "mp4", "png"])
@pytest.mark.parametrize("failure", ["OSError", "KeyboardInterrupt"])
def test_a_crash_or_ctrl_c_leaves_the_old_clip(cardfx, game, folder, suffix, failure):
    if suffix == "mp4":
        pytest.importorskip("imageio_ffmpeg")
    game(f"""
class Crash(Slider):
    def on_update(self, dt):
        super().on_update(dt)
        if self.x > 9:
            raise {failure}("the game's own")
""")
    (old := folder / f"a.{suffix}").write_text("old")
    line = f"record game.py -o {old.name} --size 64x32"
    if failure == "OSError":
        with pytest.raises(OSError, match="the game's own"):
            cardfx(line)
    else:
        assert cardfx(line)[0] == 130
    assert old.read_text() == "old"
    assert {path.name for path in folder.iterdir()} == {"game.py", old.name}


def test_a_missing_extra_is_named(cardfx, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    assert "pip install 'cardfx[video]'" in cardfx("record game.py -o a.mp4")[2]


def test_a_gif_keeps_time_and_merges_still_frames(tmp_path):
    colors = ["red"] * 10 + ["blue", "white"] * 10
    path = tmp_path / "a.gif"
    write_gif(path, (Image.new("RGB", (8, 8), color) for color in colors), 30, path)
    frames = frames_of(path)
    assert len(frames) == 21
    assert sum(length for _, length in frames) == 1000
    assert [image.getpixel((7, 7)) for image, _ in frames[:2]] == [(255, 0, 0), (0, 0, 255)]


def test_a_gif_finds_colours_that_come_late_and_leaves_no_trail(tmp_path):
    felt = Image.fromarray(np.linspace((5, 30, 20), (30, 120, 70), 300).astype(np.uint8)[None])
    felt = felt.resize((300, 200))
    queen = CardArt().image("Qh").resize((100, 140))
    frames = [felt.copy() for _ in range(5)]
    for index in (1, 2, 3):
        frames[index].paste(queen, (40 * index, 20), queen)
    path = tmp_path / "a.gif"
    write_gif(path, iter(frames), 25, path)
    decoded = [np.asarray(image, int) for image, _ in frames_of(path)]
    assert np.abs(decoded[2] - np.asarray(frames[2]))[20:160, 80:180].mean() < 3
    assert np.abs(decoded[0] - np.asarray(felt)).mean() < 1.5
    assert (decoded[4] == decoded[0]).all()


def test_a_longer_gif_takes_no_more_memory(tmp_path):
    def peak(count):
        frames = (Image.new("RGB", (200, 200), (i % 2 * 99, 0, 0)) for i in range(count))
        tracemalloc.start()
        write_gif(tmp_path / "a.gif", frames, 25, tmp_path / "a.gif")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(200) - peak(10) < 2e6  # the frames come to 24 MB

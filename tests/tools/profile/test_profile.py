import json
from pathlib import Path

import pytest
from PIL import Image

from cardfx.common.drivers import is_software
from cardfx.tools.errors import UserError
from cardfx.tools.profile import profile_file

VERSION_1 = Path(__file__).with_name("profile-v1.json")
PROFILE = "profile game.py --size 64x32 --frames 10 --warmup 2"


@pytest.fixture(autouse=True)
def _slow_game(game):
    game("""
import gc, time
from cardfx import CardSpriteList, Profiler, Tween, World

class Slow(Slider):
    def __init__(self):
        super().__init__()
        self.world = World()
        self.world.spawn_many([None] * 3, scale=0.1).attach(Tween(x=9, y=9, duration=9))
        self.sprites = CardSpriteList(self.world)
        self.profiler = Profiler()

    def on_update(self, dt):
        self.world.update(dt)
        gc.collect(0)
        with self.profiler.section("[bold]$\\\\rules$"):
            time.sleep(0.004)

    def on_draw(self):
        self.sprites.draw()
        time.sleep(0.002)
""")


def test_the_games_own_time_is_measured_and_saved(cardfx, folder, window):
    status, out, _ = cardfx(f"{PROFILE} --json p.json --trace t.json")
    assert status == 0
    data = json.loads((folder / "p.json").read_text())
    assert (data["version"], data["frames"], data["size"]) == (1, 10, [64, 32])
    stages = data["stages"]
    for stage in stages.values():
        assert 0 <= stage["p50_ms"] <= stage["p95_ms"] <= stage["p99_ms"] <= stage["max_ms"]
    assert stages["update"]["p50_ms"] >= data["sections"]["[bold]$\\rules$"]["p50_ms"] >= 4
    assert stages["draw"]["p50_ms"] >= 2
    assert stages["upload"]["p50_ms"] > 0
    parts = ("update", "upload", "draw", "wait")
    assert stages["frame"]["mean_ms"] >= sum(stages[part]["mean_ms"] for part in parts)
    assert data["gc"]["collections"] >= 10
    assert [data["counts"][key] for key in ("cards", "tracks", "draw_calls")] == [3, 6, 1]
    assert "[bold]$\\rules$" in out
    assert window.ctx.info.RENDERER in out
    assert ("software renderer" in out) == data["software"]
    assert profile_file.load(folder / "p.json").stages["frame"].max_ms == stages["frame"]["max_ms"]

    spans = [e for e in json.loads((folder / "t.json").read_text())["traceEvents"] if "dur" in e]
    assert [span["name"] for span in spans].count("frame") == 10
    ends = []
    for span in spans:  # Perfetto drops spans that overlap without nesting
        ends = [end for end in ends if end > span["ts"]]
        assert all(span["ts"] + span["dur"] <= end for end in ends)
        assert bool(ends) == (span["name"] != "frame") or span["dur"] == 0
        ends.append(span["ts"] + span["dur"])


def test_the_slowest_frames_are_explained(cardfx, game, folder):
    game("""
import gc, time
from PIL import Image
from cardfx import CardArt, CardView

class Art(CardArt):
    def image(self, face, size=None, **more):
        time.sleep(0.3 * (face == "As"))
        return Image.new("RGBA", size, "red")

class Garbage:
    def __del__(self):
        time.sleep(0.2)

class Stutters(CardView):
    def __init__(self):
        super().__init__(art=Art())
        self.frame = -3

    def draw_foreground(self):
        self.frame += 1
        if self.frame == 1:
            self.world.spawn("As", x=640, y=360)
        elif self.frame == 5:
            time.sleep(0.25)
        elif self.frame == 8:
            cycle = Garbage()
            cycle.itself = cycle
            del cycle
            gc.collect(0)

arcade.Window(64, 32).run(Stutters())
""")
    status, out, _ = cardfx(f"{PROFILE} --json p.json")
    slowest = profile_file.load(folder / "p.json").slowest
    why = {slow.frame: list(slow.extra_ms) for slow in slowest}
    assert (status, why[5], why[8]) == (0, ["the game's own code"], ["garbage collection"])
    assert "painting a face" in why[1]
    assert "painting a face +" in out
    assert profile_file.load(VERSION_1).slowest == ()


def test_a_first_timer_query_is_not_believed_past_its_frame(cardfx, game, folder):
    game("Slider.on_draw = Slider.clear\narcade.Window(64, 32).run(Slider())")
    assert cardfx("profile game.py --frames 2 --warmup 0 --json p.json")[0] == 0
    stages = profile_file.load(folder / "p.json").stages
    assert stages["gpu"].max_ms <= stages["frame"].max_ms


def test_the_budget_gates_and_still_saves(cardfx, folder):
    status, _, err = cardfx(f"{PROFILE} --budget 5 --json p.json")
    assert status == 1
    assert "over the budget of 5 ms" in err
    assert json.loads((folder / "p.json").read_text())["frames_over_budget"] == 10
    assert cardfx(f"{PROFILE} --budget 60000")[0] == 0


def test_version_1_opens_and_is_compared(cardfx, folder):
    pytest.importorskip("matplotlib")
    old = profile_file.load(VERSION_1)
    assert (old.scene, old.size, old.frames) == ("golf", (1280, 720), 120)
    name = "$g^$"  # Matplotlib would take it for a formula, and fail
    (folder / "game.py").rename(folder / f"{name}.py")
    line = PROFILE.replace("game", name)
    status, out, _ = cardfx(f"{line} --json p.json --plot p.png --compare", str(VERSION_1))
    assert status == 0
    change = (
        profile_file.load(folder / "p.json").stages["update"].p50_ms / old.stages["update"].p50_ms
    )
    assert f"{change - 1:+.0%}" in out
    assert "differs in its scene: golf" in out
    with Image.open("p.png") as plot:
        assert (0x3D, 0x8F, 0xE0, 255) in {color for _, color in plot.getcolors(1 << 20)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_opens_however_it_was_saved(tmp_path, encoding):
    data = json.loads(VERSION_1.read_text()) | {"added later": 1}
    (path := tmp_path / "p.json").write_text(json.dumps(data), encoding)
    assert profile_file.load(path) == profile_file.load(VERSION_1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "lacks"),
        ({"version": 2}, "upgrade cardfx"),
        ({"version": "1"}, "no format version"),
        ({"stages": {}}, r"lacks stages\.update"),
        ({"stages": None}, "stages"),
        ({"stages": {"update": {}}}, "p50_ms"),
        ({"budget_ms": float("nan")}, "budget_ms"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_profile_is_refused(tmp_path, change, message):
    if isinstance(change, dict):
        change = json.dumps(json.loads(VERSION_1.read_text()) | change)
    (path := tmp_path / "p.json").write_text(change)
    with pytest.raises(UserError, match=rf"p\.json.*{message}"):
        profile_file.load(path)


def test_software_renderers_are_known():
    assert is_software("llvmpipe (LLVM 15.0.6, 256 bits)")
    assert is_software("Apple Software Renderer")
    assert not is_software("AMD Radeon RX 6600 (radeonsi, LLVM 15.0.6)")

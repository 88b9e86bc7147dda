"""The sections that play the examples: their usual frame, and their slowest."""

from __future__ import annotations

import contextlib
import functools
import math
import tempfile
from collections.abc import Sequence

import arcade
import numpy as np

from cardfx.art.builtin.felt import paint_felt
from cardfx.art.card_art import art_impl
from cardfx.entities.scene_graph.placement import placements
from cardfx.examples import NAMES
from cardfx.tools.bench.child import child_env, run_child
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.harness import frozen_heap, timed
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, section
from cardfx.tools.bench.sections.frames import draw
from cardfx.tools.display import SIZE
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.stepping.frame_loop import FrameLoop
from cardfx.views.card_view import CardView
from cardfx.world import world_impl

_GAMES = ("deal", "golf", "klondike", "shelf", "holdem", "hearts", "battler")
_PLAIN = "plain Arcade"
_SCENE_FRAMES = 200
_STRIDE = 3  # frames of play to each one that is drawn and timed
_ROUNDS = 5
_LIVE = "from cardfx.tools.bench.live_play import frame_times\nresult = frame_times{}"


def _games(results: Results) -> list[str]:
    return [name for name in _GAMES if name in NAMES][: None if results.is_full else 1]


class _PlainSprites:
    """A view's cards as sprites over a picture: no shadows, lights, finishes, panels or text."""

    def __init__(self, view: CardView) -> None:
        self._view = view
        self._textures: dict[str, arcade.Texture] = {}
        width, height = view.canvas
        felt = paint_felt(SIZE, view.theme).convert("RGBA")
        picture = arcade.Texture(felt, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        self.felt: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self.felt.append(arcade.Sprite(picture, center_x=width / 2, center_y=height / 2))
        self.felt[0].size = width, height
        self.cards: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()

    def copy(self) -> None:
        store = world_impl(self._view.world).store
        placed, opacity = placements(store, store.posed)
        rows = [row for row in store.draw_order().tolist() if opacity[row] > 0]
        while len(self.cards) > len(rows):
            self.cards.pop()
        while len(self.cards) < len(rows):
            self.cards.append(arcade.Sprite())
        flags, flips = store.flags, store.posed("flip")
        for sprite, row in zip(self.cards, rows, strict=True):
            x, y, angle, scale_x, scale_y, _ = (column.item(row) for column in placed)
            width, height, side = flags["width"][row], flags["height"][row], flips[row] * math.pi
            shown = (math.cos(side) <= 0 and flags["shown"][row]) or flags["back"][row]
            sprite.texture = self._texture(str(store.names.items[shown]), width, height)
            sprite.position, sprite.angle = (x, y), angle
            sprite.size = width * scale_x * abs(math.cos(side)), height * scale_y
            sprite.alpha = round(255 * min(opacity[row], 1))

    def _texture(self, name: str, width: float, height: float) -> arcade.Texture:
        if name not in self._textures:
            image = art_impl(self._view.art).image(name, (math.ceil(width), math.ceil(height)))
            box = arcade.hitbox.algo_bounding_box
            self._textures[name] = arcade.Texture(image, hit_box_algorithm=box)
        return self._textures[name]


@section("the games without post effects, beside their cards as sprites over a picture")
def scenes(results: Results) -> None:
    for name in _games(results):
        Scene(name=name, seed=7).play(functools.partial(_scene, results, name))


def _scene(results: Results, name: str, window: arcade.Window) -> None:
    frames = max(results.cap(_SCENE_FRAMES), 2)
    view = window.current_view
    assert isinstance(view, CardView)
    ours, plain, sprites = [], [], _PlainSprites(view)
    try:
        with contextlib.closing(FrameLoop(size=SIZE)) as loop, frozen_heap():
            for _ in range(frames // 10 + frames):
                for _ in range(_STRIDE):
                    update = timed(lambda: loop.update(loop.dt))
                view.post_effects = []
                ours.append(1000 * (update + timed(loop.draw)))
                sprites.copy()
                with view.camera.activate():
                    plain.append(1000 * timed(lambda: draw(sprites.felt, sprites.cards)))
    finally:
        window.hide_view()
        view.release()
    # The first tenth warms up.
    p50, p99 = ([_percentile(each[-frames:], rank) for each in (ours, plain)] for rank in (50, 99))
    results.record(f"{name}, p50", {GROUP: p50[0], _PLAIN: p50[1]}, "ms")
    results.record(f"{name}, p99", {GROUP: p99[0], _PLAIN: p99[1]}, "ms")
    work, full = f"Whole frame of {name}", frames == _SCENE_FRAMES
    results.add_target(f"{work}, against {_PLAIN}", p50[0] / p50[1], at_most=1.25, when=full)
    if name in ("deal", "golf"):
        results.add_target(f"{work}, p99 against p50", p99[0] / p50[0], at_most=1.5, when=full)


def _percentile(times: Sequence[float], rank: float) -> Figure:
    """Of all the frames. Each fifth of them makes a round."""
    parts = [np.array(times), *np.array_split(times, min(_ROUNDS, len(times)))]
    whole, *rounds = (float(np.percentile(part, rank)) for part in parts)
    return Figure(whole, tuple(rounds))


@section("the first five seconds of each game, in a new process, as a live window plays them")
def hitches(results: Results) -> None:
    for name in _games(results):
        _slowest_frame(results, name, 5 if results.is_full else 0)


@section("the same for the first minute of every example", by_default=False)
def minute(results: Results) -> None:
    for name in NAMES if results.is_full else _games(results):
        _slowest_frame(results, name, 60 if results.is_full else 0)


def _slowest_frame(results: Results, name: str, seconds: int) -> None:
    """A quick first run has an empty shader cache, and fills it for the one at the true pace."""
    with child_env(keep_bytecode=False) as env, tempfile.TemporaryDirectory() as cache:
        if results.is_full:
            env |= {"MESA_SHADER_CACHE_DIR": cache, "__GL_SHADER_DISK_CACHE_PATH": cache}
        cold, warm = (run_child(_LIVE.format((name, seconds, fps)), env).result for fps in (15, 60))
    usual, slowest = _percentile(warm, 50), _percentile(warm, 100)
    times = {"p50": usual, "slowest": slowest, "slowest, on a first run": max(cold)}
    results.record(name, times, "ms")
    work = f"Slowest frame of {name}'s first {seconds} s, against its p50"
    results.add_target(work, slowest / usual, at_most=4, when=results.is_full)

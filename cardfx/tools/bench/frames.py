"""The sections that draw. A frame is timed until the GPU has finished it."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
import subprocess
import sys
import tempfile
from time import perf_counter
from typing import Any

import arcade
import numpy as np

from cardfx.art.builtin.felt import paint_felt
from cardfx.art.theme import Theme
from cardfx.render.card_sprite_list import CardSpriteList
from cardfx.table.table import Table
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.harness import (
    FRAME,
    Workload,
    compare,
    frozen_heap,
    scale_for,
    started,
    take_turns,
    timed,
)
from cardfx.tools.bench.peers import FLOOR, GROUP, LOOP, Group, Loop, Sprites, texture_of
from cardfx.tools.bench.results import ABOUT, Results, WrongResultError, section
from cardfx.tools.display import SIZE
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.stepping.stepper import Stepper
from cardfx.views.card_view import CardView
from cardfx.world import World

_PLAIN = "plain Arcade"
_SCENE_FRAMES = 600

_EMPTY_WINDOW = """
import arcade
window = arcade.Window(1280, 720, antialiasing=False, visible=False)
window.show_view({view})
window.current_view.on_update(1 / 60)
window.clear()
window.current_view.on_draw()
window.ctx.finish()
print("drawn", flush=True)
"""
_FIRST_FRAME_PROGRAMS = {
    "empty Arcade window": _EMPTY_WINDOW.format(view="arcade.View()"),
    GROUP: "from cardfx.examples import view_of" + _EMPTY_WINDOW.format(view="view_of('deal')()"),
}


def _draw(*layers: Any) -> None:
    window = arcade.get_window()
    window.clear(color=(0, 0, 0, 255))
    for layer in layers:
        layer.draw()
    window.ctx.finish()


def _coarse(layer: Any) -> Any:
    _draw(layer)
    return np.asarray(arcade.get_image().convert("L").reduce(8), float).ravel()


@section("update and draw at 1280×720 (cardfx with shadows), until the GPU has finished")
def frame(results: Results) -> None:
    scales = ", ".join(f"{count:,} at {scale_for(count)}" for count in results.sizes)
    results.note(f"Cards are drawn smaller as they grow in number: {scales} of full size.")
    for count in results.sizes:
        times = _frames(Workload(count))
        results.record("Whole frame", times, "ms", count)
        name = f"Whole frame, {count:,} moving cards, against a {FLOOR}"
        results.add_target(name, times[GROUP] / times[FLOOR], at_most=2, when=count == 10_000)


def _frames(work: Workload) -> dict[str, Figure]:
    with started(work, {GROUP: Group, FLOOR: Sprites, LOOP: Loop}) as contenders:
        field: dict[str, Any] = contenders
        cards = CardSpriteList(field[GROUP].world)
        layers = {GROUP: cards, FLOOR: field[FLOOR].sprites, LOOP: field[LOOP].sprites}

        def whole(name: str) -> float:
            return contenders[name].timed_update() + timed(lambda: _draw(layers[name]))

        try:
            ours, theirs = _coarse(cards), _coarse(layers[FLOOR])
            if not np.abs(ours - theirs).sum() < 0.4 * theirs.sum():
                raise WrongResultError(f"cardfx and Arcade drew {work.count:,} cards differently")
            return take_turns({name: functools.partial(whole, name) for name in layers})
        finally:
            cards.release()


def _idle_table(count: int) -> World:
    world = World()
    table = Table(world, hands=4, seed=7)
    table.deck.scale = 0.05  # a tall pile at full size would take a software renderer seconds
    table.deck.fill(Workload(count).faces)
    table.deal(min(count // 4, 6), source=table.deck, face_up=True)
    while world.busy:
        world.update(0.25)
    return world


@section("a table on which nothing moves")
def idle(results: Results) -> None:
    few, many = 52, max(results.cap(10_000), 52)
    worlds = {"few": _idle_table(few), "many": _idle_table(many)}
    updates = {size: functools.partial(world.update, FRAME) for size, world in worlds.items()}
    times = take_turns({size: functools.partial(timed, job) for size, job in updates.items()})
    results.record("Update", {GROUP: times["few"]}, "ms", few)
    results.record("Update", {GROUP: times["many"]}, "ms", many)
    name = f"Update of an idle table with {many:,} cards, against {few}"
    results.add_target(name, times["many"] / times["few"], at_most=ABOUT, when=many == 10_000)
    cards = CardSpriteList(worlds["many"])
    try:
        _draw(cards)
        first = cards.stats.bytes_uploaded
        for _ in range(20):
            updates["many"]()
            _draw(cards)
    finally:
        cards.release()
    uploaded = cards.stats.bytes_uploaded - first
    results.add_target("Uploads in 20 frames of an idle table", uploaded, unit="B", at_most=0)


@section("a view with a hundred labels")
def labels(results: Results) -> None:
    with Stepper(CardView, size=SIZE) as game:
        count, numbers = results.cap(100), itertools.count()
        shown = [game.view.label(n, 100 + n % 10 * 120, 60 + n // 10 * 66) for n in range(count)]

        def changing() -> None:
            for label in shown[::5]:
                label.text = str(next(numbers))
            game.step()

        jobs = {"a fifth of them change": changing, "a still frame": game.step}
        compare(results, "Whole frame, as labels change", jobs, at_most=2 if count == 100 else None)


class _PlainSprites:
    """A world's cards as plain sprites, over a picture of the felt."""

    def __init__(self) -> None:
        felt = paint_felt(SIZE, Theme()).convert("RGBA")
        picture = arcade.Texture(felt, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        self.felt: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self.felt.append(arcade.Sprite(picture, center_x=SIZE[0] / 2, center_y=SIZE[1] / 2))
        self.cards: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()

    def copy(self, world: World) -> None:
        shown = [card for card in world.cards if card.visible and card.opacity > 0]
        while len(self.cards) > len(shown):
            self.cards.pop()
        while len(self.cards) < len(shown):
            self.cards.append(arcade.Sprite(texture_of("back")))
        for sprite, card in zip(self.cards, sorted(shown, key=lambda card: card.z), strict=True):
            sprite.texture = texture_of(str(card.face if card.face and card.flip > 0.5 else "back"))
            sprite.position, sprite.angle = (card.x, card.y), card.angle
            sprite.scale = card.scale_x * abs(np.cos(np.pi * card.flip)), card.scale_y
            sprite.alpha = round(255 * min(card.opacity, 1))


@section("the examples, beside the same cards as sprites over a picture")
def scenes(results: Results) -> None:
    for name in ("deal", "golf"):
        Scene(name=name, seed=7).play(functools.partial(_scene, results, name))


def _scene(results: Results, name: str, window: arcade.Window) -> None:
    frames = max(results.cap(_SCENE_FRAMES), 2)
    ours, plain, sprites = [], [], _PlainSprites()
    try:
        with Stepper(size=SIZE) as game, frozen_heap():
            game.step(1)
            for _ in range(frames // 10 + frames):
                ours.append(timed(game.step) + timed(window.ctx.finish))
                sprites.copy(game.view.world)
                window.default_camera.use()
                plain.append(timed(lambda: _draw(sprites.felt, sprites.cards)))
    finally:
        window.hide_view()
    # The first tenth warms up.
    p50, p99 = ([_percentile(each[-frames:], rank) for each in (ours, plain)] for rank in (50, 99))
    results.record(f"{name}, p50", {GROUP: p50[0], _PLAIN: p50[1]}, "ms")
    results.record(f"{name}, p99", {GROUP: p99[0], _PLAIN: p99[1]}, "ms")
    full = frames == _SCENE_FRAMES
    results.add_target(
        f"Whole frame of {name}, against {_PLAIN}", p50[0] / p50[1], at_most=2.5, when=full
    )
    results.add_target(
        f"Whole frame of {name}, p99 against p50", p99[0] / p50[0], at_most=1.5, when=full
    )


def _percentile(seconds: list[float], rank: float) -> Figure:
    """Of all the frames, in ms. Each hundred frames make a round."""
    parts = [np.array(seconds), *np.array_split(seconds, max(len(seconds) // 100, 1))]
    whole, *rounds = (1000 * float(np.percentile(part, rank)) for part in parts)
    return Figure(whole, tuple(rounds))


def _time_to_first_frame(program: str, env: dict[str, str] | None = None) -> float:
    began = perf_counter()
    # -P: in a checkout, the folder at hand must not stand in for the installed package.
    command = [sys.executable, "-P", "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as game:
        assert game.stdout
        drawn = "drawn\n" in game.stdout
        seconds = perf_counter() - began
        with contextlib.suppress(OSError):
            game.kill()
    if not drawn:
        raise WrongResultError("a new process ended before it had drawn its first frame")
    return seconds


@section("from a new process to its first frame")
def launch(results: Results) -> None:
    full = max(results.sizes) >= 1000
    env = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        # pip compiled Arcade, so a checkout that may keep no bytecode would run uncompiled.
        if full and env.pop("PYTHONDONTWRITEBYTECODE", ""):
            env["PYTHONPYCACHEPREFIX"] = folder
        samples = [
            [_time_to_first_frame(code, env) for code in _FIRST_FRAME_PROGRAMS.values()]
            for _ in range(8 if full else 1)
        ][-7:]  # the first round fills the caches of bytecode and shaders
    empty, ours = (
        Figure.best_of(1000 * time for time in column) for column in zip(*samples, strict=True)
    )
    results.record(
        "First frame of deal", dict(zip(_FIRST_FRAME_PROGRAMS, (empty, ours), strict=True)), "ms"
    )
    results.add_target(
        "First frame of deal, against an empty Arcade window", ours / empty, at_most=2
    )

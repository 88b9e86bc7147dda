"""The sections that draw. A frame is timed until the GPU has finished it."""

from __future__ import annotations

import contextlib
import functools
import os
import statistics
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
from cardfx.tools.bench.harness import (
    FRAME,
    Work,
    lined_up,
    scale_for,
    swept_heap,
    take_turns,
    timed,
)
from cardfx.tools.bench.peers import FLOOR, GROUP, LOOP, Group, Loop, Sprites, texture_of
from cardfx.tools.bench.results import ABOUT, Disagreement, Sheet
from cardfx.tools.display import SIZE
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.stepping.stepper import Stepper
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
_OPENINGS = {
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


def frame(sheet: Sheet) -> None:
    scales = ", ".join(f"{count:,} at {scale_for(count)}" for count in sheet.sizes)
    sheet.note(f"Cards are drawn smaller as they grow in number: {scales} of full size.")
    for count in sheet.sizes:
        times = _frames(Work(count))
        sheet.read("Whole frame", times, "ms", count)
        name = f"Whole frame, {count:,} moving cards, against a {FLOOR}"
        sheet.judge(name, times[GROUP] / times[FLOOR], at_most=2, when=count == 10_000)


def _frames(work: Work) -> dict[str, float]:
    with lined_up(work, {GROUP: Group, FLOOR: Sprites, LOOP: Loop}) as lineup:
        runners: dict[str, Any] = lineup
        cards = CardSpriteList(runners[GROUP].world)
        layers = {GROUP: cards, FLOOR: runners[FLOOR].sprites, LOOP: runners[LOOP].sprites}

        def whole(name: str) -> float:
            return lineup[name].timed_update() + timed(lambda: _draw(layers[name]))

        try:
            ours, theirs = _coarse(cards), _coarse(layers[FLOOR])
            if not np.abs(ours - theirs).sum() < 0.4 * theirs.sum():
                raise Disagreement(f"cardfx and Arcade drew {work.count:,} cards differently")
            return take_turns({name: functools.partial(whole, name) for name in layers})
        finally:
            cards.release()


def _idle_table(count: int) -> World:
    world = World()
    table = Table(world, hands=4, seed=7)
    table.deck.scale = 0.05  # a tall pile at full size would take a software renderer seconds
    table.deck.fill(Work(count).faces)
    table.deal(min(count // 4, 6), source=table.deck, face_up=True)
    while world.busy:
        world.update(0.25)
    return world


def idle(sheet: Sheet) -> None:
    few, many = 52, max(sheet.cap(10_000), 52)
    worlds = {"few": _idle_table(few), "many": _idle_table(many)}
    updates = {size: functools.partial(world.update, FRAME) for size, world in worlds.items()}
    times = take_turns({size: functools.partial(timed, job) for size, job in updates.items()})
    sheet.read("Update", {GROUP: times["few"]}, "ms", few)
    sheet.read("Update", {GROUP: times["many"]}, "ms", many)
    name = f"Update of an idle table with {many:,} cards, against {few}"
    sheet.judge(name, times["many"] / times["few"], at_most=ABOUT, when=many == 10_000)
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
    sheet.judge("Uploads in 20 frames of an idle table", uploaded, unit="B", at_most=0)


class _Understudy:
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


def scenes(sheet: Sheet) -> None:
    for name in ("deal", "golf"):
        Scene(name=name, seed=7).play(functools.partial(_scene, sheet, name))


def _scene(sheet: Sheet, name: str, window: arcade.Window) -> None:
    frames = max(sheet.cap(_SCENE_FRAMES), 2)
    ours, plain, understudy = [], [], _Understudy()
    try:
        with Stepper(size=SIZE) as game, swept_heap():
            game.step(1)
            for _ in range(frames // 10 + frames):
                ours.append(timed(game.step) + timed(window.ctx.finish))
                understudy.copy(game.view.world)
                window.default_camera.use()
                plain.append(timed(lambda: _draw(understudy.felt, understudy.cards)))
    finally:
        window.hide_view()
    # The first tenth warms up. Columns are cardfx's and then plain Arcade's.
    p50, p99 = 1000 * np.percentile([ours[-frames:], plain[-frames:]], (50, 99), axis=1)
    sheet.read(f"{name}, p50", {GROUP: p50[0], _PLAIN: p50[1]}, "ms")
    sheet.read(f"{name}, p99", {GROUP: p99[0], _PLAIN: p99[1]}, "ms")
    full = frames == _SCENE_FRAMES
    sheet.judge(f"Whole frame of {name}, against {_PLAIN}", p50[0] / p50[1], at_most=2.5, when=full)
    sheet.judge(f"Whole frame of {name}, p99 against p50", p99[0] / p50[0], at_most=1.5, when=full)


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
        raise Disagreement("a new process ended before it had drawn its first frame")
    return seconds


def launch(sheet: Sheet) -> None:
    full = max(sheet.sizes) >= 1000
    env = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        # pip compiled Arcade, so a checkout that may keep no bytecode would race it uncompiled.
        if full and env.pop("PYTHONDONTWRITEBYTECODE", ""):
            env["PYTHONPYCACHEPREFIX"] = folder
        samples = [
            [_time_to_first_frame(code, env) for code in _OPENINGS.values()]
            for _ in range(8 if full else 1)
        ][-7:]  # the first lap fills the caches of bytecode and shaders
    empty, ours = (1000 * statistics.median(column) for column in zip(*samples, strict=True))
    sheet.read("First frame of deal", dict(zip(_OPENINGS, (empty, ours), strict=True)), "ms")
    sheet.judge("First frame of deal, against an empty Arcade window", ours / empty, at_most=2)

"""The sections that draw. A frame is timed until the GPU has finished it."""

from __future__ import annotations

import functools
import itertools
from typing import Any

import arcade
import numpy as np

from cardfx.render.card_sprite_list import CardSpriteList
from cardfx.table.table import Table
from cardfx.tools.bench.child import NO_DRAWING, child_env, run_child
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.harness import (
    FRAME,
    Workload,
    compare,
    scale_for,
    started,
    take_turns,
    timed,
)
from cardfx.tools.bench.peers import FLOOR, GROUP, LOOP, Group, Loop, Sprites
from cardfx.tools.bench.results import ABOUT, Results, WrongResultError, section
from cardfx.tools.display import SIZE, open_window
from cardfx.tools.stepping.stepper import Stepper
from cardfx.views.card_view import CardView
from cardfx.world import World

_CPU_TARGETS = {52: 0.5, 10_000: 35, 100_000: 110}
_LOAD_ARCADE = "from cardfx.tools.display import load_arcade\nload_arcade()\n"


def draw(*layers: Any) -> None:
    """Clear the window, draw these, and wait for the GPU."""
    window = arcade.get_window()
    window.clear(color=(0, 0, 0, 255))
    for layer in layers:
        layer.draw()
    window.ctx.finish()


def _coarse(layer: Any) -> Any:
    draw(layer)
    return np.asarray(arcade.get_image().convert("L").reduce(8), float).ravel()


@section("update and draw at 1280×720 (cardfx with shadows), until the GPU has finished")
def frame(results: Results) -> None:
    scales = ", ".join(f"{count:,} at {scale_for(count)}" for count in results.sizes)
    results.note(f"Cards are drawn smaller as they grow in number: {scales} of full size.")
    for count in results.sizes:
        times = _frames(Workload(count))
        results.record("Whole frame", times, "ms", count)
        name = f"Whole frame, {count:,} moving cards, against a {FLOOR}"
        results.add_target(name, times[GROUP] / times[FLOOR], at_most=1.1, when=count == 10_000)


def _frames(work: Workload) -> dict[str, Figure]:
    with started(work, {GROUP: Group, FLOOR: Sprites, LOOP: Loop}) as contenders:
        field: dict[str, Any] = contenders
        cards = CardSpriteList(field[GROUP].world)
        layers = {GROUP: cards, FLOOR: field[FLOOR].sprites, LOOP: field[LOOP].sprites}

        def whole(name: str) -> float:
            return contenders[name].timed_update() + timed(lambda: draw(layers[name]))

        try:
            ours, theirs = _coarse(cards), _coarse(layers[FLOOR])
            if not np.abs(ours - theirs).sum() < 0.4 * theirs.sum():
                raise WrongResultError(f"cardfx and Arcade drew {work.count:,} cards differently")
            return take_turns({name: functools.partial(whole, name) for name in layers})
        finally:
            cards.release()


@section("the CPU's share of that frame: to update and submit it, with Mesa drawing nothing")
def cpu(results: Results) -> None:
    program = f"from {__name__} import cpu_frames\nresult = cpu_frames({results.sizes})"
    with child_env(keep_bytecode=False) as env:
        rounds = run_child(_LOAD_ARCADE + program, env | NO_DRAWING).result
    for count, samples in zip(results.sizes, rounds, strict=True):
        times = {who: Figure.best_of(each) for who, each in samples.items()}
        results.record("CPU of a frame", times, "ms", count)
        name = f"CPU of a frame, {count:,} moving cards: faster than the {LOOP}"
        results.add_target(name, times[LOOP] / times[GROUP], at_least=_CPU_TARGETS.get(count))


def cpu_frames(sizes: tuple[int, ...]) -> list[dict[str, tuple[float, ...]]]:
    """For each size, each contender's ms in each round. It runs in a process of its own."""
    open_window()
    figures = (_cpu_frames(Workload(count)) for count in sizes)
    return [{who: figure.rounds for who, figure in times.items()} for times in figures]


def _cpu_frames(work: Workload) -> dict[str, Figure]:
    with started(work, {GROUP: Group, LOOP: Loop}) as contenders:
        field: dict[str, Any] = contenders
        cards = CardSpriteList(field[GROUP].world)
        layers = {GROUP: cards, LOOP: field[LOOP].sprites}

        def submit(name: str) -> float:
            seconds = contenders[name].timed_update() + timed(layers[name].draw)
            arcade.get_window().ctx.finish()
            return seconds

        draw(cards)
        before = cards.stats.bytes_uploaded
        submit(GROUP)
        if cards.stats.bytes_uploaded - before < 12 * work.count:
            raise WrongResultError("the cards' new poses did not reach the GPU")
        return take_turns({name: functools.partial(submit, name) for name in layers})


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
        draw(cards)
        first = cards.stats.bytes_uploaded
        for _ in range(20):
            updates["many"]()
            draw(cards)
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

"""The contenders: cardfx, and what an Arcade game would use in its place."""

from __future__ import annotations

import functools
import importlib
import importlib.metadata
import importlib.util
from typing import Any

import arcade
import numpy as np

from cardfx.art.card_art import CardArt
from cardfx.common.arrays import Floats
from cardfx.motion.steps.tween import Tween
from cardfx.tools.bench.gsap import Gsap
from cardfx.tools.bench.harness import Contender, ContenderFactory, Workload
from cardfx.tools.bench.results import Results
from cardfx.world import World

GROUP = "cardfx"
SEPARATE = "cardfx, a tween each"
LOOP = "hand-written loop"
EASING = "arcade.easing"
ACTIONS = "arcade-actions"
GSAP = "GSAP"
FLOOR = "motionless SpriteList"


class Group(Contender):
    """One tween on a group, with an end and a duration for each card."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.world = World()
        x, y, angle = work.origins.T
        self.cards = self.world.spawn_many(work.faces, x=x, y=y, angle=angle, scale=work.scale)

    def start(self) -> None:
        x, y, angle = self.work.ends.T
        self.cards.attach(Tween(x=x, y=y, angle=angle, duration=self.work.durations))

    def update(self, dt: float) -> None:
        self.world.update(dt)

    def poses(self) -> Floats:
        return np.column_stack([self.cards.x, self.cards.y, self.cards.angle])


class Separate(Group):
    """A tween of its own on each card."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.tweens = _tweens_for(list(self.cards), work)

    def start(self) -> None:
        for card, (x, y, angle), duration in self.tweens:
            card.attach(Tween(x=x, y=y, angle=angle, duration=duration))
        self.tweens = []


class Sprites(Contender):
    """A `SpriteList` that stands still: the floor under anything that draws with one."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(capacity=work.count)
        for face, (x, y, angle) in zip(work.faces, work.origins.tolist(), strict=True):
            self.sprites.append(arcade.Sprite(texture_of(str(face)), work.scale, x, y, angle))

    def update(self, dt: float) -> None:
        pass

    def poses(self) -> Floats:
        return np.array([(*sprite.position, sprite.angle) for sprite in self.sprites])

    def expected(self) -> Floats:
        return self.work.poses(0.0)


class _Moving(Sprites):
    """The base of the peers that move sprites."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.tweens = _tweens_for(list(self.sprites), work)

    def expected(self) -> Floats:
        return self.work.poses(self.time)


class Loop(_Moving):
    """The tightest plain Python: tuples, the curve in line, and `position` set in one go."""

    def start(self) -> None:
        self.now = 0.0
        self.moving = []
        for sprite, (x, y, angle), duration in self.tweens:
            (x0, y0), angle0 = sprite.position, sprite.angle
            self.moving.append(
                (sprite, self.now, duration, x0, y0, angle0, x - x0, y - y0, angle - angle0)
            )
        self.tweens = []

    def update(self, dt: float) -> None:
        self.now = now = self.now + dt
        for sprite, start, duration, x, y, angle, dx, dy, turn in self.moving:
            t = (now - start) / duration
            eased = t * (2 - t) if t < 1 else 1
            sprite.position = x + dx * eased, y + dy * eased
            sprite.angle = angle + turn * eased


class Easing(_Moving):
    """Arcade 3's own easing module."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.easing = importlib.import_module("arcade.easing")

    def start(self) -> None:
        ease, curve = self.easing.ease_value, self.easing.ease_out
        self.moving = [
            (
                sprite,
                ease(sprite.center_x, x, time=duration, ease_function=curve),
                ease(sprite.center_y, y, time=duration, ease_function=curve),
                ease(sprite.angle, angle, time=duration, ease_function=curve),
            )
            for sprite, (x, y, angle), duration in self.tweens
        ]
        self.tweens = []

    def update(self, dt: float) -> None:
        step = self.easing.ease_update
        for sprite, x, y, angle in self.moving:
            sprite.position = step(x, dt)[1], step(y, dt)[1]
            sprite.angle = step(angle, dt)[1]


class Actions(_Moving):
    """arcade-actions, whose `TweenUntil` moves one property."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.actions = importlib.import_module("actions")

    def start(self) -> None:
        tween, lasting = self.actions.TweenUntil, self.actions.duration
        for sprite, ends, duration in self.tweens:
            for name, end in zip(("center_x", "center_y", "angle"), ends, strict=True):
                action = tween(getattr(sprite, name), end, name, lasting(duration), None, _quad_out)
                action.apply(sprite)
                # Having read its length, it would also stop by the wall clock; ours is simulated.
                action.condition = _never
        self.tweens = []

    def update(self, dt: float) -> None:
        self.actions.Action.update_all(dt)

    def close(self) -> None:
        self.actions.Action.stop_all()


def _quad_out(t: float) -> float:
    return t * (2 - t)


def _never() -> bool:
    return False


def _tweens_for(targets: list[Any], work: Workload) -> list[tuple[Any, list[float], float]]:
    return list(zip(targets, work.ends.tolist(), work.durations.tolist(), strict=True))


@functools.cache
def texture_of(name: str) -> arcade.Texture:
    """A picture of the built-in deck, as plain Arcade would hold it."""
    return arcade.Texture(
        CardArt().image(name, (140, 196)),
        hit_box_algorithm=arcade.hitbox.algo_bounding_box,
        hash=f"cardfx-bench-{name}",
    )


def contenders(results: Results, count: int) -> dict[str, ContenderFactory]:
    """All that can run here. The results are told of the rest."""
    factories: dict[str, ContenderFactory] = {GROUP: Group, SEPARATE: Separate, LOOP: Loop}
    if importlib.util.find_spec("arcade.easing"):
        factories[EASING] = Easing
    else:
        results.note("This Arcade has no arcade.easing, so the targets against it are left out.")
    try:
        results.machine[ACTIONS] = importlib.metadata.version(ACTIONS)
        vars(importlib.import_module("actions"))["TweenUntil"]
    except (ImportError, KeyError):
        results.note("arcade-actions is left out: pip install arcade-actions==0.10.7")
    else:
        factories[ACTIONS] = Actions
    if results.gsap is None:
        results.note("GSAP is left out: npm install --prefix DIR gsap, then pass --gsap DIR")
    else:
        factories[GSAP] = functools.partial(Gsap, results.gsap)
    if count > 10_000:
        factories = {
            name: make for name, make in factories.items() if name not in (SEPARATE, ACTIONS)
        }
        results.note(f"Above 10,000 cards, '{SEPARATE}' and {ACTIONS} are left out to save time.")
    return factories

"""`CameraShake`: moves a camera for the length of a draw, so that the pointer never feels it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cardfx.common.validation import not_negative
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes

if TYPE_CHECKING:
    from arcade import Camera2D

    from cardfx.motion.runtime.playback import Playback
    from cardfx.world import World

_REACH, _MOST_REACH = 9.0, 45.0  # canvas pixels: at strength 1, and however many shakes add up
_HERTZ = 13.0, 9.5  # across and up; they differ, so that it does not run along one line


class CameraShake:
    """Shakes add up, and each dies away in the world's time."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.strength = 0.0

    def start(self, strength: float) -> Playback:
        fade = Tween(
            strength=keyframes(not_negative("strength", strength), 0),
            duration=self._world.timing.effect.view_shake,
            ease="quad.out",
            additive=True,
        )
        return self._world.play(fade.on(self))

    @property
    def reach(self) -> float:
        """How far the picture may be from its place now."""
        return 0.0 if self._world.reduced_motion else min(_REACH * self.strength, _MOST_REACH)

    @contextmanager
    def applied_to(self, camera: Camera2D, canvas: tuple[float, float]) -> Iterator[None]:
        position, zoom, reach = camera.position, camera.zoom, self.reach
        if reach <= 0:
            yield
            return
        dx, dy = (reach * math.sin(math.tau * hertz * self._world.time) for hertz in _HERTZ)
        # A little closer, so that the canvas's edge stays out of sight.
        camera.zoom = closer = zoom / max(1 - 2 * reach / min(canvas), 0.5)
        camera.position = position[0] + dx / closer, position[1] + dy / closer
        try:
            yield
        finally:
            camera.position, camera.zoom = position, zoom

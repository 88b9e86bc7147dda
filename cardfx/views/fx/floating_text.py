"""A label that pops up, rises and fades, as a score or a point of damage does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.schema import SCREEN
from cardfx.input.layer_coordinates import layer_of
from cardfx.input.pointer import pointer_impl
from cardfx.motion.steps.timeline import Timeline
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes, rel

if TYPE_CHECKING:
    from cardfx.ui.widgets.label import Label
    from cardfx.world import World


async def float_away(label: Label, world: World) -> None:
    """Play it, and remove the label however that ends."""
    seconds, rise = world.timing.effect.float_text, 1.5 * label.size
    _keep_in_sight(label, world, 0 if world.reduced_motion else rise)
    fade = Tween(opacity=0, duration=0.35 * seconds, ease="quad.in")
    timeline = Timeline().add(fade, 0.65 * seconds)
    if not world.reduced_motion:
        timeline.add(Tween(scale=keyframes(0.4, 1), duration=0.25 * seconds, ease="pop"), 0)
        timeline.add(Tween(y=rel(rise), duration=seconds, ease="quad.out"), 0)
    playback = world.play(timeline.on(label))
    try:
        await playback
    finally:
        playback.cancel()
        label.remove()


def _keep_in_sight(label: Label, world: World, rise: float) -> None:
    """Move a label that starts in sight, so that no edge cuts it off as it rises."""
    layers, layer = pointer_impl(world.pointer).picker.layers, layer_of(label)
    screen, (width, height) = max(layer, SCREEN), label._hud.size_of(label.layer)
    x, y = layers.point(label.x, label.y, layer, screen)
    if 0 <= x <= width and 0 <= y <= height:
        box = layers.bounds(label, screen)
        top = box.top + layers.point(label.x, label.y + rise, layer, screen)[1] - y
        x += max(-box.left, 0) - max(box.right - width, 0)
        y += max(-box.bottom, 0) - max(top - height, 0)
        label.x, label.y = map(float, layers.point(x, y, screen, layer))

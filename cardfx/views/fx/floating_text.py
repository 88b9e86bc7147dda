"""A label that pops up, rises and fades, as a score or a point of damage does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.motion.steps.timeline import Timeline
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes, rel

if TYPE_CHECKING:
    from cardfx.ui.widgets.label import Label
    from cardfx.world import World


async def float_away(label: Label, world: World) -> None:
    """Play it, and remove the label however that ends."""
    seconds = world.timing.effect.float_text
    fade = Tween(opacity=0, duration=0.35 * seconds, ease="quad.in")
    timeline = Timeline().add(fade, 0.65 * seconds)
    if not world.reduced_motion:
        timeline.add(Tween(scale=keyframes(0.4, 1), duration=0.25 * seconds, ease="pop"), 0)
        timeline.add(Tween(y=rel(1.5 * label.size), duration=seconds, ease="quad.out"), 0)
    playback = world.play(timeline.on(label))
    try:
        await playback
    finally:
        playback.cancel()
        label.remove()

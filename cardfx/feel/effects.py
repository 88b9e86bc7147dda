"""Ready-made effects: ``card.attach(effects.juice())``.

All but `pop_in` are additive, so they mix with any move and leave nothing behind. A loop runs until
it is cancelled or detached (``card.detach(effects.thinking)``) and then eases out; attaching it
twice does not stack it. Their times come from the world's `Timing`.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cardfx.common.validation import finite
from cardfx.entities.card_targets import column_values, field_of
from cardfx.feel import wobbles
from cardfx.feel.effect import Effect, EffectContext, effect_function, make_effect
from cardfx.motion.steps.step import FOREVER, Step
from cardfx.motion.steps.timeline import Timeline
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes, numbers

__all__ = [
    "draw_pulse",
    "flip_prompt",
    "juice",
    "offset",
    "pop_in",
    "pulse_discard",
    "pulse_swap",
    "shake",
    "thinking",
    "turn_pulse",
]

_Colour = tuple[float, ...]


def _through(duration: float, repeat: int = 0, **frames: Any) -> Tween:
    """An additive tween that swings smoothly through each property's list of offsets."""
    properties: dict[str, Any] = {
        name: keyframes(*value, each="pulse") if isinstance(value, list) else value
        for name, value in frames.items()
    }
    return Tween(duration=duration, ease="linear", additive=True, repeat=repeat, **properties)


def _breathing(
    on: EffectContext, period: float, color: _Colour, **levels: tuple[float, float]
) -> Step:
    """A light that comes up to its least level, and then swells to its most and back, for ever."""
    least: dict[str, Any] = {name: low for name, (low, _) in levels.items()}
    swell = {name: [0, high - low, 0] for name, (low, high) in levels.items()}
    rise = on.timing.effect.release
    return Timeline(
        Tween(duration=rise, ease="fade", additive=True, glow_color=color, **least)
    ).add(_through(period, FOREVER, glow_color=color, **swell), at=0)


def _colour(color: _Colour) -> _Colour:
    return tuple(part for _, part in column_values("glow_color", color, 1))


@effect_function
def turn_pulse() -> Effect:
    """A loop that says "your turn": a quick sideways shake every few seconds."""

    def build(on: EffectContext) -> Step:
        times = on.timing.effect
        nudge = _through(times.turn_pulse, x=[0, -6, 6, -4, 3, 0])
        return Timeline(nudge, repeat=FOREVER).add(Tween(duration=times.turn_pulse_every), at=0)

    return make_effect(turn_pulse, build, endless=True, decorative=("x",))


@effect_function
def thinking(color: _Colour = (59, 130, 246)) -> Effect:
    """A loop of soft blue glow, for a player who is making up their mind."""
    color = _colour(color)

    def build(on: EffectContext) -> Step:
        return _breathing(on, on.timing.effect.thinking, color, glow=(0.5, 0.9))

    return make_effect(thinking, build, endless=True, moves=False)


@effect_function
def flip_prompt(color: _Colour = (244, 164, 96)) -> Effect:
    """A loop that says "click me": an amber outline and glow."""
    color = _colour(color)

    def build(on: EffectContext) -> Step:
        period = on.timing.effect.flip_prompt
        return _breathing(on, period, color, glow=(0.25, 0.7), outline=(0.6, 1.0))

    return make_effect(flip_prompt, build, endless=True, moves=False)


@effect_function
def draw_pulse() -> Effect:
    """A gold ring that grows from ×0.9 to ×1.2 and fades."""

    def build(on: EffectContext) -> Step:
        duration = on.timing.effect.draw_pulse
        growth = Tween(
            ring_scale=keyframes(-0.1, 0.2), duration=duration, ease="fade", additive=True
        )
        fading = Tween(ring=keyframes(1, 1, 0), duration=duration, ease="linear", additive=True)
        return Timeline(growth).add(fading, at=0)

    return make_effect(draw_pulse, build, moves=False)


@effect_function
def pulse_discard() -> Effect:
    """A swell to ×1.08 and back."""
    return make_effect(
        pulse_discard, lambda on: _through(on.timing.effect.pulse_discard, scale=[0, 0.08, 0])
    )


@effect_function
def pulse_swap() -> Effect:
    """A dip and a swell, darker and then brighter."""

    def build(on: EffectContext) -> Step:
        return _through(
            on.timing.swap.pulse, scale=[0, -0.08, 0.08, 0], brightness=[0, -0.15, 0.15, 0]
        )

    return make_effect(pulse_swap, build)


@effect_function
def pop_in() -> Effect:
    """Fades in to an `opacity` of 1 while growing, with a small overshoot."""

    def build(on: EffectContext) -> Step:
        duration = on.timing.effect.pop_in
        # The growth is an offset, so that it suits a card of any size, even one in flight.
        growth = Tween(scale=keyframes(-0.5, 0), duration=duration, ease="pop", additive=True)
        return Timeline(growth).add(
            Tween(opacity=keyframes(0, 1), duration=duration, ease="fade"), 0
        )

    return make_effect(pop_in, build, rest=("opacity", 1.0), cards_only=False)


@effect_function
def juice(strength: float = 1.0) -> Effect:
    """A springy pop of size and angle, for a card that scores or is clicked."""
    strength = finite("strength", strength)

    def build(on: EffectContext) -> Step:
        duration = on.timing.effect.juice
        scale = wobbles.JUICE_SCALE * strength
        angle = wobbles.JUICE_ANGLE * strength * np.where(on.ids % 2, 1.0, -1.0)
        swell = Tween(scale=scale, duration=duration, ease=wobbles.swell, additive=True)
        rock = Tween(angle=angle, duration=duration, ease=wobbles.rock, additive=True)
        return Timeline(swell).add(rock, at=0)

    return make_effect(juice, build, decorative=("scale", "angle"), cards_only=False)


@effect_function
def shake(strength: float = 1.0) -> Effect:
    """A short sideways shake that dies away, to say "not allowed"."""
    strength = finite("strength", strength)

    def build(on: EffectContext) -> Step:
        reach = 12.0 * strength
        return Tween(x=reach, duration=on.timing.effect.shake, ease=wobbles.shudder, additive=True)

    return make_effect(shake, build, decorative=("x",), cards_only=False)


@effect_function
def offset(**properties: Any) -> Effect:
    """Holds any offset, such as ``y=30`` for a selected card, until detached.

    It eases in and out, and the pointer finds the card where it is drawn. Scale, opacity and
    brightness are fractions: ``scale=0.1`` is a tenth larger.
    """
    if not properties:
        raise ValueError("offset() needs a property to offset, such as y=30")
    for name in properties:
        field_of(name)
    values = {name: numbers(name, value) for name, value in properties.items()}

    def build(on: EffectContext) -> Step:
        return Tween(duration=on.timing.effect.offset, ease="lift", additive=True, **values)

    key = tuple((name, np.asarray(values[name]).tobytes()) for name in sorted(values))
    return make_effect(offset, build, endless=True, key=key, pickable=True)

"""Ready-made effects: ``card.attach(effects.juice())``.

All but `pop_in` and `play_frames` are additive, so they mix with any move and leave nothing behind.
A loop runs until it is cancelled or detached (``card.detach(effects.thinking)``) and then eases
out; attaching it twice does not stack it. Their times come from the world's `Timing`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from cardfx.common.colors import parse_rgba
from cardfx.common.points import point_of
from cardfx.common.validation import callback, finite, pair, positive
from cardfx.entities.card import Card
from cardfx.entities.storage.card_targets import column_values, field_of
from cardfx.feel import wobbles
from cardfx.feel.effect import Effect, EffectContext
from cardfx.feel.hits import Impact, announce_hit
from cardfx.motion.steps.step import FOREVER, Step
from cardfx.motion.steps.timeline import Timeline
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes, numbers, rel

__all__ = [
    "draw_pulse",
    "flash",
    "flip_prompt",
    "hit",
    "impact",
    "juice",
    "lunge",
    "offset",
    "play_frames",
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


def _colour(color: _Colour | str) -> _Colour:
    given = parse_rgba(color)[:3] if isinstance(color, str) else color
    return tuple(part for _, part in column_values("glow_color", given, 1))


def turn_pulse() -> Effect:
    """A loop that says "your turn": a quick sideways shake every few seconds."""

    def build(on: EffectContext) -> Step:
        times = on.timing.effect
        nudge = _through(times.turn_pulse, x=[0, -6, 6, -4, 3, 0])
        return Timeline(nudge, repeat=FOREVER).add(Tween(duration=times.turn_pulse_every), at=0)

    return Effect(turn_pulse, build, endless=True, decorative=("x",))


def thinking(color: _Colour | str = (59, 130, 246)) -> Effect:
    """A loop of soft blue glow, for a player who is making up their mind."""
    rgb = _colour(color)

    def build(on: EffectContext) -> Step:
        return _breathing(on, on.timing.effect.thinking, rgb, glow=(0.5, 0.9))

    return Effect(thinking, build, endless=True, moves=False)


def flip_prompt(color: _Colour | str = (244, 164, 96)) -> Effect:
    """A loop that says "click me": an amber outline and glow."""
    rgb = _colour(color)

    def build(on: EffectContext) -> Step:
        period = on.timing.effect.flip_prompt
        return _breathing(on, period, rgb, glow=(0.25, 0.7), outline=(0.6, 1.0))

    return Effect(flip_prompt, build, endless=True, moves=False)


def draw_pulse() -> Effect:
    """A gold ring that grows from ×0.9 to ×1.2 and fades."""

    def build(on: EffectContext) -> Step:
        duration = on.timing.effect.draw_pulse
        growth = Tween(
            ring_scale=keyframes(-0.1, 0.2), duration=duration, ease="fade", additive=True
        )
        fading = Tween(ring=keyframes(1, 1, 0), duration=duration, ease="linear", additive=True)
        return Timeline(growth).add(fading, at=0)

    return Effect(draw_pulse, build, moves=False)


def pulse_discard() -> Effect:
    """A swell to ×1.08 and back."""
    return Effect(
        pulse_discard, lambda on: _through(on.timing.effect.pulse_discard, scale=[0, 0.08, 0])
    )


def pulse_swap() -> Effect:
    """A dip and a swell, darker and then brighter."""

    def build(on: EffectContext) -> Step:
        return _through(
            on.timing.swap.pulse, scale=[0, -0.08, 0.08, 0], brightness=[0, -0.15, 0.15, 0]
        )

    return Effect(pulse_swap, build)


def pop_in() -> Effect:
    """Fades in to an `opacity` of 1 while growing, with a small overshoot."""

    def build(on: EffectContext) -> Step:
        duration = on.timing.effect.pop_in
        # The growth is an offset, so that it suits a card of any size, even one in flight.
        growth = Tween(scale=keyframes(-0.5, 0), duration=duration, ease="pop", additive=True)
        return Timeline(growth).add(
            Tween(opacity=keyframes(0, 1), duration=duration, ease="fade"), 0
        )

    return Effect(pop_in, build, rest={"opacity": 1.0})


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

    return Effect(juice, build, decorative=("scale", "angle"))


def shake(strength: float = 1.0) -> Effect:
    """A short sideways shake that dies away, to say "not allowed"."""
    strength = finite("strength", strength)

    def build(on: EffectContext) -> Step:
        reach = 12.0 * strength
        return Tween(x=reach, duration=on.timing.effect.shake, ease=wobbles.shudder, additive=True)

    return Effect(shake, build, decorative=("x",))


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
    return Effect(offset, build, endless=True, key=key, pickable=True)


def _flash(duration: float, color: _Colour) -> Step:
    """At full strength at once, and fading. A tint can only darken, so a glow does the rest."""
    wash = tuple(0.75 * (part - 255) for part in color)
    return Tween(
        tint=keyframes(wash, (0, 0, 0)),
        brightness=keyframes(0.45, 0),
        glow=keyframes(1, 0),
        outline=keyframes(1, 0),
        glow_color=color,
        duration=duration,
        ease="quad.in",
        additive=True,
    )


def flash(color: _Colour | str = (255, 255, 255)) -> Effect:
    """A flash of colour, over the card and round it."""
    rgb = _colour(color)
    return Effect(flash, lambda on: _flash(on.timing.effect.flash, rgb))


def hit() -> Effect:
    """A flinch, for a card that takes damage: a red flash, a squash and a rattle. Raises "hit"."""

    def build(on: EffectContext) -> Step:
        duration, way = on.timing.effect.hit, np.where(on.ids % 2, 1.0, -1.0)
        rattle = Tween(
            x=9 * way, angle=5 * way, duration=duration, ease=wobbles.shudder, additive=True
        )
        squash = Tween(scale=keyframes(-0.1, 0), duration=duration, ease="pop", additive=True)

        def announce() -> None:
            for card in on.cards:
                announce_hit(on.cards.world, card)

        flinch = Timeline().call(announce)
        return flinch.add(_flash(duration, (255, 56, 40))).add(rattle, 0).add(squash, 0)

    return Effect(hit, build, decorative=("x", "angle", "scale"))


def impact(target: Any = None, on_hit: Callable[[], object] | None = None) -> Step:
    """Marks the instant at which a timeline hits `target`. It takes no time, and moves nothing.

    It calls `on_hit`, and raises "hit" once. Changes to the `fields` of the target, or of the cards
    that play it, wait for it from the start of its timeline.
    """
    callback("on_hit", on_hit)
    if callable(target):
        raise ValueError("impact() takes what is hit first; pass a function as on_hit=")
    return Impact(target, on_hit)


def _on_canvas(target: Any) -> tuple[float, float]:
    """The `x` and `y` of what is pinned or stuck are measured from elsewhere."""
    place = target.pose if isinstance(target, Card) and target.parent is not None else target
    return getattr(place, "canvas_position", None) or point_of(place)  # type: ignore[return-value]


def lunge(target: Any, on_hit: Callable[[], object] | None = None) -> Effect:
    """Draws back, strikes at a card, a zone, a widget, a sprite or an ``(x, y)``, and returns.

    At the impact it calls `on_hit`, where the target may be given `hit()`, and raises "hit" once.
    """
    callback("on_hit", on_hit)
    if point_of(target):
        aim = _on_canvas(target)
    else:
        x, y = pair("a lunge's target", "a card, a zone or a sprite, or (x, y)", target)
        aim, target = (finite("the target's x", x), finite("the target's y", y)), None

    def build(on: EffectContext) -> Step:
        cards, times = on.cards, on.timing.effect
        x, y = _on_canvas(target) if target is not None and getattr(target, "alive", True) else aim
        dx, dy = (x - cards.x, y - cards.y) if len(cards) else (0.0, 0.0)
        length = np.maximum(np.hypot(dx, dy), 1e-9)
        # It stops short, so that the edges meet and the target stays in view.
        reach = np.maximum(1 - 90 * (cards.scale if len(cards) else 1) / length, 0.35)

        def to(share: Any, duration: float, ease: str, **more: Any) -> Tween:
            return Tween(
                x=dx * share, y=dy * share, duration=duration, ease=ease, additive=True, **more
            )

        # Each tween's offset holds to the end, so the three add up to nothing.
        back, lean = 22 / length, 9 * dx / length
        return Timeline(
            to(-back, times.lunge_back, "lift", scale=0.12, lift=1, angle=-lean),
            to(back + reach, times.lunge, "cubic.in", scale=-0.08, lift=-0.7, angle=2 * lean),
            *([impact(target, on_hit)] if len(cards) else []),
            to(-reach, times.lunge_return, "move", scale=-0.04, lift=-0.3, angle=-lean),
        )

    return Effect(lunge, build, in_front=True, decorative=("x", "y", "angle"))


def play_frames(fps: float = 12) -> Effect:
    """A loop that steps through the frames of an animated picture, from the one that it shows."""
    fps = positive("fps", fps)
    # Any picture of up to 16 frames wraps evenly at this count; others skip once in many hours.
    frames = 720_720
    step = Tween(frame=rel(frames), duration=frames / fps, ease="linear", repeat=FOREVER)
    return Effect(play_frames, lambda on: step, endless=True, key=fps)

"""Routes: one card's way through a move, as phases that become tweens as they fall due."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Self

from cardfx.entities.card import Card
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, StepImpl, step_impl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.steps.timeline import Timeline
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import Keyframes, keyframes, rel, shortest
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.scalar_clip import ScalarClip
from cardfx.table.layouts import Slot

_CARRIED = 0.7
"""The `lift` of a card on its way."""

_HOP = keyframes(0, _CARRIED, 0, each="pulse")
_QUICK_HOP = keyframes(0, _CARRIED, 0, at=(0, 0.3, 1), each="pulse")
_BLINK = keyframes(0, -1, 0)


@functools.lru_cache(maxsize=64)
def _swing(name: str, frames: Keyframes, duration: float) -> Tween:
    """An offset that comes and goes. All the cards of a move share one."""
    properties: dict[str, Any] = {name: frames}
    return Tween(duration=duration, ease="linear", additive=True, **properties)


def pose_at(slot: Slot) -> dict[str, float]:
    return {
        "x": slot.x,
        "y": slot.y,
        "angle": slot.angle,
        "scale_x": slot.scale,
        "scale_y": slot.scale,
    }


class _ClipRecorder(StepImpl):
    """Compiles a step, and keeps its clips."""

    __slots__ = ("_step", "clips")

    def __init__(self, step: StepImpl) -> None:
        self._step = step
        self.clips: list[tuple[Clip, tuple[Any, ...]]] = []

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        known = len(compiled.parts)
        span = self._step.compile(compiled, at, targets)
        self.clips += [(part.clip, part.channels) for part in compiled.parts[known:]]
        return span


class RetargetableTween(Step):
    """A tween toward a slot, which can follow the slot if that moves."""

    __slots__ = ("_gaps", "_lost")

    def __init__(self, slot: Slot, gaps: dict[str, float], **options: Any) -> None:
        pose = pose_at(slot)
        ends: dict[str, Any] = {name: pose[name] + gap for name, gap in gaps.items()}
        if "angle" in ends:
            ends["angle"] = shortest(ends["angle"])
        self._impl = _ClipRecorder(step_impl(Tween(**ends, **options)))
        self._gaps = gaps
        self._lost = False

    def follow(self, slot: Slot) -> bool:
        """Aim at `slot` instead. False if it is too late to, or has ever been."""
        pose = pose_at(slot)
        followed = [
            clip.retarget(j, pose[channel] + self._gaps[channel])
            for clip, channels in self._impl.clips
            for j, channel in enumerate(channels)
            if channel in self._gaps and isinstance(clip, ScalarClip)
        ]
        self._lost |= not all(followed)
        return not self._lost


Phase = Callable[[Card, Slot, bool], Step | None]
"""Makes a step from the card, the slot that it goes to, and the side that it will show."""


class Route:
    """Phases in turn. Each method adds one, and returns the route."""

    def __init__(self, wait: float = 0.0) -> None:
        self.start = self.end = wait
        self.airborne: float | None = None
        """When the card starts to be drawn above the resting ones; None if it stays in place."""
        self.travels = False
        """Whether it ends in its slot."""
        self.restack: float | None = None
        """When the card takes its new `z`, if not as it becomes airborne."""
        self.fades = False
        self.vanishes = False
        """Whether the card is gone at its end."""
        self.touches = {"flip"}
        """What a move that is cut short must put right, besides the place."""
        self._phases: list[tuple[float, Phase]] = []
        self._turns = self._lifted = False

    def _add(self, duration: float, phase: Phase, at: float | None = None) -> Self:
        start = self.end if at is None else at
        self._phases.append((start, phase))
        self.end = max(self.end, start + duration)
        return self

    def _leave(self) -> None:
        self.touches.add("lift")
        if self.airborne is None:
            self.airborne = self.end

    def pause(self, duration: float) -> Self:
        self.end += duration
        return self

    def rise(self, height: float, duration: float, *, grow: float = 1.0) -> Self:
        self._leave()
        self._lifted = True

        def phase(card: Card, slot: Slot, side: bool) -> Step:
            scale = rel(card.scale_x * (grow - 1.0))
            return Tween(y=rel(height), scale=scale, lift=_CARRIED, duration=duration, ease="lift")

        return self._add(duration, phase)

    def via(self, duration: float, ease: str, *, airborne: bool = True, **pose: Any) -> Self:
        """To a fixed pose on the way."""
        if airborne:
            self._leave()
        self._lifted = self._lifted or "lift" in pose
        self.touches |= {"lift", "skew_y"} & set(pose)
        return self._add(duration, lambda *_: Tween(duration=duration, ease=ease, **pose))

    def travel(
        self,
        duration: float,
        ease: str = "move",
        *,
        arc: float = 0.0,
        wobble: float = 0.0,
        short: tuple[float, float, float] = (0.0, 0.0, 0.0),
        turn: bool = True,
        **more: Any,
    ) -> Self:
        """To the slot, or `short` of it by an x, y and angle. With `turn`, it turns on the way."""
        self._leave()
        self.travels = True
        self.touches |= set(more)
        start = self.end
        gaps = {"x": short[0], "y": short[1], "angle": short[2], "scale_x": 0.0, "scale_y": 0.0}
        if self._lifted and not any(short):
            more["lift"] = 0.0
        self._add(
            duration,
            lambda card, slot, side: RetargetableTween(
                slot, gaps, duration=duration, ease=ease, arc=arc, **more
            ),
        )
        if not self._lifted and not any(short):
            self._add(duration, lambda *_: _swing("lift", _HOP, duration), start)
        if wobble:
            frames = keyframes(0, wobble, -wobble, 0, each="pulse")
            self._add(duration, lambda *_: _swing("angle", frames, duration), start)
        return self.turn(duration, at=start, ease="pulse") if turn and not self._turns else self

    def land(self, duration: float, ease: str = "settle") -> Self:
        """The last of the way, after a travel that stopped short."""
        gaps = dict.fromkeys(("x", "y", "angle"), 0.0)
        return self._add(
            duration,
            lambda card, slot, side: RetargetableTween(
                slot, gaps, lift=0.0, duration=duration, ease=ease
            ),
        )

    def turn(self, duration: float, *, at: float | None = None, ease: str = "flip") -> Self:
        """To the side that the move gives the card, if it is not showing it."""
        self._turns = True
        alone = at is None

        def phase(card: Card, slot: Slot, side: bool) -> Step | None:
            if card.flip == side:
                return None
            turning = Tween(flip=float(side), duration=duration, ease=ease)
            if not alone:
                return turning
            return Timeline(turning).add(_swing("lift", _QUICK_HOP, duration), at=0)

        return self._add(duration, phase, at)

    def appear(self, duration: float) -> Self:
        """Fade in, in place."""
        self.touches.add("opacity")
        return self._add(duration, lambda *_: Tween(opacity=1.0, duration=duration, ease="fade"))

    def cross_fade(self, duration: float) -> Self:
        """Fade out where it is, and in on its slot."""
        self.fades = self.travels = True
        self.restack = self.end + duration / 2
        return self.pause(duration)

    def phases(self, turns: bool, *, calm: bool) -> list[tuple[float, Phase]]:
        """The phases, each with its time. With `calm`, a fade stands in for any motion."""
        if not self.fades and not (calm and (self.travels or self.vanishes or turns)):
            return self._phases
        length = self.end - self.start
        if self.vanishes:
            out = Tween(opacity=-1.0, duration=length / 2, ease="linear", additive=True)
            return [(self.start, lambda *_: out)]
        rest = {name: RESTING[name] for name in self.touches - {"flip"}}

        def jump(card: Card, slot: Slot, side: bool) -> Step:
            gaps = dict.fromkeys(pose_at(slot), 0.0) if self.travels else {}
            return RetargetableTween(slot, gaps, flip=float(side), duration=0.0, **rest)

        fade = _swing("opacity", _BLINK, length)
        return [(self.start, lambda *_: fade), (self.start + length / 2, jump)]


RESTING = {"lift": 0.0, "skew_y": 0.0, "opacity": 1.0}
"""What a resting card has, of the properties that only some routes touch."""

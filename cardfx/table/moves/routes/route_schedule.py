"""A route worked out: which phase starts when, and what the move must know of the whole."""

from __future__ import annotations

import functools
import math
from typing import Any, NamedTuple

from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import Keyframes, keyframes

PLACE = ("x", "y", "angle", "scale", "scale_x", "scale_y")
"""The properties that a slot gives a card."""
RESTING = {"lift": 0.0, "skew_y": 0.0, "opacity": 1.0}
"""What a resting card has, of the other properties that a route may change."""
CARRIED = 0.7
"""The `lift` of a card on its way."""

_HOVER = 8.0  # pixels above its slot, before the landing of a card that never rose
_HOP = keyframes(0, CARRIED, 0, each="pulse")
_QUICK_HOP = keyframes(0, CARRIED, 0, at=(0, 0.3, 1), each="pulse")
_BLINK = keyframes(0, -1, 0)


class Segment(NamedTuple):
    """One call of a `Route` method, checked."""

    kind: str
    duration: float
    ease: Any
    options: dict[str, Any]


class Rise(NamedTuple):
    """The phase that picks a card up."""

    duration: float
    height: float
    grow: float


class Via(NamedTuple):
    """A phase that ends in a given pose."""

    duration: float
    ease: Any
    pose: dict[str, Any]


class ToSlot(NamedTuple):
    """A phase that ends in the card's slot, or `offset` from it by an x, a y and an angle."""

    duration: float
    ease: Any
    also: dict[str, float]
    """Other properties, and their end values."""
    offset: tuple[float, ...] = (0.0, 0.0, 0.0)
    arc: float = 0.0
    turns: int = 0
    """Whole turns to spin by."""


class Turn(NamedTuple):
    """The phase that turns a card to its side, with `hop` if it has to turn."""

    duration: float
    ease: Any
    hop: Tween | None = None


Phase = Rise | Via | ToSlot | Turn | Tween
"""A tween among them is an offset that comes and goes."""


@functools.lru_cache(maxsize=64)
def _swing(name: str, frames: Keyframes, duration: float) -> Tween:
    """An offset that comes and goes."""
    properties: dict[str, Any] = {name: frames}
    return Tween(duration=duration, ease="linear", additive=True, **properties)


class RouteSchedule:
    """A route's segments, and what follows from them. Times count from the route's start."""

    def __init__(self, segments: tuple[Segment, ...]) -> None:
        self.segments = segments
        self._times: list[float] = []
        self.end = 0.0
        for segment in segments:
            at = segment.options.get("at")
            self._times.append(self.end if at is None else at)
            self.end = max(self.end, self._times[-1] + segment.duration)

    def _first(self, *kinds: str) -> int | None:
        return next((i for i, each in enumerate(self.segments) if each.kind in kinds), None)

    @functools.cached_property
    def start(self) -> float:
        """When the card stops waiting."""
        pairs = zip(self._times, self.segments, strict=True)
        return min((at for at, each in pairs if each.kind != "pause"), default=self.end)

    @functools.cached_property
    def airborne(self) -> float | None:
        """When the card starts to be drawn above the resting ones; None if it never is."""
        for at, (kind, _, _, options) in zip(self._times, self.segments, strict=True):
            if kind in ("rise", "travel", "land") or (kind == "via" and options.keys() & PLACE):
                return at
        return None

    @functools.cached_property
    def travels(self) -> bool:
        """Whether it takes the card to its slot at some time."""
        return self._first("travel", "land", "fade") is not None

    @property
    def moves(self) -> bool:
        """Whether the card leaves its place."""
        return self.travels or self.airborne is not None

    @property
    def ends_in_slot(self) -> bool:
        kinds = [each.kind for each in self.segments if each.kind not in ("pause", "turn")]
        return bool(kinds) and kinds[-1] in ("travel", "land", "fade")

    @functools.cached_property
    def touches(self) -> frozenset[str]:
        """What a move that is cut short must put right, besides the place and the side."""
        names = {name for each in self.segments if each.kind == "via" for name in each.options}
        return frozenset(
            (names & RESTING.keys()) | ({"lift"} if self.airborne is not None else set())
        )

    @functools.cached_property
    def phases(self) -> list[tuple[float, Phase]]:
        """Each phase, with its time."""
        phases: list[tuple[float, Phase]] = []
        risen, changed = 0.0, dict[str, float]()  # since the card last lay in its slot
        for index, (at, segment) in enumerate(zip(self._times, self.segments, strict=True)):
            kind, duration, ease, options = segment
            new: list[Phase] = []
            if kind == "rise":
                new = [Rise(duration, **options)]
                risen, changed = risen + options["height"], changed | {"lift": 0.0}
            elif kind == "via":
                new = [Via(duration, ease, options)]
                changed |= {name: RESTING[name] for name in RESTING if name in options}
            elif kind == "turn":
                alone = options["at"] is None
                new = [
                    Turn(duration, ease, _swing("lift", _QUICK_HOP, duration) if alone else None)
                ]
            elif kind == "travel":
                new = _travel(segment, self._landing_after(index), risen, changed)
            elif kind == "land":
                new = [ToSlot(duration, ease, changed | {"lift": 0.0})]
            elif kind == "fade":
                phases += _blink(at, duration, ToSlot(0.0, ease, changed))
            if kind in ("travel", "land", "fade"):
                risen, changed = 0.0, {}
            phases += [(at, phase) for phase in new]
        if self._first("turn") is None:
            if (first := self._first("travel", "land")) is not None:
                phases.append((self._times[first], Turn(self.segments[first].duration, "pulse")))
            elif self._first("fade") is None:
                phases.append((self.start, Turn(self.end - self.start, "pulse")))
        return phases

    def calm_phases(self, *, vanishes: bool) -> list[tuple[float, Phase]]:
        """A fade that stands in for the phases, under `reduced_motion`."""
        length = self.end - self.start
        if vanishes:
            out = Tween(opacity=-1.0, duration=length / 2, ease="linear", additive=True)
            return [(self.start, out)]
        rest = {name: RESTING[name] for name in sorted(self.touches)}
        if self.ends_in_slot:
            return _blink(self.start, length, ToSlot(0.0, "linear", rest))
        # With no slot to end in, the card ends wherever its phases would have left it.
        moving = [each for _, each in self.phases if isinstance(each, Rise | Via | ToSlot)]
        return _blink(self.start, length, *(each._replace(duration=0.0) for each in moving))

    def _landing_after(self, index: int) -> Segment | None:
        later = [each for each in self.segments[index + 1 :] if each.kind not in ("pause", "turn")]
        return later[0] if later and later[0].kind == "land" else None


def _travel(
    segment: Segment, landing: Segment | None, risen: float, changed: dict[str, float]
) -> list[Phase]:
    _, duration, ease, options = segment
    also, offset, swings = dict(changed), (0.0, 0.0, 0.0), []
    if landing is not None:
        also.pop("lift", None)
        offset = landing.options["offset"] or (0.0, risen or _HOVER, 0.0)
        if "lift" not in changed and landing.options["offset"] is None:
            also["lift"] = CARRIED
    elif "lift" not in changed:
        swings.append(_swing("lift", _HOP, duration))
    spin, wobble = options["spin"], options["wobble"]
    turns = int(math.copysign((abs(spin) + 180) // 360, spin))
    if spin and not turns:
        swings.append(_swing("angle", keyframes(0, spin, 0, each="pulse"), duration))
    if wobble:
        swings.append(_swing("angle", keyframes(0, wobble, -wobble, 0, each="pulse"), duration))
    return [ToSlot(duration, ease, also, offset, options["arc"], turns), *swings]


def _blink(at: float, duration: float, *jumps: Phase) -> list[tuple[float, Phase]]:
    """Fade out and in, with some jumps and any turn made while the card cannot be seen."""
    unseen = [(at + duration / 2, jump) for jump in (*jumps, Turn(0.0, "linear"))]
    return [(at, _swing("opacity", _BLINK, duration)), *unseen]

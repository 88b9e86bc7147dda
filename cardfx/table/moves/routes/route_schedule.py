"""A route worked out: which phase starts when, and what the move must know of the whole.

A duration or a value may be an array, with an element for each card that takes the route.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from cardfx.common.arrays import Numbers
from cardfx.motion.steps.values import Keyframes, RelativeValue, keyframes, shortest
from cardfx.motion.tracks.kernels import ARC, LINE, Kernel, Line

PLACE = ("x", "y", "angle", "scale", "scale_x", "scale_y")
"""The properties that a slot gives a card."""
RESTING = {"lift": 0.0, "skew_y": 0.0, "opacity": 1.0}
"""What a resting card has, of the other properties that a route may change."""
CARRIED = 0.7
"""The `lift` of a card on its way."""

_HOVER = 8.0  # pixels above its slot, before the landing of a card that never rose
_HOP = keyframes(0, CARRIED, 0, each="pulse")
_QUICK_HOP = keyframes(0, CARRIED, 0, at=(0, 0.3, 1), each="pulse")
_BLINK, _FADE_OUT = keyframes(0, -1, 0), keyframes(0, -1)


class Segment(NamedTuple):
    """One call of a `Route` method, checked."""

    kind: str
    duration: Numbers
    ease: Any
    options: dict[str, Any]


class Phase(NamedTuple):
    """A part of a route that one formula plays."""

    at: Numbers
    duration: Numbers
    ease: Any
    ends: dict[str, Any]
    """The end value of each column. Keyframes are an offset that comes and goes."""
    aim: str = ""
    """What its ends wait for: ``"slot"`` adds the slot's, ``"side"`` is the side to turn to, and
    ``"hop"`` counts only for a card that turns."""
    kernel: Kernel = LINE
    extra: tuple[float, ...] = ()
    """What the kernel takes after the ends."""


class _Rise(Line):
    """For y, both scales and lift. The scales grow by a share of the first."""

    def params(self, starts: Any, end_values: Any, speeds: Any) -> list[Numbers]:
        (y, across, up, _), (height, grow, _, lift) = starts, end_values
        ends = y + height, across + across * grow, up + across * grow, lift
        return super().params(starts, ends, speeds)


class _Spin(Line):
    """For an angle, and whole turns. They come off the start, so that the end is exact."""

    starts_at_origin: ClassVar[bool] = False

    def params(self, starts: Any, end_values: Any, speeds: Any) -> list[Numbers]:
        (start,), (end, turns) = starts, end_values
        start = start + 360.0 * ((end - start + 180.0) // 360.0 - turns)
        return super().params([start], [end], speeds)


_RISE, _SPIN = _Rise(), _Spin()


def later(a: Numbers, b: Numbers) -> Numbers:
    return np.maximum(a, b) if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else max(a, b)


def sooner(a: Numbers, b: Numbers) -> Numbers:
    return -later(-a, -b)


def pick(value: Any, which: Any) -> Any:
    """Some cards' share of a number or an array."""
    return value[which] if isinstance(value, np.ndarray) else value


class RouteSchedule:
    """A route's segments, and what follows from them. Times count from the route's start."""

    def __init__(self, segments: tuple[Segment, ...]) -> None:
        self.segments = segments
        self._times: list[Numbers] = []
        self.end: Numbers = 0.0
        for segment in segments:
            at = segment.options.get("at")
            self._times.append(self.end if at is None else at)
            self.end = later(self.end, self._times[-1] + segment.duration)

    def _first(self, *kinds: str) -> int | None:
        return next((i for i, each in enumerate(self.segments) if each.kind in kinds), None)

    @functools.cached_property
    def start(self) -> Numbers:
        """When the card stops waiting."""
        pairs = zip(self._times, self.segments, strict=True)
        return functools.reduce(sooner, [at for at, s in pairs if s.kind != "pause"] or [self.end])

    @functools.cached_property
    def airborne(self) -> Numbers | None:
        """When the card starts to be drawn above the resting ones; None if it never is."""
        for at, (kind, _, _, options) in zip(self._times, self.segments, strict=True):
            if kind in ("rise", "travel", "land") or (kind == "via" and options.keys() & PLACE):
                return at
        return None

    @functools.cached_property
    def travels(self) -> bool:
        """Whether it takes the card to its slot at some time."""
        return self._first("travel", "land", "fade") is not None

    @functools.cached_property
    def moves(self) -> bool:
        """Whether the card leaves its place."""
        return self.travels or self.airborne is not None

    @functools.cached_property
    def ends_in_slot(self) -> bool:
        kinds = [each.kind for each in self.segments if each.kind not in ("pause", "turn")]
        return bool(kinds) and kinds[-1] in ("travel", "land", "fade")

    @functools.cached_property
    def touches(self) -> frozenset[str]:
        """What a move that is cut short must put right, besides the place and the side."""
        names = {name for each in self.segments if each.kind == "via" for name in each.options}
        lifted = {"lift"} if self.airborne is not None else set()
        return frozenset((names & RESTING.keys()) | lifted)

    @functools.cached_property
    def phases(self) -> list[Phase]:
        phases: list[Phase] = []
        risen, changed = 0.0, dict[str, float]()  # since the card last lay in its slot
        for index, (at, segment) in enumerate(zip(self._times, self.segments, strict=True)):
            kind, duration, ease, options = segment
            if kind == "rise":
                height, grow = options["height"], options["grow"] - 1.0
                ends = {"y": height, "scale_x": grow, "scale_y": grow, "lift": CARRIED}
                phases.append(Phase(at, duration, "lift", ends, kernel=_RISE))
                risen, changed = risen + height, changed | {"lift": 0.0}
            elif kind == "via" and options:
                ends = {name: options["scale"] for name in PLACE[4:] if "scale" in options}
                ends |= {name: value for name, value in options.items() if name != "scale"}
                phases.append(Phase(at, duration, ease, ends))
                changed |= {name: RESTING[name] for name in RESTING if name in options}
            elif kind == "turn":
                phases.append(_turn(at, duration, ease))
                if options["at"] is None:
                    phases.append(Phase(at, duration, "linear", {"lift": _QUICK_HOP}, "hop"))
            elif kind == "travel":
                phases += _travel(at, segment, self._landing_after(index), risen, changed)
            elif kind == "land":
                phases.append(_to_slot(at, duration, ease, changed | {"lift": 0.0}))
            elif kind == "fade":
                phases += _blink(at, duration, [_to_slot(at, 0.0, ease, changed)])
            if kind in ("travel", "land", "fade"):
                risen, changed = 0.0, {}
        if self._first("turn") is None:
            if (first := self._first("travel", "land")) is not None:
                phases.append(_turn(self._times[first], self.segments[first].duration, "pulse"))
            elif self._first("fade") is None:
                phases.append(_turn(self.start, self.end - self.start, "pulse"))
        return phases

    def calm_phases(self, *, vanishes: bool) -> list[Phase]:
        """A fade that stands in for the phases, under `reduced_motion`."""
        start, length = self.start, self.end - self.start
        if vanishes:
            return [Phase(start, length / 2, "linear", {"opacity": _FADE_OUT})]
        if self.ends_in_slot:
            rest = {name: RESTING[name] for name in sorted(self.touches)}
            return _blink(start, length, [_to_slot(start, 0.0, "linear", rest)])
        # With no slot to end in, the card ends wherever its phases would have left it.
        moving = [each for each in self.phases if each.aim != "side" and not is_offset(each)]
        return _blink(start, length, moving)

    def _landing_after(self, index: int) -> Segment | None:
        rest = [each for each in self.segments[index + 1 :] if each.kind not in ("pause", "turn")]
        return rest[0] if rest and rest[0].kind == "land" else None


def is_offset(phase: Phase) -> bool:
    return isinstance(next(iter(phase.ends.values())), Keyframes)


def _turn(at: Numbers, duration: Numbers, ease: Any) -> Phase:
    return Phase(at, duration, ease, {"flip": 0.0}, "side")


def _to_slot(
    at: Numbers, duration: Numbers, ease: Any, also: dict[str, float], off: Any = (0.0, 0.0, 0.0)
) -> Phase:
    """A phase that ends in the card's slot, or `off` it by an x, a y and an angle."""
    place = {"x": off[0], "y": off[1], "angle": shortest(off[2]), "scale_x": 0.0, "scale_y": 0.0}
    return Phase(at, duration, ease, place | also, "slot")


def _travel(
    at: Numbers, segment: Segment, landing: Segment | None, risen: float, changed: dict[str, float]
) -> list[Phase]:
    _, duration, ease, options = segment
    also, off, swings = dict(changed), (0.0, 0.0, 0.0), []
    if landing is not None:
        also.pop("lift", None)
        off = landing.options["offset"] or (0.0, risen or _HOVER, 0.0)
        if "lift" not in changed and landing.options["offset"] is None:
            also["lift"] = CARRIED
    elif "lift" not in changed:
        swings.append({"lift": _HOP})
    spin, wobble = options["spin"], options["wobble"]
    phases = [line := _to_slot(at, duration, ease, also, off)]
    if options["arc"]:
        hop = {"y": line.ends.pop("y")}
        phases.append(line._replace(ends=hop, kernel=ARC, extra=(options["arc"],)))
    if turns := math.copysign((abs(spin) + 180) // 360, spin):
        angle: RelativeValue = line.ends.pop("angle")
        phases.append(line._replace(ends={"angle": angle.value}, kernel=_SPIN, extra=(turns,)))
    elif spin:
        swings.append({"angle": keyframes(0, spin, 0, each="pulse")})
    if wobble:
        swings.append({"angle": keyframes(0, wobble, -wobble, 0, each="pulse")})
    return phases + [Phase(at, duration, "linear", swing) for swing in swings]


def _blink(at: Numbers, duration: Numbers, jumps: Sequence[Phase]) -> list[Phase]:
    """Fade out and in, with some jumps and any turn made while the card cannot be seen."""
    middle = at + duration / 2
    unseen = [each._replace(at=middle, duration=0.0) for each in jumps]
    return [
        Phase(at, duration, "linear", {"opacity": _BLINK}),
        *unseen,
        _turn(middle, 0.0, "linear"),
    ]

"""`Route`: the way that a card takes through a table move."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from cardfx.common.validation import finite, not_negative, positive, shown, suggest
from cardfx.motion.steps.values import RelativeValue
from cardfx.motion.timing_curves import curve_or_name
from cardfx.table.moves.routes.route_schedule import PLACE, RESTING, RouteSchedule, Segment

_Ease = str | Callable[[Any], Any]


class Route:
    """The way that a card takes to its slot, as phases in turn, for `Table.move(route=)`.

    It holds no running state. Each method gives a new route with one more phase::

        toss = Route().rise(20, 0.1).travel(0.4, "arc", arc=90, spin=360).land(0.1)

    Durations are in seconds. A route that does not end in the slot gets a last `travel`, and one
    with no `turn` turns the card on the way, so the card always rests in its slot on its side.
    """

    __slots__ = ("_schedule",)

    def __init__(self) -> None:
        self._schedule = RouteSchedule(())

    @property
    def duration(self) -> float:
        """Its length in seconds."""
        return float(self._schedule.end)

    def pause(self, duration: float) -> Route:
        """Wait."""
        return self._then("pause", duration)

    def rise(self, height: float, duration: float, *, grow: float = 1.0) -> Route:
        """Pick the card up: `height` pixels up the canvas, and `grow` times as large."""
        height, grow = finite("a rise's height", height), positive("a rise's grow", grow)
        return self._then("rise", duration, height=height, grow=grow)

    def via(self, duration: float, ease: _Ease = "move", **pose: Any) -> Route:
        """Go to a pose on the way.

        Args:
            duration: Seconds to get there.
            ease: The curve.
            **pose: Any of `x` and `y` on the canvas, `angle`, `scale`, `scale_x`, `scale_y`,
                `skew_y`, `lift` and `opacity`. Each is a number, a `rel()` or a `shortest()`.
        """
        for name, value in pose.items():
            if name not in PLACE and name not in RESTING:
                raise ValueError(f"via() takes no {name!r}{suggest(name, (*PLACE, *RESTING))}")
            if not isinstance(value, RelativeValue):
                pose[name] = self._checked(finite, f"via()'s {name}", value)
            else:
                self._checked(finite, f"via()'s {name}", value.value)
        return self._then("via", duration, ease, **pose)

    def travel(
        self,
        duration: float,
        ease: _Ease = "move",
        *,
        arc: float = 0.0,
        spin: float = 0.0,
        wobble: float = 0.0,
    ) -> Route:
        """Go to the slot, and follow it if it moves. Before a `land`, stop just above it.

        Args:
            duration: Seconds to get there.
            ease: The curve.
            arc: The height of a hop on the way, in pixels.
            spin: Degrees clockwise to spin by. The card must arrive at its slot's angle, so from
                180 this is rounded to whole turns, and a smaller spin goes out and back.
            wobble: Degrees to rock by, one way and then the other.
        """
        shape = {"arc": arc, "spin": spin, "wobble": wobble}
        shape = {name: finite(f"a travel's {name}", value) for name, value in shape.items()}
        return self._then("travel", duration, ease, **shape)

    def land(
        self, duration: float, ease: _Ease = "settle", *, offset: Sequence[float] | None = None
    ) -> Route:
        """Set the card down in its slot.

        A `travel` before it stops short of the slot by `offset`, which is an x, a y and an angle;
        by default, by the height that the card rose.
        """
        if offset is not None:
            if not isinstance(offset, Sequence) or len(offset) != 3:
                raise ValueError(f"a landing's offset is (x, y, angle), not {shown(offset)}")
            offset = tuple(self._checked(finite, "a landing's offset", each) for each in offset)
        return self._then("land", duration, ease, offset=offset)

    def turn(self, duration: float, ease: _Ease = "flip", *, at: float | None = None) -> Route:
        """Turn to the side that the move gives the card, unless it shows it already.

        With `at`, in seconds from the start of the route, it turns during the other phases.
        """
        at = None if at is None else not_negative("a turn's at", at)
        return self._then("turn", duration, ease, at=at)

    def fade(self, duration: float) -> Route:
        """Fade out where the card is, and in on its slot."""
        return self._then("fade", duration)

    def __repr__(self) -> str:
        phases = (f".{each.kind}({each.duration:g} s)" for each in self._schedule.segments)
        return f"Route(){''.join(phases)}"

    def _then(self, kind: str, duration: Any, ease: Any = "linear", /, **options: Any) -> Route:
        duration = self._checked(not_negative, f"the duration of a route's {kind}", duration)
        curve_or_name(ease)
        segments = (*self._schedule.segments, Segment(kind, duration, ease, options))
        route = object.__new__(type(self))
        route._schedule = RouteSchedule(segments)
        self._checked(finite, "a route's duration", route._schedule.end)
        return route

    def _checked(self, check: Callable[[str, Any], float], name: str, value: Any) -> Any:
        return check(name, value)


class RoutePerCard(Route):
    """A built-in route whose durations and poses may be arrays, with an element for each card."""

    __slots__ = ()

    def _checked(self, check: Callable[[str, Any], float], name: str, value: Any) -> Any:
        return value if isinstance(value, np.ndarray) else check(name, value)


def route_schedule(route: Route) -> RouteSchedule:
    """The times and the phases behind a route."""
    return route._schedule

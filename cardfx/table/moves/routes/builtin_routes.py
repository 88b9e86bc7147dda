"""The choreography of each move. Every time comes from `Timing`, and every height is in pixels."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

from cardfx.motion.steps.values import rel, shortest
from cardfx.motion.timing import Timing
from cardfx.table.layouts import Slot
from cardfx.table.moves.routes.route import Route, RoutePerCard


def _cached(plan: Callable[[Timing], Route]) -> Callable[[Timing], Route]:
    """Keep a route, and so its phases, for as long as the same `Timing` asks for it."""
    last: list[Any] = [None, None]

    @functools.wraps(plan)
    def cached(t: Timing) -> Route:
        timing, route = last
        if timing is not t:
            last[:] = t, (route := plan(t))
        return route  # type: ignore[no-any-return]

    return cached


@_cached
def move(t: Timing) -> Route:
    return Route().travel(t.card.move)


@_cached
def release(t: Timing) -> Route:
    """Out of its zone, to nowhere: it only turns, if it has to."""
    return Route().turn(t.card.move)


@_cached
def stay(t: Timing) -> Route:
    """No time, but for the end of a turn that was cut short before it."""
    return Route()


@_cached
def flip(t: Timing) -> Route:
    return Route().turn(t.card.flip)


@_cached
def reveal(t: Timing) -> Route:
    # The curve is symmetric, so the card is edge on between the two halves.
    return Route().turn(2 * t.deal.flip_half, "pulse")


@_cached
def show_win(t: Timing) -> Route:
    """It stays put, but ends a turn that was cut short before it."""
    return Route().turn(t.deal.show_win)


@_cached
def appear(t: Timing) -> Route:
    return Route().via(t.card.fade, "fade", opacity=1.0).turn(t.card.fade, at=0)


@_cached
def cross_fade(t: Timing) -> Route:
    return Route().fade(2 * t.card.fade)


@_cached
def draw_from_deck(t: Timing) -> Route:
    return (
        Route()
        .pause(t.draw.pulse_wait)
        .rise(15, t.draw.deck_lift)
        .travel(t.draw.deck_move)
        .pause(t.draw.deck_pause)
        .turn(t.draw.deck_flip)
        .pause(t.draw.deck_settle)
    )


@_cached
def draw_from_discard(t: Timing) -> Route:
    return (
        Route()
        .pause(t.draw.pulse_wait)
        .rise(12, t.draw.discard_lift, grow=1.05)
        .travel(t.draw.discard_move)
        .pause(t.draw.discard_settle)
    )


@_cached
def deck_to_discard(t: Timing) -> Route:
    return (
        Route()
        .pause(t.discard.deck_wait)
        .travel(t.card.move)
        .turn(t.discard.turn, at=t.discard.deck_wait + t.discard.turn_delay)
    )


@_cached
def swap_in(t: Timing) -> Route:
    return _swap(t, arc=25, wobble=-3)


@_cached
def swap_out(t: Timing) -> Route:
    return _swap(t, arc=40, wobble=3)


def _swap(t: Timing, *, arc: float, wobble: float) -> Route:
    return (
        Route()
        .rise(10, t.swap.lift)
        .travel(t.swap.arc, "arc", arc=arc, wobble=wobble)
        .land(t.swap.settle)
    )


@_cached
def discard_held(t: Timing) -> Route:
    return Route().rise(8, t.card.lift).travel(t.discard.arc, "arc", arc=30).land(t.discard.settle)


def from_shoe(t: Timing, launch: Slot, skew: float, fly_time: Any) -> Route:
    """Out by `launch`, whose x and y count from the card: the shoe may move while it waits."""
    x, y = rel(launch.x), rel(launch.y)
    return (
        RoutePerCard()
        .via(t.deal.launch, "launch", x=x, y=y, angle=launch.angle, skew_y=skew, lift=1.0)
        .travel(fly_time, "flight")
    )


def into_shoe(t: Timing, waypoint: Slot, pose: dict[str, Any]) -> Route:
    """The way back, to the pose of the shoe's own card."""
    outside = pose | {"x": waypoint.x, "y": waypoint.y, "angle": shortest(waypoint.angle)}
    return (
        Route()
        .via(t.collect.fly, "arc", lift=0.5, **outside)
        .turn(t.collect.fly, "move", at=0)
        .via(t.deal.launch, "launch", lift=0.0, **pose | {"angle": shortest(pose["angle"])})
    )


@_cached
def into_pile(t: Timing) -> Route:
    return Route().travel(t.collect.fly, "arc")


def riffle(t: Timing, side: Any, turn: Any, centre: Slot, width: float) -> Route:
    """Into the left (−1) or right (1) packet, then down in its `turn` from 0 to 1, then square."""
    cos, sin = math.cos(math.radians(centre.angle)), math.sin(math.radians(centre.angle))
    size, tilt = width * centre.scale, centre.angle + side * 14
    apart, loose = side * 0.7 * size, side * 0.16 * size
    x, y = centre.x + apart * cos, centre.y - apart * sin + 0.1 * size
    # The later a card falls, the higher it bows up meanwhile, which gives the packets their depth.
    bow, bent = rel(0.12 * size * turn), shortest(tilt + side * 7 * turn)
    return (
        RoutePerCard()
        .via(t.shuffle.split, x=x, y=y, angle=shortest(tilt), scale=centre.scale)
        .via(t.shuffle.riffle * turn, "lift", y=bow, angle=bent)
        .travel(t.shuffle.fall)
        .pause(t.shuffle.riffle * (1.0 - turn))
        .land(t.shuffle.square, offset=(loose * cos, -loose * sin, side * 5))
    )

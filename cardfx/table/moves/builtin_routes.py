"""The choreography of each move. Every time comes from `Timing`, and every height is in pixels."""

from __future__ import annotations

import math
from typing import Any

from cardfx.motion.steps.values import rel, shortest
from cardfx.motion.timing import Timing
from cardfx.table.layouts import Slot
from cardfx.table.moves.route import Route


def move(t: Timing, wait: float = 0.0) -> Route:
    return Route(wait).travel(t.card.move)


def release(t: Timing, wait: float) -> Route:
    """Out of its zone, to nowhere: it only turns, if it has to."""
    return Route(wait).turn(t.card.move)


def flip(t: Timing, wait: float = 0.0) -> Route:
    return Route(wait).turn(t.card.flip)


def reveal(t: Timing, wait: float) -> Route:
    # The curve is symmetric, so the card is edge on between the two halves.
    return Route(wait).turn(2 * t.deal.flip_half, ease="pulse")


def show_win(t: Timing) -> Route:
    """It stays put, but ends a turn that was cut short before it."""
    return Route().turn(t.deal.show_win)


def appear(t: Timing, wait: float) -> Route:
    return Route(wait).appear(t.card.fade).turn(t.card.fade, at=wait)


def cross_fade(t: Timing, wait: float) -> Route:
    return Route(wait).cross_fade(2 * t.card.fade)


def draw_from_deck(t: Timing) -> Route:
    return (
        Route(t.draw.pulse_wait)
        .rise(15, t.draw.deck_lift)
        .travel(t.draw.deck_move, turn=False)
        .pause(t.draw.deck_pause)
        .turn(t.draw.deck_flip)
        .pause(t.draw.deck_settle)
    )


def draw_from_discard(t: Timing) -> Route:
    return (
        Route(t.draw.pulse_wait)
        .rise(12, t.draw.discard_lift, grow=1.05)
        .travel(t.draw.discard_move)
        .pause(t.draw.discard_settle)
    )


def deck_to_discard(t: Timing) -> Route:
    return (
        Route(t.discard.deck_wait)
        .travel(t.card.move, turn=False)
        .turn(t.discard.turn, at=t.discard.deck_wait + t.discard.turn_delay)
    )


def swap(t: Timing, *, outgoing: bool) -> Route:
    arc, wobble = (40, 3) if outgoing else (25, -3)
    return (
        Route()
        .rise(10, t.swap.lift)
        .travel(t.swap.arc, "arc", arc=arc, wobble=wobble, short=(0, 10, 0))
        .land(t.swap.settle)
    )


def discard_held(t: Timing) -> Route:
    return (
        Route()
        .rise(8, t.card.lift)
        .travel(t.discard.arc, "arc", arc=30, short=(0, 8, 0))
        .land(t.discard.settle)
    )


def from_shoe(t: Timing, wait: float, launch: Slot, fly_time: float) -> Route:
    """Out by `launch`, whose x and y count from the card: the shoe may move while it waits."""
    x, y, angle = rel(launch.x), rel(launch.y), launch.angle
    return (
        Route(wait)
        .via(t.deal.launch, "launch", airborne=False, x=x, y=y, angle=angle, lift=1.0)
        .travel(fly_time, "flight", skew_y=0.0)
    )


def into_shoe(t: Timing, wait: float, waypoint: Slot, skew: float, scale_y: float) -> Route:
    """The way back, to a slot that is the shoe's own card."""
    x, y, angle, scale = waypoint
    pose: dict[str, Any] = {
        "x": x,
        "y": y,
        "angle": shortest(angle),
        "scale_x": scale,
        "scale_y": scale_y,
    }
    route = Route(wait).via(t.collect.fly, "arc", skew_y=skew, lift=0.5, **pose)
    route.vanishes = True
    return route.turn(t.collect.fly, at=wait, ease="move").land(t.deal.launch, "launch")


def into_pile(t: Timing, wait: float) -> Route:
    return Route(wait).travel(t.collect.fly, "arc")


def riffle(t: Timing, centre: Slot, width: float, side: int, turn: float) -> Route:
    """Into the left (−1) or right (1) packet, then down in its `turn` from 0 to 1, then square."""
    cos, sin = math.cos(math.radians(centre.angle)), math.sin(math.radians(centre.angle))
    apart, loose = (side * share * width * centre.scale for share in (0.7, 0.16))
    tilt = centre.angle + side * 14
    route = Route().via(
        t.shuffle.split,
        "move",
        x=centre.x + apart * cos,
        y=centre.y - apart * sin + 0.1 * width * centre.scale,
        angle=shortest(tilt),
        scale=centre.scale,
    )
    # Each packet lies flat by now, so its cards can change order unseen.
    route.restack = route.end
    # The later a card falls, the higher it bows up meanwhile, which gives the packets their depth.
    bow = 0.12 * width * centre.scale * turn
    return (
        route.via(
            t.shuffle.riffle * turn, "lift", y=rel(bow), angle=shortest(tilt + side * 7 * turn)
        )
        .travel(t.shuffle.fall, short=(loose * cos, -loose * sin, side * 5))
        .pause(t.shuffle.riffle * (1.0 - turn))
        .land(t.shuffle.square)
    )

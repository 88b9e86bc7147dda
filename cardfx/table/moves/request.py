"""What a move is asked to do: the plain data that the scheduler is handed."""

from __future__ import annotations

import enum
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from cardfx.entities.card import Card
from cardfx.entities.scene_graph.pins import Pin
from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.steps.step import Step
from cardfx.motion.timing import Timing
from cardfx.table.card_order import Rank
from cardfx.table.layouts import Slot
from cardfx.table.moves.routes.route import Route, route_schedule
from cardfx.table.moves.routes.route_schedule import RouteSchedule
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl


class Style(enum.IntEnum):
    """How a card is drawn on its route, and whether it outlasts it."""

    PLAIN = enum.auto()
    FROM_SHOE = enum.auto()
    """It stays under the glass for the launch. Its route hangs on how far it has to fly."""
    INTO_SHOE = enum.auto()
    """It slips under the glass at the end, and is destroyed."""
    APPEAR = enum.auto()
    """It is in its slot from the start."""
    RIFFLE = enum.auto()
    """It keeps its old `z` until the pile is cut, and raises no events."""
    VANISH = enum.auto()
    """It keeps its place among its neighbours until it is destroyed."""


@attrs.define(eq=False)
class CardMove:
    """One card's part in a move."""

    card: Card
    zone: ZoneImpl | None
    side: bool
    plan: Callable[..., Route]
    """Gives the route from the `Timing`, and from an array for each of `args`.

    It is asked at the call for its length, and again at the start if the move has had to wait.
    """
    wait: float = 0.0
    """Seconds from the start of the move to the start of the route."""
    style: Style = Style.PLAIN
    stays: bool = False
    """Whether it keeps its place in its zone, or on its parent."""
    face: int | None = None
    """The face's number in the store; None for the one that the card has."""
    tap: float | None = None
    """The angle that it is tapped by afterwards. None keeps its tap, unless it changes zones."""
    target: Callable[[], Slot] | None = None
    """Where a card with no zone goes; by default it stays."""
    pin: tuple[Card, Pin] | None = None
    """The parent that a card with no zone is pinned to, and where."""
    then: Step | None = None
    """An effect for after it has landed."""
    args: tuple[float, ...] = ()
    """What sets its route apart from the others of its plan. From the shoe, its slot's x and y."""
    # The scheduler fills in the rest.
    rank: Rank = 0
    """Its place in the zone's order."""
    schedule: RouteSchedule = attrs.field(init=False, repr=False)
    end: float = 0.0
    """Seconds from the start of the move to the end of the route."""
    source: ZoneImpl | None = None
    """The zone that it is taken from."""
    away: bool = False
    """Whether it counts among the card's `journeys`."""
    landed: bool = False

    @property
    def destroys(self) -> bool:
        return self.style is Style.INTO_SHOE or self.style is Style.VANISH


@attrs.define(eq=False)
class MoveRequest:
    """A move that has passed its own checks, and has yet to change anything."""

    name: str
    parts: Sequence[CardMove]
    index: int | None = None
    """Where the cards go in the first part's zone. By default, and in other zones, on top."""
    orders: Mapping[ZoneImpl, list[Card]] | None = None
    """In place of `index`: each changed zone's whole new order. Cards with no part keep theirs."""
    needs: Sequence[Hashable] = ()
    """What it waits for besides its cards, their piles and the queue: see `Claims`."""
    holds: Sequence[Hashable] = ()
    """Likewise, what later moves may wait for it by."""
    duration: float = 0.0
    """The least time that it takes, in seconds."""
    shown: Sequence[Card] = ()
    """The cards that it says are face up. Any other that leaves a private zone stays secret."""
    revealed: Sequence[Card] = ()
    """The cards that it shows to every seat, even in a private zone."""
    hidden: Sequence[Card] = ()
    """The face-up cards that it hides from every seat."""
    on_accept: Callback | None = None
    """Makes the caller's own changes, once nothing else can refuse the move."""
    on_queue: Callable[[MoveImpl], object] | None = None
    """Called once the zones hold their new cards and the move is in line, before it can start."""
    on_start: Callable[[MoveImpl], None] | None = None
    on_end: Callable[[MoveImpl], object] | None = None
    """Called once, however it ends, before the moves that wait for it start."""


def in_place(card: Card, side: bool, plan: Callable[..., Route], wait: float = 0.0) -> CardMove:
    """The part of a card that goes nowhere."""
    return CardMove(card, zone_of(card), side, plan, wait, stays=True)


def plan_routes(parts: Iterable[CardMove], timing: Timing) -> list[list[CardMove]]:
    """Give each part its schedule and its end. Returns the groups that share a schedule."""
    groups: dict[Any, list[CardMove]] = {}
    for part in parts:
        groups.setdefault((part.plan, part.style), []).append(part)
    for group in groups.values():
        args = np.array([part.args for part in group]).T if group[0].args else ()
        schedule = route_schedule(group[0].plan(timing, *args))
        ends = schedule.end
        lengths = ends.tolist() if isinstance(ends, np.ndarray) else [ends] * len(group)
        for part, length in zip(group, lengths, strict=True):
            part.schedule, part.end = schedule, part.wait + length
    return list(groups.values())

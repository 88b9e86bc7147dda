"""`Shoe`: a dealing shoe, and the flight of cards out of it and back."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Numbers
from cardfx.common.copying import NotCopyable
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import (
    callback,
    finite,
    finite_array,
    not_negative,
    one_of,
    one_side,
    pair,
    shown,
    whole,
)
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import Face, as_faces
from cardfx.entities.storage.store import IN_SHOE
from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.timing import Timing
from cardfx.table.layouts import Slot
from cardfx.table.moves.move import Move
from cardfx.table.moves.pinning import in_play_on
from cardfx.table.moves.request import CardMove, MoveRequest, Style
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route
from cardfx.table.moves.scheduler import MoveQueue, MoveScheduler
from cardfx.table.stock import MAX_DECKS, Stock
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

_SPEEDS = {"desktop": 2000.0, "mobile": 4000.0}  # pixels a second

# From the shoe's position: its card, the waypoint that a card leaves by, and the point that fly
# times are measured from.
_CARD, _WAYPOINT, _MEASURE = (-63.0, -30.0), (-91.0, -101.0), (-81.0, -101.0)
_ANGLE, _LAUNCH_ANGLE, _SKEW, _SCALE = -59.0, -40.0, -0.3, (0.58, 0.6)
_LAUNCH = Slot(_WAYPOINT[0] - _CARD[0], _WAYPOINT[1] - _CARD[1], _LAUNCH_ANGLE)


class Shoe(WarnsOfNearMisses, NotCopyable):
    """Deals cards that slide out from under its glass and fly to their places.

    Until `load` gives it a stock, it holds a shuffled standard deck. When that runs out, it refills
    with the faces that are not on the table.

    Args:
        world: Where its cards are spawned.
        seed: Fixes the shuffle.
        profile: ``"desktop"`` flies cards at 2,000 px/s, and ``"mobile"`` at 4,000.
    """

    def __init__(self, world: World, seed: int | None = None, profile: str = "desktop") -> None:
        if not isinstance(world, World):
            raise ValueError(f"the first argument must be a World, not {shown(world)}")
        if not isinstance(seed, int | np.integer | str | None):
            raise ValueError(f"seed must be a whole number or None, not {shown(seed)}")
        self.profile = profile
        self._world = world_impl(world)
        self._scheduler = self._world.system(MoveScheduler)
        self._queue = MoveQueue()  # its table's moves go here too
        self._table: TableImpl | None = None
        self._stock = Stock(int(seed) if isinstance(seed, np.integer) else seed, self._in_play)
        self._x, self._y = 1181.0, 671.0
        self._placed = False  # by the game, so that seating leaves it alone
        self._visible, self._used = True, False

    @property
    def x(self) -> float:
        """The centre of its body, in pixels from the left."""
        return self._x

    @x.setter
    def x(self, x: float) -> None:
        self.position = x, self._y

    @property
    def y(self) -> float:
        """The centre of its body, in pixels from the bottom."""
        return self._y

    @y.setter
    def y(self, y: float) -> None:
        self.position = self._x, y

    @property
    def position(self) -> tuple[float, float]:
        """`x` and `y` together. The cards waiting in the shoe move with it."""
        return self._x, self._y

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        x, y = pair("the shoe's position", "(x, y)", position)
        self._move_to(finite("the shoe's x", x), finite("the shoe's y", y))
        self._placed = True

    @property
    def visible(self) -> bool:
        """Whether a table view draws it. A table hides it once its deck is filled."""
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        if bool(visible) != self._visible:
            self._visible = bool(visible)
            self._world.touch()
            if self._table:  # a narrow table gives the shoe's corner to the hands
                self._table.reseat_safely()

    @property
    def profile(self) -> str:
        """``"desktop"`` or ``"mobile"``."""
        return self._profile

    @profile.setter
    def profile(self, profile: str) -> None:
        self._profile = one_of("profile", profile, _SPEEDS)

    @property
    def decks(self) -> int:
        """How many standard decks it deals from. Assigning it shuffles up a new stock."""
        return self._stock.decks

    @decks.setter
    def decks(self, decks: int) -> None:
        self._stock.open(whole("the shoe's decks", decks, 1, MAX_DECKS))
        self._world.touch()

    @property
    def remaining(self) -> int:
        """How many faces are in the stock."""
        return len(self._stock.faces)

    def load(self, faces: str | Iterable[Face | str | None]) -> None:
        """Replace the stock, first face out first. It no longer refills."""
        self._stock.load(as_faces(faces, self._world.rows))
        self._world.touch()

    def shuffle(self) -> None:
        """Shuffle the stock."""
        self._stock.shuffle()

    def fly_time(self, x: float, y: float) -> float:
        """Seconds from the end of a card's launch to its landing at a point."""
        return float(self._fly_time(finite("x", x), finite("y", y)))

    def deal(
        self,
        points: Iterable[tuple[float, float]],
        *,
        faces: str | Iterable[Face | str | None] | None = None,
        face_up: bool = True,
        lead_in: float | None = None,
        step: float | None = None,
        blocking: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """Deal one card, at scale 1, to each ``(x, y)``. The playback has the `cards`.

        Args:
            points: Where the cards land, in pixels.
            faces: Their faces, in place of the stock's.
            face_up: Whether they turn up in flight.
            lead_in: Seconds before the first leaves; two steps by default.
            step: Seconds between cards; ``deal.step`` by default.
            blocking: Whether it waits for earlier blocking moves, and later ones for it.
            on_complete: Called when the last has landed.
        """
        places = finite_array("points", list(points) if isinstance(points, Iterable) else points)
        if places.shape[1:] != (2,) and places.shape != (0,):
            raise ValueError("points must be a list of (x, y) pairs, such as [(200, 320)]")
        callback("on_complete", on_complete)
        side = one_side(face_up)
        lead_in, step = deal_pace(lead_in, step, self._world.timing.deal.step, steps_in=2)
        with self._offer(len(places), faces) as (cards, take):
            parts = []
            for k, (card, (x, y)) in enumerate(zip(cards, places.tolist(), strict=True)):
                parts.append(self._way_out(card, None, side, lead_in + k * step))
                parts[-1].target = functools.partial(Slot, x, y)
            request = MoveRequest("deal", parts, on_accept=take)
            return self._scheduler.submit(self._queue, request, blocking, on_complete)

    # For the table's moves.

    def _move_to(self, x: float, y: float) -> None:
        """Go to a place, with the cards that are under the glass."""
        if (x, y) == (self._x, self._y):
            return
        self._x, self._y = x, y
        self._world.touch()
        bands = self._world.store.flags["band"]
        for card, origin in self._scheduler.origins.items():
            if origin is self and bands[row_of(card)] == IN_SHOE:
                card.x, card.y = self._card_slot()[:2]

    def _in_play(self) -> list[Face | None]:
        """The faces of the cards that it has dealt, and of any others in its table's zones."""
        cards = {card for card, origin in self._scheduler.origins.items() if origin is self}
        cards.update(card for card, shoe in self._scheduler.borrowed.items() if shoe is self)
        if table := self._table:
            held = [card for zone in table.zones for card in zone.cards]
            cards.update(held, in_play_on(table, held))
        return [card.face for card in cards - self._scheduler.leaving]

    def _take_back(self, cards: Iterable[Card]) -> None:
        """Put the faces that came from the stock back under it."""
        borrowed = self._scheduler.borrowed
        self._stock.put_under([card.face for card in cards if borrowed.get(card) is self])

    @contextmanager
    def _offer(self, count: int, faces: Any) -> Iterator[tuple[list[Card], Callback]]:
        """Spawn the next cards under the glass, the first on top, and give a function to take them.

        Until that is called the shoe is as it was, and without it the cards are destroyed again.
        """
        world, take_faces = self._world, None
        world.store.check_room(count)
        if faces is None:
            named, take_faces = self._stock.offer(count)
        elif len(named := as_faces(faces, world.rows)) != count:
            raise ValueError(f"faces has {len(named)} faces for {count} cards")
        depths, pose = [-float(k) for k in range(count)], card_pose(self._x, self._y)
        group = world.handle.spawn_many(named, face_up=False, z=depths, **pose)
        world.store.set_flag("band", world.rows_of(group), IN_SHOE)
        cards, taken = list(group), False

        def take() -> None:
            nonlocal taken
            taken = self._used = True
            self._scheduler.origins |= dict.fromkeys(cards, self)
            if take_faces:
                self._scheduler.borrowed |= dict.fromkeys(cards, self)
                take_faces()

        try:
            yield cards, take
        finally:
            if not taken:
                group.destroy()

    def _way_out(self, card: Card, zone: ZoneImpl | None, side: bool, wait: float) -> CardMove:
        return CardMove(card, zone, side, self._route_out, wait, style=Style.FROM_SHOE)

    def _way_in(self, card: Card, wait: float) -> CardMove:
        style, target = Style.INTO_SHOE, self._card_slot
        return CardMove(card, None, False, self._route_in, wait, style=style, target=target)

    def _route_out(self, timing: Timing, x: Floats, y: Floats) -> Route:
        return builtin_routes.from_shoe(timing, _LAUNCH, _SKEW, self._fly_time(x, y))

    def _fly_time(self, x: Numbers, y: Numbers) -> Numbers:
        dx, dy = x - self._x - _MEASURE[0], y - self._y - _MEASURE[1]
        return np.hypot(dx, dy) / _SPEEDS[self._profile]

    def _route_in(self, timing: Timing) -> Route:
        waypoint = Slot(self._x + _WAYPOINT[0], self._y + _WAYPOINT[1], _LAUNCH_ANGLE)
        return builtin_routes.into_shoe(timing, waypoint, card_pose(self._x, self._y))

    def _card_slot(self) -> Slot:
        return Slot(self._x + _CARD[0], self._y + _CARD[1], _ANGLE, _SCALE[0])


def card_pose(x: float, y: float) -> dict[str, Any]:
    """The pose of the card under the glass of a shoe at a point."""
    place = {"x": x + _CARD[0], "y": y + _CARD[1], "angle": _ANGLE}
    return place | {"skew_y": _SKEW, "scale_x": _SCALE[0], "scale_y": _SCALE[1]}


def waiting_card_size(shoe: Shoe) -> tuple[float, float] | None:
    """The size of the card to draw under a shoe's glass, or None if the shoe is empty."""
    return shoe._world.card_size if shoe._stock.refills or shoe._stock.faces else None


def deal_pace(lead_in: Any, step: Any, usual: float, *, steps_in: int) -> tuple[float, float]:
    """A deal's lead-in and step, in seconds."""
    step = usual if step is None else not_negative("step", step)
    return steps_in * step if lead_in is None else not_negative("lead_in", lead_in), step

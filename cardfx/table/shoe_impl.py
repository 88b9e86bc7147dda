"""The inside of a `Shoe`: its stock, and its cards' ways out and back in."""

from __future__ import annotations

import copy
import functools
import itertools
import math
import random
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import finite, not_negative
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import Face, as_faces, standard_deck
from cardfx.entities.storage.store import IN_SHOE
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.timing import Timing
from cardfx.table.layouts import Slot
from cardfx.table.moves.move import MoveError
from cardfx.table.moves.request import CardMove, MoveRequest, Style
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route
from cardfx.table.moves.scheduler import MoveQueue, MoveScheduler

if TYPE_CHECKING:
    from cardfx.table.zone_impl import ZoneImpl

SPEEDS = {"desktop": 2000.0, "mobile": 4000.0}
"""Pixels a second, for each profile."""

# From the shoe's position: its card, the waypoint that a card leaves by, and the point that fly
# times are measured from.
_CARD, _WAYPOINT, _MEASURE = (-63.0, -30.0), (-91.0, -101.0), (-81.0, -101.0)
_ANGLE, _LAUNCH_ANGLE, _SKEW, _SCALE = -59.0, -40.0, -0.3, (0.58, 0.6)
_LAUNCH = Slot(_WAYPOINT[0] - _CARD[0], _WAYPOINT[1] - _CARD[1], _LAUNCH_ANGLE)


class ShoeImpl:
    """What the rest of cardfx knows of a shoe. `Shoe` documents the members that they share."""

    def __init__(self, world: WorldImpl, seed: int | str | None) -> None:
        self.world = world
        self.scheduler = world.system(MoveScheduler)
        self.queue = MoveQueue()
        """Its moves, and those of its table."""
        self.x, self.y = 1181.0, 671.0
        self.assigned: set[str] = set()
        """The parts of its place that the game has assigned, and that seating leaves alone."""
        self.profile = "desktop"
        self.visible = True
        self.on_shown: Callback = lambda: None
        """Called when `visible` changes, since a narrow table gives its corner to the hands."""
        self.random = random.Random(seed)
        self.stock: deque[Face | None] = deque(_fresh_deck(self.random))
        """First face out first."""
        self.endless = True
        """Whether it opens another deck when the stock runs out."""
        self.used = False

    @property
    def stocked(self) -> bool:
        """Whether there is a card to show under the glass."""
        return self.endless or bool(self.stock)

    # Its place.

    def set_place(self, name: str, value: Any) -> None:
        """The game's assignment to `x` or `y`."""
        place = {"x": self.x, "y": self.y, name: finite(f"the shoe's {name}", value)}
        self.assigned.add(name)
        self.move_to(**place)

    def set_visible(self, visible: bool) -> None:
        changed, self.visible = bool(visible) != bool(self.visible), visible
        if changed:
            self.on_shown()

    def move_to(self, x: float, y: float) -> None:
        """Go to a place, with the cards that are under the glass."""
        if (x, y) == (self.x, self.y):
            return
        self.x, self.y = x, y
        bands = self.world.store.flags["band"]
        for card, origin in self.scheduler.origins.items():
            if origin is self and bands[row_of(card)] == IN_SHOE:
                card.x, card.y = self._card_slot()[:2]

    def card_pose(self) -> dict[str, Any]:
        """The pose of the card under the glass."""
        x, y, angle, scale_x = self._card_slot()
        scale = {"scale_x": scale_x, "scale_y": _SCALE[1]}
        return {"x": x, "y": y, "angle": angle, "skew_y": _SKEW, **scale}

    def _card_slot(self) -> Slot:
        return Slot(self.x + _CARD[0], self.y + _CARD[1], _ANGLE, _SCALE[0])

    def fly_time(self, x: float, y: float) -> float:
        return math.hypot(x - self.x - _MEASURE[0], y - self.y - _MEASURE[1]) / SPEEDS[self.profile]

    # Its stock.

    def load(self, faces: list[Face | None]) -> None:
        self.stock, self.endless = deque(faces), False

    def shuffle(self) -> None:
        stock = list(self.stock)
        self.random.shuffle(stock)
        self.stock = deque(stock)

    def take_back(self, cards: Iterable[Card]) -> None:
        """Put the faces that came from the stock under it, in a new order."""
        faces = [card.face for card in cards if self.scheduler.borrowed.get(card) is self]
        self.stock += self.random.sample(faces, len(faces))

    @contextmanager
    def offer(self, count: int, faces: Any) -> Iterator[tuple[list[Card], Callback]]:
        """Spawn the next cards under the glass, the first on top, and give a function to take them.

        Until that is called the shoe is as it was, and without it the cards are destroyed again.
        """
        self.world.store.check_room(count)
        stock, chance = self.stock, self.random
        if faces is not None:
            named = as_faces(faces, self.world.rows)
            if len(named) != count:
                raise ValueError(f"faces has {len(named)} faces for {count} cards")
        else:
            if self.endless and len(stock) < count:
                stock, chance = stock.copy(), copy.copy(chance)
                while len(stock) < count:
                    stock += _fresh_deck(chance)
            if len(stock) < count:
                raise MoveError(
                    f"the shoe has {len(stock)} cards and the deal needs {count}; "
                    "collect() some, or load() more"
                )
            named = list(itertools.islice(stock, count))
        depths = [-float(k) for k in range(count)]
        group = self.world.handle.spawn_many(named, face_up=False, z=depths, **self.card_pose())
        self.world.store.set_flag("band", self.world.rows_of(group), IN_SHOE)
        cards, taken = list(group), False

        def take() -> None:
            nonlocal taken
            taken = self.used = True
            self.scheduler.origins |= dict.fromkeys(cards, self)
            if faces is None:
                self.scheduler.borrowed |= dict.fromkeys(cards, self)
                self.stock, self.random = stock, chance
                for _ in cards:
                    stock.popleft()

        try:
            yield cards, take
        finally:
            if not taken:
                group.destroy()

    # Out and back.

    @contextmanager
    def deal_to(
        self, points: list[list[float]], faces: Any, side: bool, lead_in: float, step: float
    ) -> Iterator[MoveRequest]:
        """A deal to points on the canvas, to be submitted within the block."""
        with self.offer(len(points), faces) as (cards, take):
            parts = []
            for k, (card, (x, y)) in enumerate(zip(cards, points, strict=True)):
                parts.append(self.way_out(card, None, side, lead_in + k * step))
                parts[-1].target = functools.partial(Slot, x, y)
            yield MoveRequest("deal", parts, on_accept=take)

    def way_out(self, card: Card, zone: ZoneImpl | None, side: bool, wait: float) -> CardMove:
        return CardMove(card, zone, side, self._route_out, wait, style=Style.FROM_SHOE)

    def way_in(self, card: Card, wait: float) -> CardMove:
        style, target = Style.INTO_SHOE, self._card_slot
        return CardMove(card, None, False, self._route_in, wait, style=style, target=target)

    def _route_out(self, timing: Timing, slot: Slot) -> Route:
        return builtin_routes.from_shoe(timing, _LAUNCH, _SKEW, self.fly_time(slot.x, slot.y))

    def _route_in(self, timing: Timing) -> Route:
        waypoint = Slot(self.x + _WAYPOINT[0], self.y + _WAYPOINT[1], _LAUNCH_ANGLE)
        return builtin_routes.into_shoe(timing, waypoint, self.card_pose())


def _fresh_deck(chance: random.Random) -> list[Face]:
    return chance.sample(standard_deck(), 52)


def deal_pace(lead_in: Any, step: Any, usual: float, *, steps_in: int) -> tuple[float, float]:
    """A deal's lead-in and step, in seconds."""
    step = usual if step is None else not_negative("step", step)
    return steps_in * step if lead_in is None else not_negative("lead_in", lead_in), step

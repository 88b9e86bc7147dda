"""`Shoe`: a stock of faces, and the flight of cards out of it and back."""

from __future__ import annotations

import copy
import itertools
import math
import random
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.validation import (
    callback,
    finite,
    finite_array,
    not_negative,
    one_side,
    pair,
    shown,
    suggest,
)
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import Face, as_faces, standard_deck
from cardfx.entities.store import IN_SHOE
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.layouts import Slot
from cardfx.table.moves import builtin_routes
from cardfx.table.moves.move import CardMove, Move, MoveError
from cardfx.table.moves.scheduler import MoveScheduler, Queue
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from cardfx.table.zone import Zone

SPEEDS = {"desktop": 2000.0, "mobile": 4000.0}
"""Pixels a second, for each profile."""

# From the shoe's position: its card, the waypoint that a card leaves by, and the point that fly
# times are measured from.
_CARD, _WAYPOINT, _MEASURE = (-63.0, -30.0), (-91.0, -101.0), (-81.0, -101.0)
_ANGLE, _LAUNCH_ANGLE, _SKEW, _SCALE = -59.0, -40.0, -0.3, (0.58, 0.6)
_LAUNCH = Slot(_WAYPOINT[0] - _CARD[0], _WAYPOINT[1] - _CARD[1], _LAUNCH_ANGLE)


class Shoe:
    """Deals cards that slide out from under its glass and fly to their places.

    Until `load` gives it a stock, it holds a shuffled standard deck, and opens another when that
    runs out.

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
        self.visible = True
        """Whether a table view draws it. A table hides it once its deck is filled."""
        self._world = world_impl(world)
        self._dealer = self._world.system(MoveScheduler)
        self._queue = Queue()
        self._random = random.Random(int(seed) if isinstance(seed, np.integer) else seed)
        self._x, self._y = 1181.0, 671.0
        self._stock: deque[Face | None] = deque(_fresh_deck(self._random))
        self._endless = True
        self._used = False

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
        self._x, self._y = finite("the shoe's x", x), finite("the shoe's y", y)
        pose = self._card_pose()
        for card, origin in self._dealer.origins.items():
            if origin is self and self._world.store.flags["layer"][row_of(card)] == IN_SHOE:
                card.x, card.y = pose["x"], pose["y"]

    @property
    def profile(self) -> str:
        """``"desktop"`` or ``"mobile"``."""
        return self._profile

    @profile.setter
    def profile(self, profile: str) -> None:
        if not isinstance(profile, str) or profile not in SPEEDS:
            raise ValueError(f"unknown profile {shown(profile)}{suggest(str(profile), SPEEDS)}")
        self._profile = profile

    @property
    def remaining(self) -> int:
        """How many faces are in the stock."""
        return len(self._stock)

    def load(self, faces: str | Iterable[Face | str | None]) -> None:
        """Replace the stock, first face out first."""
        self._stock, self._endless = deque(as_faces(faces)), False

    def shuffle(self) -> None:
        """Shuffle the stock."""
        stock = list(self._stock)
        self._random.shuffle(stock)
        self._stock = deque(stock)

    def fly_time(self, x: float, y: float) -> float:
        """Seconds from the end of a card's launch to its landing at a point."""
        dx, dy = finite("x", x) - self._x - _MEASURE[0], finite("y", y) - self._y - _MEASURE[1]
        return math.hypot(dx, dy) / SPEEDS[self._profile]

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
        face_up = one_side(face_up)
        lead_in, step = pace(lead_in, step, self._world.timing.deal.step, steps_in=2)
        with self._offer(len(places), faces) as (cards, accept):
            legs = []
            for k, (card, (x, y)) in enumerate(zip(cards, places.tolist(), strict=True)):
                legs.append(self._leg_out(card, None, face_up, lead_in + k * step))
                legs[-1].target = Slot(x, y)._replace
            return self._dealer.submit(
                self._queue,
                "deal",
                legs,
                {},
                blocking=blocking,
                on_complete=on_complete,
                on_accept=accept,
            )

    def _card_pose(self) -> dict[str, Any]:
        """The pose of the card under the glass."""
        x, y = self._x + _CARD[0], self._y + _CARD[1]
        scale_x, scale_y = _SCALE
        return {
            "x": x,
            "y": y,
            "angle": _ANGLE,
            "skew_y": _SKEW,
            "scale_x": scale_x,
            "scale_y": scale_y,
        }

    def _waypoint(self) -> Slot:
        return Slot(self._x + _WAYPOINT[0], self._y + _WAYPOINT[1], _LAUNCH_ANGLE, _SCALE[0])

    @contextmanager
    def _offer(self, count: int, faces: Any) -> Iterator[tuple[list[Card], Callback]]:
        """Spawn the next cards under the glass, the first on top, and give a function to take them.

        Until that is called the shoe is as it was, and without it the cards are destroyed again.
        """
        self._world.store.check_room(count)
        stock, chance = self._stock, self._random
        if faces is not None:
            named = as_faces(faces)
            if len(named) != count:
                raise ValueError(f"faces has {len(named)} faces for {count} cards")
        else:
            if self._endless and len(stock) < count:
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
        group = self._world.handle.spawn_many(named, face_up=False, z=depths, **self._card_pose())
        self._world.store.set_flag("layer", self._world.rows_of(group), IN_SHOE)
        cards, taken = list(group), False

        def accept() -> None:
            nonlocal taken
            taken = self._used = True
            self._dealer.origins |= dict.fromkeys(cards, self)
            if faces is None:
                self._dealer.borrowed |= dict.fromkeys(cards, self)
                self._stock, self._random = stock, chance
                for _ in cards:
                    stock.popleft()

        try:
            yield cards, accept
        finally:
            if not taken:
                group.destroy()

    def _leg_out(self, card: Card, zone: Zone | None, side: bool, wait: float) -> CardMove:
        def plan(slot: Slot) -> Any:
            fly_time = self.fly_time(slot.x, slot.y)
            return builtin_routes.from_shoe(self._world.timing, wait, _LAUNCH, fly_time)

        return CardMove(card, zone, side, plan)

    def _leg_in(self, card: Card, wait: float) -> CardMove:
        def plan(slot: Slot) -> Any:
            return builtin_routes.into_shoe(
                self._world.timing, wait, self._waypoint(), _SKEW, _SCALE[1]
            )

        def target() -> Slot:
            return Slot(self._x + _CARD[0], self._y + _CARD[1], _ANGLE, _SCALE[0])

        return CardMove(card, None, False, plan, target=target, leaves=True)

    def _take_back(self, cards: Iterable[Card]) -> None:
        """Put the faces that came from the stock under it, in a new order."""
        faces = [card.face for card in cards if self._dealer.borrowed.get(card) is self]
        self._stock += self._random.sample(faces, len(faces))


def _fresh_deck(chance: random.Random) -> list[Face]:
    return chance.sample(standard_deck(), 52)


def pace(lead_in: Any, step: Any, usual: float, *, steps_in: int) -> tuple[float, float]:
    """A deal's lead-in and step, in seconds."""
    step = usual if step is None else not_negative("step", step)
    return steps_in * step if lead_in is None else not_negative("lead_in", lead_in), step

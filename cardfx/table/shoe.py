"""`Shoe`: a stock of faces, and the flight of cards out of it and back."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from cardfx.common.copying import NotCopyable
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import (
    callback,
    finite,
    finite_array,
    one_of,
    one_side,
    pair,
    shown,
)
from cardfx.entities.face import Face, as_faces
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.members import Member
from cardfx.table.moves.move import Move
from cardfx.table.shoe_impl import SPEEDS, ShoeImpl, deal_pace
from cardfx.world import World, world_impl


def shoe_impl(shoe: Shoe) -> ShoeImpl:
    """The inside of a shoe."""
    return shoe._impl  # noqa: SLF001


class Shoe(WarnsOfNearMisses, NotCopyable):
    """Deals cards that slide out from under its glass and fly to their places.

    Until `load` gives it a stock, it holds a shuffled standard deck, and opens another when that
    runs out.

    Args:
        world: Where its cards are spawned.
        seed: Fixes the shuffle.
        profile: ``"desktop"`` flies cards at 2,000 px/s, and ``"mobile"`` at 4,000.
    """

    x = Member[float](shoe_impl, ShoeImpl.set_place)
    """The centre of its body, in pixels from the left."""
    y = Member[float](shoe_impl, ShoeImpl.set_place)
    """The centre of its body, in pixels from the bottom."""
    visible = Member[bool](shoe_impl, lambda impl, _, visible: impl.set_visible(visible))
    """Whether a table view draws it. A table hides it once its deck is filled."""

    def __init__(self, world: World, seed: int | None = None, profile: str = "desktop") -> None:
        if not isinstance(world, World):
            raise ValueError(f"the first argument must be a World, not {shown(world)}")
        if not isinstance(seed, int | np.integer | str | None):
            raise ValueError(f"seed must be a whole number or None, not {shown(seed)}")
        seed = int(seed) if isinstance(seed, np.integer) else seed
        self._impl = ShoeImpl(world_impl(world), seed)
        self.profile = profile

    @property
    def position(self) -> tuple[float, float]:
        """`x` and `y` together. The cards waiting in the shoe move with it."""
        return self._impl.x, self._impl.y

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        x, y = pair("the shoe's position", "(x, y)", position)
        self.x, self.y = finite("the shoe's x", x), finite("the shoe's y", y)

    @property
    def profile(self) -> str:
        """``"desktop"`` or ``"mobile"``."""
        return self._impl.profile

    @profile.setter
    def profile(self, profile: str) -> None:
        one_of("profile", profile, SPEEDS)
        self._impl.profile = profile

    @property
    def remaining(self) -> int:
        """How many faces are in the stock."""
        return len(self._impl.stock)

    def load(self, faces: str | Iterable[Face | str | None]) -> None:
        """Replace the stock, first face out first."""
        self._impl.load(as_faces(faces, self._impl.world.rows))

    def shuffle(self) -> None:
        """Shuffle the stock."""
        self._impl.shuffle()

    def fly_time(self, x: float, y: float) -> float:
        """Seconds from the end of a card's launch to its landing at a point."""
        return self._impl.fly_time(finite("x", x), finite("y", y))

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
        lead_in, step = deal_pace(lead_in, step, self._impl.world.timing.deal.step, steps_in=2)
        request = self._impl.deal_to(places.tolist(), faces, side, lead_in, step)
        with request as dealt:
            return self._impl.scheduler.submit(self._impl.queue, dealt, blocking, on_complete)

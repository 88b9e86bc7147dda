"""The dealer's button."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from cardfx.motion.steps.tween import Tween
from cardfx.table.chips.stacks import CHIP_Z, spawn_pieces

if TYPE_CHECKING:
    from cardfx.table.chips.table_chips import TableChips
    from cardfx.table.moves.move import MoveImpl


class DealerButton:
    """Which seat has the button, and the card that shows it."""

    def __init__(self, owner: TableChips) -> None:
        self._owner, self._world = owner, owner.world
        self.hand: int | None = None
        """The index of the seat that has it; None while it is off the table."""
        self.seen_at: int | None = None
        self._rows = np.zeros(0, np.int64)

    @property
    def duration(self) -> float:
        """Seconds to slide it."""
        return self._world.timing.chips.slide

    def show_at(self, hand: int | None, move: MoveImpl | None = None) -> None:
        """Have it seen at a seat: at once, or within a move that is starting."""
        owner, world = self._owner, self._world
        self.seen_at = hand
        if hand is None or owner.art is None or hand >= len(owner.spots.buttons):
            self.hide()
            return
        (x, y, *_), scale = owner.spots.buttons[hand], owner.spots.scale
        slides = move and len(self._rows) and not world.clock.reduced_motion
        if not len(self._rows):
            self._rows = spawn_pieces(world, owner.art, [owner.art.button_face()])
        world.store.set_flag("z", self._rows, CHIP_Z - 4 * y)
        if not slides:
            pose = {"x": x, "y": y, "scale_x": scale, "scale_y": scale, "opacity": float(not move)}
            for name, value in pose.items():
                world.store.assign(name, self._rows, value)
        if move:
            step = Tween(x=x, y=y, opacity=1.0, duration=self.duration, ease="arc")
            move.companions.append(owner.glide(self._rows, step))

    def redraw(self) -> None:
        """Its place or its picture has changed."""
        self.show_at(self.seen_at)

    def hide(self) -> None:
        rows, self._rows = self._rows, self._rows[:0]
        if len(rows):
            self._world.destroy(rows)

"""Between the coordinates of the layers that follow the camera, and of the one that does not."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.entities.card import Card
from cardfx.entities.pose import Bounds
from cardfx.entities.schema import LAYERS, SCREEN, TABLE
from cardfx.input.drop_target import DropTarget, centre, resting_place

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl


def layer_of(thing: Card | DropTarget) -> int:
    return LAYERS.index(thing.layer)


class LayerCoordinates:
    """Converts points and boxes from one layer to another. The pointer is in the table's."""

    def __init__(
        self, world: WorldImpl, to_screen: Callable[[float, float], tuple[float, float]]
    ) -> None:
        self._world, self._to_screen = world, to_screen

    def camera(self) -> tuple[complex, complex]:
        """The table's point `p`, as a complex number, is at ``origin + unit * p`` on the screen."""
        origin = complex(*self._to_screen(0.0, 0.0))
        return origin, (complex(*self._to_screen(1.0, 0.0)) - origin) or 1

    def point(self, x: Numbers, y: Numbers, source: int, to: int) -> tuple[Numbers, Numbers]:
        """A point of the layer `source`, in the layer `to`."""
        if (source == SCREEN) == (to == SCREEN):
            return x, y
        (origin, unit), point = self.camera(), x + 1j * y
        point = origin + unit * point if to == SCREEN else (point - origin) / unit
        return point.real, point.imag

    def bounds(self, thing: Card | DropTarget, to: int = TABLE) -> Bounds:
        """The box round a card or a zone."""
        box, source = thing.bounds, layer_of(thing)
        if (source == SCREEN) == (to == SCREEN):
            return box
        x, y = self.point(np.tile(box[:2], 2), np.repeat(box[2:], 2), source, to)
        return Bounds(*map(float, (x.min(), x.max(), y.min(), y.max())))

    def place(self, thing: Card | DropTarget, to: int = TABLE) -> tuple[float, float]:
        """Where a card rests, or the centre of a zone."""
        x, y = resting_place(thing) if isinstance(thing, Card) else centre(thing)
        return self.point(x, y, layer_of(thing), to)

    def carry(self, rows: Ints, to: int) -> None:
        """Put unpinned cards in a layer, and leave them where they are seen."""
        store = self._world.store
        crossing = rows[(store.flags["layer_number"][rows] == SCREEN) != (to == SCREEN)]
        if len(crossing) and (camera := self.camera()) != (0, 1):
            cards, unit = self._world.group(crossing), camera[1] ** (1 if to == SCREEN else -1)
            cards.x, cards.y = self.point(cards.x, cards.y, TABLE if to == SCREEN else SCREEN, to)
            cards.angle -= np.degrees(np.angle(unit))
            cards.scale_x *= abs(unit)
            cards.scale_y *= abs(unit)
        store.set_flag("layer_number", rows, to)
        self._world.pins.pass_down_layers(rows.tolist())

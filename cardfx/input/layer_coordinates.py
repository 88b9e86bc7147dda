"""Between the coordinates of the layers that follow the camera, and of those that do not."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.entities.card import Card
from cardfx.entities.pose import Bounds
from cardfx.entities.schema import HUD, LAYERS, SCREEN, TABLE
from cardfx.input.drop_target import resting_place

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

WINDOW = len(LAYERS)
"""The layer of dialogs, which holds no cards."""
_NUMBERS = {name: number for number, name in enumerate((*LAYERS, "window"))}

PointMap = Callable[[float, float], tuple[float, float]]


class Placed(Protocol):
    """Anything with a box in a layer: a card, a zone, a control."""

    @property
    def layer(self) -> str: ...

    @property
    def bounds(self) -> Bounds: ...


def centre(thing: Placed) -> tuple[float, float]:
    box = thing.bounds
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def layer_of(thing: Placed) -> int:
    return _NUMBERS[thing.layer]


class LayerCoordinates:
    """Converts points and boxes from one layer to another. The pointer is in the table's.

    Args:
        maps: Gives the function from the table to the ``"screen"`` or the ``"window"`` layer.
    """

    def __init__(self, world: WorldImpl, maps: Callable[[int], PointMap]) -> None:
        self._world, self._maps = world, maps

    def camera(self, layer: int = SCREEN) -> tuple[complex, complex]:
        """The table's point `p`, as a complex number, is at ``origin + unit * p`` in a layer."""
        if layer <= HUD:
            return 0, 1
        from_table = self._maps(layer)
        origin = complex(*from_table(0.0, 0.0))
        return origin, (complex(*from_table(1.0, 0.0)) - origin) or 1

    def point(self, x: Numbers, y: Numbers, source: int, to: int) -> tuple[Numbers, Numbers]:
        """A point of the layer `source`, in the layer `to`."""
        if max(source, HUD) == max(to, HUD):
            return x, y
        (origin, unit), (to_origin, to_unit) = self.camera(source), self.camera(to)
        point = to_origin + to_unit * (x + 1j * y - origin) / unit
        return point.real, point.imag

    def bounds(self, thing: Placed, to: int = TABLE) -> Bounds:
        """The box round a card, a zone or a control."""
        box, source = thing.bounds, layer_of(thing)
        if max(source, HUD) == max(to, HUD):
            return box
        x, y = self.point(np.tile(box[:2], 2), np.repeat(box[2:], 2), source, to)
        return Bounds(*map(float, (x.min(), x.max(), y.min(), y.max())))

    def place(self, thing: Placed, to: int = TABLE) -> tuple[float, float]:
        """Where a card rests, or the centre of a zone or a control."""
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

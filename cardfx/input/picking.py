"""Which card, or which zone, lies at a point."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.card import row_of
from cardfx.entities.scene_graph.draw_order import ORDER_FLAGS, tier
from cardfx.entities.scene_graph.placement import (
    PLACEMENT_COLUMNS,
    Placement,
    placement_of,
    placements,
)
from cardfx.entities.schema import ALPHA, CARD, OVAL, SCREEN, TABLE
from cardfx.entities.storage.store import IN_FRONT, IN_SHOE, ON_TABLE
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.layer_coordinates import LayerCoordinates, PointMap, layer_of

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_TINY = 1e-30  # added to a divisor, for a card of no size
_STRETCH = ("scale_x", "scale_y", "skew_y")
_COLUMNS = (*PLACEMENT_COLUMNS, "opacity", "dissolve")
_FLAGS = (*ORDER_FLAGS, "width", "height", "shape", "mirrored", "pickable", "journeys")


class Outline(NamedTuple):
    """The rounded parallelogram that a card covers. Each field may be an array, for many cards."""

    x: Numbers
    y: Numbers
    angle: Numbers
    width: Numbers
    height: Numbers
    skew: Numbers
    corner_x: Numbers = 0.0
    """The corners' radius as a share of half the width. With both at 1 it is an ellipse."""
    corner_y: Numbers = 0.0

    def offset(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        """A point in the card's own frame: −1 to 1 across it, rightward and downward."""
        turn = self.angle * (math.pi / 180)
        trig: Any = math if isinstance(turn, float) else np  # NumPy is slow on one number
        cos, sin = trig.cos(turn), trig.sin(turn)
        dx, dy = x - self.x, y - self.y
        across = dx * cos - dy * sin
        up = dx * sin + dy * cos + self.skew * across
        return across / (0.5 * self.width + _TINY), up / (-0.5 * self.height - _TINY)

    def covers(self, x: Numbers, y: Numbers) -> Numbers:
        across, down = self.offset(x, y)
        past_x = np.maximum(abs(across) + (self.corner_x - 1), 0.0) / (self.corner_x + 1e-9)
        past_y = np.maximum(abs(down) + (self.corner_y - 1), 0.0) / (self.corner_y + 1e-9)
        return (np.hypot(past_x, past_y) <= 1 + 1e-9) & (self.width * self.height > 0)


class Picker:
    """Finds cards. It follows the base and held offsets, never lean, roll or a passing effect.

    Points are in the table's coordinates, which follow the camera.
    """

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._store = world, world.store
        self.to_screen: PointMap = lambda x, y: (x, y)
        """Takes a point to the coordinates of the ``"screen"`` layer. A view sets it."""
        self.to_window: PointMap = self.to_screen
        """The same for the ``"window"`` layer."""
        self.layers = LayerCoordinates(
            world, lambda layer: self.to_screen if layer == SCREEN else self.to_window
        )
        self.floor: tuple[int, float] | None = None
        """The tier and z of a control under the pointer, which hides the cards below it."""
        self._posed: dict[str, tuple[int, Floats]] = {}
        self._extents: tuple[int, list[tuple[float, float]]] = (-1, [])

    def stamps(self) -> tuple[object, ...]:
        """The same for as long as a pick must give the same."""
        store, written = self._store, self._store.flag_stamps
        version = store.pick_version(_COLUMNS, _FLAGS) + self._world.clips.version
        if written["shape"] or written["parent"]:
            version += store.version(("flip", "frame"), ("shown", "back"))
        return version, self.floor, written["layer_number"] and self.layers.camera()

    def point_for(self, row: int, x: float, y: float) -> tuple[float, float]:
        """A point in the coordinates of a card's layer."""
        return self.layers.point(x, y, TABLE, self._store.flags["layer_number"].item(row))

    def outline(self, row: int, *, offsets: bool = True) -> Outline:
        """One card's outline on the canvas, with its held offsets or without."""
        read = self._read_held if offsets else self._store.read
        return self._outline(row, placement_of(self._store, row, read)[0])

    def touches(self, row: int, outline: Outline, x: float, y: float) -> bool:
        """Whether a point would be on a card if it had this outline, or any of an array of them."""
        x, y = self.point_for(row, x, y)
        covered = outline.covers(x, y)
        if self._world.clips:
            covered &= self._world.clips.shows(row, x, y)
        if covered.any() and (mask := self._mask(row)) is not None:
            across, down = outline.offset(x, y)
            covered &= mask[_cell(down, mask.shape[0]), _cell(across, mask.shape[1])]
        return bool(covered.any())

    def pickable(self) -> Numbers:
        """For each row, whether the pointer may find it: it can be seen, and allows it."""
        opacity = placements(self._store, self._column)[1]
        return (opacity > 0) & self._allowed(np.arange(self._store.top), mouse=False)

    def clickable(self, row: int) -> bool:
        """The same for one card and the mouse, to which a card on its way is not where it shows."""
        store = self._store
        if not self._allowed(row, mouse=True):
            return False
        if store.flags["parent"].item(row):
            return placement_of(store, row, self._read_held)[1] > 0
        return self._read_held("opacity", row) > 0

    def pick(self, x: float, y: float, *, at_rest: bool = False, also: int = 0) -> int:
        """The topmost row at a point, or 0.

        `at_rest` is for the pointer: a hover has brought none forward, and `floor` counts.
        The row `also` counts as lying there.
        """
        store, flags = self._store, self._store.flags
        if store.tracks.behind:
            store.tracks.settle()
        rows = self._rows_at(x, y)
        if store.flag_stamps["layer_number"] and (point := self.to_screen(x, y)) != (x, y):
            fixed, layers = self._rows_at(*point), flags["layer_number"]
            rows = np.append(rows[layers[rows] != SCREEN], fixed[layers[fixed] == SCREEN])
        if also and also not in rows and self.clickable(also):
            rows = np.append(rows, also)
        while len(rows):
            row, height = self._topmost(rows, at_rest)
            if at_rest and self.floor is not None and height <= self.floor:
                break
            plain = row == also or flags["shape"][row] != ALPHA
            if plain or self.touches(row, self.outline(row), x, y):
                return self._top_of_pile(row)
            rows = rows[rows != row]
        return 0

    def draw_key(self, row: int) -> tuple[int, float]:
        """The tier and z that a card is drawn by, to compare with a control's."""
        return self._topmost(np.array([row]), False)[1]

    def target_at(self, zones: list[DropTarget], x: float, y: float) -> DropTarget | None:
        """The visible zone at a point: of several, the top layer's smallest and then newest."""
        shown = [zone for zone in reversed(zones) if zone.visible]
        boxes = [(zone, True, self.layers.bounds(zone.plate)) for zone in shown if zone.plate]
        boxes += [(zone, False, self.layers.bounds(zone)) for zone in shown]
        ranks = {
            zone: (is_plate, -layer_of(zone), box.width * box.height)
            for zone, is_plate, box in boxes
            if box.left <= x <= box.right and box.bottom <= y <= box.top
        }
        return min(ranks, key=ranks.__getitem__, default=None)

    def _rows_at(self, x: float, y: float) -> Ints:
        """The clickable rows whose outlines hold a point."""
        order, reach = self._store.order, self._longest_reach()
        near = np.maximum(abs(self._column("x") - x), abs(self._column("y") - y)) <= reach
        rows: Ints = (near[order.roots()[0]] if order.levels() else near).nonzero()[0]
        if len(rows):
            placed, opacity = placements(self._store, self._column, rows)
            rows = rows[self._outline(rows, placed).covers(x, y) & (opacity > 0)]
        if len(rows):
            rows = rows[self._allowed(rows, mouse=True)]
        if len(rows) and self._world.clips:
            rows = rows[self._world.clips.shows(rows, x, y)]
        return rows

    def _allowed(self, rows: Numbers, *, mouse: bool) -> Numbers:
        """All that `pickable` or `clickable` asks, but for the opacity."""
        flags = self._store.flags
        allowed = flags["pickable"][rows] & (flags["id"][rows] != 0)
        allowed &= self._column("dissolve")[rows] < 1
        for depth in range(len(self._store.order.levels()) + 1):
            if depth:
                rows = np.where(flags["parent"][rows], flags["parent"][rows], rows)
            allowed &= flags["visible"][rows] & (flags["band"][rows] != IN_SHOE)
            if mouse:
                allowed &= flags["journeys"][rows] == 0
        return allowed

    def _topmost(self, rows: Ints, at_rest: bool) -> tuple[int, tuple[int, float]]:
        """The last of these to be drawn, and the tier and z that it sorts by."""
        flags, order = self._store.flags, self._store.order
        roots = order.roots()[0][rows] if order.levels() else rows
        bands = flags["band"][roots]
        if at_rest:
            bands[bands == IN_FRONT] = ON_TABLE
        tiers, z = tier(flags["layer_number"][roots], bands), flags["z"][roots]
        keys = [flags["id"][roots], z, tiers]
        top = np.lexsort([order.places(rows), *keys] if order.levels() else keys).item(-1)
        return rows.item(top), (tiers.item(top), z.item(top))

    def _mask(self, row: int) -> Numbers | None:
        """Where the picture that a cut-out card shows is solid."""
        store, art = self._store, self._world.silhouettes
        if art is None or store.flags["shape"][row] != ALPHA:
            return None
        face_shows = math.cos(math.pi * store.read("flip", row)) <= 0
        picture = (face_shows and store.flags["shown"].item(row)) or store.flags["back"].item(row)
        mask = art.mask(str(store.names.items[picture]), math.floor(store.read_posed("frame", row)))
        return mask[:, ::-1] if store.flags["mirrored"][row] else mask

    def _top_of_pile(self, row: int) -> int:
        """The edges of a squared pile's cards show, but they are only the side of the pile."""
        if self._store.flags["held"][row]:
            card = self._world.card(row)
            zone = target_of(card)
            for each in reversed(zone.squared_with(card) if zone else ()):
                if self.clickable(row_of(each)):
                    return row_of(each)
        return row

    def _outline(self, rows: Numbers, placed: Placement) -> Outline:
        store, art, usual = self._store, self._world.silhouettes, self._world.card_size
        width, height = store.flags["width"][rows], store.flags["height"][rows]
        if isinstance(rows, int):
            width, height = float(width), float(height)
        corner_x = corner_y = 0.0
        if art:
            # As drawn, a corner's radius goes with the shorter side.
            diameter = 2 * art.corner * usual[0] / min(usual) * np.minimum(width, height)
            corner_x, corner_y = diameter / width, diameter / height
        if store.flag_stamps["shape"]:
            oval, card = store.flags["shape"][rows] == OVAL, store.flags["shape"][rows] == CARD
            corner_x, corner_y = oval + card * corner_x, oval + card * corner_y
        size = width * abs(placed.scale_x), height * abs(placed.scale_y)
        return Outline(*placed[:3], *size, placed.skew_y, corner_x, corner_y)

    def _read_held(self, name: str, row: int) -> float:
        return self._store.tracks.read_posed(self._store.columns[name], row, pickable_only=True)

    def _column(self, name: str) -> Floats:
        column = self._store.columns[name]
        if column.offsets is None or not column.offsets.held:
            return column.values[: self._store.top]
        stamp, held = self._store.pick_version((name,)), self._posed.get(name)
        if held is None or held[0] != stamp:
            held = self._posed[name] = stamp, self._store.posed(name, pickable_only=True)
        return held[1]

    def _longest_reach(self) -> float:
        """No card has a corner farther than this from its outermost parent's centre, or its own."""
        store, levels = self._store, self._store.order.levels()
        if self._extents[0] != (
            version := store.pick_version(_STRETCH, ("width", "height", "parent"))
        ):
            every = enumerate([slice(store.top), *levels])
            self._extents = version, [self._extent(rows, k < len(levels)) for k, rows in every]
        reach = 0.0
        for depth, (radius, stretch) in reversed(list(enumerate(self._extents[1]))):
            reach = max(radius, stretch * reach)
            if depth:
                offsets = (abs(self._column(name)[levels[depth - 1]]).max() for name in "xy")
                reach += math.hypot(*offsets)
        return reach + 1e-6

    def _extent(self, rows: Numbers, is_parent: bool) -> tuple[float, float]:
        """The most that these cards reach from their centres, and enlarge what is pinned on."""
        flags, most = self._store.flags, np.maximum.reduce
        scale_x, scale_y, skews = [abs(self._column(name)[rows]) for name in _STRETCH]
        width, height = most(scale_x * flags["width"][rows]), most(scale_y * flags["height"][rows])
        skew = float(most(skews))
        stretch = max(most(scale_x), most(scale_y)) * (1 + skew) if is_parent else 0.0
        return math.hypot(width, height + width * skew) / 2, float(stretch)


def _cell(offset: Numbers, count: int) -> Numbers:
    """Which of `count` cells from −1 to 1 an offset falls in."""
    return np.clip((offset + 1) / 2 * count, 0, count - 1).astype(int)

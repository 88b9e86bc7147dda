"""Which card, or which zone, lies at a point."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.card import row_of
from cardfx.entities.draw_order import ORDER_FLAGS, tier
from cardfx.entities.placement import PLACEMENT_COLUMNS, Placement, placement_of, placements
from cardfx.entities.schema import ALPHA, CARD, OVAL, SCREEN, TABLE
from cardfx.entities.store import IN_FRONT, IN_SHOE, ON_TABLE
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.layer_coordinates import LayerCoordinates, layer_of

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_REACH = ("scale_x", "scale_y", "skew_y", "width", "height", "parent")
_PLACED = (*PLACEMENT_COLUMNS, "opacity", "dissolve", "parent", "pin")
_WATCHED = (*_PLACED[:-2], *ORDER_FLAGS, "width", "height", "shape", "pickable", "journeys")
_PICTURE = ("flip", "frame", "shown", "back")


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
        turn = np.radians(self.angle)
        cos, sin = np.cos(turn), np.sin(turn)
        dx, dy = x - self.x, y - self.y
        across = dx * cos - dy * sin
        up = dx * sin + dy * cos + self.skew * across
        return 2 * across / np.maximum(self.width, 1e-9), -2 * up / np.maximum(self.height, 1e-9)

    def covers(self, x: Numbers, y: Numbers) -> Numbers:
        across, down = self.offset(x, y)
        past_x = np.maximum(abs(across) - 1 + self.corner_x, 0.0) / (self.corner_x + 1e-9)
        past_y = np.maximum(abs(down) - 1 + self.corner_y, 0.0) / (self.corner_y + 1e-9)
        return (np.hypot(past_x, past_y) <= 1 + 1e-9) & (self.width * self.height > 0)


class Picker:
    """Finds cards. It follows the base and held offsets, never lean, roll or a passing effect.

    Points are in the table's coordinates, which follow the camera.
    """

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._store = world, world.store
        self.to_screen: Callable[[float, float], tuple[float, float]] = lambda x, y: (x, y)
        """Takes a point to the coordinates of the ``"screen"`` layer. A view sets it."""
        self.layers = LayerCoordinates(world, lambda x, y: self.to_screen(x, y))
        self.floor: tuple[int, float] | None = None
        """The tier and z of a widget under the pointer, which hides the cards below it."""
        self._posed: dict[str, tuple[int, Floats]] = {}
        self._placed: tuple[tuple[int, ...], tuple[Placement, Floats]] | None = None
        self._reach: tuple[tuple[int, ...], float] = ((), 0.0)

    def stamps(self) -> tuple[object, ...]:
        """The same for as long as a pick must give the same."""
        store, written = self._store, self._store.flag_stamps
        names = _WATCHED + _PICTURE if written["shape"] or written["parent"] else _WATCHED
        camera = self.layers.camera() if written["layer_number"] else None
        return self.floor, camera, *map(store.stamp, names)

    def point_for(self, row: int, x: float, y: float) -> tuple[float, float]:
        """A point in the coordinates of a card's layer."""
        return self.layers.point(x, y, TABLE, self._store.flags["layer_number"].item(row))

    def outline(self, row: int, *, offsets: bool = True) -> Outline:
        """One card's outline on the canvas, with its held offsets or without."""
        store = self._store

        def held(name: str, each: int) -> float:
            return store.tracks.read_posed(store.columns[name], each, pickable_only=True)

        return self._outline(row, placement_of(store, row, held if offsets else store.read)[0])

    def touches(self, row: int, outline: Outline, x: float, y: float) -> bool:
        """Whether a point would be on a card if it had this outline, or any of an array of them."""
        x, y = self.point_for(row, x, y)
        covered = np.atleast_1d(outline.covers(x, y))
        if covered.any() and (mask := self._mask(row)) is not None:
            across, down = outline.offset(x, y)
            covered &= mask[_cell(down, mask.shape[0]), _cell(across, mask.shape[1])]
        return bool(covered.any())

    def pickable(self, rows: Numbers) -> Numbers:
        """Whether the pointer may find these cards: they can be seen, and allow it."""
        flags = self._store.flags
        seen = (self.placements()[1][rows] > 0) & (self._column("dissolve")[rows] < 1)
        seen &= flags["pickable"][rows] & (flags["id"][rows] != 0)
        for each in self._with_ancestors(rows):
            seen &= (flags["visible"][each] & (flags["band"][each] != IN_SHOE)) | (each == 0)
        return seen

    def clickable(self, rows: Numbers) -> Numbers:
        """The same for the mouse, to which a card on its way is not where it is seen."""
        found = self.pickable(rows)
        for each in self._with_ancestors(rows):
            found &= self._store.flags["journeys"][each] == 0
        return found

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
        if also:
            rows = np.append(rows, also)
        rows = rows[self.clickable(rows)]
        while len(rows):
            row, height = self._topmost(rows, at_rest)
            if at_rest and self.floor is not None and height <= self.floor:
                break
            plain = row == also or flags["shape"][row] != ALPHA
            if plain or self.touches(row, self.outline(row), x, y):
                return self._top_of_pile(row)
            rows = rows[rows != row]
        return 0

    def above_floor(self, row: int) -> bool:
        """Whether a card is drawn over any widget that is under the pointer."""
        return self.floor is None or self._topmost(np.array([row]), False)[1] > self.floor

    def target_at(self, zones: list[DropTarget], x: float, y: float) -> DropTarget | None:
        """The visible zone at a point: of several, the top layer's smallest and then newest."""
        boxes = {zone: self.layers.bounds(zone) for zone in reversed(zones) if zone.visible}
        ranks = {
            zone: (-layer_of(zone), box.width * box.height)
            for zone, box in boxes.items()
            if box.left <= x <= box.right and box.bottom <= y <= box.top
        }
        return min(ranks, key=ranks.__getitem__, default=None)

    def placements(self) -> tuple[Placement, Floats]:
        """Each row's placement and opacity on the canvas."""
        store = self._store
        stamps = tuple(map(store.stamp, (*_PLACED, "flip") if store.order.levels() else _PLACED))
        if self._placed is None or self._placed[0] != stamps:
            self._placed = stamps, placements(store, self._column)
        return self._placed[1]

    def _rows_at(self, x: float, y: float) -> Numbers:
        placed, reach = self.placements()[0], self._longest_reach()
        rows = np.flatnonzero(abs(placed.x - x) <= reach)
        rows = rows[abs(placed.y[rows] - y) <= reach]
        if len(rows):
            near = Placement(*(column[rows] for column in placed))
            rows = rows[self._outline(rows, near).covers(x, y)]
        return rows

    def _with_ancestors(self, rows: Numbers) -> list[Numbers]:
        """The rows, then their parents', and so on, with 0 where there is none."""
        found = [rows]
        for _ in self._store.order.levels():
            found.append(self._store.flags["parent"][found[-1]])
        return found

    def _topmost(self, rows: Ints, at_rest: bool) -> tuple[int, tuple[int, float]]:
        """The last of these to be drawn, and the tier and z that it sorts by."""
        flags, roots = self._store.flags, rows
        for ancestors in self._with_ancestors(rows)[1:]:
            roots = np.where(ancestors, ancestors, roots)
        bands = flags["band"][roots]
        if at_rest:
            bands[bands == IN_FRONT] = ON_TABLE
        tiers, z = tier(flags["layer_number"][roots], bands), flags["z"][roots]
        best = np.arange(len(rows))
        for keys in (tiers, z, flags["id"][roots]):
            if len(best) > 1:
                best = best[keys[best] == keys[best].max()]
        top = best[self._store.order.places(rows[best]).argmax() if len(best) > 1 else 0]
        return rows.item(top), (tiers.item(top), z.item(top))

    def _mask(self, row: int) -> Numbers | None:
        """Where the picture that a cut-out card shows is solid."""
        store, art = self._store, self._world.silhouettes
        if art is None or store.flags["shape"][row] != ALPHA:
            return None
        face_shows = math.cos(math.pi * store.read("flip", row)) <= 0
        picture = (face_shows and store.flags["shown"].item(row)) or store.flags["back"].item(row)
        return art.mask(str(store.names.items[picture]), math.floor(store.read_posed("frame", row)))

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
        flags, art, usual = self._store.flags, self._world.silhouettes, self._world.card_size
        width, height, shape = flags["width"][rows], flags["height"][rows], flags["shape"][rows]
        # As drawn, a corner's radius goes with the shorter side.
        radius = (art.corner if art else 0.0) * usual[0] / min(usual) * np.minimum(width, height)
        corners = (
            (shape == OVAL) + (shape == CARD) * 2 * radius / side for side in (width, height)
        )
        size = width * abs(placed.scale_x), height * abs(placed.scale_y)
        return Outline(*placed[:3], *size, placed.skew_y, *corners)

    def _column(self, name: str) -> Floats:
        stamp, held = self._store.stamp(name), self._posed.get(name)
        if held is None or held[0] != stamp:
            held = self._posed[name] = stamp, self._store.posed(name, pickable_only=True)
        return held[1]

    def _longest_reach(self) -> float:
        """No card has a corner farther than this from its centre."""
        store = self._store
        stamps = tuple(
            map(store.stamp, (*_REACH, "angle", "flip") if store.order.levels() else _REACH)
        )
        if stamps != self._reach[0]:
            placed = self.placements()[0]
            rows = slice(len(placed.x))
            width = abs(placed.scale_x * store.flags["width"][rows]).max()
            height = abs(placed.scale_y * store.flags["height"][rows]).max()
            height += width * abs(placed.skew_y).max()
            self._reach = stamps, math.hypot(width, height) / 2 + 1e-6
        return self._reach[1]


def _cell(offset: Numbers, count: int) -> Numbers:
    """Which of `count` cells from −1 to 1 an offset falls in."""
    return np.clip((offset + 1) / 2 * count, 0, count - 1).astype(int)

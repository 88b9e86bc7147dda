"""Where a zone's cards rest on the canvas, and the boxes round them."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.pose import Bounds, bounds_of
from cardfx.table.layouts import SCROLL_MARGIN, Cascade, Fan, Row, ScrollGrid, Stack
from cardfx.table.layouts.base import ArrayLayout, LayoutInput, Slot, ask_layout, takes_arrays
from cardfx.table.seating import HEADER, PADDING
from cardfx.table.seating.plan import PLATE_SIZE, piece_scale

if TYPE_CHECKING:
    from cardfx.table.zone_impl import ZoneImpl

_LEAST_PANEL_WIDTH = 136.0


class ZoneGeometry:
    """Turns a zone's layout into slots on the canvas: arrays with a row of x, y, angle, scale."""

    def __init__(self, zone: ZoneImpl) -> None:
        self._zone, self._world = zone, zone.world
        self.version = 0
        """Goes up whenever the slots or the boxes may have changed."""
        self._seen: tuple[Ints, Floats] | None = None
        self._bounds: Bounds | None = None
        self._room_for_two: Bounds | None = None
        self.height_limit: float | None = None
        """The height that its layout may take, before its scale, if a container sets one."""
        self._read_sides = False
        self._origins: dict[int, ZoneImpl] = {}
        """The zone that each card came from, by row. Its `came_from` forgets that as it leaves."""
        self._watchers: dict[ZoneImpl, tuple[float, float]] = {}
        """The zones whose layouts have taken a bearing on this one, and where it then was."""

    def invalidate(self) -> None:
        self.version += 1
        self._seen = self._bounds = self._room_for_two = None

    @property
    def reads_cards(self) -> bool:
        """Whether its layout is given the cards themselves, and so may depend on any state."""
        return not takes_arrays(self._zone.layout)

    @property
    def uses_sides(self) -> bool:
        """Whether turning a card may move the others."""
        return self._read_sides or self.reads_cards

    def outdated_watchers(self) -> list[ZoneImpl]:
        """The zones that were laid out toward this one, which has moved since. Each comes once."""
        here = self._zone.x, self._zone.y
        outdated = [zone for zone, place in self._watchers.items() if place != here]
        for zone in outdated:
            del self._watchers[zone]
        return outdated

    @property
    def centre(self) -> Slot:
        zone = self._zone
        return Slot(zone.x, zone.y, zone.angle, zone.scale)

    @property
    def card_size(self) -> tuple[float, float]:
        """The size of an empty place: that of the largest card seen here, or else the world's."""
        if not len(self._zone.seen):
            return self._world.card_size
        widths, heights = self._sizes(self._zone.seen.rows())
        return float(widths.max()), float(heights.max())

    # Slots.

    def slots(
        self, cards: Sequence[Card], sides: Any = None, *, extra: int = 0, tapped: bool = False
    ) -> Floats:
        """The slots that these cards would have, with `extra` more on top. The layout may raise."""
        rows = np.array([row_of(card) for card in cards], np.int64)
        if sides is None:
            sides = self._world.store.flags["face_up"][rows]
        widths, heights = self._sizes(rows)
        if extra:
            width, height = self.card_size
            widths, heights = (
                np.append(widths, [width] * extra),
                np.append(heights, [height] * extra),
            )
            sides = np.append(sides, [True] * extra)
        slots = self._lay_out(
            lambda: [*cards, *[None] * extra], rows, widths, heights, lambda: sides
        )
        if tapped and (taps := self._world.taps):
            slots[: len(rows), 2] += [taps.get(row, 0.0) for row in rows.tolist()]
        return slots

    def slots_or_centre(self, cards: Sequence[Card]) -> Floats:
        """As `slots`, for work that must run its course."""
        try:
            return self.slots(cards)
        except Exception as error:
            return self._fallback(error, len(cards))

    def seen_slots(self) -> tuple[Ints, Floats]:
        """The rows of the cards that are seen here, and their slots. Never raises."""
        if self._seen is None:
            zone = self._zone
            cards, rows = zone.seen.cards, zone.seen.rows()
            if zone.gap is not None:
                cards = self._with_gap(*zone.gap)
                rows = np.array([row_of(card) for card in cards], np.int64)
            sides = functools.partial(zone.presenter.sides_of, rows)
            try:
                slots = self._lay_out(lambda: cards, rows, *self._sizes(rows), sides)
            except Exception as error:
                slots = self._fallback(error, len(rows))
            if zone.gap is not None:
                here = np.isin(rows, zone.seen.rows())
                rows, slots = rows[here], slots[here]
            slots[:, 2] += zone.presenter.taps_of(rows)
            self._seen = rows, slots
        return self._seen

    def _fallback(self, error: Exception, count: int) -> Floats:
        """Pile the cards up where a game's layout has failed. The clock raises the error later."""
        self._world.clock.defer_error(error)
        return np.tile(self.centre, (count, 1))

    def seen_slots_of(self, rows: Ints) -> Floats:
        """The slots of some of the cards that are seen here."""
        seen, slots = self.seen_slots()
        order = seen.argsort()
        return slots[order[seen.searchsorted(rows, sorter=order)]]

    def _with_gap(self, dragged: list[Card], index: int) -> list[Card]:
        cards = [card for card in self._zone.seen.cards if card not in dragged]
        cards[index:index] = [card for card in dragged if card.alive]
        return cards

    def _sizes(self, rows: Ints) -> tuple[Floats, Floats]:
        flags = self._world.store.flags
        return flags["width"][rows], flags["height"][rows]

    def _lay_out(
        self,
        cards: Callable[[], Sequence[Any]],
        rows: Ints,
        widths: Floats,
        heights: Floats,
        sides: Callable[[], Any],
    ) -> Floats:
        if not len(widths):
            return np.zeros((0, 4))

        def read_sides() -> Any:
            self._read_sides = True
            return sides()

        zone, bearings = self._zone, functools.partial(self._bearings, rows, len(widths))
        room, scroll = self._room(heights[0]), zone.scroller.offset
        given = LayoutInput(widths, heights, read_sides, bearings, room, scroll)
        slots = ask_layout(zone.layout, given, cards)
        turn = math.radians(zone.angle)
        cos, sin = math.cos(turn) * zone.scale, math.sin(turn) * zone.scale
        dx, dy = slots[:, 0], slots[:, 1]
        slots[:, 0], slots[:, 1] = zone.x + dx * cos + dy * sin, zone.y + dy * cos - dx * sin
        slots[:, 2] += zone.angle
        slots[:, 3] *= zone.scale
        return slots

    def note_origins(self, cards: Sequence[Card]) -> None:
        """Remember where held cards came from. Once they leave, their `came_from` is this zone."""
        came_from, origins = self._world.came_from, self._origins
        for row in map(row_of, cards):
            if origin := came_from.get(row):
                origins[row] = origin._impl
            else:
                origins.pop(row, None)

    def _bearings(self, rows: Ints, count: int) -> list[float | None]:
        zone, bearings = self._zone, list[float | None]([None] * count)
        self.note_origins(zone.cards)
        width, height = zone.table.canvas  # as on a square, so that the seats are evenly spread
        for k, origin in enumerate(map(self._origins.get, rows.tolist())):
            if origin:
                origin.geometry._watchers.setdefault(zone, (origin.x, origin.y))
                way = math.atan2((origin.x - zone.x) / width, (origin.y - zone.y) / height)
                bearings[k] = math.degrees(way) - zone.angle
        return bearings

    def _room(self, first_height: float) -> tuple[float, float]:
        """Across its seat or the canvas, and down to the canvas's edge."""
        zone = self._zone
        across = zone.seat.width if zone.seat else 2 * min(zone.x, zone.table.canvas[0] - zone.x)
        down = (zone.y + first_height * zone.scale / 2 - PADDING) / zone.scale
        down = down if self.height_limit is None else self.height_limit
        return max(across - 2 * PADDING, 0.0) / zone.scale or math.inf, down

    # Boxes and markers.

    @property
    def bounds(self) -> Bounds:
        """The upright box round the cards' slots and any fixed places; a `ScrollGrid`'s window."""
        if self._bounds is None and isinstance(grid := self._zone.layout, ScrollGrid):
            width = grid.columns * (self.card_size[0] + grid.gap) - grid.gap + 2 * SCROLL_MARGIN
            self._bounds = _box(np.array([self.centre]), width, grid.height)
        elif self._bounds is None:
            rows, slots = self.seen_slots()
            boxes = [_box(slots, *self._sizes(rows))] if len(rows) else []
            places = self._fixed_places()
            if len(places) or not boxes:
                places = places if len(places) else np.array([self.centre])
                boxes.append(_box(places, *self.card_size))
            if self._zone.min_size:
                boxes.append(_box(np.array([self.centre]), *self._zone.min_size))
            self._bounds = _union(boxes)
        return self._bounds

    def frame(self) -> Bounds:
        """A hand's panel: round its cards, or round two, with a strip on top for its title."""
        box = self.bounds
        if isinstance(self._zone.layout, Row | Fan):
            self._room_for_two = self._room_for_two or self.room_for(2)
            box = _union([box, self._room_for_two])
        return self.frame_round(box)

    def room_for(self, count: int) -> Bounds:
        """The box that `count` cards would take, with any fixed places."""
        return _box(self._empty_slots(max(count, len(self._fixed_places()), 1)), *self.card_size)

    def frame_round(self, box: Bounds) -> Bounds:
        """The panel of a hand whose cards take `box`."""
        top = box.top + PADDING / 2 + HEADER
        side = PADDING
        if self._zone.table.plan.narrow and (seat := self._zone.seat):  # small cards, usual words
            side = max(side, (min(seat.width, _LEAST_PANEL_WIDTH) - box.width) / 2)
        return Bounds(box.left - side, box.right + side, box.bottom - PADDING, top)

    @property
    def plate(self) -> tuple[float, float] | None:
        """The centre of a hand's name plate, if one shows. It follows a hand that is moved."""
        zone, seat = self._zone, self._zone.seat
        if not (zone.panel and seat and seat.plate):
            return None
        x = seat.plate[0] + (zone.x - seat.x) * ("x" in zone.assigned)
        return x, seat.plate[1] + (zone.y - seat.y) * ("y" in zone.assigned)

    @property
    def plate_bounds(self) -> Bounds | None:
        if (centre := self.plate) is None:
            return None
        unit = piece_scale(self._zone.table.canvas)
        return bounds_of(*centre, PLATE_SIZE[0] * unit, PLATE_SIZE[1] * unit, 0)

    def markers(self) -> list[Slot]:
        """The slots to outline, under any cards."""
        layout = self._zone.layout
        if isinstance(layout, Cascade) or (isinstance(layout, Stack) and layout.marker):
            return [self.centre]
        return [Slot(*each) for each in self._fixed_places().tolist()]

    def _fixed_places(self) -> Floats:
        """The places that the layout has whether or not they are filled."""
        layout = self._zone.layout
        return self._empty_slots(layout.places if isinstance(layout, ArrayLayout) else 0)

    def _empty_slots(self, count: int) -> Floats:
        try:
            return self.slots((), extra=count)
        except Exception:  # a game's subclass of a layout, which needs real cards
            return np.array([self.centre])


def _box(slots: Floats, widths: Any, heights: Any) -> Bounds:
    x, y, angle, scale = slots.T
    cos, sin = np.abs(np.cos(np.radians(angle))), np.abs(np.sin(np.radians(angle)))
    across = np.abs(scale) * (widths * cos + heights * sin) / 2
    up = np.abs(scale) * (widths * sin + heights * cos) / 2
    edges = (x - across).min(), (x + across).max(), (y - up).min(), (y + up).max()
    return Bounds(*map(float, edges))


def _union(boxes: Sequence[Bounds]) -> Bounds:
    left, right, bottom, top = zip(*boxes, strict=True)
    return Bounds(min(left), max(right), min(bottom), max(top))

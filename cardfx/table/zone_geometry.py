"""Where a zone's cards rest on the canvas, and the boxes round them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.common.validation import finite, shown
from cardfx.entities.card import Card, row_of
from cardfx.entities.pose import Bounds
from cardfx.table import layouts
from cardfx.table.layouts import (
    SCROLL_MARGIN,
    Cascade,
    Fan,
    Grid,
    LayoutCards,
    LayoutInput,
    Row,
    ScrollGrid,
    Slot,
    Stack,
    Trick,
)
from cardfx.table.seating import HEADER, PADDING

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
        self._origins: dict[int, Any] = {}
        """The zone that each card of a trick came from, by row."""

    def invalidate(self) -> None:
        self.version += 1
        self._seen = self._bounds = None

    @property
    def uses_sides(self) -> bool:
        """Whether turning a card may move the others."""
        layout = self._zone.layout
        return isinstance(layout, Cascade) or not layouts.is_builtin(layout)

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
        slots = self._lay_out([*cards, *[None] * extra], rows, widths, heights, sides)
        if tapped and (taps := self._world.taps):
            slots[: len(rows), 2] += [taps.get(row, 0.0) for row in rows.tolist()]
        return slots

    def slots_or_centre(self, cards: Sequence[Card], sides: Any = None) -> Floats:
        """As `slots`, for work that must run its course. The clock raises any error later."""
        try:
            return self.slots(cards, sides)
        except Exception as error:  # the game's own layout
            self._world.clock.defer_error(error)
            return np.tile(self.centre, (len(cards), 1))

    def seen_slots(self) -> tuple[Ints, Floats]:
        """The rows of the cards that are seen here, and their slots. Never raises."""
        if self._seen is None:
            zone, rows = self._zone, self._zone.seen.rows()
            if zone.gap is None and layouts.is_builtin(zone.layout):
                sides = zone.presenter.sides_of(rows)
                self._seen = rows, self._lay_out((), rows, *self._sizes(rows), sides)
            else:
                cards = zone.seen.cards if zone.gap is None else self._with_gap(*zone.gap)
                listed = np.array([row_of(card) for card in cards], np.int64)
                slots = self.slots_or_centre(cards, zone.presenter.sides_of(listed))
                here = np.isin(listed, rows)
                self._seen = listed[here], slots[here]
            self._seen[1][:, 2] += zone.presenter.taps_of(self._seen[0])
        return self._seen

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
        self, cards: Sequence[Any], rows: Ints, widths: Floats, heights: Floats, sides: Any
    ) -> Floats:
        if not len(widths):
            return np.zeros((0, 4))
        zone = self._zone
        given = LayoutInput(
            widths, heights, sides, self._room(heights[0]), lambda: self._bearings(rows)
        )
        given = given._replace(scroll=zone.scroller.offset)
        if layouts.is_builtin(zone.layout):
            slots = layouts.builtin_slots(zone.layout, given)
        else:
            listed = LayoutCards(cards)
            listed.input = given
            slots = _checked_slots(zone.layout, list(zone.layout.slots(listed)), len(cards))
        turn = math.radians(zone.angle)
        cos, sin = math.cos(turn) * zone.scale, math.sin(turn) * zone.scale
        dx, dy = slots[:, 0], slots[:, 1]
        slots[:, 0], slots[:, 1] = zone.x + dx * cos + dy * sin, zone.y + dy * cos - dx * sin
        slots[:, 2] += zone.angle
        slots[:, 3] *= zone.scale
        return slots

    def note_origins(self, cards: Sequence[Card]) -> None:
        """Remember where held cards came from. Once they leave, their `came_from` is this zone."""
        if isinstance(self._zone.layout, Trick):
            self._origins |= {row: self._world.came_from.get(row) for row in map(row_of, cards)}

    def _bearings(self, rows: Ints) -> list[float | None]:
        zone = self._zone
        self.note_origins(zone.cards)
        width, height = zone.table.canvas  # as on a square, so that the seats are evenly spread
        origins = [self._origins.get(row, self._world.came_from.get(row)) for row in rows.tolist()]
        return [
            None
            if each is None
            else math.degrees(math.atan2((each.x - zone.x) / width, (each.y - zone.y) / height))
            - zone.angle
            for each in origins
        ]

    def _room(self, first_height: float) -> tuple[float, float]:
        """Across its seat or the canvas, and down to the canvas's edge."""
        zone = self._zone
        across = zone.seat.width if zone.seat else 2 * min(zone.x, zone.table.canvas[0] - zone.x)
        down = zone.y + first_height * zone.scale / 2 - PADDING
        return max(across - 2 * PADDING, 0.0) / zone.scale or math.inf, down / zone.scale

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
            box = _union([box, self.room_for(2)])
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

    def markers(self) -> list[Slot]:
        """The slots to outline, under any cards."""
        layout = self._zone.layout
        if isinstance(layout, Cascade) or (isinstance(layout, Stack) and layout.marker):
            return [self.centre]
        return [Slot(*each) for each in self._fixed_places().tolist()]

    def _fixed_places(self) -> Floats:
        """The places that the layout has whether or not they are filled."""
        layout = self._zone.layout
        return self._empty_slots(layout.rows * layout.columns if isinstance(layout, Grid) else 0)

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


def _checked_slots(layout: object, slots: Sequence[Any], count: int) -> Floats:
    name = f"{type(layout).__name__}.slots()"
    if len(slots) != count:
        raise ValueError(f"{name} gave {len(slots)} slots for {count} cards")
    checked, each_number = [], f"each number from {name}"
    for slot in slots:
        if hasattr(slot, "x") and hasattr(slot, "y"):
            slot = (slot.x, slot.y, getattr(slot, "angle", 0.0), getattr(slot, "scale", 1.0))
        if not isinstance(slot, Sequence | np.ndarray) or not 2 <= len(slot) <= 4:
            raise ValueError(f"{name} must give a Slot or (x, y) for each card, not {shown(slot)}")
        checked.append(Slot(*(finite(each_number, number) for number in slot)))
    return np.array(checked)

"""`ZoneSlot`: stands for a zone in a container, and carries the zone along."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.entities.pose import bounds_of
from cardfx.input.control import lineage
from cardfx.table.layouts import SCROLL_MARGIN, Cascade, Grid, ScrollGrid, Trick
from cardfx.table.zone import zone_impl
from cardfx.ui import frames, placement
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import Widget

if TYPE_CHECKING:
    from cardfx.table.zone import Zone

_CASCADE_ROOM = (
    1.5  # cards' heights that a fitted container leaves at least, under a cascade's first
)


class Carried:
    """A zone's own scale, angle and layer, apart from those that containers have given it."""

    def __init__(self) -> None:
        self.scale = self.given_scale = 1.0
        self.angle = self.given_angle = 0.0
        self.layer: str | None = None
        """Its own, while a container has it in the ``"screen"`` layer."""
        self.is_hidden = self.is_carrying = False

    def follow(self, zone: Zone) -> None:
        """Take in what the game has assigned to the zone since a container last did."""
        if not self.is_carrying:
            self.scale *= zone.scale / self.given_scale
            self.angle += zone.angle - self.given_angle
            self.given_scale, self.given_angle = zone.scale, zone.angle


class ZoneSlot(Widget):
    """Draws nothing. Its size does not depend on the zone's cards, so play never shifts it."""

    zone: Zone = option(lambda _, zone: zone)

    _is_zone: ClassVar[bool] = True

    def _set_up(self) -> None:
        self._own = self._hud.carried.setdefault(self.zone, Carried())
        self._own.follow(self.zone)
        self._card_size = zone_impl(self.zone).geometry.card_size
        """That of the cards that it held when it was put in, or else the world's."""

    def take(self) -> None:
        """Start to place the zone, in place of any other container."""
        if (former := self._hud.zones.get(self.zone)) is not self:
            if former is not None:
                former.remove()
            self._hud.zones[self.zone] = self
            zone_impl(self.zone).on_reshape = self._reshaped
            self._reshaped()

    def release(self) -> None:
        """Leave the zone where it is."""
        if self._hud.zones.get(self.zone) is self:
            del self._hud.zones[self.zone]
            zone_impl(self.zone).on_reshape = None
            self._show(True)
            self._limit_height(None)

    @property
    def growth(self) -> float:
        """How much more height it would like: 0, but for a cascade with no height of its own."""
        layout = self.zone.layout
        grows = isinstance(layout, Cascade) and layout.height is None and not self._own.angle
        return grows * _CASCADE_ROOM * self._card_size[1] * self._own.scale

    def carry(self) -> None:
        """Put the zone where the slot is."""
        if self._hud.zones.get(zone := self.zone) is not self:
            return
        frame, own, rise = placement.frame_of(self), self._own, 0.0
        own.follow(zone)
        angle, scale = frame.angle + self._own.angle, max(frame.scale * self._own.scale, 1e-6)
        if isinstance(zone.layout, Cascade):
            # A cascade hangs from its first card.
            taller = self._stretch[1] and self._stretch[1] / self._own.scale
            rise = ((taller or self._footprint()[1]) - self._card_size[1]) / 2
            self._limit_height(taller)
        x, y = frames.clockwise(0, rise * scale, angle)
        place = {"scale": scale, "angle": angle, "x": frame.x + x, "y": frame.y + y}
        own.given_scale, own.given_angle, own.is_carrying = scale, angle, True
        for name, value in place.items():
            if value != getattr(zone, name) or name not in zone_impl(zone).assigned:
                setattr(zone.place, name, value)
        own.is_carrying = False
        if self.layer == "screen" != zone.layer:
            own.layer, zone.layer = zone.layer, "screen"
        elif self.layer != "screen" and own.layer:
            zone.layer, own.layer = own.layer, None
        holders: Any = lineage(self)
        self._show(all(each.visible for each in holders))

    def _measure(self) -> frames.Size:
        width, height = self._footprint()
        box = bounds_of(0, 0, width * self._own.scale, height * self._own.scale, self._own.angle)
        return box.width, box.height

    def _footprint(self) -> frames.Size:
        """The room that the zone takes, before its scale and angle."""
        layout, (width, height) = self.zone.layout, self._card_size
        if isinstance(layout, Grid | ScrollGrid):
            width = layout.columns * (width + layout.gap) - layout.gap
        if isinstance(layout, Grid):
            height = layout.rows * (height + layout.gap) - layout.gap
        elif isinstance(layout, ScrollGrid):
            width += 2 * SCROLL_MARGIN
        elif isinstance(layout, Trick):
            width, height = (side * (1 + 2 * layout.spread) for side in (width, height))
        least = zone_impl(self.zone).min_size or (0.0, 0.0)
        return (
            max(_length(layout, "width") or width, least[0]),
            max(_length(layout, "height") or height, least[1]),
        )

    def _reshaped(self) -> None:
        self._own.follow(self.zone)
        if self._container is not None and not self._hud._is_laying_out:
            self._size = None
            self._container._children_changed()

    def _limit_height(self, height: float | None) -> None:
        impl = zone_impl(self.zone)
        if height != impl.geometry.height_limit:
            impl.geometry.height_limit = height
            self.zone.place.y = self.zone.y  # lays its cards out again

    def _show(self, shown: bool) -> None:
        if shown and self._own.is_hidden:
            self.zone.visible, self._own.is_hidden = True, False
        elif not shown and self.zone.visible:
            self.zone.visible, self._own.is_hidden = False, True


def _length(layout: object, name: str) -> float:
    """A layout's `width` or `height`, which a game's own may lack."""
    length = getattr(layout, name, None)
    return length if isinstance(length, int | float) and math.isfinite(length) else 0.0

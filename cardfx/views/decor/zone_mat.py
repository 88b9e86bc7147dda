"""The shapes under and over a zone's cards: its panel, its empty places, and its lights."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.builtin.placeholders import paint_placeholder
from cardfx.art.images.picture import Picture
from cardfx.render.ui.primitives import CLEAR, Color, Icon, Primitive, RoundedRect, mix
from cardfx.table.layouts import ScrollGrid, Slot

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.entities.pose import Bounds
    from cardfx.entities.storage.store import Store
    from cardfx.table.zone_impl import ZoneImpl

Size = tuple[float, float]

_PANEL_RADIUS = 14.0


class Lights(NamedTuple):
    """Each is from 0 to 1."""

    shown: float
    active: float
    drop: float
    focus: float
    out: float
    """Its hand is empty, and another is not."""


class ZonePose(NamedTuple):
    """What effects do to a zone itself."""

    x: float
    y: float
    glow: float
    outline: float
    ring: float
    ring_scale: float
    glow_color: Color
    ring_color: Color


def zone_poses(store: Store) -> list[ZonePose]:
    """Each row's, from a table's store of zones."""
    numbers = [store.posed(name).tolist() for name in ZonePose._fields[:-2]]
    colors = [
        zip(*(store.posed(f"{name}.{part}").tolist() for part in range(3)), strict=True)
        for name in ZonePose._fields[-2:]
    ]
    return list(map(ZonePose, *numbers, *colors))


class ZoneMat(NamedTuple):
    """What a zone's shapes are made from. They are in the coordinates of its layer."""

    zone: ZoneImpl
    theme: Theme
    box: Bounds
    has_panel: bool
    corner: float
    """A card's corner radius, at scale 1."""

    def places(self, slots: list[Slot], placeholder: str | Picture | None) -> list[Primitive]:
        """The outlines of its empty places, and their marks. They do not depend on `box`."""
        zone, size = self.zone, self.zone.geometry.card_size
        shapes: list[Primitive] = []
        for slot in slots if zone.outlined else ():
            shapes += self._place(slot, size, has_mark=placeholder is not None)
        if placeholder is not None:
            middle = [] if len(zone.seen) else [zone.geometry.centre]
            shapes += [self._mark(slot, size, placeholder) for slot in slots or middle]
        return shapes

    def under(self, lights: Lights, pose: ZonePose, places: list[Primitive]) -> list[Primitive]:
        zone, theme, frame = self.zone, self.theme, self._frame()
        shapes: list[Primitive] = []
        if self.has_panel or (zone.outlined and isinstance(zone.layout, ScrollGrid)):
            lit = (*theme.panel[:3], max(theme.panel[3], 170))
            fill = mix(theme.panel, lit, lights.active * self.has_panel)
            shapes.append(frame._replace(fill=fill, edge=theme.panel_border, border=1.25))
        shapes += places
        rim = frame if self.has_panel else _grown(frame, 4)
        if self.has_panel or (zone.kind != "hand" and zone.outlined):
            shapes += _light(rim, theme.accent, 0.5 * lights.active, lights.active)
        shapes += _light(rim, theme.focus_glow, 0.8 * lights.focus, lights.focus)
        if zone.outlined:
            drop = lights.drop
            shapes += _light(rim, theme.drop_glow, 0.8 * drop**2, drop, wash=40 * drop**2)
            shapes += _light(rim, pose.glow_color, pose.glow, max(pose.outline, 0.6 * pose.glow))
        return shapes

    def ring(self, pose: ZonePose) -> list[Primitive]:
        """That of an effect on the zone, which spreads over the cards."""
        if pose.ring <= 0:
            return []
        spread = (pose.ring_scale - 1) * min(self.box.width, self.box.height) / 2
        ring = _grown(self._frame(), spread)._replace(opacity=min(pose.ring, 1))
        return [
            ring._replace(fill=(*pose.ring_color, 130), halo=12),
            ring._replace(edge=pose.ring_color, border=3),
        ]

    def _frame(self) -> RoundedRect:
        left, right, bottom, top = self.box
        radius = _PANEL_RADIUS if self.has_panel else self.corner * self.zone.scale + 1
        x, y = (left + right) / 2, (bottom + top) / 2
        return RoundedRect(x, y, right - left, top - bottom, radius=radius)

    def _place(self, slot: Slot, size: Size, *, has_mark: bool) -> list[Primitive]:
        theme, kind = self.theme, self.zone.kind
        width, height = (side * slot.scale - 3 for side in size)
        fill = CLEAR if kind == "hand" else (*theme.panel[:3], 0.6 * theme.panel[3])
        opacity, radius = 0.5 if kind in ("hand", "hold") else 1.0, self.corner * slot.scale
        place = RoundedRect(
            slot.x,
            slot.y,
            width,
            height,
            fill,
            theme.panel_border,
            radius,
            1.5,
            opacity,
            slot.angle,
        )
        if kind == "hand" or has_mark:
            return [place]
        side = 0.13 * min(width, height)
        return [
            place,
            place._replace(fill=CLEAR, width=side, height=side, angle=slot.angle + 45, radius=1),
        ]

    def _mark(self, slot: Slot, size: Size, mark: str | Picture) -> Primitive:
        room = [side * slot.scale for side in size]
        if isinstance(mark, str):
            side, ink = 0.56 * min(room), (*self.theme.panel_border[:3], 150)
            return Icon(mark, partial(paint_placeholder, mark), slot.x, slot.y, side, side, ink)
        scale = 0.7 * min(space / side for space, side in zip(room, mark.size, strict=True))
        width, height = (scale * side for side in mark.size)
        return Icon(mark, mark.render, slot.x, slot.y, width, height, opacity=0.6, pixels=mark.size)


def _light(
    rim: RoundedRect, color: Color, glow: float, line: float, wash: float = 0
) -> list[Primitive]:
    if glow <= 0 and line <= 0:
        return []
    halo = rim._replace(fill=(*color, 220 * min(glow, 1)), halo=22)
    edge = rim._replace(fill=(*color, wash), edge=(*color, 255 * min(line, 1)), border=2)
    return [shape for shape, strength in ((halo, glow), (edge, line)) if strength > 0]


def _grown(box: RoundedRect, by: float) -> RoundedRect:
    width, height = (max(side + 2 * by, 0) for side in (box.width, box.height))
    return box._replace(width=width, height=height, radius=max(box.radius + by, 2))

"""How one zone looks: its panel or name plate, its empty places, its count, and its lights."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.text.text_layout import squeeze, typeset
from cardfx.art.theme import Theme
from cardfx.entities.pose import Bounds
from cardfx.render.ui.primitives import CLEAR, Color, Primitive, RoundedRect, TextRun, mix
from cardfx.table.layouts import ScrollGrid, Slot, Stack
from cardfx.table.seating.plan import HEADER, PADDING, piece_scale
from cardfx.views.decor.name_plate import NamePlate
from cardfx.views.popups.look import faded
from cardfx.views.scroll_bar import bar_of

if TYPE_CHECKING:
    from cardfx.table.zone_impl import ZoneImpl

POSE_COLUMNS: tuple[str, ...] = ("x", "y", "glow", "outline", "ring", "ring_scale")
POSE_COLUMNS += tuple(f"{name}.{i}" for name in ("glow_color", "ring_color") for i in range(3))
"""What effects on a zone itself can change, in the order of `refresh`'s `pose`."""

_RADIUS = 14.0
_CLOSE_ENOUGH = 0.004


class _Eased(NamedTuple):
    """The part of a zone's look that glides to its goal: its box, and lights from 0 to 1."""

    left: float
    right: float
    bottom: float
    top: float
    shown: float
    active: float
    drop: float
    focus: float
    out: float


class ZoneLook:
    """One zone's primitives, made again only when something that they show has changed."""

    def __init__(self, zone: ZoneImpl, theme: Theme) -> None:
        self.zone, self._theme = zone, theme
        self._version: tuple[object, ...] = ()
        self._has_panel = False
        self._plate: tuple[float, float] | None = None
        self._made_for: tuple[object, ...] = ()
        self._box = zone.geometry.bounds
        self._slots: list[Slot] = []
        self._now: _Eased | None = None
        self.under: list[Primitive] = []
        self.over: list[Primitive] = []

    def refresh(
        self, share: float, pose: list[float], rise: float, corner: float, chips: str
    ) -> bool:
        """Go `share` of the way to the goal. Returns whether the primitives have changed.

        `rise` is how far a hand's title must move up, and `corner` a card's corner radius.
        `chips` is the figure for a name plate.
        """
        zone, geometry = self.zone, self.zone.geometry
        if self._version != (version := (geometry.version, zone.panel, zone.seat)):
            self._version, self._plate = version, geometry.plate
            self._has_panel = zone.kind == "hand" and zone.panel and not self._plate
            self._box = geometry.frame() if self._has_panel else geometry.bounds
            self._slots = geometry.markers()
        lights = zone.visible, zone.active.shown, zone.target.drop_light, zone.target.focused
        top = self._box.top
        top = max(min(top + rise, zone.table.canvas[1] - 1), top)
        out = bool(self._plate) and not zone.cards and any(hand.cards for hand in zone.table.hands)
        goal = _Eased(*self._box[:3], top, *lights, out)
        if self._now is None or not self._now.shown:
            self._now = goal._replace(shown=goal.shown * (1.0 if self._now is None else share))
        elif self._now != goal:
            self._now = _Eased._make(
                end if abs(end - now) < _CLOSE_ENOUGH else now + (end - now) * share
                for now, end in zip(self._now, goal, strict=True)
            )
        labels = zone.shown_title(self._theme.words.you, self._theme.words.player), zone.score.shown
        title, score = ("" if each is None else str(each) for each in labels)
        count = zone.shown_count if isinstance(zone.layout, Stack) and zone.layout.count else 0
        wanted = (
            self._version,
            self._now,
            pose,
            title,
            score,
            count,
            corner,
            chips,
            zone.scroller.most,
        )
        if wanted == self._made_for:
            return False
        self._made_for, self.under, self.over = wanted, [], []
        if self._now.shown:
            self._build(self._now, pose, title, score, count, corner)
            self._name_plate(self._now, pose, title, chips, score)
        return True

    def _build(
        self, now: _Eased, pose: list[float], title: str, score: str, count: int, corner: float
    ) -> None:
        zone, theme = self.zone, self._theme
        dx, dy, glow, outline, ring, ring_scale = pose[:6]
        box = Bounds(now.left + dx, now.right + dx, now.bottom + dy, now.top + dy)
        width, height = zone.geometry.card_size
        hand = zone.kind == "hand"
        radius = _RADIUS if self._has_panel else corner * zone.scale + 1
        x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        frame = RoundedRect(x, y, box.width, box.height, radius=radius, opacity=now.shown)
        if self._has_panel:
            fill = mix(theme.panel, (*theme.panel[:3], max(theme.panel[3], 170)), now.active)
            self.under.append(frame._replace(fill=fill, edge=theme.panel_border, border=1.25))
            self._header(box, title, score, now)
        elif not hand and (title or score):
            text = f"{title}  {score}".strip()
            layout = squeeze(text, theme.font, 15, True, max(box.width + PADDING, 90))
            ink = mix(theme.muted_text, theme.accent, now.active)
            self.under.append(TextRun(layout, x - layout.width / 2, box.top + 15, ink, now.shown))

        if isinstance(zone.layout, ScrollGrid):
            if not self._has_panel:
                self.under.append(frame._replace(fill=theme.panel, edge=theme.panel_border))
            self.over += faded(bar_of(zone).primitives(theme, lit=False), now.shown)

        for slot in self._slots:
            size = width * slot.scale - 3, height * slot.scale - 3
            faint = 0.5 if hand or zone.kind == "hold" else 1.0
            place = RoundedRect(slot.x + dx, slot.y + dy, *size, angle=slot.angle)._replace(
                edge=theme.panel_border, opacity=faint * now.shown, border=1.5
            )
            fill = CLEAR if hand else (*theme.panel[:3], 0.6 * theme.panel[3])
            self.under.append(place._replace(fill=fill, radius=corner * slot.scale))
            if not hand:
                side = 0.13 * min(size)
                self.under.append(
                    place._replace(width=side, height=side, angle=slot.angle + 45, radius=1)
                )

        rim = frame if self._has_panel else _grown(frame, 4)
        if self._has_panel or not hand:
            self._light(rim, theme.accent, 0.5 * now.active, now.active)
        self._light(rim, theme.focus_glow, 0.8 * now.focus, now.focus)
        self._light(rim, theme.drop_glow, 0.8 * now.drop**2, now.drop, wash=40 * now.drop**2)
        self._light(rim, pose[6:9], glow, max(outline, 0.6 * glow))
        if ring > 0:
            grown = _grown(frame, (ring_scale - 1) * min(box.width, box.height) / 2)
            grown = grown._replace(opacity=min(ring, 1) * now.shown)
            self.over.append(grown._replace(fill=(*pose[9:], 130), halo=12))
            self.over.append(grown._replace(edge=pose[9:], border=3))
        if count:
            layout = typeset(str(count), theme.font, 13, True)
            badge = RoundedRect(box.right + 1, box.bottom + 3, max(layout.width + 14, 24), 22)
            edge = (*theme.panel_border[:3], 220)
            self.over.append(badge._replace(fill=theme.rail, edge=edge, opacity=now.shown))
            self.over.append(TextRun(layout, badge.x, badge.y, theme.text, now.shown))

    def _name_plate(
        self, now: _Eased, pose: list[float], title: str, chips: str, score: str
    ) -> None:
        if self._plate:
            x, y = self._plate[0] + pose[0], self._plate[1] + pose[1]
            plate = NamePlate(x, y, piece_scale(self.zone.table.canvas), self.zone.pose_row)
            dimmed = 0.55 * now.out * (1 - now.active)
            marks = plate.primitives(
                self._theme, title, chips, score, active=now.active, dimmed=dimmed
            )
            self.over += [mark._replace(opacity=now.shown) for mark in marks]

    def _header(self, box: Bounds, title: str, score: str, now: _Eased) -> None:
        theme, y = self._theme, box.top - HEADER / 2 - 3
        left, right = box.left + PADDING + 2, box.right - PADDING - 2
        room = right - left
        if score:
            wanted = typeset(title, theme.title_font, 18, True).width + 10 if title else 0
            layout = squeeze(score, theme.font, 17, True, room - min(wanted, 0.45 * room))
            self.under.append(TextRun(layout, right - layout.width, y, theme.text, now.shown))
            room -= layout.width + 8
        if title:
            ink = mix(mix(theme.accent, theme.muted_text, 0.3), theme.accent, now.active)
            layout = squeeze(title, theme.title_font, 18, True, room)
            self.under.append(TextRun(layout, left, y - 0.5, ink, now.shown))

    def _light(
        self, rim: RoundedRect, color: Color, glow: float, line: float, wash: float = 0
    ) -> None:
        if glow > 0:
            self.under.append(rim._replace(fill=(*color, 220 * min(glow, 1)), halo=22))
        if line > 0:
            edge = (*color, 255 * min(line, 1))
            self.under.append(rim._replace(fill=(*color, wash), edge=edge, border=2))


def _grown(box: RoundedRect, by: float) -> RoundedRect:
    width, height = (max(side + 2 * by, 0) for side in (box.width, box.height))
    return box._replace(width=width, height=height, radius=max(box.radius + by, 2))

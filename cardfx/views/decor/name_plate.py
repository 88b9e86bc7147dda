"""`NamePlate`: a seat's picture or monogram, its title, and its chips or its score."""

from __future__ import annotations

import colorsys
from dataclasses import KW_ONLY
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from cardfx.art.builtin.medallion import paint_medallion
from cardfx.art.images.picture import Picture
from cardfx.art.text.text_layout import typeset
from cardfx.common.validation import not_negative
from cardfx.render.ui.primitives import Icon, Primitive, TextRun, mix
from cardfx.table.seating.plan import PLATE_SIZE
from cardfx.ui import checks, skin, text
from cardfx.ui.containers.container import Container
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import Widget
from cardfx.views.decor.pieces import OVER_TEXT_Z, OVER_Z, Caption, Tag, rounded
from cardfx.views.shapes import Shapes, assign

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud
    from cardfx.views.decor.zone_mat import Lights

_WIDTH, _HEIGHT = PLATE_SIZE
_ROOM = _WIDTH - _HEIGHT - 16  # for the text


class _Medallion(Widget):
    """A picture in a gilt ring, or else a monogram on enamel."""

    _: KW_ONLY
    seat: int = option(lambda _, seat: seat, default=0)
    """Picks the enamel's colour."""
    initials: str = option(checks.text, default="")
    picture: Picture | None = option(lambda _, picture: picture, default=None)
    brightness: float = option(not_negative, default=1.0)

    def _measure(self) -> tuple[float, float]:
        return _HEIGHT, _HEIGHT

    def _primitives(self) -> list[Primitive]:
        theme, tint = self._hud.theme, (255 * self.brightness,) * 3
        look = theme.accent, _enamel(self.seat), self.picture
        disc = Icon(look, partial(paint_medallion, *look), 0, 0, _HEIGHT, _HEIGHT, tint)
        if self.picture is not None:
            return [disc]
        letters = typeset(self.initials, theme.title_font, 23, True)
        return [
            disc,
            *text.shadowed(self._hud, TextRun(letters, 0, 0, theme.text, self.brightness)),
        ]


class NamePlate:
    """A medallion and two captions in a row, on a plaque, and a tag that hangs under them."""

    def __init__(self, hud: Hud, seat: int) -> None:
        self._hud, theme = hud, hud.theme
        line: dict[str, Any] = {"bold": True, "room": _ROOM, "width": _ROOM + 8}
        self._medallion = _Medallion(hud, seat=seat)
        self._title = Caption(hud, "", font=theme.title_font, **line)
        self._figure = Caption(hud, "", size=17, color=theme.accent, smallest=0.1, **line)
        self._lines = Container(hud, "column", [self._title, self._figure], gap=0, padding=(4, 0))
        # All plaques come before all text, which takes fewer draw calls than a panel each.
        self._plaque, row = Shapes(hud, x=0, y=0, z=OVER_Z), [self._medallion, self._lines]
        self._row = Container(hud, "row", row, gap=0, x=0, y=0, z=OVER_TEXT_Z)
        self._tag = Tag(hud, "", 0, 0, z=OVER_TEXT_Z, size=13, bold=True, color=theme.rail)
        assign(self._tag, room=_WIDTH + 20, smallest=0.6)
        self._lines.x, self._avatar = -1, cast(object, None)
        self.widgets: tuple[Widget, ...] = self._plaque, self._row, self._tag
        self._lit: object = None

    def say(self, title: str, chips: str, score: str, *, rich: bool, avatar: object) -> None:
        """The score hangs on the tag if there are chips too, or if it is too long for the plate."""
        is_long = typeset(score, self._hud.theme.font, 0.75 * self._figure.size, True).width > _ROOM
        inside, hung = (chips, score) if chips or is_long else (score, "")
        # The two lines are drawn closer than their boxes would have them.
        close = 2.0 * bool(title and inside)
        assign(self._title, text=title, rich=rich, visible=bool(title), y=-close)
        assign(self._title, size=15 if inside else 18)
        assign(self._figure, text=inside, visible=bool(inside), y=close / 2)
        assign(self._tag, text=hung)
        words = text.parsed(self._hud, title, rich)
        plain = words if isinstance(words, str) else "".join(s.text for s in words if not s.icon)
        self._medallion.initials = _initials(plain)
        if avatar is not self._avatar:
            self._medallion.picture = None if avatar is None else Picture.read(avatar, "the avatar")
            self._avatar = avatar

    def put(self, place: tuple[float, float] | None, scale: float, lights: Lights) -> None:
        """Centre it on a point, or with None hide it."""
        theme, bright = self._hud.theme, 1 - 0.55 * lights.out * (1 - lights.active)
        for widget in self.widgets:
            assign(widget, visible=place is not None, scale=scale)
            if place is not None:
                drop = (_HEIGHT / 2 + 7) * scale * (widget is self._tag)
                assign(widget, x=place[0], y=place[1] - drop)
        if (lights.active, bright) != self._lit:
            self._lit, fill = (lights.active, bright), (*skin.panel_color(theme)[:3], 255)
            box = _HEIGHT / 4, 0, _WIDTH - _HEIGHT / 2, _HEIGHT - 4  # from under the medallion
            self._plaque.shapes = skin.plaque(theme, box, lights.active, fill)
            self._lines.opacity = self._medallion.brightness = bright
            self._tag.fill = rounded(mix(theme.rail, theme.accent, bright))


def _initials(title: str) -> str:
    """The number of "Player 7", or else the first letter."""
    last = title.split()[-1] if title.split() else ""
    return last if last.isdecimal() and len(last) < 3 else title.strip()[:1].upper()


def _enamel(seat: int) -> tuple[int, ...]:
    """Hues a golden angle apart, so that no two neighbours are alike."""
    hue = (0.2 + 0.382 * seat) % 1
    return rounded([255 * channel for channel in colorsys.hls_to_rgb(hue, 0.34, 0.6)])

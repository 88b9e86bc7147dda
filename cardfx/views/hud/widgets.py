"""Labels, panels and buttons: what a view draws above its cards."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from typing import Any, ClassVar

from cardfx.art.text.text_layout import ALIGNS, TextLayout, squeeze, typeset
from cardfx.art.theme import Theme, _families, _rgba
from cardfx.common.validation import callback, finite, not_negative, positive, shown, suggest
from cardfx.render.ui_renderer import Colour, Mark, RoundedRect, TextRun
from cardfx.world import World

__all__ = ["Button", "Label", "Panel"]

_DOWN = {"top": 0.0, "center": 0.5, "bottom": 1.0}
_BLACK = (0, 0, 0)
_ARCADE_NAMES = {"alpha": "opacity", "font_size": "size", "center_x": "x", "center_y": "y"}
_ARCADE_NAMES |= {"font_name": "font", "disabled": "enabled", "value": "text"}
_Check = Callable[[str, Any], Any]


def mix(one: Colour, other: Colour, share: float) -> tuple[float, ...]:
    """`share` of the way between two colours, with alpha."""
    pairs = zip((*one, 255)[:4], (*other, 255)[:4], strict=True)
    return tuple(a + (b - a) * share for a, b in pairs)


def _colour(name: str, value: Any) -> tuple[int, ...]:
    try:
        return _rgba(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _one_of(choices: dict[str, float]) -> _Check:
    def check(name: str, value: Any) -> str:
        if not isinstance(value, str) or value not in choices:
            raise ValueError(f"{name} cannot be {shown(value)}{suggest(str(value), choices)}")
        return value

    return check


def _handler(name: str, value: Any) -> Any:
    callback(name, value)
    try:
        signature = inspect.signature(value)
    except (TypeError, ValueError):  # None, or a built-in function that does not say
        return value
    try:
        signature.bind()
    except TypeError:
        raise ValueError(
            f"{name} is called with no arguments, and this one takes {signature}; "
            "wrap it in a lambda that gives them"
        ) from None
    return value


_CHECKS: dict[str, _Check] = {
    **dict.fromkeys(("x", "y", "z", "opacity", "scale"), finite),
    **dict.fromkeys(("width", "height", "radius"), not_negative),
    **dict.fromkeys(
        ("visible", "enabled", "bold", "primary", "blocking"), lambda _, value: bool(value)
    ),
    **dict.fromkeys(("color", "border_color"), _colour),
    "text": lambda _, value: str(value),
    "size": positive,
    "wrap": lambda name, value: None if value is None else positive(name, value),
    "font": lambda _, value: _families(value),
    "anchor_x": _one_of(ALIGNS),
    "anchor_y": _one_of(_DOWN),
    "on_click": _handler,
}


class _Piece:
    """Something on the HUD. Assigning to it is checked, and shows at the next draw."""

    _fields: ClassVar[tuple[str, ...]] = ("x", "y", "z", "opacity", "scale", "visible")
    x: float
    """Canvas pixels from the left."""
    y: float
    """Canvas pixels from the bottom."""
    z: float
    """Higher is on top; ties go in the order made."""
    opacity: float
    """From 0 to 1."""
    scale: float
    """A multiple of its size."""
    visible: bool
    """Whether it is drawn, and takes the mouse."""

    def __init__(self, hud: Hud, **fields: Any) -> None:
        self._hud = hud
        self._drawn: list[Mark] | None = None
        for name, value in {"scale": 1.0, **fields}.items():
            setattr(self, name, value)
        hud.pieces[self] = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._fields:
            value = _CHECKS[name](name, value)
            if vars(self).get(name, self) == value:
                return
            self._touch()
        elif not name.startswith("_") and not hasattr(type(self), name):
            usual = _ARCADE_NAMES.get(name)
            mend = f"; use {usual}" if usual in self._fields else suggest(name, self._fields)
            raise AttributeError(f"a {type(self).__name__} has no {name!r}{mend}")
        super().__setattr__(name, value)

    def remove(self) -> None:
        """Take it off the view for good. Doing so twice is harmless."""
        self._hud.pieces.pop(self, None)
        self._touch()

    def _touch(self) -> None:
        self._drawn = self._hud.drawn = None
        self._hud.changes += 1

    def _shows(self) -> bool:
        return self.visible and self.opacity > 0 and self.scale > 0

    def _covers(self, x: float, y: float) -> bool:
        return False

    def _marks(self) -> list[Mark]:
        raise NotImplementedError


class Label(_Piece):
    """Text above the cards, made by `CardView.label`. Its numbers and colour can be tweened."""

    _fields = (*_Piece._fields, "text", "size", "color", "bold", "font", "wrap")
    _fields += ("anchor_x", "anchor_y")
    text: str
    """What it says. Anything assigned is turned into text."""
    size: float
    """The height of the font, in canvas pixels."""
    color: tuple[int, ...]
    """RGBA from 0 to 255. Assign any colour that a `Theme` takes."""
    bold: bool
    """Whether the font's bold face is used."""
    font: tuple[str, ...]
    """Families or font files, of which the first that is found is used."""
    wrap: float | None
    """The width at which lines break, in canvas pixels."""
    anchor_x: str
    """Which part lies at `x`: ``"left"``, ``"center"`` or ``"right"``. It aligns the lines too."""
    anchor_y: str
    """Which part lies at `y`: ``"top"``, ``"center"`` or ``"bottom"``."""

    @property
    def width(self) -> float:
        """The width of the longest line at scale 1, in canvas pixels."""
        return self._type().width

    @property
    def height(self) -> float:
        """The height of all the lines at scale 1, in canvas pixels."""
        return self._type().height

    def __repr__(self) -> str:
        return f"<Label {shown(self.text)} at ({self.x:g}, {self.y:g})>"

    def _type(self) -> TextLayout:
        return typeset(self.text, self.font, self.size, self.bold, self.anchor_x, self.wrap)

    def _marks(self) -> list[Mark]:
        if not self.text:
            return []
        down = _DOWN[self.anchor_y]
        words = TextRun(self._type(), self.x, self.y, self.color, self.opacity, self.scale, down)
        if sum(self.color[:3]) < 300:
            return [words]
        # Light text gets a shadow, which keeps it legible over a card.
        drop = max(1.0, self.size / 22) * self.scale
        return [words._replace(y=self.y - drop, color=(*_BLACK, 0.45 * self.color[3])), words]


class _Box(_Piece):
    _fields = (*_Piece._fields, "width", "height")
    width: float
    """In canvas pixels, at scale 1."""
    height: float
    """In canvas pixels, at scale 1."""

    def _within(self, x: float, y: float) -> bool:
        reach = self.scale / 2
        return abs(x - self.x) <= self.width * reach and abs(y - self.y) <= self.height * reach

    def _plate(self, fill: Colour, edge: Colour, radius: float) -> RoundedRect:
        width, height = self.width * self.scale, self.height * self.scale
        return RoundedRect(
            self.x, self.y, width, height, fill, edge, radius * self.scale, 1.25
        )._replace(opacity=self.opacity)


class Panel(_Box):
    """A rounded plate about (x, y), made by `CardView.panel`. It can be tweened."""

    _fields = (*_Box._fields, "color", "border_color", "radius", "blocking")
    color: tuple[int, ...]
    """The fill, as RGBA from 0 to 255. Assign any colour that a `Theme` takes."""
    border_color: tuple[int, ...]
    """The edge's colour."""
    radius: float
    """Of the corners, in canvas pixels."""
    blocking: bool
    """Whether it keeps the mouse from the cards and buttons under it."""

    def __repr__(self) -> str:
        return f"<Panel {self.width:g}×{self.height:g} at ({self.x:g}, {self.y:g})>"

    def _covers(self, x: float, y: float) -> bool:
        return self.blocking and self._within(x, y)

    def _marks(self) -> list[Mark]:
        plate = self._plate(self.color, self.border_color, self.radius)
        shadow = plate._replace(fill=(*_BLACK, 0.4 * self.color[3]), halo=22 * self.scale)
        return [shadow, plate._replace(shading=0.16)]


class Button(_Box):
    """A button about (x, y), made by `CardView.button`. It can be tweened."""

    _fields = (*_Box._fields, "text", "on_click", "enabled", "primary")
    text: str
    """What it says. Text that is too long for its `width` is squeezed."""
    on_click: Callable[[], object] | None
    """Called with no arguments. An async function is started as a script."""
    enabled: bool
    """A disabled button is dimmed, and takes no notice of clicks."""
    primary: bool
    """Whether it is filled with the theme's accent."""
    _light = 0.0

    def __repr__(self) -> str:
        return f"<Button {shown(self.text)} at ({self.x:g}, {self.y:g})>"

    def _covers(self, x: float, y: float) -> bool:
        return self._within(x, y)

    def _marks(self) -> list[Mark]:
        theme, light = self._hud.theme, self._light if self.enabled else 0.0
        down = self.enabled and self._hud.pressed is self and self._hud.under is self
        ground = mix(theme.rail, theme.felt, 0.22)
        if self.primary and self.enabled:
            fill = mix(mix(theme.accent, _BLACK, 0.1), (255, 255, 255), 0.25 * light)
            edge, ink = mix(theme.accent, (255, 255, 255), 0.4), mix(theme.rail, _BLACK, 0)
        else:
            fill = mix(ground, theme.accent, 0.16 * light)
            edge = mix((*theme.panel_border[:3], 170), theme.accent, light)
            ink = mix(theme.text, theme.accent, light)
        plate = self._plate(mix(fill, _BLACK, 0.2 * down), edge, 10)
        plate = plate._replace(y=self.y - 1.5 * down, shading=0.1)
        if not self.enabled:
            plate = plate._replace(opacity=0.42 * self.opacity)
        halo = plate._replace(fill=mix((*_BLACK, 90), (*theme.accent, 90), light), halo=12)
        set_ = squeeze(self.text, theme.font, _button_type(self.height), True, self.width - 16)
        left = self.x - set_.width * self.scale / 2
        return [halo, plate, TextRun(set_, left, plate.y, ink, plate.opacity, self.scale)]


def _button_type(height: float) -> float:
    """The size of the text on a button."""
    return max(6.0, round(0.42 * height))


class Hud:
    """A view's labels, panels, buttons and hint, and the mouse's dealings with them."""

    def __init__(self, world: World, theme: Theme, canvas: tuple[float, float]) -> None:
        self._world, self.theme, self.canvas = world, theme, canvas
        self.pieces: dict[_Piece, None] = {}
        self.drawn: list[Mark] | None = None
        self.changes = 0
        self.hint = ""
        self.under: _Piece | None = None
        self.pressed: _Piece | None = None
        self._lit: set[Button] = set()
        self.panel_color = (*map(round, mix(theme.rail, theme.felt, 0.14)[:3]), 240)

    def button_width(self, text: str, height: float) -> float:
        size = _button_type(not_negative("height", height))
        return max(typeset(text, self.theme.font, size, True).width + height, 2.5 * height)

    def marks(self) -> list[Mark]:
        """What to draw; the same list until something changes."""
        if self.drawn is None:
            self.drawn = list(_hint(self.hint, self.theme, self.canvas[0]))
            for piece in self._in_order():
                if piece._drawn is None:
                    piece._drawn = piece._marks()
                self.drawn += piece._drawn
        return self.drawn

    def point(self, at: tuple[float, float] | None) -> bool:
        """Follow the mouse. Returns whether something here is between it and the cards."""
        under = at and next((p for p in self._in_order()[::-1] if p._covers(*at)), None)
        if under is not self.under:
            self.under = under or None
            if isinstance(under, Button):
                self._lit.add(under)
            if self.pressed:
                self.pressed._touch()
        return under is not None

    def press(self) -> None:
        self.pressed = self.under
        if self.pressed:
            self.pressed._touch()

    def release(self, *, click: bool) -> None:
        pressed, self.pressed = self.pressed, None
        if isinstance(pressed, Button):
            pressed._touch()
            if click and pressed is self.under and pressed.enabled and pressed.on_click:
                result = pressed.on_click()
                if inspect.iscoroutine(result):
                    self._world.start(result)

    def update(self, share: float) -> None:
        """Let buttons light up or fade by `share` of the whole way."""
        for button in list(self._lit):
            light = min(max(button._light + (share if button is self.under else -share), 0), 1)
            if light != button._light:
                button._light = light
                button._touch()
            elif not light and button is not self.under:
                self._lit.discard(button)

    def _in_order(self) -> list[_Piece]:
        return sorted(filter(_Piece._shows, self.pieces), key=lambda piece: piece.z)


def _hint(text: str, theme: Theme, width: float, size: float = 14) -> list[Mark]:
    """A line along the bottom edge, with each [Key] drawn as a key cap."""
    caps: list[Mark] = []
    words: list[Mark] = []
    parts = [
        (index % 2, typeset(part, theme.font, size - 2 * (index % 2), index % 2 == 1, "left"))
        for index, part in enumerate(re.split(r"\[([^][]{1,12})\]", text.replace("\n", " ")))
        if part
    ]
    widths = [max(set_.width + 12, 20) + 2 if key else set_.width for key, set_ in parts]
    if sum(widths) > width - 24 and size > 9:
        return _hint(text, theme, width, size - 1)
    x, y = (width - sum(widths)) / 2, 16
    for (key, set_), room in zip(parts, widths, strict=True):
        if key:
            caps.append(
                RoundedRect(x + room / 2, y, room - 2, 20, (0, 0, 0, 80), theme.panel_border, 5)
            )
        left = x + (room - set_.width) / 2
        words.append(TextRun(set_, left, y, theme.text if key else theme.muted_text))
        x += room
    return caps + words

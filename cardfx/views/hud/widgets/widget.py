"""`Widget`: what labels, panels, buttons, bars, sliders and arrows have in common."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from cardfx.common.copying import NotCopyable
from cardfx.common.stick import check_stick, stick_origin
from cardfx.common.validation import finite, suggest
from cardfx.render.ui.batch import Graphic
from cardfx.render.ui.primitives import Placement, Primitive
from cardfx.views.hud.widgets import checks

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.views.hud.hud import Hud

__all__ = ["Widget"]

LAYERS = ("table", "hud", "screen")
NOT_NEGATIVE = (0.0, math.inf)
"""Limits for an animated value."""

_ARCADE_NAMES = {"alpha": "opacity", "font_size": "size", "center_x": "x", "center_y": "y"}
_ARCADE_NAMES |= {"font_name": "font", "disabled": "enabled"}
_PLACEMENT = frozenset(("x", "y", "z", "angle", "scale", "opacity", "visible", "layer", "stick"))
_Widget = TypeVar("_Widget", bound="Widget")


class Widget(NotCopyable):
    """Something that a view draws beside its cards, until `remove()`.

    Assigning to an attribute is checked, and shows at the next draw. Its numbers and colours can
    be tweened; an animated value that overshoots a limit, such as a width of 0, stops there.
    """

    __cardfx_limits__: ClassVar[Mapping[str, tuple[float, float]]] = {}
    x: float
    """Canvas pixels rightward from the left edge, or from the point that `stick` names."""
    y: float
    """Canvas pixels upward from the bottom edge, or from the point that `stick` names."""
    z: float
    """Higher is on top, among the widgets and cards of its layer. Ties go in the order made."""
    angle: float
    """Degrees clockwise."""
    opacity: float
    """From 0 to 1."""
    scale: float
    """A multiple of its size."""
    visible: bool
    """Whether it is drawn, and takes input."""
    layer: str
    """``"table"``, ``"hud"``, or ``"screen"``, which does not follow the camera."""
    stick: str | None
    """The point of the canvas that it keeps to, such as ``"top-left"`` or ``"center"``."""

    def __init__(self, impl: WidgetImpl[Any], fields: dict[str, Any]) -> None:
        self._impl = impl
        for name, value in {"scale": 1.0, "angle": 0.0, **fields}.items():
            default = impl.theme_defaults.get(name) if value is None else None
            impl.assign(name, default(impl.hud.theme) if default else value)
        impl.hud.add(impl)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and name in self._impl.checks:
            self._impl.assign(name, value)
        elif name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            known, usual = self._impl.checks, _ARCADE_NAMES.get(name)
            mend = f"; use {usual}" if usual in known else suggest(name, known)
            raise AttributeError(f"a {type(self).__name__} has no {name!r}{mend}")

    def remove(self) -> None:
        """Take it off the view for good. Doing so twice is harmless."""
        self._impl.hud.remove(self._impl)


class WidgetImpl(Generic[_Widget]):
    """How a kind of widget looks, about its own (0, 0), and how it answers input."""

    checks: ClassVar[Mapping[str, checks.Check]] = {
        **dict.fromkeys(("x", "y", "z", "angle", "scale", "opacity"), finite),
        "visible": checks.flag,
        "layer": checks.one_of(LAYERS),
        "stick": lambda _, value: check_stick(value),
    }
    """The attributes that can be assigned."""
    theme_defaults: ClassVar[Mapping[str, Callable[[Theme], object]]] = {}
    """What those that are made with None take from the theme."""
    follows: ClassVar[bool] = False

    def __init__(self, widget: _Widget, hud: Hud) -> None:
        self.widget, self.hud = widget, hud
        self.graphic = Graphic()
        self._is_styled = False

    def assign(self, name: str, value: Any) -> None:
        self.store(name, self.checks[name](name, value))

    def store(self, name: str, value: Any) -> None:
        """Set an attribute to a value that has been checked."""
        before = vars(self.widget).get(name, self)
        if before == value:
            return
        vars(self.widget)[name] = value
        if name not in _PLACEMENT:
            self._is_styled = False
        elif name in ("z", "layer", "visible") or (
            name in ("opacity", "scale") and before is not self and (before > 0) != (value > 0)
        ):
            self.hud.reorder()
        self.hud.note_change(self)

    def restyle(self) -> None:
        """Have `primitives` asked again before the next draw."""
        self._is_styled = False
        if self in self.hud.widgets:
            self.hud.stale[self] = None

    def change_theme(self, former: Theme) -> None:
        """Take the HUD's new theme, wherever the game has left the former one's values."""
        for name, default in self.theme_defaults.items():
            if getattr(self.widget, name) == self.checks[name](name, default(former)):
                self.assign(name, default(self.hud.theme))
        self.restyle()

    def refresh(self) -> None:
        """Bring `graphic` up to date."""
        if not self._is_styled:
            self.graphic.set_primitives(self.primitives())
            self._is_styled = True
        widget = self.widget
        placement = Placement(*self.position(), widget.angle, widget.scale, widget.opacity)
        self.graphic.set_placement(placement)

    @property
    def shows(self) -> bool:
        widget = self.widget
        return widget.visible and widget.opacity > 0 and widget.scale > 0

    @property
    def layer(self) -> str:
        return self.widget.layer

    def position(self) -> tuple[float, float]:
        """Where it is on the canvas."""
        x, y = stick_origin(self.widget.stick, self.hud.canvas)
        return x + self.widget.x, y + self.widget.y

    def to_local(self, x: float, y: float) -> tuple[float, float]:
        """A point of the canvas, from the widget's own (0, 0), before its angle and scale."""
        (own_x, own_y), turn = self.position(), math.radians(self.widget.angle)
        dx, dy = (x - own_x) / self.widget.scale, (y - own_y) / self.widget.scale
        return dx * math.cos(turn) - dy * math.sin(turn), dx * math.sin(turn) + dy * math.cos(turn)

    def primitives(self) -> list[Primitive]:
        raise NotImplementedError

    def follow(self) -> None:
        """Called before each draw if it `follows`, to catch up with what it points at."""

    @property
    def takes_input(self) -> bool:
        """Whether it keeps the mouse from what is under it, wherever it `covers`."""
        return False

    def covers(self, x: float, y: float) -> bool:
        return False


def widget_impl(widget: Widget) -> WidgetImpl[Any]:
    """The internal side of a widget."""
    return widget._impl

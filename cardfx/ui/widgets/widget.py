"""`Widget`: what labels, panels, buttons, bars, sliders and arrows have in common."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from cardfx.common.copying import NotCopyable
from cardfx.common.stick import check_stick, stick_origin
from cardfx.common.validation import finite, suggest
from cardfx.entities.card import row_of, world_of
from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.scene_graph.pins import Pin
from cardfx.entities.schema import LAYERS
from cardfx.render.ui.batch import Graphic
from cardfx.render.ui.primitives import Placement, Primitive
from cardfx.ui.widgets import checks

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.entities.card import Card
    from cardfx.ui.hud import Hud

__all__ = ["Widget"]

NOT_NEGATIVE = (0.0, math.inf)
"""Limits for an animated value."""

_ARCADE_NAMES = {"alpha": "opacity", "font_size": "size", "center_x": "x", "center_y": "y"}
_ARCADE_NAMES |= {"font_name": "font", "disabled": "enabled"}
_PLACEMENT = frozenset(("x", "y", "z", "angle", "scale", "opacity", "visible", "layer", "stick"))
_SIDES = {"face": 1, "back": -1, "both": 0}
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

    def __cardfx_pin__(self, parent: Card, pin: Pin | None) -> None:
        self._impl.pin_to(parent, pin)

    def __cardfx_parent_destroyed__(self) -> None:
        self.remove()

    @property
    def layer(self) -> str:
        """``"table"``, ``"hud"``, or ``"screen"``, which ignores the camera; or its parent's."""
        return self._impl.layer

    @layer.setter
    def layer(self, layer: str) -> None:
        self._impl.assign("layer", layer)

    @property
    def parent(self) -> Card | None:
        """The card that it is pinned to, from which `x`, `y`, `angle` and `scale` are measured."""
        return self._impl.parent or self._impl.next_parent

    @property
    def canvas_position(self) -> tuple[float, float]:
        """Its `x` and `y` from the canvas's bottom left, whatever its `stick` or its `parent`."""
        return self._impl.position()

    def unpin(self) -> None:
        """Free it from its parent, if it has one, and leave it where it is seen."""
        self._impl.unpin()

    def remove(self) -> None:
        """Take it off the view for good. Doing so twice is harmless."""
        self._impl.forget_parent()
        self._impl.hud.remove(self._impl)


class WidgetImpl(Generic[_Widget]):
    """How a kind of widget looks, about its own (0, 0), and how it answers input."""

    checks: ClassVar[Mapping[str, checks.Check]] = {
        **dict.fromkeys(("x", "y", "z", "angle", "scale", "opacity"), finite),
        "visible": checks.flag,
        "layer": checks.choice(LAYERS),
        "stick": lambda _, value: check_stick(value),
    }
    """The attributes that can be assigned."""
    theme_defaults: ClassVar[Mapping[str, Callable[[Theme], object]]] = {}
    """What those that are made with None take from the theme."""
    follows: ClassVar[bool] = False

    def __init__(self, widget: _Widget, hud: Hud) -> None:
        self.widget, self.hud = widget, hud
        self.graphic = Graphic()
        self.parent: Card | None = None
        self.next_parent: Card | None = None
        """The card whose child it is while its `Table.pin` waits."""
        self._pin = Pin()
        self._is_styled = False

    def assign(self, name: str, value: Any) -> None:
        self.store(name, self.checks[name](name, value))

    def store(self, name: str, value: Any) -> None:
        """Set an attribute to a value that has been checked."""
        if name == "layer" and self.parent is not None and value != self.parent.layer:
            raise ValueError(
                f"{self.widget!r} is pinned, and so takes its parent's layer; "
                "assign the parent's, or unpin it first"
            )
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
        look = widget.angle, widget.scale, widget.opacity
        if self.parent is None:
            self.graphic.set_placement(Placement(*self.position(), *look))
        else:
            on_card = row_of(self.parent), _SIDES[self._pin.shown_on], self._pin.upright
            self.graphic.set_placement(Placement(widget.x, widget.y, *look, *on_card))

    @property
    def shows(self) -> bool:
        widget = self.widget
        return widget.visible and widget.opacity > 0 and widget.scale > 0

    @property
    def layer(self) -> str:
        return str(vars(self.widget)["layer"]) if self.parent is None else self.parent.layer

    def sort_key(self) -> tuple[int, float, int, bool]:
        """Its tier unless it is pinned, its z, its parent's row, and whether it is behind that."""
        if self.parent is None:
            return tier(LAYERS.index(self.layer)), self.widget.z, 0, False
        return 0, self.widget.z, row_of(self.parent), self._pin.behind

    def position(self) -> tuple[float, float]:
        """Where it is on the canvas."""
        widget = self.widget
        if self.parent is None:
            x, y = stick_origin(widget.stick, self.hud.canvas)
            return x + widget.x, y + widget.y
        pose = self.parent.pose
        across, up = widget.x * abs(pose.scale_x), widget.y * abs(pose.scale_y)
        squash = abs(math.cos(math.pi * pose.flip))
        x, y = _clockwise(across * squash, up - across * pose.skew_y, pose.angle)
        return pose.x + x, pose.y + y

    def to_local(self, x: float, y: float) -> tuple[float, float]:
        """A point of the canvas, from the widget's own (0, 0), before its angle and scale."""
        (own_x, own_y), scale = self.position(), self.widget.scale
        return _clockwise((x - own_x) / scale, (y - own_y) / scale, -self.widget.angle)

    def pin_to(self, parent: Card, pin: Pin | None) -> None:
        if self.box() is None:
            raise ValueError(f"{self.widget!r} cannot be pinned; a label, a panel or a bar can")
        if world_of(parent).handle is not self.hud.world:
            raise ValueError(f"{self.widget!r} belongs to the view of another world")
        if self not in self.hud.widgets:
            raise ValueError(f"{self.widget!r} has been removed, so it cannot be pinned")
        if pin is None:
            self.unpin()
            self.next_parent = parent
            return
        self.parent, self.next_parent, self._pin = parent, None, pin
        self._move(pin.x, pin.y, pin.angle, pin.scale, parent.layer)

    def unpin(self) -> None:
        if (parent := self.parent) is not None:
            widget, pose, place = self.widget, parent.pose, self.position()
            angle = widget.angle + (0 if self._pin.upright else pose.angle)
            self.forget_parent()
            self._move(*place, angle, widget.scale * abs(pose.scale_y), parent.layer)
            self.store("z", parent.z)
        self.forget_parent()

    def forget_parent(self) -> None:
        if parent := self.parent or self.next_parent:
            world_of(parent).pins.forget(self.widget)
            self.parent = self.next_parent = None

    def box_on_parent(self) -> tuple[float, float, float, float]:
        """The same as `box`, on its parent's face."""
        widget, (x, y, across, up) = self.widget, self.box() or (0, 0, 0, 0)
        if widget.angle or self._pin.upright:
            across = up = math.hypot(abs(x) + across, abs(y) + up)
            x = y = 0
        scale = widget.scale
        return widget.x + x * scale, widget.y + y * scale, across * scale, up * scale

    def _move(self, x: float, y: float, angle: float, scale: float, layer: str) -> None:
        place = {"x": x, "y": y, "angle": angle, "scale": scale, "layer": layer, "stick": None}
        for name, value in place.items():
            self.store(name, value)
        self.hud.note_change(self)
        self.hud.reorder()

    def box(self) -> tuple[float, float, float, float] | None:
        """The centre and the half size of what it draws. A kind with none cannot be pinned."""
        return None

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


def _clockwise(x: float, y: float, degrees: float) -> tuple[float, float]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


def widget_impl(widget: Widget) -> WidgetImpl[Any]:
    """The internal side of a widget."""
    return widget._impl  # noqa: SLF001

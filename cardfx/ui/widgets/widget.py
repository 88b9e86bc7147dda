"""`Widget`: what every label, button and container has: options, a place, and a look."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any, ClassVar, cast

from cardfx.common.copying import NotCopyable
from cardfx.common.stick import check_stick
from cardfx.common.validation import finite, not_negative
from cardfx.entities.card import row_of, world_of
from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.scene_graph.pins import Pin
from cardfx.entities.schema import LAYERS
from cardfx.input.control import Control
from cardfx.render.ui.batch import Graphic
from cardfx.ui import checks, frames, pinning, placement
from cardfx.ui.options import HasOptions, option

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.entities.card import Card
    from cardfx.entities.pose import Bounds
    from cardfx.render.ui.primitives import Placement, Primitive
    from cardfx.ui.containers.container import Container
    from cardfx.ui.hud import Hud

__all__ = ["Widget"]

WIDGET_LAYERS = (*LAYERS, "window")
"""The cards' layers, and one over them all for dialogs and tooltips."""

COORDINATE: Any = option(finite, default=None)
"""Each kind of widget names `x` and `y` again, where they come among its arguments."""
WIDTH: Any = option(
    checks.optional(not_negative),
    default=None,
    limits=checks.NOT_NEGATIVE,
    read=lambda widget: widget._settled_size()[0],
)
"""A width that is measured, or stretched by a container, unless one is given."""

_MOVES = frozenset(("x", "y", "angle", "scale", "opacity"))
_REORDERS = frozenset(("z", "layer", "stick", "visible", "tooltip", "blocking", "modal"))


class Widget(HasOptions, Control, NotCopyable):
    """Something that a view draws beside its cards, until `remove()`.

    Each attribute that can be assigned is also an argument of the method that makes it. Assigning
    is checked, and shows at the next draw. Numbers and colours can be tweened; an animated value
    that overshoots a limit, such as a width of 0, stops there.
    """

    # A kind of widget declares its options, and overrides `_measure` and `_primitives`.

    _hud: Hud
    x = cast(float, COORDINATE)
    """Canvas pixels rightward: from the left edge, its `stick`, or its place in a container."""
    y = cast(float, COORDINATE)
    """The same upward. Without `x` or `y` it is centred that way, or just inside its `stick`."""
    _: KW_ONLY
    z: float = option(finite, default=0.0)
    """Higher is on top, among the widgets and cards of its layer. Ties go in the order made."""
    angle: float = option(finite, default=0.0)
    """Degrees clockwise."""
    scale: float = option(finite, default=1.0)
    """A multiple of its size. It takes no more room in a container."""
    opacity: float = option(finite, default=1.0)
    """From 0 to 1."""
    visible: bool = option(checks.flag, default=True)
    """Whether it is drawn, takes input, and takes room in a container."""
    layer: str = option(checks.choice(WIDGET_LAYERS), default="hud", read=placement.layer_of)
    """``"table"``, ``"hud"``, or ``"screen"``, which ignores the camera; or that of its holder."""
    stick: str | None = option(lambda _, value: check_stick(value), default=None)
    """The point of the canvas that it keeps to, such as ``"top-left"`` or ``"center"``."""
    tooltip: str | Callable[[Any], str | None] | None = option(checks.tooltip, default=None)
    """Rich text that shows while it is pointed at, or a function of the widget that gives it."""

    _follows: ClassVar[bool] = False
    """Whether `_follow` places it before each draw, so that nothing else can."""
    _is_zone: ClassVar[bool] = False
    """Whether it stands for a zone in a container."""
    _is_inert = False
    """Whether the pointer passes it by, and all that is in it."""
    _stretches: ClassVar[tuple[bool, bool]] = (False, False)
    """Whether a container may widen it, and heighten it."""

    if not TYPE_CHECKING:  # a type checker makes its own, from the options

        def __init__(self, hud: Hud, /, *arguments: Any, **named: Any) -> None:
            self._create(hud, self._bind(arguments, named))

    def _create(self, hud: Hud, given: dict[str, Any]) -> None:
        self._hud = hud
        own = vars(self)
        own.update(self._defaults)
        for name, value in (dict.fromkeys(self._themed) | given).items():
            if value is not None or name not in ("x", "y"):
                own[name] = self._options[name].checked(name, value, hud.theme)
        self._graphic, self._made_at = Graphic(), hud.clock.unscaled.now
        self._is_painted = self._is_removed = self._takes_input = False
        self._size: frames.Size | None = None
        self._stretch: tuple[float | None, float | None] = (None, None)
        self._zoom = 1.0
        """The scale that a container has taken on to fit."""
        self._container: Container | None = None
        self._clipper: Container | None = None
        """The nearest container round it that scrolls."""
        self._place = placement.Place(own["x"] is None, own["y"] is None)
        own["x"], own["y"] = own["x"] or 0.0, own["y"] or 0.0
        with hud.holding_layout():
            self._set_up()
            hud.add(self)

    def _set_up(self) -> None:
        """Check the options against each other, and make its own state. It may raise."""

    @property
    def parent(self) -> Card | None:
        """The card that it is pinned to, from which `x`, `y`, `angle` and `scale` are measured."""
        return self._place.card or self._place.next_card

    @property
    def container(self) -> Container | None:
        """The row, column or grid that it is in."""
        return self._container

    @property
    def canvas_position(self) -> tuple[float, float]:
        """Its `x` and `y` from the canvas's bottom left, whatever holds it."""
        frame = self._canvas_frame()
        return frame.x, frame.y

    @property
    def bounds(self) -> Bounds:
        """The upright box round it on the canvas, as it is seen now."""
        self._hud.lay_out()
        return placement.bounds_of(self)

    def unpin(self) -> None:
        """Free it from its parent, if it has one, and leave it where it is seen."""
        pinning.unpin(self)

    def remove(self) -> None:
        """Take it off the view for good. Doing so twice is harmless."""
        for each in self._family():
            each._is_removed = True
        with self._hud.holding_layout():
            self._hud.remove(self)
            self._leave()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe()}at ({self.x:g}, {self.y:g})>"

    def _describe(self) -> str:
        return ""

    # Changes.

    def _assign(self, name: str, value: Any) -> None:
        value = self._options[name].checked(name, value, self._hud.theme)
        if name == "layer" and not placement.is_free(self) and value != self.layer:
            holder = "container" if self._container else "parent"
            raise ValueError(
                f"{self!r} takes its {holder}'s layer while it is in a container or pinned; "
                f"assign the {holder}'s"
            )
        self._store(name, value)

    def _store(self, name: str, value: Any) -> None:
        """Set an option to a value that has been checked."""
        own, hud = vars(self), self._hud
        before, own[name] = own[name], value
        if before is value or (name in _MOVES and before == value):
            return
        if name in _MOVES:
            if name in ("opacity", "scale") and (before > 0) != (value > 0):
                hud.reorder()
            hud.note_move(self)
        elif type(before) is type(value) and (before == value) is True:
            return
        elif name in _REORDERS:
            hud.note_rearranged(self, resized=name == "visible")
        else:
            self._restyle()

    def _put(self, **options: Any) -> None:
        """Place it by hand, wherever it was."""
        self._place.stop_centring()
        vars(self).update(options, stick=None)
        self._hud.note_rearranged(self)

    def _restyle(self) -> None:
        """Have it measured and painted again."""
        self._is_painted = False
        self._hud.note_resize(self)

    def _repaint(self) -> None:
        """Have it painted again, at the same size."""
        self._is_painted = False
        self._hud.note_change(self)

    def _is_new(self) -> bool:
        """Whether no time has passed since it was made, so that a change needs no transition."""
        return self._made_at == self._hud.clock.unscaled.now

    def _is_calm(self) -> bool:
        """Whether a change should show at once, with no travel."""
        return self._is_new() or self._hud.world.reduced_motion

    def _change_theme(self, former: Theme) -> None:
        """Take the new theme, wherever the game has left the former one's values."""
        for name in self._themed:
            if vars(self)[name] == self._options[name].checked(name, None, former):
                self._assign(name, None)
        self._restyle()

    # Its size and its look, about its own (0, 0).

    def _measure(self) -> frames.Size:
        """The size that it asks for."""
        return 0.0, 0.0

    def _primitives(self) -> list[Primitive]:
        return []

    def _anchor(self) -> frames.Point:
        """Where (0, 0) lies in its box, as shares from the left and from the bottom."""
        return 0.5, 0.5

    def _arrange(self) -> None:
        """Place whatever is in it, now that its size is known."""

    def _follow(self) -> None:
        """Catch up with what it points at."""

    def _given(self, name: str, usual: float) -> float:
        """The `width` or `height` that it was given, or else `usual`."""
        given: float | None = vars(self)[name]
        return usual if given is None else given

    def _natural_size(self) -> frames.Size:
        if self._size is None:
            self._size = self._measure()
        return self._size

    def _extent(self) -> frames.Size:
        """Its size, with any stretch."""
        (width, height), (wider, taller) = self._natural_size(), self._stretch
        return wider or width, taller or height

    def _settled_size(self) -> frames.Size:
        if self._keeps_its_size():
            self._hud.measure()
        else:
            self._hud.lay_out()
        return self._extent()

    def _keeps_its_size(self) -> bool:
        """Whether it is sure to get the size that it asks for, so that measuring tells that."""
        may_stretch = self._container is not None and self._container.align is not None
        return not (may_stretch or any(self._stretch) or self._hud.zones)

    def _box(self) -> frames.Box:
        (width, height), (across, up) = self._extent(), self._anchor()
        return (0.5 - across) * width, (0.5 - up) * height, width, height

    def _overhang(self) -> float:
        """How far past its box it draws."""
        return 0.0

    def _refresh(self) -> None:
        """Bring its graphic up to date."""
        if not self._is_painted:
            self._is_painted = True
            self._graphic.set_primitives(self._primitives())
        if not self._graphic.is_empty:
            self._graphic.set_placement(placement.frame_to_draw(self))

    # Its place in the tree.

    def _family(self) -> Iterator[Widget]:
        """Itself, and all that is in it."""
        yield self

    def _root(self) -> Widget:
        return self if self._container is None else self._container._root()

    def _leave(self) -> None:
        """Leave its container or its card."""
        if self._container is not None:
            self._container._let_go(self)
        elif (card := self.parent) is not None:
            world_of(card).pins.forget(self)
            self._place.card = self._place.next_card = None

    def _canvas_frame(self) -> Placement:
        self._hud.lay_out()
        return placement.frame_on_canvas(self)

    def _to_local(self, x: float, y: float) -> frames.Point:
        return frames.to_inner(self._canvas_frame(), x, y)

    def _sort_key(self) -> tuple[int, float, int, bool]:
        """Of its root: the tier unless it is pinned, z, the card's row, and whether behind that."""
        root = self._root()
        if (card := root._place.card) is None:
            return tier(WIDGET_LAYERS.index(vars(root)["layer"])), root.z, 0, False
        return 0, root.z, row_of(card), root._place.pin.behind

    def __cardfx_pin__(self, parent: Card, pin: Pin | None) -> None:
        pinning.pin(self, parent, pin)

    def __cardfx_parent_destroyed__(self) -> None:
        self.remove()

    # What the pointer asks.

    def _controls(self) -> Sequence[Control]:
        """What it gives the pointer, bottom first: itself if it takes input or has a tooltip."""
        return (self,) if self.blocks_mouse or self.is_modal or self.tooltip else ()

    @property
    def outer(self) -> Control | None:
        return self._container

    @property
    def blocks_mouse(self) -> bool:
        return False

    def draw_key(self) -> tuple[int, float]:
        if (card := self._root()._place.card) is None:
            return self._sort_key()[:2]
        return pinning.key_of_card(card)

    def hit_test(self, x: float, y: float) -> bool:
        clipper = self._clipper
        if clipper is not None and not clipper._may_show(self, x, y):
            return False
        left, right, bottom, top = self.bounds
        return (
            left <= x <= right
            and bottom <= y <= top
            and frames.holds(self._box(), *self._to_local(x, y))
            and (clipper is None or clipper._shows_point(x, y))
            and pinning.is_on_shown_side(self)
        )

"""Where a widget is: in its container, on its card, or on the canvas."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from cardfx.common.stick import STICKS, stick_origin
from cardfx.entities.card import row_of
from cardfx.entities.scene_graph.pins import Pin
from cardfx.render.ui.primitives import Placement
from cardfx.ui import frames

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.pose import Bounds
    from cardfx.ui.widgets.widget import Widget

_SIDES = {"face": 1, "back": -1, "both": 0}
_NO_PIN, _NO_FRAME = Pin(), Placement()


class Place:
    """What places one widget, beside its own `x` and `y`."""

    def __init__(self, no_x: bool, no_y: bool) -> None:
        self.left_out = no_x, no_y
        """Whether it was made without `x`, and without `y`."""
        self.centre = (0.0, 0.0)
        """What has been added to those two, to put it in the middle of the canvas."""
        self.origin: frames.Point | None = None
        """What its `x` and `y` are measured from, if it places itself."""
        self.card: Card | None = None
        self.next_card: Card | None = None
        """The card whose child it is while its `Table.pin` waits."""
        self.pin = _NO_PIN
        self.slot: frames.Point | None = None
        """The point of its container that it aligns on, once that has been laid out."""
        self.align = (0.5, 0.5)
        """Which part of it lies there, as shares from the left and from the bottom."""
        self.start: frames.Point | None = None
        """The slot that it is gliding from; None if it is new, and fades in."""
        self.frame, self.version = _NO_FRAME, -1
        self.bounds: Bounds | None = None
        """Round it in that frame, if that has been asked for."""

    def stop_centring(self) -> None:
        self.left_out, self.centre = (False, False), (0.0, 0.0)


def layer_of(widget: Widget) -> str:
    root = widget._root()
    card = root._place.card
    return str(vars(root)["layer"]) if card is None else card.layer


def is_free(widget: Widget) -> bool:
    """Whether it is neither in a container nor on a card."""
    return widget._container is None and widget._place.card is None


def is_docked(widget: Widget) -> bool:
    """Whether it sits just inside an edge of the canvas, wherever its size puts it."""
    return widget.stick is not None and any(widget._place.left_out)


def keep_centred(widget: Widget) -> None:
    """Keep a widget with no `stick` in the canvas's middle, each way that it has no place."""
    place, own = widget._place, vars(widget)
    middle = stick_origin(None if widget.stick else "center", widget._hud.size_of(widget.layer))
    x, y = middle[0] * place.left_out[0], middle[1] * place.left_out[1]
    own["x"], own["y"] = own["x"] - place.centre[0] + x, own["y"] - place.centre[1] + y
    place.centre = x, y


def frame_of(widget: Widget) -> Placement:
    """Its own coordinates within those of the canvas, or of the card that its root is pinned to."""
    place, version = widget._place, widget._hud.frames_version
    if place.version != version:
        find = _root_frame if widget._container is None else _child_frame
        place.frame, place.version, place.bounds = find(widget), version, None
    return place.frame


def frame_to_draw(widget: Widget) -> Placement:
    """The same, about the root if that stays upright, since the GPU turns it back about that."""
    frame = frame_of(widget)
    if not frame.upright or widget._container is None:
        return frame
    root = frame_of(widget._root())
    about_root = frame._replace(x=root.x, y=root.y)
    return about_root._replace(shift=frames.to_inner(about_root, frame.x, frame.y))


def frame_on_canvas(widget: Widget) -> Placement:
    frame = frame_to_draw(widget)
    card = widget._root()._place.card if frame.card_row else None
    return frame if card is None else frames.off_card(frame, card.pose)


def bounds_of(widget: Widget) -> Bounds:
    """The upright box round it on the canvas. It is kept, as the pointer asks for many at once."""
    place, frame = widget._place, frame_of(widget)
    if frame.card_row:
        return frames.outer_bounds(frame_on_canvas(widget), widget._box())
    if place.bounds is None:
        place.bounds = frames.outer_bounds(frame, widget._box())
    return place.bounds


def reach_on_card(widget: Widget) -> frames.Box:
    """The centre and the half size of all that a pinned widget may cover on its card's face."""
    frame, (x, y, width, height) = frame_to_draw(widget), widget._box()
    x, y = x + frame.shift[0], y + frame.shift[1]
    across, up = width / 2 + widget._overhang(), height / 2 + widget._overhang()
    if frame.angle or frame.upright:
        across = up = math.hypot(abs(x) + across, abs(y) + up)
        x = y = 0
    scale = frame.scale
    return frame.x + x * scale, frame.y + y * scale, across * scale, up * scale


def _aligned(widget: Widget, point: frames.Point, align: frames.Point) -> frames.Point:
    """Where its (0, 0) goes, for a part of its box to lie at a point."""
    (x, y, width, height), zoom = widget._box(), widget._zoom
    return (
        point[0] + ((0.5 - align[0]) * width - x) * zoom,
        point[1] + ((0.5 - align[1]) * height - y) * zoom,
    )


def _child_frame(widget: Widget) -> Placement:
    container: Any = widget._container
    outer, (point, opacity) = frame_of(container), container._slot_of(widget._place)
    x, y = _aligned(widget, point, widget._place.align)
    x, y = frames.to_outer(outer, x + widget.x, y + widget.y)
    return Placement(
        x,
        y,
        outer.angle + widget.angle,
        outer.scale * widget.scale * widget._zoom,
        outer.opacity * min(widget.opacity, 1.0) * opacity,
        *outer[5:],
    )


def _root_frame(widget: Widget) -> Placement:
    place, hud = widget._place, widget._hud
    look = widget.angle, widget.scale * widget._zoom, min(widget.opacity, 1.0)
    if place.card is not None:
        on_card = row_of(place.card), _SIDES[place.pin.shown_on], place.pin.upright
        return Placement(widget.x, widget.y, *look, *on_card)
    origin = place.origin or stick_origin(widget.stick, hud.size_of(widget.layer))
    if is_docked(widget) or widget in hud.fitted:
        room, (across, up) = hud.room_for(widget), STICKS[widget.stick or "center"]
        point = room.left + across * room.width, room.bottom + up * room.height
        x, y = _aligned(widget, point, (across, up))
        origin = (
            x - place.centre[0] if place.left_out[0] else origin[0],
            y - place.centre[1] if place.left_out[1] else origin[1],
        )
    return Placement(origin[0] + widget.x, origin[1] + widget.y, *look)

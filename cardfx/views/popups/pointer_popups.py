"""`PointerPopups`: decides what the tooltip, the preview and the aim arrow are to show."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from cardfx.art.card_art import art_impl
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.pose import Bounds, bounds_of
from cardfx.feel.behaviors.hover import HoverSystem
from cardfx.input.control import lineage
from cardfx.input.pointer import pointer_impl
from cardfx.ui.widgets.banner import Banner
from cardfx.ui.widgets.widget import Widget
from cardfx.views.popups.aim_arrow import AimArrow
from cardfx.views.popups.card_popup import CardPopup, Subject
from cardfx.views.popups.copies import Likeness
from cardfx.views.popups.tooltip import POPUP_Z
from cardfx.views.questions.strip import STRIP_Z
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.input.aim_session import AimTarget
    from cardfx.ui.scene.painter import ScenePainter
    from cardfx.views.dialogs.dialog_stack import DialogStack
    from cardfx.views.stage import Stage

_MOST_NEIGHBOURS = 32


class PointerPopups:
    """Follows the hovered or focused card or widget, of the game or of a dialog, and any aim."""

    def __init__(self, stage: Stage, dialogs: DialogStack) -> None:
        self._stage, self._dialogs, self._world = stage, dialogs, world_impl(stage.world)
        self._pointer = pointer_impl(stage.world.pointer)
        self.popup, self.arrow = CardPopup(stage), AimArrow(stage.hud)
        self._about: Card | None = None

    def update(self, dt: float) -> None:
        self.drop_stale()
        if (aim := self._pointer.aim) is not None and aim.holds():
            target = None if aim.target is None else (aim.target, self._box(aim.target))
            tip = self._around([aim.tip], "table")
            card, pose = aim.card, aim.card.pose
            size = card.size[0] * pose.scale_x, card.size[1] * pose.scale_y
            start = self._around(_corners(bounds_of(pose.x, pose.y, *size, pose.angle)), card.layer)
            self.arrow.update(start, complex(tip.left, tip.top), target)
        else:
            self.arrow.hide()
        subject = None if self._pointer.carried else self._subject()
        if subject is not None:
            self._about = subject.key if isinstance(subject.key, Card) else None
        self.popup.update(dt, subject)

    def drop_stale(self) -> None:
        """A popup does not even fade out over a drag or an aim, or once its card has turned."""
        pointer, card = self._pointer, self._about
        if pointer.aim is None:
            self.arrow.hide()
        if self.popup.shows and (
            pointer.drag or pointer.aim or (card and not self._shows_face(card))
        ):
            self.popup.close()

    def draw(self, painter: ScenePainter) -> None:
        if self.popup.shows or self._pointer.aim:
            with self._stage.window_space.drawing(ui := self._stage.ui):
                self.popup.draw_preview()
                painter.draw_window(ui, POPUP_Z)

    def _subject(self) -> Subject | None:
        """What is pointed at. Nothing under a banner counts, as its popup would cover the words."""
        if subject := self._dialogs.subject():
            return subject
        if subject := self._card() or self._widget():
            has_banner = any(isinstance(each, Banner) for each in self._stage.hud.widgets)
            return None if has_banner and self._dialogs.top is None else subject
        return None

    def _shows_face(self, card: Card) -> bool:
        """Its truth is face up, and so is its picture, which lags while a move waits."""
        if not (card.alive and card.face_up):
            return False
        store, row = self._world.store, row_of(card)
        is_known = 0 != store.flags["shown"].item(row) == store.flags["face"].item(row)
        return is_known and math.cos(math.pi * store.read_posed("flip", row)) < 0

    def _card(self) -> Subject | None:
        """The hovered card, unless a widget that is pinned to it has a tooltip of its own."""
        card, world, pointed = self._pointer.hovered, self._world, self._pointer.pointed
        if card is None or (
            isinstance(pointed, Widget) and pointed.tooltip and pointed.parent is card
        ):
            return None
        hover: HoverSystem | None = world.systems.get(HoverSystem)
        behavior = hover and hover.of(hover.nearest(card))
        tooltip, preview = world.tooltips.get(row_of(card)), bool(behavior and behavior.preview)
        if not (tooltip or preview or art_impl(self._stage.art).cards):
            return None
        if not self._shows_face(card) or is_moving(card):
            return None
        text, neighbours = partial(_text, tooltip, card), partial(self._neighbours, card)
        return Subject(card, self._box(card), Likeness.of_card(card), text, preview, neighbours)

    def _widget(self) -> Subject | None:
        """The one that is pointed at, or the nearest container round it, that has a tooltip."""
        for widget in lineage(self._pointer.pointed):
            if isinstance(widget, Widget) and widget.tooltip:
                box = self._around(_corners(widget.bounds), widget.layer)
                return Subject(widget, box, None, partial(_text, widget.tooltip, widget))
        return None

    def _neighbours(self, card: Card) -> list[Bounds]:
        """The boxes of the nearest other cards of its layer, and of a question's strip."""
        store, own = self._world.store, row_of(card)
        rows, flags = store.order.rows(), store.flags
        is_alike = flags["layer_number"][rows] == flags["layer_number"][own]
        rows = rows[is_alike & (flags["parent"][rows] == 0) & (rows != own)]
        x, y = store.posed("x"), store.posed("y")
        # One of each pile will do.
        places, first = np.unique(np.round((x[rows] + 1j * y[rows]) / 16), return_index=True)
        nearest = rows[first[abs(16 * places - complex(x[own], y[own])).argsort()]]
        rows = nearest[:_MOST_NEIGHBOURS]
        width = flags["width"][rows] * abs(store.posed("scale_x")[rows])
        height = flags["height"][rows] * abs(store.posed("scale_y")[rows])
        poses = np.column_stack([x[rows], y[rows], width, height, store.posed("angle")[rows]])
        boxes = [self._around(_corners(bounds_of(*pose)), card.layer) for pose in poses.tolist()]
        strips = (each for each in self._stage.hud.widgets if each.z == STRIP_Z)
        return boxes + [self._around(_corners(each.bounds), each.layer) for each in strips]

    def _box(self, thing: AimTarget) -> Bounds:
        """Round a zone; or round a card both at rest and raised, but for any wobble."""
        if not isinstance(thing, Card):
            return self._around(_corners(thing.bounds), thing.layer)
        resting = self._pointer.picker.outline(row_of(thing))
        raised = self._pointer.raised(thing, resting) if thing is self._pointer.hovered else resting
        corners = []
        for outline, x, y in product((resting, raised), (-0.5, 0.5), (-0.5, 0.5)):
            turn = math.radians(outline.angle)
            offset = complex(x * outline.width, y * outline.height)
            offset *= complex(math.cos(turn), -math.sin(turn))
            corners.append((float(outline.x) + offset.real, float(outline.y) + offset.imag))
        return self._around(corners, thing.layer)

    def _around(self, points: Iterable[tuple[float, float]], layer: str) -> Bounds:
        """The box in the `WindowSpace` round some points of a layer."""
        if layer != "window":
            camera, space = self._stage.canvas.camera_of(layer), self._stage.window_space
            points = [space.from_window(*camera.project(point)) for point in points]
        xs, ys = zip(*points, strict=True)
        return Bounds(min(xs), max(xs), min(ys), max(ys))


def _corners(box: Bounds) -> Iterable[tuple[float, float]]:
    return product(box[:2], box[2:])


def _text(tooltip: object, owner: object) -> object:
    return tooltip(owner) if callable(tooltip) else tooltip

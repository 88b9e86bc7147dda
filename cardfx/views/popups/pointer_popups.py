"""`PointerPopups`: decides what the tooltip, the preview and the aim arrow are to show."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

from cardfx.art.card_art import art_impl
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.pose import Bounds
from cardfx.feel.behaviors.hover import HoverSystem
from cardfx.input.pointer import pointer_impl
from cardfx.render.ui.primitives import WHITE, mix
from cardfx.views.popups.aim_arrow import AimArrow
from cardfx.views.popups.card_popup import CardPopup, Subject
from cardfx.views.popups.copies import Likeness
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.input.aim_session import AimSession, AimTarget
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.dialogs.dialog_stack import DialogStack
    from cardfx.views.stage import Stage


class PointerPopups:
    """Follows the hovered or focused card, of the game or of a dialog, and any aim."""

    def __init__(self, stage: Stage, dialogs: DialogStack) -> None:
        self._dialogs = dialogs
        self._stage, self._world = stage, world_impl(stage.world)
        self._pointer = pointer_impl(stage.world.pointer)
        self.popup, self.arrow = CardPopup(stage), AimArrow()
        self._about: Card | None = None
        self._look: object = None

    def update(self, dt: float) -> None:
        pointer = self._pointer
        self._close_if_barred()
        if pointer.aim is not None and pointer.aim.holds():
            self._update_arrow(dt, pointer.aim)
        else:
            self.arrow.hide()
        subject = self._dialogs.subject() or self._hovered()
        if subject is not None:
            self._about = subject.key if isinstance(subject.key, Card) else None
        self.popup.update(dt, subject)
        popup = self.popup.level, self.popup.texts, self.popup.tooltip_box, self.popup.preview_box
        look = popup, self.arrow.primitives
        if look != self._look:
            self._look = look
            self._world.touch()

    def draw(self, ui: UiRenderer) -> None:
        self._close_if_barred()
        arrow = self.arrow.primitives if self._pointer.aim else []
        if arrow or self.popup.shows:
            with self._stage.window_space.drawing(ui):
                ui.draw("aim arrow", arrow)
                self.popup.draw(ui)

    def _close_if_barred(self) -> None:
        """A popup does not even fade out over a drag or an aim, or once its card has turned."""
        busy, card = self._pointer.drag or self._pointer.aim, self._about
        if self.popup.shows and (busy or (card and not self._shows_face(card))):
            self.popup.close()

    def _shows_face(self, card: Card) -> bool:
        """Its truth is face up, and so is its picture, which lags while a move waits."""
        if not (card.alive and card.face_up):
            return False
        store, row = self._world.store, row_of(card)
        is_known = 0 != store.flags["shown"].item(row) == store.flags["face"].item(row)
        return is_known and math.cos(math.pi * store.read_posed("flip", row)) < 0

    def _hovered(self) -> Subject | None:
        pointer, world = self._pointer, self._world
        if (card := pointer.hovered) is None or pointer.drag or pointer.aim:
            return None
        hover: HoverSystem | None = world.systems.get(HoverSystem)
        behavior = hover and hover.of(hover.nearest(card))
        tooltip, preview = world.tooltips.get(row_of(card)), bool(behavior and behavior.preview)
        if not (tooltip or preview or art_impl(self._stage.art).cards):
            return None
        if not self._shows_face(card) or is_moving(card):
            return None
        text = (lambda: tooltip(card)) if callable(tooltip) else (lambda: tooltip)
        return Subject(card, self._box(card), Likeness.of_card(card), text, preview)

    def _update_arrow(self, dt: float, aim: AimSession) -> None:
        target = None if aim.target is None else (aim.target, self._box(aim.target))
        tip = self._around([aim.tip], "table")
        self.arrow.update(
            dt,
            self._box(aim.card),
            complex(tip.left, tip.top),
            target,
            mix(self._stage.theme.accent, WHITE, 0.2),
            still=self._world.clock.reduced_motion,
        )

    def _box(self, thing: AimTarget) -> Bounds:
        """Round a zone; or round a card both at rest and raised, but for any wobble."""
        if not isinstance(thing, Card):
            return self._around(product(thing.bounds[:2], thing.bounds[2:]), thing.layer)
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
        stage = self._stage
        camera = stage.canvas.camera_of(layer)
        seen = [stage.window_space.from_window(*camera.project(point)) for point in points]
        xs, ys = zip(*seen, strict=True)
        return Bounds(min(xs), max(xs), min(ys), max(ys))

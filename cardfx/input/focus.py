"""`Focus`: the card, empty zone or control that the keyboard or a controller has chosen."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.schema import GOLD, TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.control import Control, lineage
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.highlights import Highlights, glow
from cardfx.input.layer_coordinates import centre, layer_of
from cardfx.input.navigation import Places, card_places, control_points, toward
from cardfx.input.picking import Picker

Focusable: TypeAlias = Card | DropTarget | Control

_GLOW = 0.55
_CONTROL_SIZE = (110.0, 44.0)  # how far out of line two may be, and still be in one row or column


class Focus:
    """At most one of `card` and `control` is set."""

    def __init__(
        self, world: WorldImpl, picker: Picker, zones: Callable[[], list[DropTarget]]
    ) -> None:
        self._world, self._picker, self._zones = world, picker, zones
        self.color: tuple[float, ...] = GOLD
        self.card: Card | None = None
        self.zone: DropTarget | None = None
        """The focused zone, or the one that the card was in when it was chosen."""
        self.control: Control | None = None
        self.on_first_key: Callable[[], None] = lambda: None
        """Called once a key has shown it, to move it somewhere more useful."""
        self._place: tuple[float, float] | None = None  # where it was last among the cards
        self._count = 0
        self._lights = Highlights(world)
        self._lit: Card | None = None

    @property
    def target(self) -> Focusable | None:
        if self.control is not None:
            return self.control
        return self.zone if self.card is None else self.card

    @property
    def on(self) -> bool:
        return not (self.card is None and self.zone is None and self.control is None)

    def set(self, target: Focusable | None) -> None:
        """Move it. A destroyed card counts as None."""
        if target is not self.target:
            self._world.touch()
        if self.zone is not None:
            self.zone.focused = False
        self.card = self.zone = self.control = None
        if isinstance(target, Control):
            self.control = target
        elif isinstance(target, Card):
            if target.alive:
                self.card, self.zone = target, target_of(target)
                self._place = self._picker.layers.place(target)
        elif target is not None:
            self.zone, target.focused = target, True
            self._place = self._picker.layers.place(target)
        self._count = 0 if self.zone is None else len(self.zone.cards)

    def show(self, controls: Sequence[Control], *, cards: bool) -> bool:
        """Put it where it was last among the `cards`, or else on a control. False if on neither."""
        if cards and len((places := self._places()).points):
            # The player's own cards are at the bottom.
            low, high = places.points.min(0), places.points.max(0)
            start = self._place or ((low[0] + high[0]) / 2, low[1])
            self.set(places.thing(_nearest(places.points, start)))
        elif controls:
            in_sight = [each for each in controls if each.hit_test(*centre(each))] or controls
            self.set(next((each for each in in_sight if each.prefers_focus), in_sight[0]))
        return self.on

    def return_to_cards(self, controls: Sequence[Control]) -> None:
        """If it is on one of these, put it where it was last among the cards."""
        if self.control in controls:
            self.set(None)
            self.show((), cards=True)

    def step(self, dx: float, dy: float, controls: Sequence[Control], *, cards: bool) -> None:
        """Go to the next thing in a direction: one of `controls`, or one of the `cards`."""
        layers, control, card = self._picker.layers, self.control, self.card
        if control is None:
            self.set(self.target)
            layer, start = TABLE, self._place or (0.0, 0.0)
            size = np.multiply(card.size, abs(card.scale)) if card else self._world.card_size
        else:
            layer, start, size = layer_of(control), centre(control), _CONTROL_SIZE
        way = start, dx, dy, (size[0], size[1])

        def among(some: Sequence[Control], places: Places | None = None) -> Focusable | None:
            points = control_points(some, layers, layer, start, dx, dy)
            if places is not None:
                xs, ys = places.points.T
                others = np.stack(layers.point(xs, ys, TABLE, layer), 1)
                points = np.concatenate((points, others))
            if (found := toward(points, *way)) is None:
                return None
            is_control = places is None or found < len(some)
            return some[found] if is_control else places.thing(found - len(some))  # type: ignore[union-attr]

        # In whatever scrolls, the things out of sight come before anything outside it.
        found, clips = None, self._world.clips
        others = [each for each in controls if each is not control]
        for outer in (each for each in lineage(control) if each.scroller and each.scroller.most):
            if found is None:
                found = among([each for each in others if outer in lineage(each)])
        if card and self.zone and clips and clips.numbers()[row_of(card)]:
            found = among([], self._places(self.zone))
        if found is None:
            in_sight = [each for each in others if each.hit_test(*centre(each))]
            found = among(in_sight, self._places() if cards else None)
        if found is not None:
            self.set(found)

    def catch_up(self) -> None:
        """When the card leaves its zone or is buried, the focus stays at that spot in the zone."""
        card, zone = self.card, self.zone
        if zone is not None and not (zone.visible and zone in self._zones()):
            self.set(None)
        elif card is not None and not (card.alive and card.visible and target_of(card) is zone):
            if zone is not None:
                self._stay_in(zone)
            else:
                self.set(card if card.alive and card.visible else None)
        elif zone is not None and len(zone.cards) != self._count:
            self.set(card or zone)
            self._stay_in(zone)

    def keep_among(self, reachable: Sequence[Control]) -> None:
        """When its control goes or is disabled, the focus moves to the nearest that is left."""
        control = self.control
        if control is not None and not (control.takes_focus and control in reachable):
            place = self._picker.layers.place
            # A text field would take the keyboard unasked, and one that goes leaves no focus.
            heirs = [each for each in reachable if each.takes_focus and not each.takes_text]
            heirs = [] if control.takes_text else heirs
            here = place(control)
            self.set(min(heirs, key=lambda each: math.dist(place(each), here), default=None))

    def update_light(self, dt: float) -> None:
        if self.card is not self._lit:
            if self._lit is not None:
                self._lights.set(self._lit, {})
            self._lit = self.card
        if self.card is not None:
            self._lights.set(self.card, glow(_GLOW, 1.0, self.color))
        self._lights.update(dt, self._world.timing.feel.tilt)

    def before_destroy(self, rows: Ints) -> None:
        self._lights.before_destroy(rows)

    def _places(self, zone: DropTarget | None = None) -> Places:
        zones = self._zones() if zone is None else [zone]
        return card_places(self._world, self._picker, zones, loose=zone is None)

    def _stay_in(self, zone: DropTarget) -> None:
        places = self._places(zone)
        found = len(places.points) and places.thing(_nearest(places.points, self._place or (0, 0)))
        self.set(found or zone)


def _nearest(points: Floats, to: tuple[float, float]) -> int:
    return int(np.hypot(*(points - to).T).argmin())

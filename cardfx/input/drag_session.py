"""Cards in the player's grip: where they are aimed, and which zone would take them."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from cardfx.entities.card import Card, is_moving, row_of, world_of
from cardfx.entities.group import CardGroup, group_rows
from cardfx.entities.pose import Bounds
from cardfx.entities.storage.store import IN_HAND
from cardfx.input.drop_choice import choose_target
from cardfx.input.drop_target import DropTarget, resting_place, target_of
from cardfx.input.layer_coordinates import LayerCoordinates, layer_of
from cardfx.input.navigation import toward

_HELD_ASIDE = (0.1, 0.2)  # in card sizes: a card carried by keyboard leaves its target in view


class _Stop(NamedTuple):
    """A place that the keyboard can carry cards to."""

    x: float
    y: float
    zone: DropTarget | None
    position: int | None


class DragSession:
    """One drag, from the grab to the drop. `DragBehavior` adds the motion."""

    def __init__(
        self, card: Card, cards: CardGroup, layers: LayerCoordinates, *, reorder: bool
    ) -> None:
        self.card, self.cards = card, cards
        self.world = world_of(card)
        self.home = target_of(card)
        self.origins = [(each, target_of(each)) for each in cards]
        self.reorder = reorder and self.home is not None
        self.reorder &= all(zone is self.home for _, zone in self.origins)
        self.layer, self._layers = layer_of(card), layers
        self.x, self.y = card.x, card.y
        """Where the card's centre is heading, in the coordinates of its layer."""
        self.grip: tuple[float, float] | None = None
        """From that centre to the pointer; None if the keyboard is carrying."""
        self.zone: DropTarget | None = None
        self.index: int | None = None
        self.lost = False
        """Whether it ended because the game took the cards."""
        self.allowed: Callable[[], bool] = lambda: True
        self.to: Collection[object] | None = None
        """The only `Zone`s that accept the cards, in place of each zone's own `accepts`."""
        self.waits = False
        """Whether the game holds the drop, so that the cards stay where they fell."""
        self.has_ended = False
        self._zones: list[DropTarget] = []
        self._accepting: list[DropTarget] = []
        self._asked: list[tuple[DropTarget, bool, int, object]] | None = None
        self._begun = False
        self._gap: int | None = None
        self._stop = self._start = _Stop(self.x, self.y, None, None)

    @property
    def by_keys(self) -> bool:
        return self.grip is None

    def begin(self, grip: tuple[float, float] | None) -> None:
        self._begun, self.grip = True, grip
        for zone, cards in self._by_zone().items():
            zone.grip(cards)
        self.world.store.set_flag("band", group_rows(self.cards), IN_HAND)
        if grip is None:
            self._start = self._home_stop()
            self._go_to(self._start)

    def holds(self) -> bool:
        """False once the game has moved, hidden or destroyed any of the cards."""
        return len(self.kept()) == len(self.origins)

    def kept(self) -> list[Card]:
        """The cards that the game has left alone."""
        bands = self.world.store.flags["band"]
        return [
            card
            for card, zone in (self.origins if self.allowed() else ())
            if card.alive
            and card.visible
            and target_of(card) is zone
            and not is_moving(card)
            and (not self._begun or bands[row_of(card)] == IN_HAND)
        ]

    def still_waits(self) -> bool:
        """Whether any card of a held drop has yet to be taken away by a move, or sent home."""
        bands = self.world.store.flags["band"]
        return self.waits and any(
            card.alive
            and bands[row_of(card)] == IN_HAND
            and (target_of(card) is zone or is_moving(card))
            for card, zone in self.origins
        )

    def ask(self, zones: list[DropTarget]) -> bool:
        """Ask the zones whether they accept the cards, if any has changed. Says whether one had."""
        state = [(zone, zone.visible, len(zone.cards), zone.accepts) for zone in zones]
        if state == self._asked:
            return False
        self._asked, self._zones, self._accepting = state, zones, []
        try:
            self._accepting = [zone for zone in zones if zone.visible and self._accepted_by(zone)]
        finally:
            if self.zone not in self._accepting:
                self.zone = self.index = None
        return True

    def retarget(self, zones: Collection[object]) -> None:
        """Change `to` in the middle of the drag."""
        self.to, self._asked = zones, None

    def aim(self, x: float, y: float) -> None:
        """Head for a point, and choose the zone that the card would fall in there."""
        self.x, self.y = x, y
        width, height = self._size()
        box = Bounds(x - width / 2, x + width / 2, y - height / 2, y + height / 2)
        boxes = {
            each: self._layers.bounds(each, self.layer) for each in self._zones if each.visible
        }
        zone = choose_target(box, boxes, self._accepting, self.home if self.reorder else None)
        if zone is None:
            plates = {z: self._layers.bounds(z.plate, self.layer) for z in boxes if z.plate}
            zone = choose_target(box, plates, self._accepting, None)
        if zone is not None:
            x, y = self._layers.point(x, y, self.layer, layer_of(zone))
        self._choose(zone, zone.index_at(x, y, self.cards) if zone else None)

    def aim_again(self) -> None:
        """The zones have changed under the cards."""
        if self.grip:
            self.aim(self.x, self.y)
            return
        if self.home is not None:
            self._start = self._home_stop()
        here = self._stop
        stops = [stop for stop in self._stops() if stop.zone is here.zone]
        stops.sort(key=lambda stop: abs((stop.position or 0) - (here.position or 0)))
        self._go_to(stops[0] if stops else self._start)

    def step_toward(self, dx: float, dy: float) -> None:
        """Carry the cards by keyboard to the next place in a direction."""
        stops, here, size = self._stops(), self._stop, self._size()
        if self.home is None and not stops:
            step = size[0] / 2 / math.hypot(dx, dy)
            self._go_to(here._replace(x=here.x + dx * step, y=here.y + dy * step))
            return
        if not self.reorder:
            stops.append(self._start)
        stops = [stop for stop in stops if stop[2:] != here[2:]]
        points = np.array([stop[:2] for stop in stops]).reshape(-1, 2)
        if (found := toward(points, (here.x, here.y), dx, dy, size)) is not None:
            self._go_to(stops[found])

    def clear_lights(self) -> None:
        self.world.touch()
        for zone in self._zones:
            zone.drop_light = 0.0

    def end(self) -> None:
        """Give the cards back to their zones."""
        if not self.has_ended:
            self.has_ended, self.waits = True, False
            with self.world.clock:
                self._open_gap(None)
                for zone, cards in self._by_zone().items():
                    zone.ungrip(cards)

    # What the motion supplies.

    def with_cards(self, cards: CardGroup) -> DragSession:
        """A new drag like this one, of fewer cards."""
        raise NotImplementedError

    def goal(self, card: Card) -> tuple[float, float]:
        """Where one of the cards is heading."""
        raise NotImplementedError

    def step(self, dt: float) -> None:
        """Follow the aim for `dt` seconds."""
        raise NotImplementedError

    def set_down(self, *, back: bool = False) -> None:
        """Leave the cards where they are aimed or, with `back`, where they were picked up."""
        raise NotImplementedError

    def _size(self) -> tuple[float, float]:
        width, height = self.card.size
        return width * abs(self.card.scale_x), height * abs(self.card.scale_y)

    def _choose(self, zone: DropTarget | None, index: int | None) -> None:
        self.zone, self.index = zone, index
        self.world.touch()
        for each in self._zones:
            lit = each in self._accepting and each is not self.home
            each.drop_light = (1.0 if each is zone else 0.5) if lit else 0.0
        self._open_gap(index if self.reorder and zone is self.home else None)

    def _stops(self) -> list[_Stop]:
        """Each zone that would take the cards, and each position in a hand that reorders."""
        stops = []
        for zone in self._accepting:
            if zone is not self.home:
                x, y = self._layers.place(zone.cards[-1] if zone.cards else zone, self.layer)
                stops.append(_Stop(x, y, zone, len(zone.cards)))
        if self.reorder and self.home is not None:
            lead, slots = self.cards.index(self.card), self.home.slots()
            for index in range(len(slots) - len(self.cards) + 1):
                x, y, *_ = slots[index + lead]
                stops.append(_Stop(x, y, self.home, index))
        return stops

    def _home_stop(self) -> _Stop:
        x, y = resting_place(self.card)
        if self.home is None or self.home not in self._accepting:
            return _Stop(x, y, None, None)
        before = self.home.cards[: self.home.cards.index(self.card)]
        return _Stop(x, y, self.home, sum(card not in self.cards for card in before))

    def _go_to(self, stop: _Stop) -> None:
        self._stop, self.x, self.y = stop, stop.x, stop.y
        width, height = self._size()
        if stop.zone is not None and stop.zone is not self.home:
            # On the side that it came from, which is sure to be on the canvas.
            self.x += _HELD_ASIDE[0] * width
            self.y += _HELD_ASIDE[1] * height * (1 if stop.y < self._start.y - height else -1)
        elif self.home is not None:
            self.y += _HELD_ASIDE[1] * height / 2
        self._choose(stop.zone, stop.position)

    def _open_gap(self, index: int | None) -> None:
        if index != self._gap and self.home is not None:
            self._gap = index
            self.home.open_gap([card for card in self.cards if card.alive], index)

    def _accepted_by(self, zone: DropTarget) -> bool:
        if zone is self.home and self.reorder:
            return True
        if self.to is not None:
            return any(zone.zone is each for each in self.to)
        return bool(zone.accepts(self.cards) if callable(zone.accepts) else zone.accepts)

    def _by_zone(self) -> dict[DropTarget, list[Card]]:
        zones: dict[DropTarget, list[Card]] = {}
        for card, zone in self.origins:
            if zone is not None and card.alive:
                zones.setdefault(zone, []).append(card)
        return zones

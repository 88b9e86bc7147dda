"""A card being aimed: its targets, and the one that the arrow has snapped to."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from cardfx.entities.card import Card, is_moving, world_of
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.layer_coordinates import LayerCoordinates
from cardfx.input.navigation import toward

_MAGNET = 18.0  # pixels beside a target from which the arrow snaps to it


class AimSession:
    """One aim, from the grab to the release. The card stays in its place."""

    def __init__(
        self,
        card: Card,
        targets: list[Card | DropTarget],
        layers: LayerCoordinates,
        allowed: Callable[[], bool],
    ) -> None:
        self.card, self.targets = card, targets
        self.target: Card | DropTarget | None = None
        self.by_keys = False
        self._layers = layers
        self._point = self._place(card)
        self._home, self._allowed = target_of(card), allowed

    @property
    def tip(self) -> tuple[float, float]:
        """Where the arrow ends, in the table's coordinates."""
        return self._point if self.target is None else self._place(self.target)

    def holds(self) -> bool:
        """Drop the targets that have gone. False once all have, or the game has taken the card."""
        self.targets = [each for each in self.targets if _is_there(each)]
        if self.target not in self.targets:
            self.target = None
        card = self.card
        stays = _is_there(card) and target_of(card) is self._home and not is_moving(card)
        return stays and bool(self.targets) and self._allowed()

    def point_at(self, x: float, y: float, under: Card | None) -> None:
        """Follow the mouse. `under` is the topmost card there."""
        self._point = x, y
        if under in self.targets:
            self.target = under
            return
        near = [each for each in self.targets if self._gap(each, x, y) <= _MAGNET]
        self.target = min(near, key=lambda each: self._rank(each, x, y), default=None)

    def choose_nearest(self) -> None:
        self.target = min(self.targets, key=lambda each: math.dist(self._place(each), self._point))
        self._point = self._place(self.target)

    def step_toward(self, dx: float, dy: float) -> None:
        """Go by keyboard to the next target in a direction."""
        points = np.array([self._place(each) for each in self.targets])
        if (found := toward(points, self.tip, dx, dy, world_of(self.card).card_size)) is not None:
            self.target = self.targets[found]
            self._point = self._place(self.target)

    def _place(self, target: Card | DropTarget) -> tuple[float, float]:
        box = self._layers.bounds(target)
        return (box.left + box.right) / 2, (box.bottom + box.top) / 2

    def _gap(self, target: Card | DropTarget, x: float, y: float) -> float:
        box = self._layers.bounds(target)
        return math.hypot(max(box.left - x, 0, x - box.right), max(box.bottom - y, 0, y - box.top))

    def _rank(self, target: Card | DropTarget, x: float, y: float) -> tuple[bool, float, float]:
        """A card before a zone, which may hold it; then the nearer."""
        return (
            not isinstance(target, Card),
            self._gap(target, x, y),
            math.dist(self._place(target), (x, y)),
        )


def _is_there(target: Card | DropTarget) -> bool:
    return (not isinstance(target, Card) or target.alive) and target.visible

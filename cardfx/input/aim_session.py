"""A card being aimed: its targets, and the one that the arrow has snapped to."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from cardfx.entities.card import Card, is_moving, row_of, world_of
from cardfx.entities.pose import Bounds
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.layer_coordinates import LayerCoordinates
from cardfx.input.navigation import toward

_MAGNET = 18.0  # pixels beside a target from which the arrow snaps to it


class SpriteTarget:
    """An Arcade sprite as a target, in the table's coordinates."""

    layer = "table"

    def __init__(self, sprite: Any) -> None:
        self.sprite = sprite
        self._was_listed = bool(sprite.sprite_lists)

    @staticmethod
    def is_sprite(thing: object) -> bool:
        return all(hasattr(thing, name) for name in ("sprite_lists", "center_x", "width"))

    @property
    def visible(self) -> bool:
        """False once it is hidden, or has been killed: taken out of all its lists."""
        sprite = self.sprite
        return bool(
            sprite.visible and sprite.alpha and (sprite.sprite_lists or not self._was_listed)
        )

    @property
    def bounds(self) -> Bounds:
        sprite = self.sprite
        return Bounds(sprite.left, sprite.right, sprite.bottom, sprite.top)


AimTarget: TypeAlias = Card | DropTarget | SpriteTarget


class AimSession:
    """One aim, from the grab to the release. The card stays in its place.

    Args:
        targets: Each target, with the card, zone or sprite that the game knows it as.
    """

    def __init__(
        self,
        card: Card,
        targets: dict[AimTarget, Any],
        layers: LayerCoordinates,
        allowed: Callable[[], bool],
    ) -> None:
        self.card, self.targets = card, targets
        self.target: AimTarget | None = None
        self.by_keys = False
        self._layers, self._allowed = layers, allowed
        self._point = self._place(card)
        self._homes = {each: target_of(each) for each in (card, *targets) if isinstance(each, Card)}

    @property
    def tip(self) -> tuple[float, float]:
        """Where the arrow ends, in the table's coordinates."""
        return self._point if self.target is None else self._place(self.target)

    def holds(self) -> bool:
        """Drop the targets that have gone. False once all have, or the game has taken the card."""
        self.targets = {each: named for each, named in self.targets.items() if self._is_there(each)}
        if self.target not in self.targets:
            self.target = None
        stays = self._is_there(self.card) and not is_moving(self.card)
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
            self.target = list(self.targets)[found]
            self._point = self._place(self.target)

    def _is_there(self, target: AimTarget) -> bool:
        """A card has gone once it cannot be seen, or a move has taken it from its zone."""
        if not isinstance(target, Card):
            return target.visible
        if not (target.alive and target.visible and target.opacity > 0 and target.dissolve < 1):
            return False
        zone = target_of(target)
        is_leaving = zone is None and world_of(target).store.flags["journeys"][row_of(target)]
        return zone is self._homes[target] and not is_leaving

    def _place(self, target: AimTarget) -> tuple[float, float]:
        box = self._layers.bounds(target)
        return (box.left + box.right) / 2, (box.bottom + box.top) / 2

    def _gap(self, target: AimTarget, x: float, y: float) -> float:
        box = self._layers.bounds(target)
        return math.hypot(max(box.left - x, 0, x - box.right), max(box.bottom - y, 0, y - box.top))

    def _rank(self, target: AimTarget, x: float, y: float) -> tuple[bool, float, float]:
        """A card or a sprite before a zone, which may hold it; then the nearer."""
        return (
            not isinstance(target, Card | SpriteTarget),
            self._gap(target, x, y),
            math.dist(self._place(target), (x, y)),
        )

"""`AimBehavior`: cards that are played by pointing an arrow at a target."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from cardfx.common.arrays import Ints
from cardfx.common.validation import shown
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.components.behavior import Behavior
from cardfx.entities.storage.store import IN_HAND, ON_TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.feel.behaviors.behavior_system import BehaviorSystem, takes_a_card
from cardfx.input.aim_session import AimSession, AimTarget, SpriteTarget
from cardfx.input.highlights import Highlights, Look, glow

_RAISED = {"y": 22.0, "scale_x": 0.08, "scale_y": 0.08, "lift": 0.6}
_OFFERED = glow(0.5, 0.7, (255.0, 170.0, 70.0))
_SNAPPED = {**glow(1.0, 1.0, (255.0, 80.0, 50.0)), "scale_x": 0.07, "scale_y": 0.07}


@attrs.frozen
class AimBehavior(Behavior):
    """Lets the player point an arrow from a card to one of its targets.

    The game hears of it through `on_card_aim`. A card that has no targets drags, if it can.
    """

    targets: Callable[[Card], Iterable[Any] | None] = attrs.field(
        validator=takes_a_card(required=True)
    )
    """Given the card, lists the cards, zones and Arcade sprites that it may be aimed at now."""


class _AimSystem(BehaviorSystem[AimBehavior]):
    """Starts aims, and lights the card and its targets meanwhile."""

    kind = AimBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._highlights = Highlights(world)
        self._lit: dict[AimTarget, Look] = {}
        self._raised: Card | None = None

    def update(self, dt: float) -> None:
        self._highlights.update(dt, self.world.timing.feel.hover)

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        self._highlights.before_destroy(rows)

    def start_aim(self, card: Card) -> AimSession | None:
        behavior = self.of(card)
        if behavior is None or is_moving(card) or (named := behavior.targets(card)) is None:
            return None
        if not isinstance(named, Iterable):
            raise ValueError(f"targets must return a list of cards and zones, not {shown(named)}")
        targets = {self._target(each): each for each in named}
        return AimSession(
            card, targets, self.pointer.picker.layers, lambda: self.of(card) is not None
        )

    def _target(self, named: Any) -> AimTarget:
        if isinstance(named, Card):
            self.world.rows_of(named)
            return named
        if SpriteTarget.is_sprite(named):
            return SpriteTarget(named)
        for target in self.pointer.targets:
            if target.zone is named:
                return target
        raise ValueError(
            f"a target is a sprite, or a card or a zone of this world, not {shown(named)}"
        )

    def show_aim(self, aim: AimSession | None) -> None:
        lit: dict[AimTarget, Look] = {}
        if aim:
            lit = {each: _SNAPPED if each is aim.target else _OFFERED for each in aim.targets}
            lit[aim.card] = {**lit.get(aim.card, {}), **_RAISED}
        for each in self._lit.keys() | lit.keys():
            look = lit.get(each, {})
            if isinstance(each, Card):
                self._highlights.set(each, look)
            elif not isinstance(each, SpriteTarget):
                each.drop_light = 1.0 if look is _SNAPPED else 0.5 * bool(look)
        if lit != self._lit:
            self.world.touch()
        self._lit = lit
        self._raise(aim.card if aim else None)

    def _raise(self, card: Card | None) -> None:
        store, former, self._raised = self.world.store, self._raised, card
        if card is former:
            return
        if former is not None and former.alive and store.flags["band"][row_of(former)] == IN_HAND:
            store.set_flag("band", row_of(former), ON_TABLE)
        if card is not None:
            store.set_flag("band", row_of(card), IN_HAND)

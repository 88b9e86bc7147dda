"""`SelectBehavior`: cards that a click raises or lowers, to be played together."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from cardfx.common.arrays import Ints
from cardfx.common.validation import whole
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.components.behavior import Behavior
from cardfx.entities.world_impl import WorldImpl
from cardfx.feel import effects
from cardfx.feel.behaviors.behavior_system import BehaviorSystem, takes_a_card, upright
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.highlights import Highlights

_RISE = 0.16  # of the card's height
_DIMMED = {"brightness": -0.42}
_ASKED_A_FRAME = 16  # cards, so that a large zone costs no more than a hand


def _a_count(behavior: object, field: attrs.Attribute[Any], value: object) -> None:
    if value is not None:
        whole("SelectBehavior's most", value, 1)


@attrs.frozen
class SelectBehavior(Behavior):
    """Lets the player choose cards of a zone by clicking them. `zone.selected` has the choice."""

    most: int | None = attrs.field(default=None, validator=_a_count)
    """How many may be selected at once. With 1, a click on another card selects that instead."""
    can_select: Callable[[Card], object] | None = attrs.field(
        default=None, validator=takes_a_card()
    )
    """Given a card, says whether it may be selected now. Those that may not are dimmed."""


class SelectSystem(BehaviorSystem[SelectBehavior]):
    """Knows which cards are selected, and shows it."""

    kind = SelectBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._selected: dict[Card, None] = {}
        self._laid_out: dict[DropTarget | None, int] = {}
        """The version of each zone when its cards' rises were worked out; -1 to do so again."""
        self._highlights = Highlights(world, pickable=True)
        self._to_ask: deque[Card] = deque()
        """The cards that have a `can_select`, whose answer may change at any time."""
        self._asking: set[Card] = set()

    def among(self, cards: Iterable[Card]) -> list[Card]:
        """Those of some cards that are selected, in their order."""
        return [card for card in cards if card in self._selected]

    def assign(self, cards: Sequence[Card], chosen: Sequence[Card]) -> None:
        """Of a zone's `cards`, select just `chosen`. No event is raised."""
        held, wanted = set(cards), set(chosen)
        for card in chosen:
            if card not in held:
                raise ValueError(f"{card!r} cannot be selected, since it is not in the zone")
            if (behavior := self.of(card)) and len(chosen) > (behavior.most or math.inf):
                raise ValueError(f"at most {behavior.most} may be selected, not {len(chosen)}")
        for card in (*self.among(cards), *chosen):
            self._set(card, card in wanted)

    def gained(self, cards: Iterable[Card], behavior: SelectBehavior) -> None:
        if behavior.can_select:
            fresh = [card for card in cards if card not in self._asking]
            self._asking.update(fresh)
            self._to_ask.extend(fresh)

    def detached(self, rows: Ints) -> None:
        for card in self.world.group(rows):
            self._set(card, False)

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        self._highlights.before_destroy(rows)
        if self._selected:
            gone = set(rows.tolist())
            self._selected = {card: None for card in self._selected if row_of(card) not in gone}

    def before_hover(self, dt: float) -> None:
        self.world.clock.nest(lambda: self._update(dt))  # `can_select` is the game's, and may raise

    def _update(self, dt: float) -> None:
        for _ in range(min(len(self._to_ask), _ASKED_A_FRAME)):
            card = self._to_ask.popleft()
            behavior = self.of(card)
            if behavior and behavior.can_select:
                self._to_ask.append(card)
            else:
                self._asking.discard(card)
            if card not in self._selected:
                self._highlights.set(card, {} if self._allows(card) else _DIMMED)
        if any(
            version != (zone.version if zone else 0) for zone, version in self._laid_out.items()
        ):
            self._raise_selected()
        self._highlights.update(dt, self.world.timing.feel.hover)

    def _allows(self, card: Card) -> bool:
        behavior = self.of(card)
        return behavior is None or behavior.can_select is None or bool(behavior.can_select(card))

    def _neighbours(self, card: Card) -> list[Card]:
        """The selected cards of its zone, or of none."""
        zone = target_of(card)
        return self.among(zone.cards) if zone else [c for c in self._selected if not target_of(c)]

    def selected_with(self, card: Card) -> list[Card]:
        """The cards that a drag of this one carries."""
        return self._neighbours(card) if card in self._selected else [card]

    def clicked(self, card: Card) -> None:
        if (behavior := self.of(card)) is None or is_moving(card):
            return
        if card not in self._selected:
            others = self._neighbours(card)
            full = len(others) >= (behavior.most or math.inf) and behavior.most != 1
            if full or not self._allows(card):
                card.attach(effects.shake(0.5))
                self.pointer.emit("refuse", card, card.zone)
                return
            for other in others if behavior.most == 1 else ():
                self._set(other, False)
        self._set(card, card not in self._selected)
        self.pointer.emit("select", card, card.zone)

    def _set(self, card: Card, selected: bool) -> None:
        self._selected.pop(card, None)
        if selected:
            self._selected[card] = None
            self._laid_out[target_of(card)] = -1
        else:
            self._highlights.set(card, {})

    def _raise_selected(self) -> None:
        """Raise each selected card along its zone's upright, by a share of its height there."""
        zones = dict.fromkeys(map(target_of, self._selected))
        self._laid_out = {zone: zone.version if zone else 0 for zone in zones}
        scales = {
            card: slot[3]
            for zone in filter(None, zones)
            for card, slot in zip(zone.cards, zone.slots(), strict=True)
        }
        for card in self._selected:
            rise = _RISE * card.size[1] * scales.get(card, card.scale_y)
            turn = math.radians(upright(card))
            look = {"x": rise * math.sin(turn), "y": rise * math.cos(turn), "lift": 0.25}
            self._highlights.set(card, look)

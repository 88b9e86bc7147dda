"""Cards in the player's grip: where they are aimed, and which zone would take them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.entities.pose import Bounds
from cardfx.entities.store import IN_HAND

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.group import CardGroup
    from cardfx.table.zone import Zone

_FORGIVEN = 0.3  # how far outside a zone a card may fall, in card widths
_REORDER_REACH = 0.75  # a hand being sorted keeps its gap this far out, unless another zone is near
_REFUSAL = 0.6  # the pull of a zone that says no, so that a plain miss is not taken for a near one


class DragSession:
    """One drag, from the grab to the drop. `DragBehavior` adds the motion."""

    def __init__(self, card: Card, cards: CardGroup, *, reorder: bool) -> None:
        self.card, self.cards = card, cards
        self.world = card._world
        self.home = card.zone
        self.origins = [(each, each.zone) for each in cards]
        self.reorder = reorder and self.home is not None
        self.reorder &= all(zone is self.home for _, zone in self.origins)
        self.x, self.y = card.x, card.y
        """Where the card's centre is heading."""
        self.grip: tuple[float, float] | None = None
        """From that centre to the pointer; None if the keyboard is carrying."""
        self.zone: Zone | None = None
        self.index: int | None = None
        self.takers: list[Zone] = []
        """The zones that would accept the cards."""
        self.lost = False
        """Whether it ended because the game took the cards."""
        self.allowed: Callable[[], bool] = lambda: True
        self._begun = False
        self._gap: int | None = None
        self._asked: list[tuple[Zone, bool, int, object]] | None = None
        self.ask()

    def begin(self) -> None:
        self._begun = True
        for zone, cards in self._by_zone().items():
            zone._grip(cards)
        self.world._store.set_flag("layer", self.cards._rows, IN_HAND)

    def holds(self) -> bool:
        """False once the game has moved, hidden or destroyed any of the cards."""
        return self.allowed() and all(
            card.alive
            and card.visible
            and card._zone is zone
            and not is_moving(card)
            and (not self._begun or self._layer(card) == IN_HAND)
            for card, zone in self.origins
        )

    def ask(self) -> bool:
        """Ask the zones again if any has changed, and say whether one had."""
        state = [(zone, zone.visible, len(zone), zone.accepts) for zone in self.world._zones]
        if state == self._asked:
            return False
        self._asked, self.takers = state, []
        self.takers = [zone for zone, *_ in state if zone.visible and self._accepted_by(zone)]
        return True

    def aim(self, x: float, y: float) -> None:
        """Head for a point, and choose the zone that the card would fall in there."""
        self.x, self.y = x, y
        width, height = self.world.card_size
        width, height = width * abs(self.card.scale_x), height * abs(self.card.scale_y)
        box = Bounds(x - width / 2, x + width / 2, y - height / 2, y + height / 2)
        best, best_pull = None, (0.0, 0.0)
        for zone in self.world._zones:
            if zone.visible:
                bounds = zone.bounds
                pull = _cover(box, bounds, 0.0)
                if zone in self.takers:
                    pull += _cover(box, bounds, _FORGIVEN * width)
                else:
                    pull *= _REFUSAL
                if self.reorder and zone is self.home:
                    pull += 0.01 * _cover(box, bounds, _REORDER_REACH * width)
                rank = round(pull, 6), -bounds.width * bounds.height
                if rank > best_pull:
                    best, best_pull = zone, rank
        if best is None or best not in self.takers:
            self.choose(None, None)
        else:
            self.choose(best, best._index_at(x, y, self.cards))

    def choose(self, zone: Zone | None, index: int | None) -> None:
        self.zone, self.index = zone, index
        for each in self.world._zones:
            lit = each in self.takers and each is not self.home
            each._drop_light = (1.0 if each is zone else 0.5) if lit else 0.0
        self._open_gap(index if self.reorder and zone is self.home else None)

    def goal(self, card: Card) -> tuple[float, float]:
        """Where one of the cards is heading."""
        raise NotImplementedError

    def moved(self, card: Card) -> tuple[float, float]:
        """How far one of the cards went in the last step."""
        raise NotImplementedError

    def step(self, dt: float) -> None:
        """Follow the aim for `dt` seconds."""
        raise NotImplementedError

    def set_down(self, *, back: bool = False) -> None:
        """Leave the cards where they are aimed or, with `back`, where they were picked up."""
        raise NotImplementedError

    def darken(self) -> None:
        for zone in self.world._zones:
            zone._drop_light = 0.0

    def end(self) -> None:
        """Give the cards back to their zones."""
        self._open_gap(None)
        for zone, cards in self._by_zone().items():
            zone._ungrip(cards)

    def _layer(self, card: Card) -> int:
        return int(self.world._store.flags["layer"].item(card._row))

    def _open_gap(self, index: int | None) -> None:
        if index != self._gap and self.home is not None:
            self._gap = index
            self.home._open_gap([card for card in self.cards if card.alive], index)

    def _accepted_by(self, zone: Zone) -> bool:
        if zone is self.home and self.reorder:
            return True
        return bool(zone.accepts(self.cards) if callable(zone.accepts) else zone.accepts)

    def _by_zone(self) -> dict[Zone, list[Card]]:
        zones: dict[Zone, list[Card]] = {}
        for card, zone in self.origins:
            if zone is not None and card.alive:
                zones.setdefault(zone, []).append(card)
        return zones


def is_moving(card: Card) -> bool:
    """Whether a table move on the card has yet to end."""
    return card._zone is not None and card._zone._pending(card)


def _cover(card: Bounds, zone: Bounds, margin: float) -> float:
    """How much of the smaller box the two share, from 0 to 1, with a margin round the zone."""
    across = min(card.right, zone.right + margin) - max(card.left, zone.left - margin)
    up = min(card.top, zone.top + margin) - max(card.bottom, zone.bottom - margin)
    if across <= 0 or up <= 0:
        return 0.0
    whole = min(card.width, zone.width) * min(card.height, zone.height)
    return min(across * up / max(whole, 1e-9), 1.0)

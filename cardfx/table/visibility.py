"""`Visibility`: which seats may know each card. It shapes their states, and never the picture."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.system import System
from cardfx.entities.world_impl import WorldImpl
from cardfx.table.moves.request import MoveRequest, Style
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    Hands = frozenset[ZoneImpl]


class Viewer:
    """A seat or the spectators, and the keys that its states know cards by.

    The keys are its own, since the table's would tell it where a card had lain unseen.
    """

    def __init__(self, hand: ZoneImpl | None) -> None:
        self.hand = hand
        self.keys: dict[Card, str] = {}
        self._prefix = "spectator" if hand is None else f"hand {hand.table.hands.index(hand)}"
        self._count = 0

    def key_of(self, card: Card) -> str:
        """A card's key, which it is given now if it has none."""
        if card not in self.keys:
            self._count += 1
            self.keys[card] = f"{self._prefix}/{self._count}"
        return self.keys[card]


class Visibility(System):
    """The exceptions to the rule that a zone's `seen_by` sees its face-up cards."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.peeked: dict[Card, Hands] = {}
        """The hands that know a card, whichever side is up."""
        self.revealed: set[Card] = set()
        """Face-up cards that everyone sees, even in a private zone."""
        self.concealed: dict[Card, Hands] = {}
        """Face-up cards that fewer hands have seen than their zones say, and those hands."""
        self.mixed: set[Card] = set()
        """Cards that the seats have lost track of, as in a shuffle. No seat learns `came_from`.

        One that is pinned on a face is sent only to the seats that know that face.
        """
        self.viewers: weakref.WeakSet[Viewer] = weakref.WeakSet()

    def knows(self, hand: ZoneImpl | None, card: Card, zone: ZoneImpl | None, up: bool) -> bool:
        """Whether a hand, or with None a spectator, may know a card that lies so in a zone."""
        if card in self.peeked and hand in self.peeked[card]:
            return True
        return up and ((audience := self._audience(card, zone)) is None or hand in audience)

    def known_to(self, hand: ZoneImpl | None, cards: list[Card], rows: Ints) -> list[int]:
        """The indices of those of some cards that a hand, or a spectator, may know."""
        sides = self.world.store.flags["face_up"][rows].tolist()
        exceptions = {*self.peeked, *self.revealed, *self.concealed}
        sees = functools.cache(lambda zone: (who := zone and zone.audience) is None or hand in who)
        return [
            k
            for k, (card, up) in enumerate(zip(cards, sides, strict=True))
            if (
                self.knows(hand, card, zone_of(card), up)
                if card in exceptions
                else up and sees(zone_of(card))
            )
        ]

    def _audience(self, card: Card, zone: ZoneImpl | None) -> Hands | None:
        """The hands that see a face-up card, or None for everyone."""
        if card in self.revealed:
            return None
        return self.concealed.get(card, zone.audience if zone else None)

    # Changes.

    def peek(self, cards: Iterable[Card], hands: Iterable[ZoneImpl]) -> None:
        added = frozenset(hands)
        for card in cards if added else ():
            self.peeked[card] = self.peeked.get(card, added) | added

    def apply(self, request: MoveRequest) -> None:
        """Follow a move that is about to become true."""
        shuffled = []
        for part in request.parts:
            card, zone = part.card, part.zone
            if part.style is Style.RIFFLE:
                shuffled.append(card)
            elif part.source is not zone or not (zone or part.stays):
                self._leave(card)
                if zone and zone.audience is not None:
                    self.concealed.pop(card, None)
                elif part.pin:
                    self._pin(card, part.pin[0])
            elif not part.stays:
                self.mixed.add(card)
            if not part.side:
                self._turn_down(card)
        if shuffled:
            self._shuffle(shuffled)
        self.concealed.update(dict.fromkeys(request.hidden, frozenset()))
        for card in request.shown if self.concealed else ():
            self.concealed.pop(card, None)
        self.revealed.update(request.revealed)
        if self.world.pins:
            self._carry_pins(request)
        for viewer in self.viewers:
            self._drop_keys(viewer, request)

    def leave(self, card: Card) -> None:
        """Follow a card that `Card.pin` takes from its zone or its parent, with no move."""
        self._leave(card)
        self._pin(card, self.world.card(self.world.pins.parent(row_of(card))))

    def _leave(self, card: Card) -> None:
        """A card is about to leave its zone or its parent. It stays as secret as it was."""
        audience = self._audience(card, zone_of(card))
        self._forget(card)
        if audience is not None and card.face_up:
            self.concealed[card] = audience

    def _pin(self, card: Card, parent: Card) -> None:
        """Nobody sees a card pinned off the table, or to a private face."""
        zone = zone_of(parent)
        if zone is None or (parent.face_up and self._audience(parent, zone) is not None):
            self.mixed.add(card)

    def _carry_pins(self, request: MoveRequest) -> None:
        """Pinned cards go out of sight with their parents, and secret ones are shown with them."""
        zones = {card: zone_of(card) for card in request.shown}
        for part in request.parts:
            is_private = part.zone is not None and part.zone.audience is not None
            if not part.stays and (is_private or not part.side):
                self.mixed.update(self._pinned_to([part.card]))
            if part.card in zones or (is_private and part.source is not part.zone):
                zones[part.card] = part.zone
        for card, zone in zones.items() if self.concealed else ():
            audience = self._audience(card, zone)
            for child in self.concealed.keys() & self._pinned_to([card]):
                if audience is None:
                    del self.concealed[child]
                else:
                    self.concealed[child] = audience

    def _pinned_to(self, cards: Sequence[Card]) -> list[Card]:
        rows = self.world.pins.descendants([row_of(card) for card in cards])
        return [*map(self.world.card, rows)]

    def _shuffle(self, cards: list[Card]) -> None:
        """Nobody knows where these cards, or those that are pinned to them, have gone."""
        for card in (*cards, *self._pinned_to(cards)):
            self.mixed.add(card)
            self.peeked.pop(card, None)
            self.revealed.discard(card)
            if card in self.concealed:
                self.concealed[card] = frozenset()
            for viewer in self.viewers:
                viewer.keys.pop(card, None)

    def _drop_keys(self, viewer: Viewer, request: MoveRequest) -> None:
        """Keep a viewer from following the cards that a move takes out of its sight."""
        keys = viewer.keys
        after = {part.card: part.side for part in request.parts}
        moved = [(part.card, part.zone) for part in request.parts if not part.stays]
        # A restore moves as few cards as it can, and which ones stay is itself a secret.
        orders = (request.orders or {}).items()
        moved += [(card, zone) for zone, cards in orders if cards != zone.cards for card in cards]
        for card, zone in moved:
            if card in keys and not self.knows(
                viewer.hand, card, zone, after.get(card, card.face_up)
            ):
                del keys[card]

    def _turn_down(self, card: Card) -> None:
        self.revealed.discard(card)
        self.concealed.pop(card, None)

    def _forget(self, card: Card) -> None:
        self._turn_down(card)
        self.peeked.pop(card, None)
        self.mixed.discard(card)

    # What the world tells its systems.

    def sides_changed(self, rows: Ints) -> None:
        if self.revealed or self.concealed:
            for card in self.world.existing_cards(rows[~self.world.store.flags["face_up"][rows]]):
                self._turn_down(card)

    def before_destroy(self, rows: Ints) -> None:
        cards = self.world.existing_cards(rows)
        for card in cards:
            self._forget(card)
        for viewer in self.viewers:
            for card in cards:
                viewer.keys.pop(card, None)

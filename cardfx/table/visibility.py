"""`Visibility`: which seats may know each card. It shapes their states, and never the picture."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.system import System
from cardfx.entities.scene_graph.pins import Pin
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
        """Face-up cards outside private zones that only some hands have seen, and those hands."""
        self.mixed: set[Card] = set()
        """Cards shuffled or sorted since they last changed zones. No seat learns `came_from`."""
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
                self.leave(card)
                if zone and zone.audience is not None:
                    self._enter(card, zone.audience)
                elif part.pin:
                    self._pin(card, *part.pin)
            elif not part.stays:
                self.mixed.add(card)
            if not part.side:
                self._turn_down(card)
        if shuffled:
            self._shuffle(shuffled)
        for card in self._with_pinned(request.shown) if self.concealed else ():
            self.concealed.pop(card, None)
        self.revealed.update(request.revealed)
        for viewer in self.viewers:
            self._drop_keys(viewer, request)

    def leave(self, card: Card) -> None:
        """A card is about to leave its zone or its parent. It stays as secret as it was."""
        audience = self._audience(card, zone_of(card))
        self._forget(card)
        if audience is not None and card.face_up:
            self.concealed[card] = audience

    def _enter(self, card: Card, audience: Hands) -> None:
        """A card enters a private zone, whose hands now see it and any secrets pinned to it."""
        self.concealed.pop(card, None)
        for child in self._with_pinned([card]) if card.children else ():
            if child in self.concealed:
                self.concealed[child] = audience

    def _pin(self, card: Card, parent: Card, pin: Pin) -> None:
        """What is pinned on a face that only some hands see is seen only by them."""
        if card.face_up and parent.face_up and pin.shown_on == "face":
            audience = self._audience(parent, zone_of(parent))
            if audience is not None:
                self.revealed.discard(card)
                self.concealed[card] = audience

    def _with_pinned(self, cards: Sequence[Card]) -> list[Card]:
        pinned = self.world.pins.descendants([row_of(card) for card in cards])
        return [*cards, *map(self.world.card, pinned)]

    def _shuffle(self, cards: list[Card]) -> None:
        """Nobody knows where these cards, or those that are pinned to them, have gone."""
        self.mixed.update(cards)
        for card in self._with_pinned(cards):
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
        moved += [(card, zone) for zone, cards in (request.orders or {}).items() for card in cards]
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

    def before_pin(self, row: int) -> None:
        card, pins = self.world.card, self.world.pins
        self._pin(card(row), card(pins.parent(row)), pins.pin_of(row))

    def before_destroy(self, rows: Ints) -> None:
        cards = self.world.existing_cards(rows)
        for card in cards:
            self._forget(card)
        for viewer in self.viewers:
            for card in cards:
                viewer.keys.pop(card, None)

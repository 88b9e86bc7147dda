"""`SeatClient`: what a table remembers between the seat's states that it is given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.card import Card

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl
    from cardfx.table.state.entries import Entry
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import Title, ZoneImpl

_MOST_BEHIND = 2.0  # seconds
_SPARE = 1.1


class SeatClient:
    """Keeps the player's order of their hand, and hurries states that pile up."""

    def __init__(self, table: TableImpl) -> None:
        self._table = table
        self.titles: dict[ZoneImpl, Title] = {}
        """The titles that the last state gave."""
        self._left_as: list[Card] = []
        """The player's hand, as the last state left it."""
        self._reordered = False
        self._queued: dict[MoveImpl, float] = {}
        """Each state that has yet to end, and its length."""
        self._seconds = 0.0

    def titles_from_states(self) -> list[ZoneImpl]:
        """The zones whose titles a state gave. The client's own titles outlast any state."""
        return [zone for zone, title in self.titles.items() if zone.title.value is title]

    # The player's order.

    def has_reordered(self, hand: ZoneImpl) -> bool:
        """Whether the player has put any of the cards that the states dealt in another order."""
        ranks = [hand.held.ranks[card] for card in self._left_as if card in hand.held.ranks]
        return bool(ranks) and (self._reordered or ranks != sorted(ranks))

    def in_players_order(self, hand: ZoneImpl, entries: list[Entry]) -> list[Entry]:
        """A hand's matched entries, with the cards that stay in the order that they have now."""
        ranks = hand.held.ranks
        staying = sorted((e for e in entries if e.card in ranks), key=lambda e: ranks[e.matched])
        in_order = iter(staying)
        return [next(in_order) if entry.card in ranks else entry for entry in entries]

    def note_hand(self, hand: ZoneImpl, *, reordered: bool) -> None:
        """A state has just been made true. The player's order ends with the last of its cards."""
        self._reordered = reordered and any(card in hand.held.ranks for card in self._left_as)
        self._left_as = list(hand.cards)

    # Catching up.

    def add(self, move: MoveImpl) -> None:
        """Queue a state, and play fast enough to show it soon."""
        self._queued[move] = move.duration
        self._seconds += move.duration
        table = self._table
        if len(self._queued) > 1 and table.speed:
            behind = (self._seconds - next(iter(self._queued)).time) / table.speed
            needed = behind / _MOST_BEHIND
            # With some to spare, as each change of speed costs a pass over the queue.
            if not table.catch_up / _SPARE**2 <= needed <= table.catch_up:
                table.set_speed(table.speed, max(needed * _SPARE, 1.0))

    def remove(self, move: MoveImpl) -> None:
        self._seconds -= self._queued.pop(move)
        if not self._queued:
            self._seconds = 0.0
            self._table.set_speed(self._table.speed, 1.0)

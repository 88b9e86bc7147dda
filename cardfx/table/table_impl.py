"""The inside of a `Table`: its zones, its shoe and its queue.

The truth of a game is here and in the `ZoneImpl`s and `Shoe` that this holds, with each card's
origin in the scheduler. The presenter has only the picture, which can be made again from those.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterable
from typing import Any

from cardfx.common.frame_timer import timed
from cardfx.common.validation import pair, positive, shown
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import as_faces
from cardfx.entities.storage import flags
from cardfx.entities.storage.store import Store
from cardfx.feel import effects
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.chips.table_chips import TableChips
from cardfx.table.layouts import Grid, Layout, Stack
from cardfx.table.moves import wins
from cardfx.table.moves.move import Move, MoveError
from cardfx.table.moves.pinning import in_play_on
from cardfx.table.moves.request import MoveRequest
from cardfx.table.seating import Seating, placement
from cardfx.table.seating.plan import SeatingPlan
from cardfx.table.shoe import Shoe
from cardfx.table.state.keys import CardKeys
from cardfx.table.state.seat_client import SeatClient
from cardfx.table.visibility import Viewer
from cardfx.table.zone import Zone, zone_impl
from cardfx.table.zone_impl import SeenBy, ZoneImpl, zone_of

_PILES = ("deck", "hold", "discard")

# The rows of a zone store are targets beside cards, so their ids must not meet.
_first_zone_ids = itertools.count(1 << 40, 1 << 20)


def check_canvas(canvas: Any) -> tuple[float, float]:
    width, height = pair("canvas", "(width, height)", canvas)
    return positive("the canvas's width", width), positive("the canvas's height", height)


class TableImpl:
    """The engine's side of a `Table`.

    It is apart so that a game may keep attributes of any name on its table, and so that a table
    which the game drops is freed at once: nothing in the world refers to the `Table` itself.
    """

    hands: tuple[ZoneImpl, ...]
    board: ZoneImpl
    deck: ZoneImpl
    discard: ZoneImpl
    hold: ZoneImpl
    plan: SeatingPlan
    """What its seating last said."""

    def __init__(
        self,
        shoe: Shoe,
        seed: object,
        *,
        canvas: tuple[float, float],
        seating: Seating,
        bottom: int,
        has_shoe: bool,
        board_size: int,
        piles: bool | None,
    ) -> None:
        self.shoe, self.world = shoe, shoe._world
        self.scheduler, self.queue = shoe._scheduler, shoe._queue
        self.canvas, self.seating, self.board_size = canvas, seating, board_size
        self.bottom, self.has_shoe, shoe.visible = bottom, has_shoe, has_shoe
        self.you: int | None = bottom
        """The hand that is called "You". A spectator has none."""
        self.random = random.Random(None if seed is None else f"table {seed}")
        """Makes its shuffles."""
        self.zones: list[ZoneImpl] = []
        self.zone_store = Store(self.world.clock.tracks, first_id=next(_first_zone_ids))
        """A row for each zone, which effects on the zone itself play on."""
        self.win: tuple[list[Card], list[Card]] = ([], [])
        """The cards that `show_win` lights, and those that it dims, from its call on."""
        self.win_lights: list[Playback] = []
        """The effects that `show_win` holds."""
        self.chips = TableChips(self)
        self.keys = CardKeys(self.world)
        """What states know its cards by."""
        self.visibility = self.scheduler.visibility
        self.viewers: dict[ZoneImpl | None, Viewer] = {}
        """Each hand that has been given a state, and under None the spectators."""
        self.client = SeatClient(self)
        self.speed, self.catch_up = 1.0, 1.0
        """The game's own speed, and how much faster seats' states that have piled up make it."""
        self.deck_filled = False
        self._piles, self._piles_used, self._hold_used = piles, False, False
        self._droppable = True
        shoe._table = self

    def set_up(self, hands: int, layout: Layout) -> list[Zone]:
        """Make and seat the zones that every table has. The caller must keep their handles."""
        zones = [self.add_zone(f"hand {i}", "hand", layout) for i in range(hands)]
        zones += [
            self.add_zone("the board", "board", Grid(1, max(self.board_size, 1))),
            self.add_zone("the deck", "deck", Stack()),
            self.add_zone("the discard pile", "discard", Stack(scatter=3.0, count=False)),
            self.add_zone("the hold area", "hold", Stack(count=False)),
        ]
        self.hands = tuple(self.zones[:hands])
        self.board, self.deck, self.discard, self.hold = self.zones[hands:]
        self.reseat()
        return zones

    @property
    def source(self) -> ZoneImpl | Shoe:
        """Where cards are dealt from, unless the game says."""
        return self.deck if self.deck_filled or not self.has_shoe else self.shoe

    # Zones.

    def add_zone(self, name: str, kind: str, layout: Layout) -> Zone:
        """A new zone. It is in play for as long as the caller keeps the handle."""
        handle = Zone(self, name, kind, layout)
        self.zones.append(zone_impl(handle))
        if self._droppable:
            self.world.system(PointerSystem).add_target(self.zones[-1].target)
        return handle

    def set_droppable(self, droppable: bool) -> None:
        """Offer its zones to the pointer, after any others, or take them away."""
        self._droppable, pointer = droppable, self.world.system(PointerSystem)
        self.world.touch()
        for zone in self.zones:
            pointer.remove_target(zone.target)
            if droppable:
                pointer.add_target(zone.target)

    def retire(self) -> None:
        """Make way for another table: take no more drops, and clear."""
        self.set_droppable(False)
        self.clear()

    def set_canvas(self, canvas: Any) -> None:
        canvas = check_canvas(canvas)
        if canvas != self.canvas:
            plan = placement.plan_for(self, canvas)
            self.canvas = canvas
            with self.world.clock:
                placement.reseat(self, plan, resized=True)

    def seat_player(self, bottom: int | None) -> None:
        """Put the player's hand at the bottom. For a spectator, None, the hands stay put."""
        if bottom != self.you:
            self.you = bottom
            self.world.touch()  # the default titles have changed
        if bottom is not None and bottom != self.bottom:
            self.bottom = bottom
            with self.world.clock:
                self.reseat_safely()

    def reseat(self) -> None:
        with self.world.clock:
            placement.reseat(self, placement.plan_for(self, self.canvas), resized=False)

    def reseat_safely(self) -> None:
        """For work that must run its course: the clock raises an error in the seating later."""
        try:
            self.reseat()
        except Exception as error:
            self.world.clock.defer_error(error)

    def shows(self, zone: ZoneImpl) -> bool:
        """Whether a zone is visible, if the game has not said."""
        if zone.kind in _PILES:
            used = self._hold_used if zone.kind == "hold" else self._piles_used
            return used if self._piles is None else self._piles
        return zone.kind != "board" or self.board_size > 0

    def note_use(self, zone: ZoneImpl) -> None:
        """A zone is getting cards."""
        if zone is self.deck and not self.deck_filled:
            self.deck_filled = True
            self.shoe.visible &= self.shoe._used
        self._hold_used |= zone is self.hold
        if zone.kind in _PILES and not self._piles_used:
            self._piles_used = True
            self.reseat_safely()

    def check_room(self, zone: ZoneImpl, count: int) -> None:
        """Raise unless a zone can hold `count` cards in all."""
        if zone is self.hold and count > 1:
            raise MoveError(
                "the hold area takes one card at a time; swap() or discard_held() first"
            )
        if zone is self.board and count > self.board_size:
            raise MoveError(
                f"the board has {self.board_size} slots, not {count}; "
                f"make the table with board={count}"
            )

    def clear(self) -> None:
        clock, moves = self.world.clock, list(self.queue.moves)
        self.win = [], []
        held = [card for zone in self.zones for card in zone.cards]
        held += in_play_on(self, held)
        for shoe in dict.fromkeys(filter(None, map(self.scheduler.borrowed.get, held))):
            shoe._take_back(held)
        leaving = [card for move in moves for card, part in move.parts.items() if part.destroys]
        with clock:
            self.chips.clear()
            for zone in self.zones:
                clock.nest(zone.stop_effects)
            rows = [row_of(card) for card in (*held, *leaving) if card.alive]
            clock.nest(self.world.group(rows).destroy)
            for move in reversed(moves):
                clock.nest(move.cancel)

    # Moves.

    def set_speed(self, speed: float, catch_up: float) -> None:
        self.speed, self.catch_up = speed, catch_up
        self.queue.set_speed(speed * catch_up)

    def own_zone(self, zone: Any, name: str) -> ZoneImpl:
        """An argument that must be one of its zones."""
        if not isinstance(zone, Zone) or zone_impl(zone).table is not self:
            raise ValueError(f"{name} must be one of this table's zones, not {shown(zone)}")
        return zone_impl(zone)

    def own_hand(self, hand: Any, name: str) -> ZoneImpl:
        """An argument that must be one of its hands."""
        if not isinstance(hand, Zone) or zone_impl(hand) not in self.hands:
            raise ValueError(f"{name} must be one of this table's hands, not {shown(hand)}")
        return zone_impl(hand)

    def own_hands(self, hands: Any, name: str) -> tuple[ZoneImpl, ...]:
        """An argument that must be one of its hands, or several."""
        several = isinstance(hands, Iterable) and not isinstance(hands, Zone | str)
        return tuple(dict.fromkeys(self.own_hand(h, name) for h in (hands if several else [hands])))

    def check_seen_by(self, who: Any) -> SeenBy:
        if isinstance(who, str) and who == "all":
            return "all"
        hands = self.own_hands(who, 'seen_by, unless it is "all" or a list,')
        return hands[0] if isinstance(who, Zone) else hands

    def movable(self, cards: Any) -> list[Card]:
        """An argument that must be a card, or cards, that can still be moved."""
        found = list(self.world.group(self.world.rows_of(cards)))
        for card in found if self.scheduler.leaving else ():
            if card in self.scheduler.leaving:
                raise MoveError(
                    f"{card!r} has been collected or destroyed, and is on its way out of the game"
                )
        return found

    def with_faces(self, request: MoveRequest, faces: Any) -> MoveRequest:
        """Have a move name its cards. A face of None leaves a card as it is."""
        if faces is not None:
            faces, parts = as_faces(faces, self.world.rows), request.parts
            if len(faces) != len(parts):
                raise ValueError(
                    f"{request.name}() was given {len(faces)} faces for {len(parts)} cards"
                )
            numbers = flags.face_numbers(self.world, faces)
            for part, face, number in zip(parts, faces, numbers, strict=True):
                part.face = None if face is None else number
        return request

    @timed("starting a move")
    def submit(
        self, request: MoveRequest, blocking: bool, on_complete: Callback | None, faces: Any = None
    ) -> Move:
        discard = self.discard
        thrown = [p for p in request.parts if p.zone is discard and zone_of(p.card) is not discard]
        pulse = effects.pulse_discard() if thrown else None
        for part in thrown:
            part.then = pulse
        self.with_faces(request, faces)
        if self.win[0]:
            wins.end_for_movers(self, request)
        return self.scheduler.submit(self.queue, request, blocking, on_complete)

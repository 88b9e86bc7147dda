"""A table's zones: making them, seating them, and emptying them."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable
from typing import Any, cast

from cardfx.common.validation import not_negative, pair, positive, shown, whole
from cardfx.entities.card import Card, row_of
from cardfx.entities.store import Store
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.runtime.playback import Playback
from cardfx.table.drop_target import zone_of
from cardfx.table.layouts import Cascade, Fan, Grid, Layout, Row, Stack
from cardfx.table.moves.move import MoveError
from cardfx.table.moves.scheduler import MoveScheduler
from cardfx.table.seating import HEADER, MAX_HANDS, PADDING, centre, seats
from cardfx.table.shoe import Shoe
from cardfx.table.zone import Zone, check_layout
from cardfx.world import World, world_impl

_PILES = ("deck", "hold", "discard")

# The marks of zones are targets beside cards, so their ids must not meet.
_first_mark_ids = itertools.count(1 << 40, 1 << 20)


class Zones:
    """The part of `Table` that holds its zones. `Table` documents the arguments."""

    def __init__(
        self,
        world: World,
        hands: int = 1,
        layout: Layout | None = None,
        board: int = 0,
        seed: int | None = None,
        *,
        profile: str = "desktop",
        piles: bool | None = None,
        canvas: tuple[float, float] = (1280, 720),
    ) -> None:
        hands, board = whole("hands", hands, 0, MAX_HANDS), whole("board", board, 0, 20)
        layout = Row() if layout is None else check_layout(layout)
        width, height = pair("canvas", "(width, height)", canvas)
        self._canvas = positive("the canvas's width", width), positive("its height", height)
        self.shoe = Shoe(world, seed, profile)
        """The shoe, at the top right."""
        self.shoe.position = self._canvas[0] - 99, self._canvas[1] - 49
        self.world = world
        """The world that holds its cards."""
        self._world = world_impl(world)
        self._dealer = self._world.system(MoveScheduler)
        self._queue = self.shoe._queue
        self._random = random.Random(None if seed is None else f"table {seed}")
        self._marks = Store(self._world.clock.tracks, first_id=next(_first_mark_ids))
        self._board_size = board
        self._piles, self._piles_used, self._deck_filled = piles, False, False
        self._hold_used = False
        self._lights: list[Playback] = []
        """The effects that `show_win` holds."""
        self._zones: list[Zone] = []
        self.hands = tuple(self._add(f"hand {i}", "hand", layout) for i in range(hands))
        """The hands, clockwise from the player's at the bottom."""
        for i, hand in enumerate(self.hands):
            hand.title = f"Player {i + 1}" if i else "You"
        self.board = self._add("the board", "board", Grid(1, max(board, 1)))
        """The shared cards in the middle."""
        self.deck = self._add("the deck", "deck", Stack())
        """The pile to draw from."""
        self.discard = self._add("the discard pile", "discard", Stack(scatter=3.0, count=False))
        """The pile of cards thrown away."""
        self.hold = self._add("the hold area", "hold", Stack(count=False))
        """Where a drawn card waits to be swapped or discarded."""
        self._reseat()

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone: the hands, the board, the piles, then those from `add_zone`."""
        return tuple(self._zones)

    @property
    def busy(self) -> bool:
        """True until the last blocking move has landed."""
        return self._queue in self._dealer.lines

    @property
    def backlog(self) -> float:
        """Seconds until the last queued move has landed, at `speed` 1."""
        return self._dealer.backlog(self._queue)

    @property
    def speed(self) -> float:
        """How fast its moves play, on top of the world's speed. Raise it to catch up."""
        return self._queue.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        speed = not_negative("the table's speed", speed)
        if speed != self._queue.speed:
            self._queue.speed = speed
            for move in list(self._queue.moves):
                if move._started:
                    move.update_rate()
                    for companion in move._companions:
                        companion.set_speed(speed or 1.0)

    @property
    def on_land(self) -> Callable[[Card], object] | None:
        """A function to call with each card that a move sets down in a new place."""
        return self._queue.on_land

    @on_land.setter
    def on_land(self, on_land: Callable[[Card], object] | None) -> None:
        if on_land is not None and not callable(on_land):
            raise ValueError(f"on_land must be a function that takes a card, not {shown(on_land)}")
        self._queue.on_land = on_land

    def add_zone(
        self,
        name: str,
        layout: Layout | None = None,
        *,
        x: float | None = None,
        y: float | None = None,
        angle: float = 0.0,
        scale: float = 1.0,
        title: str | None = None,
    ) -> Zone:
        """Add a zone of the game's own: by default a `Stack`, in the middle of the canvas."""
        if not isinstance(name, str):
            raise ValueError(f"a zone's name must be text, not {shown(name)}")
        x = self._canvas[0] / 2 if x is None else x
        y = self._canvas[1] / 2 if y is None else y
        layout = Stack() if layout is None else layout
        zone = self._add(name, "zone", layout, x=x, y=y, angle=angle, scale=scale)
        zone.title = title
        self._dealer.picture.arrange(zone)
        return zone

    def clear(self) -> None:
        """Empty the table at once: cancel its moves, destroy its cards, stop its zones' effects."""
        moves = list(self._queue.moves)
        cards = [card for zone in self._zones for card in zone]
        cards += [leg.card for move in moves for leg in move._legs.values() if leg.leaves]
        for shoe in set(filter(None, map(self._dealer.borrowed.get, cards))):
            shoe._take_back(card for card in cards if zone_of(card))
        clock = self._world.clock
        with clock:
            for zone in self._zones:
                clock.nest(lambda zone=zone: zone._stop_effects(lambda _: True))  # type: ignore[misc]
            clock.nest(self._world.group([row_of(card) for card in cards if card.alive]).destroy)
            for move in reversed(moves):
                clock.nest(move.cancel)

    def _add(self, name: str, kind: str, layout: Layout, **place: Any) -> Zone:
        place = {"x": 0.0, "y": 0.0, "angle": 0.0, "scale": 1.0, "layout": layout} | place
        zone = Zone(cast(Any, self), name, kind, **place)
        self._zones.append(zone)
        self._world.system(PointerSystem).add_target(zone._target)
        return zone

    def _shows(self, zone: Zone) -> bool:
        """Whether a zone is visible, if the game has not said."""
        if zone.kind in _PILES:
            used = self._hold_used if zone.kind == "hold" else self._piles_used
            return used if self._piles is None else self._piles
        return zone.kind != "board" or self._board_size > 0

    def _use(self, zone: Zone) -> None:
        """Note that a zone is getting cards."""
        if zone is self.deck and not self._deck_filled:
            self._deck_filled = True
            self.shoe.visible = self.shoe.visible and self.shoe._used
        self._hold_used |= zone is self.hold
        if zone.kind in _PILES and not self._piles_used:
            self._piles_used = True
            self._reseat()

    def _check_room(self, zone: Zone | None, count: int) -> None:
        """Raise unless a zone can hold `count` cards in all."""
        if zone is self.hold and count > 1:
            raise MoveError(
                "the hold area takes one card at a time; swap() or discard_held() first"
            )
        if zone is self.board and count > self._board_size:
            raise MoveError(
                f"the board has {self._board_size} slots, not {count}; "
                f"make the table with board={count}"
            )

    def _reseat(self) -> None:
        width, height = self.world.card_size
        sizes = [_least_size(hand.layout, width, height) for hand in self.hands]
        boxes, middle = seats(
            len(sizes),
            self._canvas,
            tall=any(h > 1.5 * height for _, h in sizes),
            board=self._board_size > 0,
        )
        places = {}
        for hand, box, (wide, high) in zip(self.hands, boxes, sizes, strict=True):
            hand._seat = box
            room = box.height - HEADER - 1.5 * PADDING
            scale = min(1.0, (box.width - 2 * PADDING) / wide, room / high)
            y = box.y - box.height / 2 + PADDING + room / 2
            if isinstance(hand.layout, Cascade):
                y += (room - height * scale) / 2
            places[hand] = box.x, y, scale
        shared = (self.board, self.deck, self.hold, self.discard)
        piles = any(zone.visible for zone in shared[1:])
        spots = centre(middle, (width, height), self._board_size, piles=piles)
        places |= {zone: spots[zone.kind] for zone in shared}
        for zone, place in places.items():
            for name, value in zip(("x", "y", "scale"), place, strict=True):
                if name not in zone._chosen:
                    zone._place[name] = value
            self._dealer.picture.arrange(zone)


def _least_size(layout: Layout, width: float, height: float) -> tuple[float, float]:
    """The room that a hand needs at scale 1, however many cards it comes to hold."""
    if isinstance(layout, Grid):
        gap = layout.gap
        return layout.columns * (width + gap) - gap, layout.rows * (height + gap) - gap
    if isinstance(layout, Fan):
        return 2 * width, 1.24 * height
    if isinstance(layout, Row):
        return 2 * width + max(layout.gap, 0.0), height
    return width, height * (1.6 if isinstance(layout, Cascade) else 1.2)

"""The moves that begin and end a round: deal, shuffle and collect."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from cardfx.common.arrays import Floats
from cardfx.common.validation import one_side
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import as_faces
from cardfx.entities.group import CardGroup
from cardfx.entities.storage.store import ON_TABLE
from cardfx.feel.effect import EffectImpl
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.timing import Timing
from cardfx.table.layouts import Stack
from cardfx.table.moves.card_moves import Faces
from cardfx.table.moves.move import MoveError, MoveImpl
from cardfx.table.moves.pinning import in_play_on
from cardfx.table.moves.request import CardMove, MoveRequest, Style
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route
from cardfx.table.moves.wins import cancel_wins, end_win_lights
from cardfx.table.shoe import Shoe, deal_pace
from cardfx.table.zone import Zone, zone_impl
from cardfx.table.zone_impl import ZoneImpl

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl


@contextmanager
def deal(
    table: TableImpl,
    count: int,
    source: ZoneImpl | Shoe,
    to: list[ZoneImpl] | None,
    *,
    face_up: bool | None,
    faces: Faces,
    lead_in: float | None,
    step: float | None,
) -> Iterator[MoveRequest]:
    """A deal, to be submitted within the block: a shoe takes its cards back if it is refused."""
    zones, board = _deal_order(table, count, to, source)
    timing, hole, from_pile = table.world.timing, len(zones), isinstance(source, ZoneImpl)
    usual, steps_in = (timing.deal.pile_step, 0) if from_pile else (timing.deal.step, 2)
    lead_in, step = deal_pace(lead_in, step, usual, steps_in=steps_in)
    waits = [lead_in + k * step for k in range(hole)]
    waits += [max(lead_in + (hole - 1) * step, 0.0) + i * step for i in range(board)]
    sides = [one_side(not from_pile if face_up is None else face_up)] * hole + [False] * board
    zones += [table.board] * board
    for zone, added in Counter(zones).items():
        table.check_room(zone, len(zone.cards) + added)
    if faces is not None and len(faces := as_faces(faces, table.world.rows)) == hole:
        faces = [*faces, *[None] * board]

    if isinstance(source, ZoneImpl):
        cards = _top_cards(source, len(zones))
        plans = [builtin_routes.move] * hole + [builtin_routes.cross_fade] * board
        parts = [CardMove(*each) for each in zip(cards, zones, sides, plans, waits, strict=True)]
        origins = dict.fromkeys(cards, source.handle)
        request = MoveRequest(
            "deal", parts, shown=cards, on_accept=lambda: table.scheduler.origins.update(origins)
        )
        yield table.with_faces(request, faces)
        return

    with source._offer(len(zones), faces) as (cards, take):
        parts = [
            source._way_out(*each) for each in zip(cards[:hole], zones, sides, waits, strict=False)
        ]
        parts += _onto_board(table, cards[hole:], waits[hole:])

        def accept() -> None:
            take()
            source.visible = source.visible or table.deck_filled

        yield MoveRequest("deal", parts, on_accept=accept)


def _deal_order(
    table: TableImpl, count: int, to: list[ZoneImpl] | None, source: object
) -> tuple[list[ZoneImpl], int]:
    """The zone for each hole card in turn, and how many cards go to the board."""
    empty = table.board_size - len(table.board.cards)
    if to is None:
        return list(table.hands) * count, empty
    for zone in to:
        if zone is source:
            raise MoveError(f"{zone.handle!r} cannot be dealt to from itself")
    hands = [zone for zone in to if zone is not table.board]
    return hands * count, min(count, empty) if len(hands) < len(to) else 0


def _top_cards(pile: ZoneImpl, count: int) -> list[Card]:
    held = len(pile.cards)
    if held < count:
        hint = "" if held else "; even an empty zone is true, so test its len()"
        raise MoveError(f"{pile.name} has {held} cards and the deal needs {count}{hint}")
    return pile.cards[held - count :][::-1]


def _onto_board(table: TableImpl, cards: list[Card], waits: list[float]) -> list[CardMove]:
    """Board cards never fly: they wait unseen in their slots."""
    board, parts = table.board, []
    slots = board.geometry.slots([*board.cards, *cards])[len(board.cards) :] if cards else ()
    for card, wait, slot in zip(cards, waits, slots, strict=True):
        card.x, card.y, card.angle, card.scale = slot.tolist()
        card.skew_y = card.opacity = 0.0
        table.world.store.set_flag("band", row_of(card), ON_TABLE)
        parts.append(CardMove(card, board, False, builtin_routes.appear, wait, Style.APPEAR))
    return parts


def shuffle(table: TableImpl, zone: ZoneImpl) -> MoveRequest:
    chance = copy.copy(table.random)
    order = chance.sample(zone.cards, len(zone.cards))
    upper = set(zone.cards[len(order) // 2 :])
    width, last = zone.geometry.card_size[0], max(len(order) - 1, 1)

    def plan(timing: Timing, side: Floats, turn: Floats) -> Route:
        return builtin_routes.riffle(timing, side, turn, zone.geometry.centre, width)

    def accept() -> None:
        table.random = chance

    def announce(move: MoveImpl) -> None:
        if move.parts:
            move.actions.add(
                table.world.timing.shuffle.split, lambda: move.emit("shuffle", None, zone)
            )

    parts = [
        CardMove(
            card,
            zone,
            card.face_up,
            plan,
            style=Style.RIFFLE,
            args=(1 if card in upper else -1, k / last),
        )
        for k, card in enumerate(order)
    ]
    # Discards are often recycled face up, and their new order is a secret all the same.
    is_pile = zone.kind != "hand" and isinstance(zone.layout, Stack)
    hidden = [card for card in order if card.face_up] if is_pile else []
    return MoveRequest("shuffle", parts, hidden=hidden, on_accept=accept, on_start=announce)


def collect(table: TableImpl) -> MoveRequest:
    pinned = in_play_on(table, [card for zone in table.zones for card in zone.cards])
    going = [(card, _home_of(table, card, card.came_from)) for card in pinned]
    going += [
        (card, home)
        for zone in table.zones
        if zone is not table.deck
        for card in reversed(zone.cards)
        if (home := _home_of(table, card, zone.handle)) is not zone
    ]
    step = table.world.timing.collect.spread / max(len(going) - 1, 1)
    parts = [
        home._way_in(card, k * step)
        if isinstance(home, Shoe)
        else CardMove(card, home, False, builtin_routes.into_pile, k * step)
        for k, (card, home) in enumerate(going)
    ]
    by_home: dict[ZoneImpl | Shoe, list[Card]] = {}
    for card, home in going:
        by_home.setdefault(home, []).append(card)

    def accept() -> None:
        table.win = [], []
        for home, cards in by_home.items():
            if isinstance(home, Shoe):
                home._take_back(cards)

    def end_effects(move: MoveImpl) -> None:
        end_win_lights(table)
        for home, cards in by_home.items():
            _end_loops(table, cards, but=home.behaviors if isinstance(home, ZoneImpl) else ())

    def if_never_started(move: MoveImpl) -> None:
        if not move.started:
            cancel_wins(table, before=move.ticket)
            end_effects(move)

    return MoveRequest(
        "collect", parts, on_accept=accept, on_start=end_effects, on_end=if_never_started
    )


def _home_of(table: TableImpl, card: Card, zone: Zone | None) -> ZoneImpl | Shoe:
    origin: Zone | Shoe | None = table.scheduler.origins.get(card)
    if origin is None:
        return zone_impl(zone) if zone and zone.kind == "zone" else table.source
    return zone_impl(origin) if isinstance(origin, Zone) else origin


def _end_loops(table: TableImpl, cards: list[Card], *, but: tuple[Any, ...]) -> None:
    def wanted(playback: PlaybackImpl) -> bool:
        step = playback.step
        return isinstance(step, EffectImpl) and step.endless and not any(map(step.matches, but))

    table.world.clock.drop(CardGroup(card for card in cards if card.alive).id, wanted)

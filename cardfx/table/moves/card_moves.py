"""The moves of single cards and small groups. Each checks its arguments, and gives a request."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import not_negative, one_side, shown, whole
from cardfx.entities.card import Card
from cardfx.entities.face import Face, as_faces
from cardfx.entities.storage import flags
from cardfx.feel import effects
from cardfx.motion.timing import Timing
from cardfx.table.moves.move import MoveError, MoveImpl
from cardfx.table.moves.request import CardMove, MoveRequest, in_place
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route, route_schedule
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

Faces = str | Iterable[Face | str | None] | None
Plan = Callable[[Timing], Route]


def move(
    cards: list[Card],
    zone: ZoneImpl | None,
    index: int | None,
    face_up: bool | None,
    stagger: float,
    plans: Sequence[Plan],
) -> MoveRequest:
    stagger = not_negative("stagger", stagger)
    side = None if face_up is None else one_side(face_up)
    if zone is not None and index is not None:
        others = len(zone.cards) - sum(zone_of(card) is zone for card in cards)
        index = whole("index", index, -(10**9))
        if not -others <= index <= others:
            raise MoveError(f"index {index} is outside {zone.name}, which has {others} other cards")
    parts = [
        CardMove(card, zone, card.face_up if side is None else side, plan, k * stagger)
        for k, (card, plan) in enumerate(zip(cards, plans, strict=True))
    ]
    return MoveRequest("move", parts, index, shown=cards if side else ())


def plans_for(count: int, route: Any, shape: dict[str, Any], *, to_slots: bool) -> list[Plan]:
    """Each card's plan, from the `route=` of `Table.move`, or its `duration`, `arc` and `spin`."""
    shape = {name: value for name, value in shape.items() if value is not None}
    if route is not None and shape:
        raise ValueError(f"move() takes route= or {next(iter(shape))}=, not both")
    if route is None:
        return [_short_way(shape, to_slots=to_slots)] * count
    if not isinstance(route, Route) and (not callable(route) or route is Route):
        raise ValueError(f"route is a Route() or a function that gives one, not {shown(route)}")
    routes = [route] * count if isinstance(route, Route) else [route(k) for k in range(count)]
    for each in routes:
        if not isinstance(each, Route):
            raise ValueError(f"the route function must give a Route, not {shown(each)}")
    plans = {each: _completed(each, to_slots=to_slots) for each in dict.fromkeys(routes)}
    return [plans[each] for each in routes]


def _short_way(shape: dict[str, Any], *, to_slots: bool) -> Plan:
    if not shape:
        return builtin_routes.move if to_slots else builtin_routes.release
    duration = shape.pop("duration", None)
    route = Route().travel(0.0 if duration is None else duration, **shape)
    return lambda timing: Route().travel(timing.card.move, **shape) if duration is None else route


def _completed(route: Route, *, to_slots: bool) -> Plan:
    if to_slots and not route_schedule(route).ends_in_slot:
        return lambda timing: route.travel(timing.card.move)
    return lambda timing: route


def turn(
    table: TableImpl,
    name: str,
    cards: list[Card],
    face_up: bool | None,
    faces: Faces,
    plan: Plan,
    step: float = 0.0,
) -> MoveRequest:
    """Turn those of some cards that are not on the side given. The rest only get their faces."""
    named: list[Face | None] = [None] * len(cards)
    if faces is not None:
        named = as_faces(faces, table.world.rows)
    if len(named) != len(cards):
        raise ValueError(f"there are {len(named)} faces for {len(cards)} cards")
    numbers = flags.face_numbers(table.world, named)
    side = None if face_up is None else one_side(face_up)
    parts: list[CardMove] = []
    rest = []
    for card, face, number in zip(cards, named, numbers, strict=True):
        if card.face_up != side:
            parts.append(in_place(card, not card.face_up, plan, len(parts) * step))
            parts[-1].face = None if face is None else number
        elif face is not None:
            rest.append((card, face))

    def name_the_rest() -> None:
        for card, face in rest:
            card.face = face

    return MoveRequest(name, parts, shown=cards if side else (), on_accept=name_the_rest)


def draw_from_deck(table: TableImpl, face_up: bool) -> MoveRequest:
    card = _top(table, table.deck)
    part = CardMove(card, table.hold, one_side(face_up), builtin_routes.draw_from_deck)
    return MoveRequest("draw_from_deck", [part], shown=[card], on_start=_ring(table.deck))


def draw_from_discard(table: TableImpl) -> MoveRequest:
    card = _top(table, table.discard)
    part = CardMove(card, table.hold, card.face_up, builtin_routes.draw_from_discard)
    return MoveRequest("draw_from_discard", [part], on_start=_ring(table.discard))


def deck_to_discard(table: TableImpl) -> MoveRequest:
    part = CardMove(_top(table, table.deck), table.discard, True, builtin_routes.deck_to_discard)
    return MoveRequest("deck_to_discard", [part], shown=[part.card])


def discard_held(table: TableImpl) -> MoveRequest:
    part = CardMove(_top(table, table.hold), table.discard, True, builtin_routes.discard_held)
    return MoveRequest("discard_held", [part], shown=[part.card])


def swap(table: TableImpl, cards: list[Card], face_up: bool) -> MoveRequest:
    if len(cards) != 1:
        raise ValueError(f"swap() takes one card, not {len(cards)}")
    card, held = cards[0], _top(table, table.hold)
    zone = zone_of(card)
    if zone is None or zone in (table.hold, table.discard):
        where = zone.name if zone else "no zone"
        raise MoveError(f"{card!r} is in {where}, so it has no slot to swap")
    incoming = CardMove(held, zone, one_side(face_up), builtin_routes.swap_in)
    incoming.then = effects.pulse_swap() if card.face_up else None
    outgoing = CardMove(card, table.discard, True, builtin_routes.swap_out)
    return MoveRequest("swap", [incoming, outgoing], zone.held.index(card), shown=[held, card])


def _top(table: TableImpl, zone: ZoneImpl) -> Card:
    if zone.cards:
        return zone.cards[-1]
    if zone is table.hold:
        raise MoveError("no card is held; draw_from_deck() or draw_from_discard() first")
    raise MoveError(f"{zone.name} is empty; fill() it, or move() cards to it")


def _ring(zone: ZoneImpl) -> Callable[[MoveImpl], None]:
    handle = zone.handle
    return lambda move: move.add_companion(handle.attach(effects.draw_pulse()))

"""A win: the cards that `show_win` lights and dims, until they are cleared or go elsewhere."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardfx.entities.card import Card
from cardfx.entities.group import CardGroup
from cardfx.feel.effect import Effect, EffectContext
from cardfx.motion.steps.step import Step
from cardfx.motion.steps.tween import Tween
from cardfx.table.moves.move import MoveImpl
from cardfx.table.moves.request import MoveRequest, Style, in_place
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.zone_impl import zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl


def _win_look(color: tuple[float, ...] | None) -> Effect:
    """The look of a card that wins, in a colour, or with None of any other."""

    def build(on: EffectContext) -> Step:
        look: dict[str, Any] = {"brightness": -0.38}
        if color:
            look = {"y": 8, "lift": 0.5, "glow": 1, "outline": 1, "glow_color": color}
        return Tween(duration=on.timing.deal.show_win, ease="settle", additive=True, **look)

    return Effect(_win_look, build, endless=True, key=color, decorative=("y",))


def show_win(table: TableImpl, winners: list[Card], among: list[Card] | None) -> MoveRequest:
    won = set(winners)
    if among is None:
        among = [card for zone in (*table.hands, table.board) for card in zone.cards]
    others = [card for card in among if card not in won]
    zones = {card: zone_of(card) for card in others}

    def accept() -> None:
        table.win = list(winners), list(others) if winners else []

    def start(move: MoveImpl) -> None:
        # A card that is to be dimmed does not wait for this move, and may have gone already.
        claims = table.scheduler.claims
        here = [c for c in others if c in claims or zone_of(c) is zones[c]]
        light_win(table, move, winners, here)
        if part := next(iter(move.parts.values()), None):
            move.actions.add(0.0, functools.partial(move.emit, "win", part.card, part.zone))

    parts = [in_place(card, card.face_up, builtin_routes.show_win) for card in winners]
    return MoveRequest("show_win", parts, on_accept=accept, on_start=start)


def light_win(table: TableImpl, move: MoveImpl, lit: list[Card], dimmed: list[Card]) -> None:
    """Show a win in place of any other, as part of a move that is starting."""
    end_win_lights(table)
    glow = tuple(table.world.store.default(f"glow_color.{i}") for i in range(3))
    for cards, color in ((lit, glow), (dimmed, None)) if lit else ():
        if alive := [card for card in cards if card.alive]:
            table.win_lights.append(CardGroup(alive).attach(_win_look(color)))
            move.add_companion(table.win_lights[-1])


def end_win_lights(table: TableImpl) -> None:
    lights, table.win_lights = table.win_lights, []
    for light in lights:
        light.cancel()


def cancel_wins(table: TableImpl, *, before: float = math.inf) -> None:
    """Call off each `show_win` that has yet to end, and whose ticket is less than `before`."""
    for move in list(table.queue.moves):
        if move.name == "show_win" and move.ticket < before:
            move.cancel()


def end_for_movers(table: TableImpl, request: MoveRequest) -> None:
    """Have a move end the win for the cards that it shuffles, or takes to another zone.

    Otherwise the win would tell where they had gone. It ends for all with its last winner.
    """
    lit, dimmed = table.win
    going = {
        part.card
        for part in request.parts
        if part.style is Style.RIFFLE or part.zone is not zone_of(part.card)
    }
    if going.issuperset(card for card in lit if card.alive):
        going.update(dimmed)
    if not (going := going.intersection((*lit, *dimmed))):
        return

    def accept() -> None:
        for cards in table.win:
            cards[:] = [card for card in cards if card not in going]

    def start(move: MoveImpl) -> None:
        CardGroup(card for card in going if card.alive).detach(_win_look)

    def end(move: MoveImpl) -> None:
        """The move may never have started, or an earlier `show_win` may have started since."""
        going.difference_update(*table.win)
        start(move)

    request.on_accept = _both(accept, request.on_accept)
    request.on_start = _both(start, request.on_start)
    request.on_end = _both(end, request.on_end)


def _both(first: Callable[..., object], then: Callable[..., object] | None) -> Callable[..., None]:
    def both(*arguments: object) -> None:
        first(*arguments)
        if then:
            then(*arguments)

    return both

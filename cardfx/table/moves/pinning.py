"""What a move does to pins: the truth at the call, and the picture at its start and its end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.runtime.awaitable import CANCELLED
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import shortest
from cardfx.table.moves.request import CardMove, Style

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl
    from cardfx.table.table_impl import TableImpl


def relink(world: WorldImpl, parts: Sequence[CardMove]) -> None:
    """Take the cards that go somewhere from their parents, and give those with pins to theirs."""
    for part in parts if world.pins else ():
        if not part.stays:
            world.pins.unlink(row_of(part.card))
    for part in parts:
        if part.pin:
            world.pins.link(row_of(part.card), row_of(part.pin[0]), part.pin[1])


def start(move: MoveImpl) -> tuple[Tween, Ints] | None:
    """Hand a starting move's cards to their new parents. Returns any slide, and its rows."""
    world, sliding = move.scheduler.world, {}
    for card, part in move.parts.items():
        if not (part.pin or world.pins):
            continue
        row = row_of(card)
        if part.pin and _still_wanted(move, part):
            parent, pin = part.pin
            if world.pins.show(row, row_of(parent), pin):
                sliding[row] = pin[:4]
                move.scheduler.presenter.resting.layered.add(card)
                if part.source:
                    world.store.set_flag("z", row, 0.0)  # it was the zone's
        elif part.zone or not (part.stays or part.style is Style.VANISH):
            world.pins.detach(row)
    if not sliding:
        return None
    x, y, angle, scale = np.array([*sliding.values()]).T
    ends: dict[str, Any] = {"x": x, "y": y, "angle": shortest(angle), "scale": scale}
    return Tween(duration=world.timing.card.move, ease="move", **ends), np.array([*sliding])


def end(move: MoveImpl) -> None:
    """Leave an ended move's cards in their true pins, but for those that another move has."""
    pins, claims = move.scheduler.world.pins, move.scheduler.claims
    for card, part in move.parts.items():
        row = row_of(card)
        slid = bool(move.started and part.pin and pins.is_pending(row, part.pin[1]))
        if pins.parent(row) and (slid or card not in claims):
            pins.settle(row, arrived=slid and move.state != CANCELLED)
            move.scheduler.presenter.resting.layered.add(card)
        elif card not in claims:
            pins.detach(row)


def in_play_on(table: TableImpl, cards: Sequence[Card]) -> list[Card]:
    """The cards pinned to these that were dealt or in a zone, and so are no mere ornaments."""
    world, origins = table.world, table.scheduler.origins
    rows = world.pins.descendants([row_of(card) for card in cards]) if world.pins else []
    found = map(world.card, reversed(rows))
    return [card for card in found if card in origins or row_of(card) in world.came_from]


def _still_wanted(move: MoveImpl, part: CardMove) -> bool:
    """Whether a pin is the card's own, or was until a later move. The game may have undone it."""
    assert part.pin
    card, scheduler = part.card, move.scheduler
    if not part.pin[0].alive:
        return False
    later = (each for each in scheduler.claims.lines[card] if each is not move)
    return scheduler.world.pins.is_pending(row_of(card), part.pin[1]) or any(
        not each.parts[card].stays for each in later
    )

"""The moves that turn cards sideways in their slots, and back."""

from __future__ import annotations

from typing import Any

from cardfx.common.validation import finite
from cardfx.entities.card import Card
from cardfx.motion.timing import Timing
from cardfx.table.moves.move import MoveError
from cardfx.table.moves.request import MoveRequest, in_place
from cardfx.table.moves.routes.route import Route


def _turn_in_slot(t: Timing) -> Route:
    return Route().travel(t.card.tap, "settle")


def tap(name: str, cards: list[Card], angle: Any) -> MoveRequest:
    """An angle of 0 untaps."""
    angle = finite("a tap's angle", angle)
    parts = [in_place(card, card.face_up, _turn_in_slot) for card in cards if angle or card.tapped]
    for part in parts:
        if part.zone is None:
            raise MoveError(f"{part.card!r} is in no zone, so it has no slot; tween its angle")
        part.tap = angle
    return MoveRequest(name, parts)

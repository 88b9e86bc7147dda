"""`Answer`: what the player chose."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import attrs

from cardfx.common.validation import shown
from cardfx.entities.card import Card

TIMEOUT = "timeout"


def _cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    given: object = cards
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ValueError(f"an answer's cards are a list of cards, not {shown(given)}")
    return tuple(given)


@attrs.frozen(repr=False)
class Answer:
    """One choice. What its option has no use for is None, or an empty tuple."""

    name: str
    """The option's name, or ``"timeout"``."""
    card: Any = None
    """The `Card` that was picked or played."""
    cards: tuple[Card, ...] = attrs.field(default=(), converter=_cards)
    """The cards that were selected, or the played card with the run that it carries."""
    target: Any = None
    """The zone or sprite that was picked, or the zone, card or sprite that was played to."""
    amount: int | Decimal | None = None
    """What the slider was set to."""

    def __repr__(self) -> str:
        parts = attrs.asdict(self, recurse=False)
        given = (f"{key}={part!r}" for key, part in parts.items() if part not in (None, ()))
        return f"Answer({', '.join(given).removeprefix('name=')})"

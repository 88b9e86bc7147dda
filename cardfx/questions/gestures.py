"""`Gestures`: turns clicks, drops, aims and selections into answers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardfx.entities.card import Card

if TYPE_CHECKING:
    from cardfx.questions.asker import Asker
    from cardfx.questions.question import QuestionImpl


class Gestures:
    """What the asker needs of the pointer. No gesture is connected yet."""

    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def follow(self, question: QuestionImpl | None) -> None:
        """Make the cards answer to a question's options, or to none."""

    def select(self, cards: Iterable[Card]) -> None:
        """Raise just these cards."""

    def send_waiting_cards_home(self) -> None:
        """Let the cards that were dropped as an answer spring back."""

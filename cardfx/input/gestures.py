"""`GestureSystem`: what the pointer asks of the behaviours that answer it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.components.system import System

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.input.aim_session import AimSession
    from cardfx.input.drag_session import DragSession
    from cardfx.input.picking import Outline


class GestureSystem(System):
    """A system that is listed in `PointerSystem.gestures`. Override what you need."""

    def before_hover(self, dt: float) -> None:
        """Move cards in a way that picking follows, before this frame's hover is picked."""

    def raised(self, card: Card, outline: Outline) -> Outline:
        """A card's outline once it has risen to the pointer."""
        return outline

    def clicked(self, card: Card) -> None:
        """A card has been clicked. The game has yet to hear of it."""

    def start_aim(self, card: Card) -> AimSession | None:
        """The player pulls at a card. An aim comes before a drag."""
        return None

    def start_drag(self, card: Card) -> DragSession | None:
        return None

    def show_aim(self, aim: AimSession | None) -> None:
        """The aim may have changed, or has ended."""

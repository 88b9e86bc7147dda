"""`DropTarget`: what the pointer needs of a zone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from cardfx.entities.card import Card, holder_of, live_row, world_of
from cardfx.entities.components.system import Holder
from cardfx.entities.group import CardGroup
from cardfx.entities.pose import Bounds
from cardfx.entities.scene_graph.placement import placement_of

if TYPE_CHECKING:
    from cardfx.input.layer_coordinates import Placed


class DropTarget(Holder, Protocol):
    """A place that holds cards in order, and that they can be dragged from and dropped on.

    None of its methods raises. An error in the game's layout is raised by the clock, later.
    """

    drop_light: float
    """How brightly it shows that it would take the dragged cards, from 0 to 1."""
    focused: bool
    """Whether it is empty, and has the keyboard's focus."""

    @property
    def cards(self) -> Sequence[Card]:
        """Top card last."""

    @property
    def visible(self) -> bool: ...

    @property
    def focusable(self) -> bool:
        """Whether the keys reach it."""

    @property
    def layer(self) -> str: ...

    @property
    def bounds(self) -> Bounds:
        """In the coordinates of its layer, as are its slots."""

    @property
    def plate(self) -> Placed | None:
        """Its name plate, which takes the drops and clicks that no zone does."""

    @property
    def version(self) -> int:
        """Goes up whenever its slots or its angle may have changed."""

    @property
    def angle(self) -> float:
        """The angle at which its cards stand straight."""

    @property
    def accepts(self) -> Any:
        """Whether it takes dragged cards, or the game's function of them that says so."""

    def slots(self) -> Sequence[Sequence[float]]:
        """The x, y, angle and scale at which each card rests."""

    def squared_with(self, card: Card) -> Sequence[Card]:
        """The cards of the squared pile that this one is in, top card last; or none."""

    def index_at(self, x: float, y: float, cards: CardGroup) -> int:
        """Where cards dropped at a point would go, among the others."""

    def grip(self, cards: Iterable[Card]) -> None:
        """Leave these cards' places to the drag."""

    def ungrip(self, cards: Iterable[Card]) -> None:
        """Spring these cards back to their slots."""

    def open_gap(self, cards: Iterable[Card], index: int | None) -> None:
        """Make room for dragged cards at an index, or close it again."""

    def reorder(self, cards: Iterable[Card], index: int) -> None:
        """Put some of its own cards at an index, for good."""


def target_of(card: Card) -> DropTarget | None:
    """The zone that holds a card."""
    return holder_of(card)  # type: ignore[return-value]


def resting_place(card: Card) -> tuple[float, float]:
    """The centre of a card's slot, or of the card if it has none."""
    if (zone := target_of(card)) is None:
        store = world_of(card).store
        return placement_of(store, live_row(card), store.read)[0][:2]
    x, y, *_ = zone.slots()[zone.cards.index(card)]
    return x, y

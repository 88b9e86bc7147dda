"""How the layers above take part in a world: as systems, and as holders of cards."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from cardfx.common.arrays import Ints

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.world_impl import WorldImpl


class System:
    """Running state that spans a world's cards. `WorldImpl.system` makes one of each on demand."""

    runs_while_paused: ClassVar[bool] = False
    """Whether `update` gets the real `dt` while a dialog pauses the clock, in place of 0."""

    def __init__(self, world: WorldImpl) -> None:
        self.world = world

    def update(self, dt: float) -> None:
        """Called at the end of each update, with the unscaled `dt`."""

    def detach(self, rows: Ints, wanted: object) -> None:
        """Take from these cards any behaviour that `wanted` means."""

    def sides_changed(self, rows: Ints) -> None:
        """The game has just assigned `face_up` on these cards, or turned them."""

    def sizes_changed(self, rows: Ints) -> None:
        """The game has just assigned `size` on these cards."""

    def fields_changed(self, row: int) -> None:
        """A card's `fields` have just changed. Run none of the game's code here."""

    def rows_changed(self, reprint: Callable[[int, Mapping[str, Any]], dict[str, Any]]) -> None:
        """The card list has been replaced. `reprint(face, fields)` brings fields up to date."""

    def before_pin(self, row: int) -> None:
        """A card is about to be pinned, so let go of it. Run none of the game's code here."""

    def before_destroy(self, rows: Ints) -> None:
        """These cards are about to be destroyed. Run none of the game's code here."""

    def after_destroy(self) -> None:
        """Cards have been destroyed, and the game's code may run again."""


class Holder(Protocol):
    """What a card knows of the zone that it is in."""

    @property
    def zone(self) -> Any:
        """The `Zone` that the game sees."""

    def is_moving(self, card: Card) -> bool:
        """Whether a table move on the card has yet to end."""

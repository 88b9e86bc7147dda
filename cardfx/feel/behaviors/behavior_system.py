"""Which cards have a behaviour, for the system that runs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import attrs
import numpy as np

from cardfx.common import validation
from cardfx.common.arrays import Ints
from cardfx.common.validation import shown
from cardfx.entities.card import Card, row_of, world_of
from cardfx.entities.components.behavior import Behavior, CustomBehaviors, matches
from cardfx.input.drop_target import target_of
from cardfx.input.gestures import GestureSystem
from cardfx.input.pointer_system import PointerSystem

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_Kind = TypeVar("_Kind", bound=Behavior)


class BehaviorSystem(GestureSystem, Generic[_Kind]):
    """Runs one kind of behaviour. A card has one of a kind at most: another replaces it.

    A game's subclass is run as a `Behavior` too, so its `update` adds to the built-in motion.
    """

    kind: ClassVar[type[Behavior]]

    def __init_subclass__(cls) -> None:
        cls.kind.__cardfx_system__ = cls

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.pointer = world.system(PointerSystem)
        self.pointer.gestures.append(self)
        self.behaviors: dict[int, _Kind] = {}
        """By row. In a NumPy array, they would be hidden from the garbage collector."""
        self._loans: dict[object, tuple[set[Card], _Kind]] = {}

    def of(self, card: Card | None) -> _Kind | None:
        """The behaviour that a card has now: the last that it was lent, or else its own."""
        if card is None or not card.alive:
            return None
        for cards, behavior in reversed(self._loans.values()) if self._loans else ():
            if card in cards:
                return behavior
        return self.behaviors.get(row_of(card))

    def lend(self, cards: list[Card], behavior: _Kind) -> Callable[[], None]:
        token = object()
        self._loans[token] = set(cards), behavior
        self.gained(cards, behavior)

        def end() -> None:
            if self._loans.pop(token, None):
                self.detached(self.world.rows_of([card for card in cards if card.alive]))

        return end

    def nearest(self, card: Card | None) -> Card | None:
        """The card, if it has the behaviour; or else the nearest that does of those it is on."""
        while card is not None and self.of(card) is None:
            card = card.parent if card.alive else None
        return card

    def attach(self, rows: Ints, behavior: _Kind) -> None:
        custom: CustomBehaviors | None = self.world.systems.get(CustomBehaviors)
        if custom is not None:
            changed = [self.behaviors.get(row) is not behavior for row in rows.tolist()]
            custom.detach(rows[changed], self.kind)
        self.behaviors |= dict.fromkeys(rows.tolist(), behavior)
        self.gained(self.world.group(rows), behavior)
        if type(behavior) is not self.kind:
            self.world.system(CustomBehaviors).attach(rows, behavior)

    def gained(self, cards: Iterable[Card], behavior: _Kind) -> None:
        """These cards have just been given the behaviour, or lent it."""

    def detach(self, rows: Ints, wanted: object) -> None:
        kind = wanted if isinstance(wanted, type) else type(wanted)
        if issubclass(kind, self.kind) or issubclass(self.kind, kind):
            rows = rows[[matches(self.behaviors.get(row), wanted) for row in rows.tolist()]]
            self._forget(rows)
            self.detached(rows)

    def detached(self, rows: Ints) -> None:
        """These cards have just lost the behaviour."""

    def before_destroy(self, rows: Ints) -> None:
        self._forget(rows)

    def _forget(self, rows: Ints) -> None:
        for row in self.behaviors.keys() & rows.tolist() if self.behaviors else ():
            del self.behaviors[row]


def lend(cards: Iterable[Card], behavior: Behavior) -> Callable[[], None]:
    """Have cards drag, aim, select, hover or peek by `behavior`, in place of their own.

    Attaching and detaching go on underneath. It returns the function that ends the loan.
    """
    if not (cards := list(cards)):
        return lambda: None
    system = world_of(cards[0]).system(behavior.__cardfx_system__)
    return system.lend(cards, behavior)  # type: ignore[no-any-return]


def within(low: float, high: float) -> Any:
    """A validator for a behaviour's number."""

    def check(behavior: object, field: attrs.Attribute[Any], value: object) -> None:
        validation.within(f"{type(behavior).__name__}'s {field.name}", value, low, high)

    return check


def takes_a_card(*, required: bool = False) -> Any:
    """A validator for a behaviour's function."""

    def check(behavior: object, field: attrs.Attribute[Any], value: object) -> None:
        if not callable(value) and (required or value is not None):
            name = f"{type(behavior).__name__}'s {field.name}"
            raise ValueError(f"{name} is a function that takes the card, not {shown(value)}")

    return check


def true_or_false(behavior: object, field: attrs.Attribute[Any], value: object) -> None:
    if not isinstance(value, bool | np.bool_):
        name = f"{type(behavior).__name__}'s {field.name}"
        raise ValueError(f"{name} is True or False, not {shown(value)}")


def upright(card: Card) -> float:
    """The angle at which a card stands straight: its zone's, or the nearest quarter turn."""
    zone = target_of(card)
    return round(card.angle / 90) * 90.0 if zone is None else zone.angle


def turn_to(angle: Any, goal: Any) -> Any:
    """The short way from an angle to another, in degrees."""
    return (goal - angle + 180.0) % 360.0 - 180.0

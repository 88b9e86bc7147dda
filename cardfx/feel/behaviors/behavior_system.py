"""Which cards have a behaviour, for the system that runs it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import attrs
import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite, shown
from cardfx.entities.components import Behavior, System

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.world import World

_Kind = TypeVar("_Kind", bound=Behavior)


class BehaviorSystem(System, Generic[_Kind]):
    """A card has at most one behaviour of a kind; attaching another replaces it."""

    kind: ClassVar[type[Behavior]]

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._worn = np.full(0, None, object)

    def of(self, card: Card | None) -> _Kind | None:
        if card is None or card._row >= len(self._worn) or not card.alive:
            return None
        return self._worn[card._row]  # type: ignore[no-any-return]

    def attach(self, rows: Ints, behavior: _Kind) -> None:
        if (short := self.world._store.top - len(self._worn)) > 0:
            self._worn = np.append(self._worn, np.full(short + len(self._worn), None, object))
        self._worn[rows] = behavior

    def detach(self, rows: Ints, wanted: object) -> None:
        kind = wanted if isinstance(wanted, type) else type(wanted)
        if issubclass(kind, self.kind) or issubclass(self.kind, kind):
            rows = rows[rows < len(self._worn)]
            rows = rows[[worn is not None and worn._is(wanted) for worn in self._worn[rows]]]
            self._worn[rows] = None
            self.taken_off(rows)

    def taken_off(self, rows: Ints) -> None:
        """These cards have just lost the behaviour."""

    def forget(self, rows: Ints) -> None:
        self._worn[rows[rows < len(self._worn)]] = None


def within(low: float, high: float) -> Any:
    """A validator for a behaviour's number."""

    def check(behavior: object, field: attrs.Attribute[Any], value: object) -> None:
        name = f"{type(behavior).__name__}'s {field.name}"
        if not low <= finite(name, value) <= high:
            raise ValueError(f"{name} must be from {low:g} to {high:g}, and is {value}")

    return check


def true_or_false(behavior: object, field: attrs.Attribute[Any], value: object) -> None:
    if not isinstance(value, bool | np.bool_):
        name = f"{type(behavior).__name__}'s {field.name}"
        raise ValueError(f"{name} is True or False, not {shown(value)}")


def upright(card: Card) -> float:
    """The angle at which a card stands straight: its zone's, or the nearest quarter turn."""
    return round(card.angle / 90) * 90.0 if card._zone is None else card._zone.angle


def turn_to(angle: Any, goal: Any) -> Any:
    """The short way from an angle to another, in degrees."""
    return (goal - angle + 180.0) % 360.0 - 180.0

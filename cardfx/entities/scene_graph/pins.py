"""Pinning cards, and things that are not cards, to a parent."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite, one_of, shown
from cardfx.entities.scene_graph.placement import PLACEMENT_COLUMNS, placement_of
from cardfx.entities.schema import BEHIND, HIDDEN_ON_BACK, HIDDEN_ON_FACE, UPRIGHT

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.world_impl import WorldImpl

MAX_PIN_DEPTH = 8

_SIDES = {"face": HIDDEN_ON_BACK, "back": HIDDEN_ON_FACE, "both": 0}
_BESIDE = 0.001  # the step in z that keeps an unpinned card on the same side of its old parent


class Pin(NamedTuple):
    """Where a child sits on its parent: the arguments of `Card.pin`."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale: float = 1.0
    upright: bool = False
    behind: bool = False
    shown_on: str = "face"

    def checked(self) -> Pin:
        """The same in plain floats and bools, or a `ValueError`."""
        x, y, angle, scale = map(finite, self._fields[:4], self[:4])
        for name, value in (("upright", self.upright), ("behind", self.behind)):
            if not isinstance(value, int | np.bool_) or value not in (0, 1):
                raise ValueError(f"{name} is True or False, not {shown(value)}")
        side = one_of("shown_on", self.shown_on, _SIDES)
        return Pin(x, y, angle, scale, bool(self.upright), bool(self.behind), side)

    @property
    def bits(self) -> int:
        """What the store's ``pin`` flag holds."""
        return UPRIGHT * self.upright | BEHIND * self.behind | _SIDES[self.shown_on]


@runtime_checkable
class Pinnable(Protocol):
    """Something that is not a card, and can be pinned to one. It draws itself."""

    def __cardfx_pin__(self, parent: Card, pin: Pin) -> None:
        """Follow `parent` from now on, or raise `ValueError` and change nothing."""

    def __cardfx_parent_destroyed__(self) -> None:
        """Go away, without running any of the game's code. The parent can still be read."""


class Pins:
    """Which things are pinned to which of a world's cards."""

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._store = world, world.store
        # A child's key is its row if it is a card, and else minus its id().
        self._children: dict[int, dict[int, Pinnable | None]] = {}
        self._parents_of_things: dict[int, int] = {}

    def children(self, row: int) -> tuple[Any, ...]:
        """The cards and things pinned to a card, oldest pin first."""
        children = self._children.get(row, {})
        return tuple(self._world.card(key) if key > 0 else thing for key, thing in children.items())

    def pin_of(self, row: int) -> Pin:
        """The `Pin` that would put a pinned card where it is now."""
        store, bits = self._store, self._store.flags["pin"].item(row)
        x, y, angle, scale = (store.read(name, row) for name in PLACEMENT_COLUMNS[:4])
        hidden = bits & (HIDDEN_ON_FACE | HIDDEN_ON_BACK)
        side = next(name for name, each in _SIDES.items() if each == hidden)
        return Pin(x, y, angle, scale, bool(bits & UPRIGHT), bool(bits & BEHIND), side)

    def check(self, row: int, parent: int) -> None:
        """Raise unless the card `row` can be pinned to `parent`."""
        lineage, card = self._store.lineage(parent), self._world.card
        if row in lineage:
            onto = "itself" if row == parent else f"{card(parent)!r}, which is pinned to it"
            raise ValueError(f"{card(row)!r} cannot be pinned to {onto}; that would make a loop")
        if (depth := len(lineage) + len(self._generations([row]))) > MAX_PIN_DEPTH:
            raise ValueError(f"pins nest at most {MAX_PIN_DEPTH} deep, and this would make {depth}")

    def pin(self, row: int, parent: int, pin: Pin) -> None:
        """Pin a card, which leaves its zone and any other parent."""
        self.check(row, parent)
        world, store = self._world, self._store
        if store.flags["held"][row]:
            store.set_flag("z", row, 0.0)  # it was the zone's
        with world.clock:
            for system in list(world.systems.values()):
                system.before_pin(row)
            self._unlist(store.flags["parent"].item(row), row)
            self._children.setdefault(parent, {})[row] = None
            for name, flag in (("parent", parent), ("pin", pin.bits), ("band", 0)):
                store.set_flag(name, row, flag)
            for name, value in zip(PLACEMENT_COLUMNS, (*pin[:4], pin.scale, 0.0), strict=True):
                store.assign(name, row, value)
            self.pass_down_layers([parent])

    def unpin(self, row: int) -> None:
        """Free a card where it is seen. It keeps its own children. Nothing, if it has no parent."""
        store, flags = self._store, self._store.flags
        if not (parent := flags["parent"].item(row)):
            return
        root, branch, *_ = store.lineage(row)

        def seen(name: str, each: int) -> float:
            return (store.read if each == row else store.read_posed)(name, each)

        def resting(name: str, each: int) -> float:
            if name == "skew_y" and each != row and flags["journeys"][each]:
                return 0.0  # it is leaving the shoe
            return 1.0 if name == "flip" else store.read(name, each)

        # Its place is as drawn, but a parent's passing swell or turn must not stay in its shape.
        place, shape = (placement_of(store, row, read)[0] for read in (seen, resting))
        for name, value in zip(PLACEMENT_COLUMNS, (*place[:2], *shape[2:]), strict=True):
            store.assign(name, row, value)
        step = -_BESIDE if flags["pin"][branch] & BEHIND else _BESIDE
        store.set_flag("z", row, flags["z"][root] + step)
        self._cut(row, parent)

    def pin_thing(self, thing: Pinnable, parent: int, pin: Pin) -> None:
        thing.__cardfx_pin__(self._world.card(parent), pin)
        self.forget(thing)
        self._parents_of_things[-id(thing)] = parent
        self._children.setdefault(parent, {})[-id(thing)] = thing

    def forget(self, thing: Pinnable) -> None:
        """Drop a thing from its parent's children, if it has a parent."""
        self._unlist(self._parents_of_things.pop(-id(thing), 0), -id(thing))

    def pass_down_layers(self, rows: list[int]) -> None:
        """Put all that is pinned to these cards in their layers."""
        flags = self._store.flags
        for level in self._generations(rows):
            layers = flags["layer_number"][flags["parent"][level]]
            self._store.set_flag("layer_number", level, layers)

    def before_destroy(self, rows: Ints) -> None:
        """Remove the things on these cards, and unpin the cards on them that live on."""
        if not self._children:
            return
        doomed = set(rows.tolist())
        for parent in [row for row in rows.tolist() if row in self._children]:
            for key, thing in list(self._children[parent].items()):
                if thing is not None:
                    self.forget(thing)
                    thing.__cardfx_parent_destroyed__()
                elif key not in doomed:
                    self.unpin(key)
        parents = self._store.flags["parent"]
        for row in rows[parents[rows] != 0].tolist():
            self._cut(row, parents.item(row))

    def _generations(self, rows: list[int]) -> list[list[int]]:
        """The cards pinned to these rows, then the cards pinned to those, and so on."""
        levels = []
        while self._children and (
            rows := [key for row in rows for key in self._children.get(row, ()) if key > 0]
        ):
            levels.append(rows)
        return levels

    def _cut(self, row: int, parent: int) -> None:
        self._unlist(parent, row)
        self._store.set_flag("parent", row, 0)
        self._store.set_flag("pin", row, 0)

    def _unlist(self, parent: int, key: int) -> None:
        if parent:
            del self._children[parent][key]
            if not self._children[parent]:
                del self._children[parent]

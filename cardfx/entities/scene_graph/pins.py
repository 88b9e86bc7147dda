"""Pinning cards, and things that are not cards, to a parent.

`Pins` holds the truth: whose child each card is. The store's ``parent`` and ``pin`` flags are the
picture, which a table's move may bring up to date later.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite, one_of, shown
from cardfx.entities.scene_graph.placement import PLACEMENT_COLUMNS, placement_of
from cardfx.entities.schema import BEHIND, HIDDEN_ON_BACK, HIDDEN_ON_FACE, UPRIGHT

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.storage.store import Store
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

    def __cardfx_pin__(self, parent: Card, pin: Pin | None) -> None:
        """Follow `parent` from now on, or raise `ValueError` and change nothing.

        With no `pin` it becomes the parent's, but stays where it is seen until it is given one.
        """

    def __cardfx_parent_destroyed__(self) -> None:
        """Go away, without running any of the game's code. The parent can still be read."""


class Pins:
    """Which things are pinned to which of a world's cards."""

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._store = world, world.store
        # A child's key is its row if it is a card, and else minus its id().
        self._children: dict[int, dict[int, Pinnable | None]] = {}
        self._parents: dict[int, int] = {}
        self._pending: dict[int, Pin] = {}
        """The pins that children have, and have yet to be seen in."""
        self._riders: dict[int, dict[int, None]] = {}
        """The cards that are drawn on each card: the reverse of the ``parent`` flag."""

    def __bool__(self) -> bool:
        """Whether anything is pinned, or is still seen to be."""
        return bool(self._parents or self._riders)

    # The truth.

    def parent(self, row: int) -> int:
        """The row of a card's parent, or 0."""
        return self._parents.get(row, 0)

    def children(self, row: int) -> tuple[Any, ...]:
        """The cards and things pinned to a card, oldest pin first."""
        children = self._children.get(row, {})
        return tuple(self._world.card(key) if key > 0 else thing for key, thing in children.items())

    def pinned_cards(self) -> dict[int, list[int]]:
        """The rows of the cards that are pinned to each card, oldest pin first."""
        found = {row: [key for key in keys if key > 0] for row, keys in self._children.items()}
        return {row: children for row, children in found.items() if children}

    def descendants(self, rows: list[int]) -> list[int]:
        """The cards pinned to these rows, then the cards pinned to those, and so on."""
        return [row for level in _generations(self._children, rows) for row in level]

    def pin_of(self, row: int) -> Pin:
        """A pinned card's `Pin`: the one that it is bound for, or else where it is now."""
        if pin := self._pending.get(row):
            return pin
        store, bits = self._store, self._store.flags["pin"].item(row)
        x, y, angle, scale = (store.read(name, row) for name in PLACEMENT_COLUMNS[:4])
        hidden = bits & (HIDDEN_ON_FACE | HIDDEN_ON_BACK)
        side = next(name for name, each in _SIDES.items() if each == hidden)
        return Pin(x, y, angle, scale, bool(bits & UPRIGHT), bool(bits & BEHIND), side)

    def check(self, row: int, parent: int) -> None:
        """Raise unless the card `row` can be pinned to `parent`."""
        lineage, card = [parent], self._world.card
        while above := self.parent(lineage[-1]):
            lineage.append(above)
        if row in lineage:
            onto = "itself" if row == parent else f"{card(parent)!r}, which is pinned to it"
            raise ValueError(f"{card(row)!r} cannot be pinned to {onto}; that would make a loop")
        if (depth := len(lineage) + len(_generations(self._children, [row]))) > MAX_PIN_DEPTH:
            raise ValueError(f"pins nest at most {MAX_PIN_DEPTH} deep, and this would make {depth}")

    def link(self, row: int, parent: int, pin: Pin) -> None:
        """Make a card a parent's newest child, and leave the picture to `show` and `settle`."""
        self._link(row, parent, None)
        self._pending[row] = pin

    def unlink(self, key: int) -> None:
        """Make a card nobody's child, and leave the picture to `detach` or `settle`."""
        self._pending.pop(key, None)
        _unlist(self._children, self._parents.pop(key, 0), key)

    def _link(self, key: int, parent: int, thing: Pinnable | None) -> None:
        self.unlink(key)
        self._parents[key] = parent
        self._children.setdefault(parent, {})[key] = thing

    # The truth and the picture together.

    def pin(self, row: int, parent: int, pin: Pin) -> None:
        """Pin a card, which leaves its zone and any other parent."""
        self.check(row, parent)
        world, store = self._world, self._store
        if store.flags["held"][row]:
            store.set_flag("z", row, 0.0)  # it was the zone's
        with world.clock:
            self.link(row, parent, pin)
            for system in list(world.systems.values()):
                system.before_pin(row)
            self.settle(row)

    def unpin(self, row: int) -> None:
        """Free a card where it is seen. It keeps its own children. Nothing, if it has no parent."""
        self.unlink(row)
        self.detach(row, skewed=True)

    def pin_thing(self, thing: Pinnable, parent: int, pin: Pin, *, later: bool = False) -> None:
        """Pin a thing. With `later`, it stays where it is seen until `settle_thing`."""
        thing.__cardfx_pin__(self._world.card(parent), None if later else pin)
        self._link(-id(thing), parent, thing)
        if later:
            self._pending[-id(thing)] = pin

    def settle_thing(self, thing: Pinnable, pin: Pin) -> None:
        """Have a thing seen in a pin, unless it has since been removed, freed or pinned again."""
        if self._pending.get(key := -id(thing)) is pin:
            del self._pending[key]
            thing.__cardfx_pin__(self._world.card(self._parents[key]), pin)

    def forget(self, thing: Pinnable) -> None:
        """Drop a thing from its parent's children, if it has a parent."""
        self.unlink(-id(thing))

    def before_destroy(self, rows: Ints) -> None:
        """Remove the things on these cards, and unpin the cards on them that live on."""
        if not self:
            return
        doomed = dict.fromkeys(rows.tolist())
        for parent in doomed:
            for row in [each for each in self._riders.get(parent, ()) if each not in doomed]:
                self.detach(row, skewed=self.parent(row) == parent)
            for key, thing in list(self._children.get(parent, {}).items()):
                self.unlink(key)
                if thing is not None:
                    thing.__cardfx_parent_destroyed__()
        for row in doomed:
            self.unlink(row)
            self._ride(row, 0, 0)

    # The picture.

    def is_pending(self, row: int, pin: Pin) -> bool:
        """Whether `pin` is a card's own, and it has yet to be seen at rest there."""
        return self._pending.get(row) is pin

    def show(self, row: int, parent: int, pin: Pin) -> bool:
        """Draw a card on a parent from now on, with no jump. Returns whether it could.

        It cannot if the pin is out of date, and would make a loop with those made since.
        """
        store, flags = self._store, self._store.flags
        if flags["parent"][row] == parent and flags["pin"][row] == pin.bits:
            return True
        if not self._make_room(row, parent):
            return False
        self.detach(row)
        pose = _pose_on(store, row, parent, pin) if store.read("opacity", row) else None
        self._attach(row, parent, pin, pose or _pose_in(pin))
        return True

    def settle(self, row: int, *, arrived: bool = False) -> None:
        """Have a card seen as it truly is: free, or in its pin. One that has `arrived` stays."""
        if not (parent := self.parent(row)):
            self.detach(row)
        elif (pin := self._pending.pop(row, None)) and not arrived:
            self._make_room(row, parent)
            self._attach(row, parent, pin, _pose_in(pin))

    def detach(self, row: int, *, skewed: bool = False) -> None:
        """Draw a card by itself from now on, where it is seen.

        Unless `skewed`, it takes on no skew from its parent, since no slot would undo that.
        """
        store, flags = self._store, self._store.flags
        if not flags["parent"].item(row):
            return
        root, branch, *_ = store.lineage(row)

        def seen(name: str, each: int) -> float:
            return (store.read if each == row else store.read_posed)(name, each)

        def resting(name: str, each: int) -> float:
            if each != row and flags["journeys"][each]:  # it may be squashed, as in the shoe
                if name == "skew_y":
                    return 0.0
                name = "scale_y" if name == "scale_x" else name
            return 1.0 if name == "flip" else store.read(name, each)

        # Its place is as drawn, but a parent's passing swell or turn must not stay in its shape.
        place, shape = (placement_of(store, row, read)[0] for read in (seen, resting))
        skew = shape.skew_y if skewed else store.read("skew_y", row)
        for name, value in zip(PLACEMENT_COLUMNS, (*place[:2], *shape[2:5], skew), strict=True):
            store.assign(name, row, value)
        step = -_BESIDE if flags["pin"][branch] & BEHIND else _BESIDE
        store.set_flag("z", row, flags["z"][root] + step)
        self._ride(row, 0, 0)

    def pass_down_layers(self, rows: list[int]) -> None:
        """Put all that is drawn on these cards in their layers."""
        flags = self._store.flags
        for level in _generations(self._riders, rows):
            layers = flags["layer_number"][flags["parent"][level]]
            self._store.set_flag("layer_number", level, layers)

    def _attach(self, row: int, parent: int, pin: Pin, pose: Iterable[float]) -> None:
        store = self._store
        self._ride(row, parent, pin.bits)
        store.set_flag("band", row, 0)
        store.set_flag("layer_number", row, store.flags["layer_number"][parent])
        for name, value in zip(PLACEMENT_COLUMNS, pose, strict=True):
            store.assign(name, row, value)
        self.pass_down_layers([row])

    def _ride(self, row: int, parent: int, bits: int) -> None:
        if (former := self._store.flags["parent"].item(row)) or parent:
            _unlist(self._riders, former, row)
            if parent:
                self._riders.setdefault(parent, {})[row] = None
            self._store.set_flag("parent", row, parent)
            self._store.set_flag("pin", row, bits)

    def _make_room(self, row: int, parent: int) -> bool:
        """Detach out-of-date pins if they are in the way. Returns whether the way is clear."""

        def fits() -> bool:
            above, below = self._store.lineage(parent), _generations(self._riders, [row])
            return row not in above and len(above) + len(below) <= MAX_PIN_DEPTH

        if fits():
            return True
        for level in (self._store.lineage(parent), *_generations(self._riders, [row])):
            for each in level:
                if self._store.flags["parent"][each] != self.parent(each):
                    self.detach(each)
        return fits()


def _generations(tree: Mapping[int, Iterable[int]], rows: list[int]) -> list[list[int]]:
    """The cards under these rows in a tree, a level at a time."""
    levels = []
    while tree and (rows := [key for row in rows for key in tree.get(row, ()) if key > 0]):
        levels.append(rows)
    return levels


def _unlist(tree: dict[int, Any], parent: int, key: int) -> None:
    if parent:
        del tree[parent][key]
        if not tree[parent]:
            del tree[parent]


def _pose_in(pin: Pin) -> tuple[float, ...]:
    return *pin[:4], pin.scale, 0.0


def _pose_on(store: Store, row: int, parent: int, pin: Pin) -> tuple[float, ...] | None:
    """A free card's pose, measured from the parent that it is about to have, if that has a size."""
    frame = placement_of(store, parent, store.read)[0]
    x, y, angle, scale_x, scale_y = (store.read(name, row) for name in PLACEMENT_COLUMNS[:5])
    cos, sin = math.cos(math.radians(frame.angle)), math.sin(math.radians(frame.angle))
    dx, dy, across, up = x - frame.x, y - frame.y, frame.scale_x, frame.scale_y
    if not across or not up:
        return None
    angle -= 0.0 if pin.upright else frame.angle
    x, y = (dx * cos - dy * sin) / across, (dx * sin + dy * cos) / up
    return x, y, angle, scale_x / across, scale_y / up, 0.0

"""`CardGroup`: many cards, read and written as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, Ints
from cardfx.common.validation import shown
from cardfx.entities import components, flags
from cardfx.entities.card import Card, Property
from cardfx.entities.face import Face, as_faces
from cardfx.entities.properties import FIELDS, CardTargets, check_alive, column_values
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import Step
from cardfx.motion.steps.targets import ObjectTargets
from cardfx.motion.steps.tween import Tween

if TYPE_CHECKING:
    from cardfx.world import World

_Bools: TypeAlias = NDArray[np.bool_]


class CardGroup(Sequence[Card]):
    """A sequence of cards with the properties of `Card`, each as an array over the cards.

    Assign one value for all, or one for each. Reading gives a copy, so ``cards.x += 5`` moves the
    cards and ``cards.x[0] = 5`` does not. Index with a slice, a list of indices or a mask for a
    smaller group.
    """

    __slots__ = ("_checked", "_home", "_ids", "_places")

    x = Property[Floats]()
    y = Property[Floats]()
    angle = Property[Floats]()
    scale = Property[Floats]()
    scale_x = Property[Floats]()
    scale_y = Property[Floats]()
    skew_y = Property[Floats]()
    flip = Property[Floats]()
    lift = Property[Floats]()
    opacity = Property[Floats]()
    brightness = Property[Floats]()
    tint = Property[Floats]()
    glow = Property[Floats]()
    outline = Property[Floats]()
    glow_color = Property[Floats]()
    ring = Property[Floats]()
    ring_scale = Property[Floats]()
    ring_color = Property[Floats]()
    dissolve = Property[Floats]()
    face = Property[list[Face | None]]()
    back = Property[list[Face]]()
    face_up = Property[_Bools]()
    z = Property[Floats]()
    visible = Property[_Bools]()
    pickable = Property[_Bools]()
    finish = Property[list[str | None]]()

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        if not isinstance(cards, Iterable):
            raise ValueError(f"a CardGroup is made from a list of cards, not {shown(cards)}")
        if not isinstance(cards, CardGroup):
            cards = list(cards)
            if cards and not isinstance(cards[0], Card):
                raise ValueError(f"a CardGroup holds cards, not {shown(cards[0])}")
        world = cards._home if isinstance(cards, CardGroup) else cards[0]._world if cards else None
        rows = world._rows_of(cards) if world else np.zeros(0, np.int64)
        self._fill(world, rows, world._store.flags["id"][rows] if world else rows)

    def _fill(self, world: World | None, rows: Ints, ids: Ints) -> CardGroup:
        self._home, self._places, self._ids = world, rows, ids
        self._checked = -1
        return self

    @property
    def _world(self) -> World:
        if self._home is None:
            raise ValueError("this group is empty, and so belongs to no world")
        return self._home

    @property
    def _rows(self) -> Ints:
        """The cards' rows, once they are known to be alive."""
        if self._home and self._checked != (stamp := self._home._store.flag_stamps["id"]):
            check_alive(self._home._store, self._places, self._ids)
            self._checked = stamp
        return self._places

    @property
    def id(self) -> Ints:
        """Each card's id."""
        return self._ids.copy()

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Card]:
        for row, card_id in zip(self._places.tolist(), self._ids.tolist(), strict=True):
            yield self._world._card(row, card_id)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and card._world is self._home and card._id in self._ids

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> CardGroup: ...
    def __getitem__(self, index: Any) -> Card | CardGroup:
        if isinstance(index, int | np.integer):
            if not -len(self) <= index < len(self):
                raise IndexError(f"there is no card {index} in a group of {len(self)}")
            return self._world._card(self._places.item(index), self._ids.item(index))
        ids = self._ids[index]
        if not isinstance(index, slice) and len(np.unique(ids)) < len(ids):
            raise ValueError("a group cannot hold the same card twice")
        return object.__new__(CardGroup)._fill(self._home, self._places[index], ids)

    def __add__(self, other: Iterable[Card]) -> CardGroup:
        return CardGroup([*self, *other])

    def __radd__(self, other: Iterable[Card]) -> CardGroup:
        return CardGroup([*other, *self])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardGroup | list | tuple):
            return NotImplemented
        return len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        faces = [str(card.face or "?") if card.alive else "destroyed" for card in self[:8]]
        return f"<CardGroup of {len(self)}: {' '.join(faces)}{' ...' if len(self) > 8 else ''}>"

    @overload
    def attach(self, component: Step) -> Playback: ...
    @overload
    def attach(self, component: components.Behavior) -> None: ...
    def attach(self, component: Step | components.Behavior) -> Playback | None:
        """Play one step on all of the cards, as one playback, or give each a behaviour."""
        if self._home is None:
            return components.attach_to_nothing(component)
        return components.attach(self._world, self._cast(), component)

    def detach(self, component: Any) -> None:
        """Stop a component on these cards: given itself, its type, or its effect function."""
        if self._home:
            components.detach(self._world, self._cast(), component)

    def turn(self, *, face_up: Any = None, faces: Any = None, stagger: Any = 0.0) -> Playback:
        """Turn the cards over, or to the side given. `faces` names faces that were not known."""
        if self._home is None:
            return self.attach(Tween())
        world, rows, count = self._world, self._rows, len(self)
        store = world._store
        sides = ~self.face_up if face_up is None else flags.encode(world, "face_up", face_up, count)
        sides = np.broadcast_to(sides, count)
        numbers = None if faces is None else flags.encode(world, "face", as_faces(faces), count)
        timing = world.timing.card.flip
        playback = self.attach(Tween(flip=sides, duration=timing, ease="flip", stagger=stagger))
        store.set_flag("face_up", rows, sides)
        if numbers is not None:
            store.set_flag("face", rows, numbers)
        # A card that is turning down keeps the picture that it has until it next turns up.
        store.set_flag("shown", rows[sides], store.flags["face"][rows[sides]])
        return playback

    def destroy(self) -> None:
        """Take the cards out of the world, and of whatever moves or holds them."""
        if len(self):
            self._world._destroy(self._rows)

    def _get(self, name: str) -> Any:
        if self._home is None:
            return [] if name in ("face", "back", "finish") else np.zeros(0)
        rows, store = self._rows, self._home._store
        if field := FIELDS.get("scale_x" if name == "scale" else name):
            values = [store.tracks.read(store.columns[str(wire)], rows) for wire in field.wires]
            return values[0] if len(values) == 1 else np.stack(values, 1)
        numbers = store.flags[name][rows]
        if name in ("face", "back", "finish"):
            return [flags.decode(self._home, name, number) for number in numbers.tolist()]
        return numbers

    def _set(self, name: str, value: Any) -> None:
        if self._home is None:
            return
        rows, world = self._rows, self._home
        if name in FIELDS:
            for column, values in column_values(name, value, len(self)):
                world._store.assign(column, rows, values)
        else:
            flags.write(world, name, rows, flags.encode(world, name, value, len(self)))

    def _cast(self) -> Any:
        if self._home is None:
            return ObjectTargets([])
        return CardTargets(self._home._store, self._rows, self._ids)

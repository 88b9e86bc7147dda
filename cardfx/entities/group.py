"""`CardGroup`: many cards, read and written as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Ints, distinct
from cardfx.common.validation import shown
from cardfx.entities.card import Card, world_of
from cardfx.entities.components import attaching
from cardfx.entities.components.behavior import Behavior
from cardfx.entities.components.turn import StaggeredTurns, Turn
from cardfx.entities.face import as_faces
from cardfx.entities.params import Params
from cardfx.entities.schema import FIELDS, CardProperties
from cardfx.entities.storage import flags
from cardfx.entities.storage.card_targets import CardTargets, check_alive, column_values
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.step import Step
from cardfx.motion.steps.targets import COLOUR, ObjectTargets
from cardfx.motion.steps.tween import Tween

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl


class CardGroup(CardProperties, Sequence[Card]):
    """A sequence of cards with the properties of `Card`, each as an array over the cards.

    Assign one value for all, or one for each. Reading gives a copy, so ``cards.x += 5`` moves the
    cards and ``cards.x[0] = 5`` does not. Index with a slice, a list of indices or a mask for a
    smaller group.
    """

    __slots__ = ("_checked", "_home", "_ids", "_places")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        if not isinstance(cards, Iterable):
            raise ValueError(f"a CardGroup is made from a list of cards, not {shown(cards)}")
        if not isinstance(cards, CardGroup):
            cards = list(cards)
            if cards and not isinstance(cards[0], Card):
                raise ValueError(f"a CardGroup holds cards, not {shown(cards[0])}")
        world = (
            group_world(cards)
            if isinstance(cards, CardGroup)
            else world_of(cards[0])
            if cards
            else None
        )
        rows = world.rows_of(cards) if world else np.zeros(0, np.int64)
        self._fill(world, rows, world.store.flags["id"][rows] if world else rows)

    def _fill(self, world: WorldImpl | None, rows: Ints, ids: Ints) -> CardGroup:
        self._home, self._places, self._ids = world, rows, ids
        self._checked = -1
        return self

    @property
    def _world(self) -> WorldImpl:
        if self._home is None:
            raise ValueError("this group is empty, and so belongs to no world")
        return self._home

    @property
    def _rows(self) -> Ints:
        """The cards' rows, once they are known to be alive."""
        if self._home and self._checked != (stamp := self._home.store.flag_stamps["id"]):
            check_alive(self._home.store, self._places, self._ids)
            self._checked = stamp
        return self._places

    @property
    def id(self) -> Ints:
        """Each card's id."""
        return self._ids.copy()

    @property
    def world(self) -> Any:
        """The `World` that the cards are in; None for a group made from an empty list."""
        return self._home and self._home.handle

    @property
    def params(self) -> MutableMapping[str, Any]:
        """The params that all of the cards' finishes have, each as an array over the cards."""
        return Params(self._home.store, lambda: self._rows) if self._home else {}

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Card]:
        for row, card_id in zip(self._places.tolist(), self._ids.tolist(), strict=True):
            yield self._world.card(row, card_id)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and world_of(card) is self._home and card.id in self._ids

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> CardGroup: ...
    def __getitem__(self, index: Any) -> Card | CardGroup:
        if isinstance(index, int | np.integer):
            if not -len(self) <= index < len(self):
                raise IndexError(f"there is no card {index} in a group of {len(self)}")
            return self._world.card(self._places.item(index), self._ids.item(index))
        ids = self._ids[index]
        if not isinstance(index, slice) and len(distinct(ids)) < len(ids):
            raise ValueError("a group cannot hold the same card twice")
        return new_group(self._home, self._places[index], ids)

    def __add__(self, other: Iterable[Card]) -> CardGroup:
        return CardGroup([*self, *other])

    def __radd__(self, other: Iterable[Card]) -> CardGroup:
        return CardGroup([*other, *self])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardGroup | list | tuple):
            return NotImplemented
        return len(self) == len(other) and list(self) == list(other)

    def __copy__(self) -> CardGroup:
        return self[:]

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A list of the same cards would be no copy, and each of them refuses to be copied."""
        return CardGroup, (list(self),)

    def __repr__(self) -> str:
        faces = [str(card.face or "?") if card.alive else "destroyed" for card in self[:8]]
        return f"<CardGroup of {len(self)}: {' '.join(faces)}{' ...' if len(self) > 8 else ''}>"

    @overload
    def attach(self, component: Step) -> Playback: ...
    @overload
    def attach(self, component: Behavior) -> None: ...
    def attach(self, component: Step | Behavior) -> Playback | None:
        """Play one step on all of the cards, as one playback, or give each a behaviour."""
        if self._home is None:
            return attaching.attach_to_nothing(component)
        return attaching.attach(self._world, self.__cardfx_targets__(), component)

    def detach(self, component: Any) -> None:
        """Stop a component on these cards: given itself, its type, or its effect function."""
        if self._home:
            attaching.detach(self._world, self.__cardfx_targets__(), component)

    def turn(self, *, face_up: Any = None, faces: Any = None, stagger: Any = 0.0) -> Playback:
        """Turn the cards over, or to the side given. `faces` names faces that were not known."""
        if self._home is None:
            return self.attach(Tween())
        world, rows, count = self._world, self._rows, len(self)
        store = world.store
        sides = ~self.face_up if face_up is None else flags.encode(world, "face_up", face_up, count)
        sides = np.broadcast_to(sides, count)
        if faces is not None:
            faces = flags.encode(world, "face", as_faces(faces, world.rows), count)
        step = Turn(world, rows, sides, stagger)
        running = world.clock.play(step, self.__cardfx_targets__())
        playback: Playback = running.handle()
        store.set_flag("face_up", rows, sides)
        if faces is not None:
            flags.set_faces(world, rows, faces)
        # A card that is turning down keeps the picture that it has until it next turns up.
        store.set_flag("shown", rows[sides], store.flags["face"][rows[sides]])
        world.sides_changed(rows)
        if stagger:
            world.system(StaggeredTurns).playbacks.append(running)
        return playback

    def destroy(self) -> None:
        """Take the cards out of the world, and of whatever moves or holds them."""
        if len(self):
            self._world.destroy(self._rows)

    def __cardfx_get__(self, name: str) -> Any:
        if self._home is None:
            return [] if name in flags.LISTED else np.zeros(0)
        rows, store = self._rows, self._home.store
        if field := FIELDS.get(name):
            values = [
                store.tracks.read(store.columns[str(channel)], rows) for channel in field.channels
            ]
            return np.stack(values, 1) if field.kind == COLOUR else values[0]
        return flags.read(self._home, name, rows)

    def __cardfx_set__(self, name: str, value: Any) -> None:
        if self._home is None:
            return
        rows, world = self._rows, self._home
        if name in FIELDS:
            for column, values in column_values(name, value, len(self)):
                world.store.assign(column, rows, values)
        else:
            flags.assign(world, name, rows, value)

    def __cardfx_targets__(self) -> Any:
        if self._home is None:
            return ObjectTargets([])
        return CardTargets(self._home.store, self._rows, self._ids)


def new_group(world: WorldImpl | None, rows: Ints, ids: Ints) -> CardGroup:
    return object.__new__(CardGroup)._fill(world, rows, ids)  # noqa: SLF001


def group_world(group: CardGroup) -> WorldImpl | None:
    """None for a group that was made from an empty list."""
    return group._home  # noqa: SLF001


def group_rows(group: CardGroup) -> Ints:
    """The cards' rows in the store. Raises if any has been destroyed."""
    return group._rows  # noqa: SLF001

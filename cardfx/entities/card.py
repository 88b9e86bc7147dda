"""`Card`: a handle on one row of a world's arrays."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np

from cardfx.common.copying import NotCopyable
from cardfx.common.validation import shown
from cardfx.entities.components import attaching
from cardfx.entities.components.behavior import Behavior
from cardfx.entities.face import Face
from cardfx.entities.params import Params
from cardfx.entities.pose import Bounds, Pose, card_bounds, pose_of
from cardfx.entities.scene_graph.pins import Pin, Pinnable
from cardfx.entities.schema import FIELDS, CardProperties
from cardfx.entities.storage import flags
from cardfx.entities.storage.card_targets import CardTargets, StaleCardError, column_values
from cardfx.entities.tilt import Tilt
from cardfx.motion.runtime.fast_path import play_plain
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.steps.targets import COLOUR
from cardfx.motion.steps.tween import Tween

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.entities.components.system import Holder
    from cardfx.entities.world_impl import WorldImpl

_Child = TypeVar("_Child")


class Card(CardProperties, NotCopyable):
    """A card in a `World`. Make one with `World.spawn`.

    Assigning to a property takes it over from whatever was moving it.
    """

    __slots__ = ("__weakref__", "_holder", "_id", "_overlay", "_row", "_world", "data")

    _world: WorldImpl
    _row: int
    _id: int
    _holder: Holder | None
    _overlay: Image | None
    data: Any
    """The game's own object."""

    def __init__(self) -> None:
        raise TypeError("cards are made by world.spawn()")

    @property
    def id(self) -> int:
        """Counts up from 1 in spawn order, and is never used again in the world."""
        return self._id

    @property
    def alive(self) -> bool:
        """False once it has been destroyed."""
        return self._world.store.flags["id"].item(self._row) == self._id  # type: ignore[no-any-return]

    @property
    def zone(self) -> Any:
        """The `Zone` of a table that holds it, or None."""
        live_row(self)
        return self._holder and self._holder.zone

    @property
    def pose(self) -> Pose:
        """A snapshot of the card as drawn: its properties, with effects and behaviours."""
        return pose_of(self._world.store, live_row(self))

    @property
    def tilt(self) -> Tilt | None:
        """The mode of its `TiltBehavior` and the point that it leans to; None without one."""
        live_row(self)
        return self._world.tilt_of(self)

    @property
    def bounds(self) -> Bounds:
        """The upright box round the card, without effects and behaviours."""
        return card_bounds(self._world.store, live_row(self))

    @property
    def came_from(self) -> Any:
        """The `Zone` that it last left, or None."""
        return self._world.came_from.get(live_row(self))

    @property
    def tapped(self) -> bool:
        """Whether `Table.tap` has turned it in its zone."""
        return live_row(self) in self._world.taps

    @property
    def parent(self) -> Card | None:
        """The card that it is pinned to, or None."""
        row = self._world.pins.parent(live_row(self))
        return self._world.card(row) if row else None

    @property
    def children(self) -> tuple[Any, ...]:
        """The cards and widgets that are pinned to it, oldest pin first."""
        return self._world.pins.children(live_row(self))

    @property
    def params(self) -> MutableMapping[str, float]:
        """The params of its `Finish`, by name. Another finish starts with its own."""
        live_row(self)
        return Params(self._world.store, lambda: live_row(self))

    @property
    def fields(self) -> MutableMapping[str, Any]:
        """Its own copy of its face's row in the card list; at first empty, if there is none."""
        return self._world.fields_of(live_row(self))

    @fields.setter
    def fields(self, fields: Mapping[str, Any]) -> None:
        self._world.fields_of(live_row(self)).replace(fields)

    @property
    def tooltip(self) -> str | Callable[[Card], str | None] | None:
        """Rich text that a view shows while the card is hovered, or a function that gives it."""
        return self._world.tooltips.get(live_row(self))

    @tooltip.setter
    def tooltip(self, tooltip: str | Callable[[Card], str | None] | None) -> None:
        row = live_row(self)
        if tooltip is None:
            self._world.tooltips.pop(row, None)
        elif isinstance(tooltip, str) or callable(tooltip):
            self._world.tooltips[row] = tooltip
        else:
            raise ValueError(
                f"a tooltip is text, a function of the card or None, not {shown(tooltip)}"
            )

    @property
    def overlay(self) -> Image | None:
        """An image stretched over the face, which leans and turns with it. Assign to change it."""
        store, row = self._world.store, live_row(self)
        if self._overlay is None:
            self._overlay = store.overlays.get(store.flags["overlay"].item(row))
        return self._overlay

    @overlay.setter
    def overlay(self, image: Image | None) -> None:
        row = live_row(self)
        if image is not None and not (hasattr(image, "getbands") and image.width and image.height):
            raise ValueError(f"an overlay is a Pillow image or None, not {shown(image)}")
        self._world.store.set_overlay(row, image)
        self._overlay = None

    @overload
    def attach(self, component: Step) -> Playback: ...
    @overload
    def attach(self, component: Behavior) -> None: ...
    def attach(self, component: Step | Behavior) -> Playback | None:
        """Play a tween, spring, timeline or effect on the card, or give it a behaviour."""
        if type(component) is Tween:
            tween: Any = step_impl(component)
            world = self._world
            columns = tween.plain and world.store.plain_columns(tuple(tween.properties))
            if columns and tween.targets is None:
                return play_plain(world.clock, tween, columns, live_row(self), self._id)
        return attaching.attach(self._world, self.__cardfx_targets__(), component)

    def detach(self, component: Any) -> None:
        """Stop a component on this card: given itself, its type, or its effect function."""
        attaching.detach(self._world, self.__cardfx_targets__(), component)

    def turn(self, *, face_up: bool | None = None, face: Face | str | None = None) -> Playback:
        """Turn the card over, or to the side given. `face` names a face that was not known."""
        group = self._world.group([live_row(self)])
        return group.turn(face_up=face_up, faces=None if face is None else [face])

    def pin(
        self,
        child: _Child,
        x: float = 0,
        y: float = 0,
        *,
        angle: float = 0,
        scale: float = 1,
        upright: bool = False,
        behind: bool = False,
        shown_on: str = "face",
    ) -> _Child:
        """Make a card or a widget follow this card's moves, lean, flip and fade, and return it.

        The child leaves its zone, takes this card's layer, and is drawn with it. Its own `x`, `y`,
        `angle` and `scale` are then measured from this card, and can be tweened.

        Args:
            child: A card, or any widget but an arrow.
            x: Pixels to the right of this card's centre, at scale 1.
            y: Pixels above this card's centre, at scale 1.
            angle: Degrees clockwise from this card's angle.
            scale: A multiple of this card's scale.
            upright: Whether it stays level when this card turns.
            behind: Whether it is drawn under this card.
            shown_on: The side of this card on which it shows: "face", "back" or "both".
        """
        world, row = self._world, live_row(self)
        pin = Pin(x, y, angle, scale, upright, behind, shown_on).checked()
        if isinstance(child, Card):
            world.pins.pin(world.rows_of(child).item(), row, pin)
        elif isinstance(child, Pinnable) and not isinstance(child, type):
            world.pins.pin_thing(child, row, pin)
        else:
            raise ValueError(f"pin() takes a card or a widget, not {shown(child)}")
        return child

    def unpin(self) -> None:
        """Free the card from its parent, if it has one, and leave it where it is seen."""
        self._world.pins.unpin(live_row(self))

    def destroy(self) -> None:
        """Take the card out of the world, and of whatever moves or holds it.

        The widgets on it are removed, and the cards on it are unpinned.
        """
        self._world.destroy(np.array([live_row(self)]))

    def __repr__(self) -> str:
        if not self.alive:
            return f"<Card {self._id}, destroyed>"
        side = "up" if self.face_up else "down"
        return f"<Card {self._id}: {self.face or '?'}, face {side}, at ({self.x:g}, {self.y:g})>"

    def __cardfx_get__(self, name: str) -> Any:
        row, store = live_row(self), self._world.store
        if field := FIELDS.get(name):
            read, columns = store.tracks.read_one, store.columns
            if field.kind == COLOUR:
                return tuple(read(columns[str(each)], row) for each in field.channels)
            return read(columns[str(field.channels[0])], row)
        return flags.read_one(self._world, name, row)

    def __cardfx_set__(self, name: str, value: Any) -> None:
        row, world = live_row(self), self._world
        if name in FIELDS:
            for column, number in column_values(name, value, 1):
                world.store.assign(column, row, number)
        else:
            flags.assign(world, name, row, value)

    def __cardfx_targets__(self) -> CardTargets:
        return CardTargets(self._world.store, np.array((live_row(self),)), np.array((self._id,)))

    def __cardfx_list_targets__(self, cards: Sequence[Card]) -> CardTargets:
        store, rows = self._world.store, self._world.rows_of(cards)
        return CardTargets(store, rows, store.flags["id"][rows])


# A card is too light to have an object behind it, so these are its internal interface.
# ruff: noqa: SLF001


def new_card(world: WorldImpl, row: int, card_id: int) -> Card:
    card = object.__new__(Card)
    card._world, card._row, card._id = world, row, card_id
    card._holder = card._overlay = card.data = None
    return card


def world_of(card: Card) -> WorldImpl:
    return card._world


def row_of(card: Card) -> int:
    """Its row in the store, which may be another card's if it has been destroyed."""
    return card._row


def live_row(card: Card) -> int:
    """Its row in the store. Raises if it has been destroyed."""
    if card._world.store.flags["id"].item(card._row) != card._id:
        raise StaleCardError(f"card {card._id} has been destroyed, and cannot be used again")
    return card._row


def holder_of(card: Card) -> Holder | None:
    return card._holder


def set_holder(card: Card, holder: Holder | None) -> None:
    card._holder = holder
    card._world.store.set_flag("held", card._row, holder is not None)


def is_moving(card: Card) -> bool:
    """Whether a table move on the card has yet to end."""
    return card._holder is not None and card._holder.is_moving(card)

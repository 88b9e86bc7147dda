"""`Card`: a handle on one row of a world's arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

import numpy as np

from cardfx.common.validation import shown
from cardfx.entities import components, flags
from cardfx.entities.face import Face
from cardfx.entities.lean import Tilt, tilt_of
from cardfx.entities.pose import Bounds, Colour, Pose, bounds_of, pose_of
from cardfx.entities.properties import FIELDS, CardTargets, StaleCardError, column_values
from cardfx.motion.runtime.fast_path import express
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import Step
from cardfx.motion.steps.tween import Tween

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.table.zone import Zone
    from cardfx.world import World

_Value = TypeVar("_Value")


class Property(Generic[_Value]):
    """Reads and writes a property through its owner's `_get` and `_set`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, cards: None, owner: type) -> Self: ...
    @overload
    def __get__(self, cards: object, owner: type) -> _Value: ...
    def __get__(self, cards: Any, owner: type) -> Any:
        return self if cards is None else cards._get(self._name)

    def __set__(self, cards: Any, value: Any) -> None:
        cards._set(self._name, value)


class Card:
    """A card in a `World`. Make one with `World.spawn`.

    Assigning to a property takes it over from whatever was moving it.
    """

    __slots__ = ("__weakref__", "_id", "_row", "_world", "_zone", "data")

    x = Property[float]()
    """The centre, in pixels from the left."""
    y = Property[float]()
    """The centre, in pixels from the bottom."""
    angle = Property[float]()
    """Degrees clockwise."""
    scale = Property[float]()
    """Sets both `scale_x` and `scale_y`, and reads as `scale_x`."""
    scale_x = Property[float]()
    """The width, as a multiple of the world's `card_size`."""
    scale_y = Property[float]()
    """The height, as a multiple of the world's `card_size`."""
    skew_y = Property[float]()
    """A slope; a negative one raises the right edge."""
    flip = Property[float]()
    """0 shows the back and 1 the face, with a turn of 180° between."""
    lift = Property[float]()
    """0 on the table, 1 held high. It moves the shadow."""
    opacity = Property[float]()
    """From 0 to 1."""
    brightness = Property[float]()
    """1 is as painted."""
    tint = Property[Colour]()
    """A colour that multiplies the picture."""
    glow = Property[float]()
    """The strength of a halo, from 0 to 1."""
    outline = Property[float]()
    """The strength of a crisp line round the card, from 0 to 1."""
    glow_color = Property[Colour]()
    """The colour of the halo and the outline."""
    ring = Property[float]()
    """The opacity of a ring round the card, from 0 to 1."""
    ring_scale = Property[float]()
    """The ring's size, as a multiple of the card's."""
    ring_color = Property[Colour]()
    """The ring's colour."""
    dissolve = Property[float]()
    """0 is whole and 1 has burnt away."""

    face = Property[Face | None]()
    """What the card is. None is not known yet, and draws as the back."""
    back = Property[Face]()
    """The name of its back in the art."""
    face_up = Property[bool]()
    """The card's side. Assigning it sets `flip` at once; tweening `flip` leaves it alone."""
    z = Property[float]()
    """Higher is on top, with ties in spawn order."""
    visible = Property[bool]()
    """Whether it is drawn."""
    pickable = Property[bool]()
    """Whether the pointer can find it."""
    finish = Property[str | None]()
    """``"foil"``, ``"holographic"``, ``"polychrome"``, ``"negative"`` or None."""

    _world: World
    _row: int
    _id: int
    _zone: Zone | None
    data: Any
    """The game's own object."""

    def __init__(self) -> None:
        raise TypeError("cards are made by world.spawn()")

    @classmethod
    def _of(cls, world: World, row: int, card_id: int) -> Card:
        card = object.__new__(cls)
        card._world, card._row, card._id = world, row, card_id
        card._zone = card.data = None
        return card

    @property
    def id(self) -> int:
        """Counts up from 1 in spawn order, and is never used again in the world."""
        return self._id

    @property
    def alive(self) -> bool:
        """False once it has been destroyed."""
        return self._world._store.flags["id"].item(self._row) == self._id  # type: ignore[no-any-return]

    @property
    def zone(self) -> Zone | None:
        """The zone of a table that holds it."""
        self._live_row()
        return self._zone

    @property
    def pose(self) -> Pose:
        """A snapshot of the card as drawn: its properties, with effects and behaviours."""
        return pose_of(self._world._store, self._live_row())

    @property
    def tilt(self) -> Tilt | None:
        """The mode of its `TiltBehavior` and the point that it leans to; None without one."""
        return tilt_of(self)

    @property
    def bounds(self) -> Bounds:
        """The upright box round the card, without effects and behaviours."""
        width, height = self._world.card_size
        return bounds_of(
            self.x, self.y, width * self.scale_x, height * self.scale_y, self.angle, self.skew_y
        )

    @property
    def overlay(self) -> Image | None:
        """An image stretched over the face, which leans and turns with it. Assign to change it."""
        store = self._world._store
        return store.overlays.get(store.flags["overlay"].item(self._live_row()))

    @overlay.setter
    def overlay(self, image: Image | None) -> None:
        row = self._live_row()
        if image is not None and not (hasattr(image, "getbands") and image.width and image.height):
            raise ValueError(f"an overlay is a Pillow image or None, not {shown(image)}")
        self._world._store.set_overlay(row, None if image is None else image.convert("RGBA"))

    @overload
    def attach(self, component: Step) -> Playback: ...
    @overload
    def attach(self, component: components.Behavior) -> None: ...
    def attach(self, component: Step | components.Behavior) -> Playback | None:
        """Play a tween, spring, timeline or effect on the card, or give it a behaviour."""
        if type(component) is Tween and component._plain and component._target is None:
            world = self._world
            if columns := world._store.plain_columns(tuple(component._properties)):
                return express(world._clock, component, columns, self._live_row(), self._id)
        return components.attach(self._world, self._cast(), component)

    def detach(self, component: Any) -> None:
        """Stop a component on this card: given itself, its type, or its effect function."""
        components.detach(self._world, self._cast(), component)

    def turn(self, *, face_up: bool | None = None, face: Face | str | None = None) -> Playback:
        """Turn the card over, or to the side given. `face` names a face that was not known."""
        group = self._world._group([self._live_row()])
        return group.turn(face_up=face_up, faces=None if face is None else [face])

    def destroy(self) -> None:
        """Take the card out of the world, and of whatever moves or holds it."""
        self._world._destroy(np.array([self._live_row()]))

    def __repr__(self) -> str:
        if not self.alive:
            return f"<Card {self._id}, destroyed>"
        side = "up" if self.face_up else "down"
        return f"<Card {self._id}: {self.face or '?'}, face {side}, at ({self.x:g}, {self.y:g})>"

    def _live_row(self) -> int:
        if self._world._store.flags["id"].item(self._row) != self._id:
            raise StaleCardError(f"card {self._id} has been destroyed, and cannot be used again")
        return self._row

    def _get(self, name: str) -> Any:
        row, store = self._live_row(), self._world._store
        if column := store.columns.get("scale_x" if name == "scale" else name):
            return store.tracks.read_one(column, row)
        if field := FIELDS.get(name):
            return tuple(store.tracks.read_one(store.columns[str(w)], row) for w in field.wires)
        return flags.decode(self._world, name, store.flags[name].item(row))

    def _set(self, name: str, value: Any) -> None:
        row, world = self._live_row(), self._world
        if name in FIELDS:
            for column, number in column_values(name, value, 1):
                world._store.assign(column, row, number)
        else:
            flags.write(world, name, row, flags.encode(world, name, value, 1))

    def _cast(self) -> CardTargets:
        return CardTargets(self._world._store, np.array((self._live_row(),)), np.array((self._id,)))

    def _cast_all(self, cards: Sequence[Card]) -> CardTargets:
        store, rows = self._world._store, self._world._rows_of(cards)
        return CardTargets(store, rows, store.flags["id"][rows])

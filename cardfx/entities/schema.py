"""Every property of a card, declared once.

`Card`, `CardGroup` and `Pose` get their attributes from here, the store its arrays, and the
renderer the columns that it uploads.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats
from cardfx.entities.face import Face
from cardfx.motion.steps.targets import COLOUR, NUMBER, Field

Colour: TypeAlias = tuple[float, float, float]
Bools: TypeAlias = NDArray[np.bool_]

GOLD = (255.0, 200.0, 80.0)

_One = TypeVar("_One")
_Many = TypeVar("_Many")


class ColumnSpec(NamedTuple):
    """One array of floats in the store."""

    default: float
    gpu: str
    """The group that it is uploaded with. Columns that tend to change together share one."""
    fractional: bool = False
    """Whether offsets on it are fractions of its value, as for scale."""


class FlagSpec(NamedTuple):
    """One array in the store that cannot be animated."""

    dtype: type[np.generic]
    default: float


COLUMNS: dict[str, ColumnSpec] = {}
FLAGS: dict[str, FlagSpec] = {}
FIELDS: dict[str, Field] = {}
"""The columns of each animatable property."""
SETTINGS: list[str] = []
"""The properties that are not animatable."""


class Property(Generic[_One, _Many]):
    """An attribute that reads as one value on a card, and as one for each card on a group."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.declare(name)

    def declare(self, name: str) -> None:
        """Enter the property in this module's tables."""
        raise NotImplementedError

    @overload
    def __get__(self, cards: None, owner: type) -> Self: ...
    @overload
    def __get__(self, cards: Sequence[Any], owner: type) -> _Many: ...
    @overload
    def __get__(self, cards: object, owner: type) -> _One: ...
    def __get__(self, cards: Any, owner: type) -> Any:
        return self if cards is None else cards.__cardfx_get__(self.name)

    def __set__(self, cards: Any, value: Any) -> None:
        cards.__cardfx_set__(self.name, value)


class Number(Property[float, Floats]):
    """An animatable number."""

    def __init__(self, default: float, *, gpu: str, fractional: bool = False) -> None:
        self.spec = ColumnSpec(default, gpu, fractional)

    def declare(self, name: str) -> None:
        COLUMNS[name], FIELDS[name] = self.spec, Field(NUMBER, (name,))


class Alias(Property[float, Floats]):
    """A name that sets several numbers at once, and reads as the first."""

    def __init__(self, *columns: str) -> None:
        self.columns = columns

    def declare(self, name: str) -> None:
        FIELDS[name] = Field(NUMBER, self.columns)


class Rgb(Property[Colour, Floats]):
    """An animatable colour: three columns, such as ``tint.0`` to ``tint.2``."""

    def __init__(self, default: Colour, *, gpu: str) -> None:
        self.specs = [ColumnSpec(part, gpu) for part in default]

    def declare(self, name: str) -> None:
        columns = {f"{name}.{i}": spec for i, spec in enumerate(self.specs)}
        COLUMNS.update(columns)
        FIELDS[name] = Field(COLOUR, tuple(columns))


class Setting(Property[_One, _Many]):
    """A property that is assigned, and not animated. `flags.py` converts those that need it."""

    def __init__(self, dtype: type[np.generic], default: float) -> None:
        self.spec = FlagSpec(dtype, default)

    def declare(self, name: str) -> None:
        FLAGS[name] = self.spec
        SETTINGS.append(name)


class AnimatableProperties:
    """What can be tweened, and shows in a `Pose`."""

    __slots__ = ()

    x = Number(0.0, gpu="motion")
    """The centre, in pixels from the left."""
    y = Number(0.0, gpu="motion")
    """The centre, in pixels from the bottom."""
    angle = Number(0.0, gpu="motion")
    """Degrees clockwise."""
    flip = Number(1.0, gpu="motion")
    """0 shows the back and 1 the face, with a turn of 180° between."""
    scale = Alias("scale_x", "scale_y")
    """Sets both `scale_x` and `scale_y`, and reads as `scale_x`."""
    scale_x = Number(1.0, gpu="shape", fractional=True)
    """The width, as a multiple of the world's `card_size`."""
    scale_y = Number(1.0, gpu="shape", fractional=True)
    """The height, as a multiple of the world's `card_size`."""
    skew_y = Number(0.0, gpu="shape")
    """A slope; a negative one raises the right edge."""
    lift = Number(0.0, gpu="shape")
    """0 on the table, 1 held high. It moves the shadow."""
    tint = Rgb((255.0, 255.0, 255.0), gpu="colour")
    """A colour that multiplies the picture."""
    brightness = Number(1.0, gpu="colour", fractional=True)
    """1 is as painted."""
    opacity = Number(1.0, gpu="colour", fractional=True)
    """From 0 to 1."""
    glow = Number(0.0, gpu="halo")
    """The strength of a halo, from 0 to 1."""
    outline = Number(0.0, gpu="halo")
    """The strength of a crisp line round the card, from 0 to 1."""
    glow_color = Rgb(GOLD, gpu="glow")
    """The colour of the halo and the outline."""
    ring = Number(0.0, gpu="halo")
    """The opacity of a ring round the card, from 0 to 1."""
    ring_scale = Number(1.0, gpu="halo", fractional=True)
    """The ring's size, as a multiple of the card's."""
    ring_color = Rgb(GOLD, gpu="ring")
    """The ring's colour."""
    dissolve = Number(0.0, gpu="lean")
    """0 is whole and 1 has burnt away."""


class CardProperties(AnimatableProperties):
    """All that a card and a group have in common."""

    __slots__ = ()

    face = Setting[Face | None, list[Face | None]](np.int32, 0)
    """What the card is. None is not known yet, and draws as the back."""
    back = Setting[Face, list[Face]](np.int32, 0)
    """The name of its back in the art."""
    face_up = Setting[bool, Bools](np.bool_, True)
    """The card's side. Assigning it sets `flip` at once; tweening `flip` leaves it alone."""
    z = Setting[float, Floats](np.float64, 0.0)
    """Higher is on top, with ties in spawn order."""
    visible = Setting[bool, Bools](np.bool_, True)
    """Whether it is drawn."""
    pickable = Setting[bool, Bools](np.bool_, True)
    """Whether the pointer can find it."""
    finish = Setting[str | None, list[str | None]](np.int8, 0)
    """``"foil"``, ``"holographic"``, ``"polychrome"``, ``"negative"`` or None."""


# What follows has no attribute on a card.

POSE_ONLY = ("lean_x", "lean_y", "sheen")
"""Written by behaviours, and read in a `Pose`."""
LIGHT = ("light", "light.0", "light.1", "light.2")
"""An effect that brings a glow colour of its own adds it here, weighted by its glow."""

COLUMNS |= dict.fromkeys(POSE_ONLY, ColumnSpec(0.0, "lean"))
COLUMNS |= dict.fromkeys(LIGHT, ColumnSpec(0.0, ""))
# The weight of the ambient sway, then the settings of the card's TiltBehavior.
COLUMNS["sway"] = ColumnSpec(0.0, "phase")
COLUMNS |= dict.fromkeys(
    ("sway_ambient", "sway_factor", "sway_lean", "sway_roll"), ColumnSpec(0.0, "sway")
)

FLAGS |= {
    "id": FlagSpec(np.int64, 0),  # counts up from 1 in spawn order; 0 marks a free row
    "layer": FlagSpec(np.int8, 0),  # sorts before z
    "held": FlagSpec(np.bool_, False),  # whether it is in a zone
    "journeys": FlagSpec(np.int32, 0),  # how many table moves have yet to set it down somewhere
    "shown": FlagSpec(np.int32, 0),  # the face that is drawn, which lags while a move waits
    "overlay": FlagSpec(np.int32, 0),  # a number in the store's `overlays`, 0 for none
}

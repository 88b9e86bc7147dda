"""Every property of a card, declared once.

`Card`, `CardGroup` and `Pose` get their attributes from here, the store its arrays, and the
renderer the columns that it uploads.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats
from cardfx.entities.face import Face
from cardfx.motion.steps.targets import COLOUR, NUMBER, Field

if TYPE_CHECKING:
    from cardfx.entities.finish import Finish  # noqa: F401

Colour: TypeAlias = tuple[float, float, float]
Bools: TypeAlias = NDArray[np.bool_]

GOLD = (255.0, 200.0, 80.0)

SHAPES = ("card", "oval", "alpha")
CARD, OVAL, ALPHA = range(3)
LAYERS = ("table", "hud", "screen")
TABLE, HUD, SCREEN = range(3)
UPRIGHT, BEHIND, HIDDEN_ON_FACE, HIDDEN_ON_BACK = 1, 2, 4, 8
"""The bits of the ``pin`` flag."""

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
    gpu: str = ""
    """The group that it is uploaded with, if the shader reads it."""


COLUMNS: dict[str, ColumnSpec] = {}
FLAGS: dict[str, FlagSpec] = {}
FIELDS: dict[str, Field] = {}
"""The columns of each animatable property."""
SETTINGS: dict[str, tuple[str, ...]] = {}
"""The flags of each property that is not animatable."""
CHOICES: dict[str, tuple[str, ...]] = {}
"""The words that each `Choice` takes."""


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

    def __init__(self, dtype: type[np.generic], default: float, *flags: str, gpu: str = "") -> None:
        self.spec, self.flags = FlagSpec(dtype, default, gpu), flags

    def declare(self, name: str) -> None:
        SETTINGS[name] = self.flags or (name,)
        FLAGS.update(dict.fromkeys(SETTINGS[name], self.spec))


class Choice(Setting[str, list[str]]):
    """One of a few words, stored as its index. The first is the default."""

    def __init__(self, words: tuple[str, ...], *flags: str, gpu: str = "") -> None:
        super().__init__(np.int8, 0, *flags, gpu=gpu)
        self.words = words

    def declare(self, name: str) -> None:
        super().declare(name)
        CHOICES[name] = self.words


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
    """The width, as a multiple of that in `size`."""
    scale_y = Number(1.0, gpu="shape", fractional=True)
    """The height, as a multiple of that in `size`."""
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
    frame = Number(0.0, gpu="")
    """Which frame of an animated picture shows. It is floored, and wraps round."""
    finish_amount = Number(1.0, gpu="peel", fractional=True)
    """How much of its `finish` shows, from 0 to 1."""
    peel = Number(0.0, gpu="peel")
    """How far a corner or an edge is curled up to show the other side, from 0 to 1."""
    peel_angle = Number(0.0, gpu="peel")
    """Where it is curled up, in degrees clockwise from the top."""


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
    finish = Setting["Finish | str | None", "list[Finish | str | None]"](np.int32, 0)
    """``"foil"``, ``"holographic"``, ``"polychrome"``, ``"negative"``, a `Finish`, or None."""
    size = Setting[tuple[float, float], Floats](np.float64, 0.0, "width", "height", gpu="size")
    """The width and height in pixels, at scale 1. By default, the world's `card_size`."""
    shape = Choice(SHAPES, gpu="size")
    """``"card"`` (a rounded rectangle), ``"oval"``, or ``"alpha"`` (its picture's own outline)."""
    mirrored = Setting[bool, Bools](np.bool_, False, gpu="size")
    """Whether its pictures are flipped left to right, as for a cut-out that faces the other way."""
    layer = Choice(LAYERS, "layer_number")
    """``"table"``; ``"hud"``, over that; or ``"screen"``, over all and fixed against the camera."""


# What follows has no attribute on a card.

POSE_ONLY = ("lean_x", "lean_y", "sheen")
"""Written by behaviours, and read in a `Pose`."""
LIGHT = ("light", "light.0", "light.1", "light.2")
"""An effect that brings a glow colour of its own adds it here, weighted by its glow."""
PARAMS = ("param_0", "param_1", "param_2", "param_3")
"""The params of a card's finish, in the order in which it lists them."""

COLUMNS |= dict.fromkeys(PARAMS, ColumnSpec(0.0, "params"))
COLUMNS |= dict.fromkeys(POSE_ONLY, ColumnSpec(0.0, "lean"))
COLUMNS |= dict.fromkeys(LIGHT, ColumnSpec(0.0, ""))
# The weight of the ambient sway, then the settings of the card's TiltBehavior.
COLUMNS["sway"] = ColumnSpec(0.0, "phase")
COLUMNS |= dict.fromkeys(
    ("sway_ambient", "sway_factor", "sway_lean", "sway_roll"), ColumnSpec(0.0, "sway")
)

FLAGS |= {
    "id": FlagSpec(np.int64, 0),  # counts up from 1 in spawn order; 0 marks a free row
    "band": FlagSpec(np.int8, 0),  # at rest, hovered, moving...: sorts after layer, before z
    "parent": FlagSpec(np.int32, 0, "pin"),  # the row that it is pinned to, 0 for none
    "pin": FlagSpec(np.int8, 0, "pin"),  # how it is pinned
    "held": FlagSpec(np.bool_, False),  # whether it is in a zone
    "journeys": FlagSpec(np.int32, 0),  # how many table moves have yet to set it down somewhere
    "shown": FlagSpec(np.int32, 0),  # the face that is drawn, which lags while a move waits
    "overlay": FlagSpec(np.int32, 0),  # a number in the store's `overlays`, 0 for none
}

"""Casts: the targets of a tween, and how its property names map to columns."""

from __future__ import annotations

import numbers
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite_array, shown, suggest
from cardfx.motion.tracks.attribute_proxy import PARTS, Attribute
from cardfx.motion.tracks.columns import Column

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback import Playback
    from cardfx.motion.tracks.track_table import Tracks

NUMBER, VECTOR, COLOUR = range(3)


class Field(NamedTuple):
    """A property: what kind of value it takes, and a wire for each column that it drives."""

    kind: int
    wires: tuple[Hashable, ...]


class Targets:
    __slots__ = ()
    count: int
    keys: Any
    """An array with a number for each target, never 0, that no other target has."""
    place: tuple[Hashable, Hashable] | None
    """The wires of x and y, for arcs and paths."""

    def field(self, name: str) -> Field:
        raise NotImplementedError

    def check(self, tracks: Tracks) -> None:
        """Raise unless the targets can be played on `tracks`."""

    def cells(self, run: Playback, wire: Hashable) -> tuple[Column, Ints]:
        """A wire's column, and each target's row in it, for as long as `run` lives."""
        raise NotImplementedError

    def blend(self, properties: dict[str, Any]) -> dict[str, Any]:
        """An additive tween's properties, as the columns that take their offsets."""
        return properties


def cast_of(target: Any) -> Targets:
    if hasattr(target, "_cast"):
        return target._cast()  # type: ignore[no-any-return]
    if target is None or isinstance(target, str | bytes | numbers.Number | dict | type):
        raise ValueError(
            f"cannot animate {shown(target)}; the target must be a card, a sprite, another "
            "object with attributes, or a list of them"
        )
    targets = list(target) if isinstance(target, Iterable) else [target]
    kinds = {hasattr(each, "_cast_all") for each in targets}
    if len(kinds) > 1:
        raise ValueError("cards and other objects cannot share a tween; give each its own")
    return targets[0]._cast_all(targets) if True in kinds else ObjectTargets(targets)


# A sprite's names for parts of one attribute. Sharing a row lets them take over from each other,
# and sets both coordinates in one call.
_SPRITE_PARTS = {
    "center_x": ("position", 0),
    "center_y": ("position", 1),
    "scale_x": ("scale", 0),
    "scale_y": ("scale", 1),
    "alpha": ("color", 3),
}


class ObjectTargets(Targets):
    """Anything with attributes that are numbers, pairs or colours."""

    __slots__ = ("_attributes", "_sprites", "_targets", "count", "keys")

    def __init__(self, targets: Sequence[Any]) -> None:
        self._targets = targets
        self.count = len(targets)
        self.keys = np.array([-id(target) for target in targets], np.int64)
        if len(set(self.keys.tolist())) < self.count:
            raise ValueError("the same object is among the targets twice")
        self._sprites = all(
            any(kind.__name__ == "BasicSprite" for kind in each.__mro__)
            for each in {type(target) for target in targets}
        )
        self._attributes: dict[str, list[Attribute]] = {}

    @property
    def place(self) -> tuple[Hashable, Hashable] | None:  # type: ignore[override]
        for names in (("center_x", "center_y"), ("x", "y"), ("position",)):
            if all(hasattr(target, name) for target in self._targets for name in names):
                x, y, *_ = (wire for name in names for wire in self.field(name).wires)
                return x, y
        return None

    def field(self, name: str) -> Field:
        if self._sprites and name in _SPRITE_PARTS:
            self.field(_SPRITE_PARTS[name][0])
            return Field(NUMBER, (_SPRITE_PARTS[name],))
        if name not in self._attributes:
            attributes = [_attribute(target, name) for target in self._targets]
            if len({attribute.width for attribute in attributes}) > 1:
                raise ValueError(f"{name!r} is not the same kind of value on every target")
            self._attributes[name] = attributes
        _, _, width, byte = self._attributes[name][0]
        kind = NUMBER if not width else COLOUR if byte else VECTOR
        return Field(kind, tuple((name, part) for part in range(width or 1)))

    def check(self, tracks: Tracks) -> None:
        for name in self._attributes:
            for target in self._targets:
                _attribute(target, name)

    def cells(self, run: Playback, wire: Any) -> tuple[Column, Ints]:
        name, part = wire
        rows = run._tracks.mirror.hold(self._attributes[name])
        run._mirrored = (*run._mirrored, rows)
        return run._tracks.mirror.parts[part], rows


def _attribute(target: Any, name: str) -> Attribute:
    kind = type(target)
    if not hasattr(target, name):
        names = [each for each in dir(target) if not each.startswith("_")]
        raise ValueError(f"{kind.__name__} has no property {name!r}{suggest(name, names)}")
    descriptor = getattr(kind, name, None)
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    if frozen or (isinstance(descriptor, property) and descriptor.fset is None):
        raise ValueError(f"{kind.__name__}.{name} is read-only, so it cannot be animated")
    value = getattr(target, name)
    if type(value) is float and value - value == 0.0:
        return Attribute(target, name, 0, False)
    array = finite_array(f"{kind.__name__}.{name}", value)
    if isinstance(value, bool) or array.ndim > 1 or not 1 <= array.size <= PARTS:
        raise ValueError(
            f"{kind.__name__}.{name} is {shown(value)}; only numbers, pairs and colours can be "
            "animated"
        )
    if not array.ndim:
        return Attribute(target, name, 0, name in ("alpha", "opacity") and _is_byte(value))
    named = type(value).__name__ == "Color" or any(
        word in name.lower() for word in ("color", "colour", "tint", "rgb")
    )
    whole = all(isinstance(part, int | np.integer) for part in value)
    return Attribute(target, name, len(array), named and whole and len(array) >= 3)


def _is_byte(value: Any) -> bool:
    # A plain object's `alpha = 0` or `1` is more likely a fraction.
    return isinstance(value, int) and 1 < value <= 255

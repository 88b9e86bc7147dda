"""The targets of a tween, and how its property names map to columns."""

from __future__ import annotations

import itertools
import numbers
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.copying import NotCopyable
from cardfx.common.validation import finite_array, shown, suggest
from cardfx.motion.tracks.attribute_proxy import PARTS, Attribute
from cardfx.motion.tracks.columns import Column

if TYPE_CHECKING:
    from cardfx.motion.tracks.playhead import Playhead
    from cardfx.motion.tracks.track_table import TrackTable

NUMBER, VECTOR, COLOUR = range(3)


class Field(NamedTuple):
    """A property: what kind of value it takes, and a channel for each column that it drives."""

    kind: int
    channels: tuple[Hashable, ...]


class Targets(NotCopyable):
    """Some things to animate. A channel names one number of each, such as the red of a tint."""

    __slots__ = ()
    count: int
    keys: Any
    """An array with a number for each target, never 0, that no other target has."""
    place: tuple[Hashable, Hashable] | None
    """The channels of x and y, for arcs and paths."""

    def field(self, name: str) -> Field:
        raise NotImplementedError

    def check(self, tracks: TrackTable) -> None:
        """Raise unless the targets can be played on `tracks`."""

    def cells(self, playback: Playhead, channel: Hashable) -> tuple[Column, Ints]:
        """A channel's column, and each target's row in it, for as long as `playback` lives."""
        raise NotImplementedError

    def blend(self, properties: dict[str, Any]) -> dict[str, Any]:
        """An additive tween's properties, as the columns that take their offsets."""
        return properties

    def without(self, keys: Ints) -> Targets:
        """The same, less the targets that have these keys."""
        raise NotImplementedError


def targets_of(target: Any, names: Callable[[], set[str]] = set) -> Targets:
    """What `.on(target)` means, for a step that animates the attributes that `names` gives.

    Cards, groups and zones answer for themselves, through `__cardfx_targets__`.
    """
    if hasattr(type(target), "__cardfx_targets__"):
        return target.__cardfx_targets__()  # type: ignore[no-any-return]
    if target is None or isinstance(target, str | bytes | numbers.Number | dict | type):
        raise ValueError(
            f"cannot animate {shown(target)}; the target must be a card, a sprite, another "
            "object with attributes, or a list of them"
        )
    objects = list(target) if _is_collection(target, names) else [target]
    kinds = {hasattr(kind, "__cardfx_list_targets__") for kind in set(map(type, objects))}
    if len(kinds) > 1:
        raise ValueError("cards and other objects cannot share a tween; give each its own")
    return objects[0].__cardfx_list_targets__(objects) if True in kinds else ObjectTargets(objects)


def _is_a(kind: type, name: str) -> bool:
    """Tells Arcade's classes without importing it."""
    return any(base.__name__ == name for base in kind.__mro__)


def _is_collection(target: Any, names: Callable[[], set[str]]) -> bool:
    if not isinstance(target, Iterable):
        return False
    # These have attributes such as `alpha` and `size`, but always stand for their members.
    if type(target) in (list, tuple, set, deque, np.ndarray) or _is_a(type(target), "SpriteList"):
        return True
    return all(callable(getattr(target, name, callable)) for name in names())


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

    __slots__ = ("_attributes", "_objects", "_sprites", "count", "keys")

    def __init__(self, objects: Sequence[Any]) -> None:
        self._objects = objects
        self.count = len(objects)
        self.keys = np.array([-id(target) for target in objects], np.int64)
        if len(set(self.keys.tolist())) < self.count:
            raise ValueError("the same object is among the targets twice")
        self._sprites = all(
            _is_a(each, "BasicSprite") for each in {type(target) for target in objects}
        )
        self._attributes: dict[str, list[Attribute]] = {}

    @property
    def place(self) -> tuple[Hashable, Hashable] | None:  # type: ignore[override]
        for names in (("center_x", "center_y"), ("x", "y"), ("position",)):
            if all(hasattr(target, name) for target in self._objects for name in names):
                x, y, *_ = (channel for name in names for channel in self.field(name).channels)
                return x, y
        return None

    def field(self, name: str) -> Field:
        if self._sprites and name in _SPRITE_PARTS:
            self.field(_SPRITE_PARTS[name][0])
            return Field(NUMBER, (_SPRITE_PARTS[name],))
        if name not in self._attributes:
            attributes = [_attribute(target, name) for target in self._objects]
            if len({attribute.width for attribute in attributes}) > 1:
                raise ValueError(f"{name!r} is not the same kind of value on every target")
            self._attributes[name] = attributes
        *_, width, byte, _ = self._attributes[name][0]
        kind = NUMBER if not width else COLOUR if byte else VECTOR
        return Field(kind, tuple((name, part) for part in range(width or 1)))

    def without(self, keys: Ints) -> ObjectTargets:
        return ObjectTargets(list(itertools.compress(self._objects, ~np.isin(self.keys, keys))))

    def check(self, tracks: TrackTable) -> None:
        for name in self._attributes:
            for target in self._objects:
                _attribute(target, name)

    def cells(self, playback: Playhead, channel: Any) -> tuple[Column, Ints]:
        name, part = channel
        rows = playback.tracks.proxy.hold(self._objects, self._attributes[name])
        playback.proxy_rows = (*playback.proxy_rows, rows)
        return playback.tracks.proxy.parts[part], rows


def _attribute(target: Any, name: str) -> Attribute:
    kind = type(target)
    if not hasattr(target, name):
        names = [each for each in dir(target) if not each.startswith("_")]
        raise ValueError(f"{kind.__name__} has no property {name!r}{suggest(name, names)}")
    descriptor = getattr(kind, name, None)
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    if frozen or (isinstance(descriptor, property) and descriptor.fset is None):
        raise ValueError(f"{kind.__name__}.{name} is read-only, so it cannot be animated")
    value, limits = getattr(target, name), getattr(kind, "__cardfx_limits__", {}).get(name)
    if _is_finite_float(value):
        return Attribute(kind, name, float, 0, False, limits)
    if type(value) is tuple and len(value) == 2 and all(map(_is_finite_float, value)):
        return Attribute(kind, name, tuple, 2, False, limits)
    array = finite_array(f"{kind.__name__}.{name}", value)
    if isinstance(value, bool) or array.ndim > 1 or not 1 <= array.size <= PARTS:
        raise ValueError(
            f"{kind.__name__}.{name} is {shown(value)}; only numbers, pairs and colours can be "
            "animated"
        )
    if not array.ndim:
        return Attribute(
            kind, name, float, 0, name in ("alpha", "opacity") and _is_byte(value), limits
        )
    named = type(value).__name__ == "Color" or any(
        word in name.lower() for word in ("color", "colour", "tint", "rgb")
    )
    whole = all(isinstance(part, int | np.integer) for part in value)
    return Attribute(
        kind, name, type(value), len(array), named and whole and len(array) >= 3, limits
    )


def _is_finite_float(value: Any) -> bool:
    return type(value) is float and value - value == 0.0


def _is_byte(value: Any) -> bool:
    # A plain object's `alpha = 0` or `1` is more likely a fraction.
    return isinstance(value, int) and 1 < value <= 255

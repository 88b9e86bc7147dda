"""Cards as the targets of a tween, and the checks on their animatable properties."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.common.validation import suggest
from cardfx.entities.params import param_column, shared_params
from cardfx.entities.schema import FIELDS, LIGHT
from cardfx.entities.storage.store import Store
from cardfx.motion.steps.property_binding import split
from cardfx.motion.steps.targets import NUMBER, Field, Targets
from cardfx.motion.steps.values import Keyframes, RelativeValue, numbers
from cardfx.motion.tracks.columns import Column

if TYPE_CHECKING:
    from cardfx.motion.tracks.playhead import Playhead
    from cardfx.motion.tracks.track_table import TrackTable

# The columns of an effect's own glow colour, under names that no keyword can spell.
_LIGHT = {f" {name}": Field(NUMBER, (name,)) for name in LIGHT}

_ADVICE = {
    "face_up": "tween flip, or call card.turn()",
    "z": "assign it, in a timeline's call() if need be",
    "size": "tween scale",
    "width": "tween scale_x",
    "height": "tween scale_y",
    "alpha": "use opacity, from 0 to 1",
    "center_x": "use x",
    "center_y": "use y",
    "position": "use x and y",
    "rotation": "use angle",
    "color": "use tint",
    "easing": "the curve goes in ease=",
}


class StaleCardError(ValueError):
    """A card was used after it was destroyed."""


def field_of(name: str, params: Iterable[str] = ()) -> Field:
    try:
        return FIELDS[name]
    except KeyError:
        hint = f"; {_ADVICE[name]}" if name in _ADVICE else suggest(name, (*FIELDS, *params))
        raise ValueError(f"cards have no animatable property {name!r}{hint}") from None


def column_values(name: str, value: Any, count: int) -> list[tuple[Any, Numbers]]:
    """An assignment to `count` cards, checked, as a value for each of the property's columns."""
    field = field_of(name)
    values = split(name, numbers(name, value), field, count, ranged=True)
    return list(zip(field.channels, values, strict=True))


def check_alive(store: Store, rows: Ints, ids: Ints) -> None:
    stale = store.flags["id"][rows] != ids
    if stale.any():
        raise StaleCardError(f"card {ids[stale][0]} has been destroyed, and cannot be used again")


class CardTargets(Targets):
    """Some rows of a store. A channel is the name of a column, and a key a card's id."""

    __slots__ = ("count", "keys", "rows", "store")
    place = ("x", "y")

    def __init__(self, store: Store, rows: Ints, ids: Ints) -> None:
        self.store, self.rows, self.keys, self.count = store, rows, ids, len(rows)

    def field(self, name: str) -> Field:
        if field := FIELDS.get(name) or _LIGHT.get(name):
            return field
        if column := param_column(self.store, self.rows, name):
            return Field(NUMBER, (column,))
        return field_of(name, shared_params(self.store, self.rows))

    def check(self, tracks: TrackTable) -> None:
        if self.store.tracks is not tracks:
            raise ValueError("the cards belong to another world; play the step in their own")
        check_alive(self.store, self.rows, self.keys)

    def cells(self, playback: Playhead, channel: Hashable) -> tuple[Column, Ints]:
        return self.store.columns[str(channel)], self.rows

    def without(self, keys: Ints) -> CardTargets:
        kept = ~np.isin(self.keys, keys)
        return CardTargets(self.store, self.rows[kept], self.keys[kept])

    def blend(self, properties: dict[str, Any]) -> dict[str, Any]:
        """Beside an additive `glow`, a `glow_color` is the colour of that glow."""
        glow, colour = properties.get("glow"), properties.get("glow_color")
        if glow is None or colour is None or isinstance(colour, RelativeValue | Keyframes):
            return properties
        parts = split("glow_color", colour, FIELDS["glow_color"], self.count, ranged=True)
        split("glow", _frames(glow)[0], FIELDS["glow"], self.count, ranged=False)
        blended = {name: value for name, value in properties.items() if name != "glow_color"}
        return blended | {
            name: _times(glow, part) for name, part in zip(_LIGHT, (1.0, *parts), strict=True)
        }


def _frames(value: Any) -> list[Numbers]:
    frames = value.values if isinstance(value, Keyframes) else (value,)
    return [frame.value if isinstance(frame, RelativeValue) else frame for frame in frames]


def _times(value: Any, factor: Numbers) -> Any:
    frames = tuple(frame * factor for frame in _frames(value))
    return attrs.evolve(value, values=frames) if isinstance(value, Keyframes) else frames[0]

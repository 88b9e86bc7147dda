"""What the writer and the reader of states share: the version, names, and plain values."""

from __future__ import annotations

import base64
import math
import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.validation import shown
from cardfx.entities.face import Face

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

VERSION = 2
MAX_STATE_CARDS = 100_000
MAX_TEXT = 10_000  # characters in a title, a score, a key or a face

_MAX_DEPTH, _MAX_VALUES = 100, 2_000_000
_SCALARS = frozenset((str, int, bool, type(None)))
_TWISTER_WORDS = 624  # and then the index of the next one


def zones_by_name(table: TableImpl) -> dict[str, ZoneImpl]:
    """Each zone under the name that a state gives it.

    A board or a pile that is not in use gives up its name to a zone of the game's own.
    """
    roles = {hand: f"hand {index}" for index, hand in enumerate(table.hands)}
    roles |= {getattr(table, role): role for role in ("board", "deck", "discard", "hold")}
    zones: dict[str, ZoneImpl] = {}
    for zone in table.zones:
        name = roles.get(zone, zone.name)
        other = zones.get(name)
        if other is not None and (other not in roles or len(other.held) or table.shows(other)):
            raise ValueError(
                f"two zones are named {shown(name)}, so a state could not tell them apart; "
                "give each a name of its own"
            )
        zones[name] = zone
    return zones


def plain(value: Any, place: str) -> Any:
    """A copy of a value in just the types that JSON has. `place` is what errors call it."""
    return PlainCopier().copy(value, place)


class PlainCopier:
    """Makes `plain` copies, and limits how many values all of them hold together."""

    def __init__(self) -> None:
        self._room = _MAX_VALUES

    def copy(self, value: Any, place: str) -> Any:
        return self._copy(value, [place])

    def _copy(self, value: Any, path: list[Any]) -> Any:
        if type(value) is float and math.isfinite(value):
            return value
        if not isinstance(value, dict | list | tuple | Mapping):
            return _scalar(value, path)
        self._room -= len(value)
        if self._room < 0:
            raise ValueError(f"{path[0]}: a state holds at most {_MAX_VALUES:,} values of its own")
        if len(path) > _MAX_DEPTH + 1:
            raise ValueError(f"{_place(path)} holds itself, or nests more than {_MAX_DEPTH} deep")
        if isinstance(value, list | tuple):
            copy: Any = list(value)
            items: Any = enumerate(value)
        else:
            copy, items = dict(value), value.items()
            for key in value:
                if not isinstance(key, str):
                    raise ValueError(
                        f"{_place(path)} has the key {shown(key)}, and JSON's keys must be text"
                    )
        for key, each in items:
            if type(each) not in _SCALARS:
                path.append(key)
                copy[key] = self._copy(each, path)
                path.pop()
        return copy


def _scalar(value: Any, path: list[Any]) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Face):
        return value.name
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, float | np.floating) and math.isfinite(value):
        return float(value)
    raise ValueError(
        f"{_place(path)} is {shown(value)}, which JSON cannot hold; "
        "use text, finite numbers, True, False, None, lists and dicts"
    )


def _place(path: list[Any]) -> str:
    """The start of a path, as Python would index it."""
    keys = "".join(f"[{shown(key)}]" for key in path[1:])
    return f"{path[0]}{keys[:120]}{'...' * (len(keys) > 120)}"


def random_to_text(chance: random.Random) -> str:
    return base64.b64encode(np.array(chance.getstate()[1], "<u4").tobytes()).decode()


def random_from_text(text: Any, place: str) -> random.Random:
    chance = random.Random(0)
    try:
        words = np.frombuffer(base64.b64decode(text[:MAX_TEXT], validate=True), "<u4").tolist()
    except (TypeError, ValueError, KeyError):
        words = []
    if len(words) != _TWISTER_WORDS + 1 or words[-1] > _TWISTER_WORDS:
        raise ValueError(f"{place} is not what snapshot() wrote there; leave it out")
    chance.setstate((chance.VERSION, tuple(words), None))
    return chance

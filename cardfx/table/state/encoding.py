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

VERSION = 1
MAX_STATE_CARDS = 100_000

_MAX_DEPTH = 100
_TWISTER_WORDS = 624  # and then the index of the next one


def zones_by_name(table: TableImpl) -> dict[str, ZoneImpl]:
    """Each zone under the name that a state gives it."""
    roles = {hand: f"hand {index}" for index, hand in enumerate(table.hands)}
    roles |= {getattr(table, role): role for role in ("board", "deck", "discard", "hold")}
    zones: dict[str, ZoneImpl] = {}
    for zone in table.zones:
        name = roles.get(zone, zone.name)
        if name in zones:
            raise ValueError(
                f"two zones are named {shown(name)}, so a state could not tell them apart; "
                "give each a name of its own"
            )
        zones[name] = zone
    return zones


def plain(value: Any, place: str, depth: int = 0) -> Any:
    """A copy of a value in just the types that JSON has."""
    if value is None or type(value) in (str, int, bool):
        return value
    if depth > _MAX_DEPTH:
        raise ValueError(f"{place[:80]}... holds itself, or nests more than {_MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise ValueError(f"{place} has the key {shown(key)}, and JSON's keys must be text")
        return {key: plain(each, f"{place}[{key!r}]", depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each, f"{place}[{k}]", depth + 1) for k, each in enumerate(value)]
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
        f"{place} is {shown(value)}, which JSON cannot hold; "
        "use text, finite numbers, True, False, None, lists and dicts"
    )


def random_to_text(chance: random.Random) -> str:
    return base64.b64encode(np.array(chance.getstate()[1], "<u4").tobytes()).decode()


def random_from_text(text: Any, place: str) -> random.Random:
    chance = random.Random(0)
    try:
        words = np.frombuffer(base64.b64decode(text, validate=True), "<u4").tolist()
    except (TypeError, ValueError):
        words = []
    if len(words) != _TWISTER_WORDS + 1 or words[-1] > _TWISTER_WORDS:
        raise ValueError(f"{place} is not what snapshot() wrote there; leave it out")
    chance.setstate((chance.VERSION, tuple(words), None))
    return chance

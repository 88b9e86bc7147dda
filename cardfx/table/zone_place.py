"""`Zone.place`: what a tween plays on to move a zone."""

from __future__ import annotations

import math
from typing import ClassVar

from cardfx.table.zone_impl import ZoneImpl


def _carried(name: str) -> property:
    return property(
        lambda place: getattr(place._zone, name),
        lambda place, value: place._zone.set_place(name, value, glide=False),
    )


class ZonePlace:
    """A zone's place. Its cards keep up with a change, where they would glide after the zone's."""

    __slots__ = ("__weakref__", "_zone")
    __cardfx_limits__: ClassVar = {"scale": (1e-6, math.inf)}

    x, y, angle, scale = map(_carried, ("x", "y", "angle", "scale"))

    def __init__(self, zone: ZoneImpl) -> None:
        self._zone = zone

    def __repr__(self) -> str:
        return f"<the place of {self._zone.name}>"

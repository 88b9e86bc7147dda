"""`Zone.place`: what a tween plays on to move a zone."""

from __future__ import annotations

import math
from typing import ClassVar

from cardfx.table.members import Member
from cardfx.table.zone_impl import ZoneImpl


def _zone_of_place(place: ZonePlace) -> ZoneImpl:
    return place._zone  # noqa: SLF001


def _carry(zone: ZoneImpl, name: str, value: float) -> None:
    zone.set_place(name, value, glide=False)


class ZonePlace:
    """A zone's place. Its cards keep up with a change, where they would glide after the zone's."""

    __slots__ = ("__weakref__", "_zone")
    __cardfx_limits__: ClassVar = {"scale": (1e-6, math.inf)}

    x = Member[float](_zone_of_place, _carry)
    y = Member[float](_zone_of_place, _carry)
    angle = Member[float](_zone_of_place, _carry)
    scale = Member[float](_zone_of_place, _carry)

    def __init__(self, zone: ZoneImpl) -> None:
        self._zone = zone

    def __repr__(self) -> str:
        return f"<the place of {self._zone.name}>"

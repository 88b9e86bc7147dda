"""Reads the place of whatever a game gives as a target."""

from __future__ import annotations

from typing import Any


def point_of(thing: Any) -> tuple[float, float] | None:
    """The `x` and `y` of a card, a zone or the like, or a sprite's centre. None if it has none."""
    for x, y in (("x", "y"), ("center_x", "center_y")):
        if hasattr(thing, x) and hasattr(thing, y):
            return getattr(thing, x), getattr(thing, y)
    return None

"""`stick=`: the point of the canvas that something's `x` and `y` are measured from."""

from __future__ import annotations

from cardfx.common.validation import one_of

STICKS = {
    "top-left": (0.0, 1.0),
    "top": (0.5, 1.0),
    "top-right": (1.0, 1.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottom-left": (0.0, 0.0),
    "bottom": (0.5, 0.0),
    "bottom-right": (1.0, 0.0),
}
"""Each point, in fractions of the canvas's width and height."""


def check_stick(stick: object) -> str | None:
    return None if stick is None else one_of("stick", stick, STICKS)


def stick_origin(stick: str | None, canvas: tuple[float, float]) -> tuple[float, float]:
    """The point, in canvas pixels. None is the bottom left."""
    across, up = STICKS[stick or "bottom-left"]
    return across * canvas[0], up * canvas[1]

"""`ContainerOptions`: the keywords of `row`, `column` and `grid`, for editors and type checkers.

Other widgets' come from their classes, but no annotation can put a class's after ``*children``.
A test keeps these the same as `Container`'s.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from cardfx.ui.checks import Color, Length


class ContainerOptions(TypedDict, total=False):
    """See `Container`."""

    x: float
    y: float
    gap: float | tuple[float, float]
    padding: float | tuple[float, float] | None
    align: str | Sequence[str] | None
    panel: bool
    width: Length
    height: Length
    max_width: float | None
    max_height: float | None
    fit: bool | str
    anchor_x: str
    anchor_y: str
    blocking: bool | None
    color: Color
    border_color: Color
    radius: float
    modal: bool
    z: float
    angle: float
    scale: float
    opacity: float
    visible: bool
    layer: str
    stick: str | None
    tooltip: str | Callable[[Any], str | None] | None

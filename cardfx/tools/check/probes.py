"""What a reference scene expects of its pixels. Places are on its canvas, with y up."""

from __future__ import annotations

from typing import Protocol

import attrs
import numpy as np
from numpy.typing import NDArray

Color = tuple[int, int, int]


@attrs.frozen
class Screenshot:
    """A drawn scene: RGB as `[row, column]` from the bottom left, and its pixels to a unit."""

    pixels: NDArray[np.uint8]
    scale: float

    def region(self, x: float, y: float, width: float, height: float) -> NDArray[np.int64]:
        """The colours, one to a row, of a box about (x, y)."""
        left, right, bottom, top = (
            max(round(edge * self.scale), 0)
            for edge in (x - width / 2, x + width / 2, y - height / 2, y + height / 2)
        )
        return self.pixels[bottom:top, left:right].reshape(-1, 3).astype(np.int64)


class Probe(Protocol):
    """One expectation."""

    def fault(self, shot: Screenshot) -> str | None:
        """What is wrong, or None."""


@attrs.frozen
class Pixel:
    """The colour at (x, y), to within `tolerance` in each channel."""

    x: float
    y: float
    color: Color
    tolerance: int = 10

    def fault(self, shot: Screenshot) -> str | None:
        seen = shot.region(self.x, self.y, 2, 2).mean(axis=0).round().astype(int)
        if np.abs(seen - self.color).max() <= self.tolerance:
            return None
        return f"({self.x:g}, {self.y:g}) is {tuple(seen.tolist())}, and should be {self.color}"


@attrs.frozen
class Coverage:
    """That `color` fills from `least` to `most` of a box: (x, y, width, height) about its centre.

    It suits what drivers draw a little differently, such as text and noise.
    """

    box: tuple[float, float, float, float]
    color: Color
    least: float = 0.0
    most: float = 1.0
    tolerance: int = 10

    def fault(self, shot: Screenshot) -> str | None:
        share = (np.abs(shot.region(*self.box) - self.color).max(axis=1) <= self.tolerance).mean()
        if self.least <= share <= self.most:
            return None
        wanted = f"{self.least:.0%} to {self.most:.0%}"
        return f"{self.color} fills {share:.0%} of {self.box}, and should fill {wanted}"

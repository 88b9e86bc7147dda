"""The arithmetic of a grid's columns and rows. A row is a grid too, and so is a column."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

HIDDEN, BLANK = -2.0, -1.0
"""Lengths for a place whose widget is not visible, and for one that holds None."""


class Tracks:
    """The columns of a container from its left, or its rows from its top.

    Args:
        lengths: The most that any place in each asks for.
    """

    def __init__(self, lengths: Sequence[float], gap: float) -> None:
        self._gap = gap
        # Even lengths keep the edges of centred things on whole pixels.
        self._asked = [each if each < 0 else 2.0 * math.ceil(each / 2 - 1e-9) for each in lengths]
        if BLANK in self._asked:
            _fill_blanks(self._asked)
        self.shown = [index for index, each in enumerate(self._asked) if each >= 0]
        self.total = sum(self._asked[i] + gap for i in self.shown) - gap * bool(self.shown)
        self.starts: list[float] = []
        self.lengths: list[float] = []

    def spread(self, start: float, spare: float, among: Sequence[int]) -> None:
        """Set `starts` and `lengths`, with `spare` shared among some tracks."""
        self.lengths = [max(each, 0.0) for each in self._asked]
        for index in among:
            self.lengths[index] += spare / len(among)
        self.starts = []
        for asked, length in zip(self._asked, self.lengths, strict=True):
            self.starts.append(start)
            start += length + self._gap if asked >= 0 else 0.0

    def between(self, start: float, end: float) -> range:
        """Those that lie at least partly between two points."""
        first = max(bisect_right(self.starts, start) - 1, 0)
        return range(first, bisect_left(self.starts, end))


def _fill_blanks(lengths: list[float]) -> None:
    """Give each blank the length of the longer of its neighbours."""
    blanks = [index for index, each in enumerate(lengths) if each == BLANK]
    sized = [index for index, each in enumerate(lengths) if each >= 0]
    for index in blanks:
        after = bisect_left(sized, index)
        lengths[index] = max((lengths[i] for i in sized[max(after - 1, 0) : after + 1]), default=0)

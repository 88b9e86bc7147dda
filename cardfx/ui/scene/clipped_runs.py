"""Cuts a stretch of the drawing order into runs that share a clip."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from cardfx.ui.frames import outer_bounds

if TYPE_CHECKING:
    from cardfx.common.arrays import Ints
    from cardfx.entities.scene_graph.clips import Clips
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.ui.widgets.widget import Widget


def clipped_runs(
    ui: UiRenderer, clips: Clips, rows: Ints, first: int, stop: int
) -> Iterator[tuple[int, int]]:
    """The first and the stop of each run of ``rows[first:stop]``, with its clip set meanwhile."""
    if not clips or first >= stop:
        yield first, stop
        return
    numbers = clips.numbers()[rows[first:stop]]
    starts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist()]
    for start, end in zip(starts, [*starts[1:], len(numbers)], strict=True):
        with ui.clip(*clips.boxes[numbers[start]].tolist()) if numbers[start] else nullcontext():
            yield first + start, first + end


def scrolled_runs(
    ui: UiRenderer, widgets: list[Widget], edges: list[int]
) -> Iterator[tuple[int, int]]:
    """The widgets between each two `edges`, clipped meanwhile by the containers round them."""
    for first, stop in pairwise(edges):
        if first >= stop or (container := widgets[first]._clipper) is None:
            yield first, stop
            continue
        with ExitStack() as clips:
            while container is not None:
                window = container._scrolling.window()
                clips.enter_context(ui.clip(*outer_bounds(container._canvas_frame(), window)))
                container = container._clipper
            yield first, stop

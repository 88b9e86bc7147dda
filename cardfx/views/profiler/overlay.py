"""The profiler's panel: a graph of the last frames, the split by stage, and the counts."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from pyglet.math import Mat4

from cardfx.art.text.text_layout import BASELINE, squeeze
from cardfx.render import gl
from cardfx.render.arcade_internals import viewport_in_pixels
from cardfx.render.stats import DrawStats
from cardfx.render.ui.batch import Graphic
from cardfx.render.ui.primitives import Color, Primitive, RoundedRect, TextRun
from cardfx.render.ui.quads import upright_boxes
from cardfx.render.ui.renderer import UiRenderer

if TYPE_CHECKING:
    from arcade import ArcadeContext

    from cardfx.common.arrays import Floats
    from cardfx.views.profiler.profiler import Profiler

_FONT = ("Liberation Sans",)
_PANEL = (11, 13, 19, 247)
_WELL, _RULE, _BUDGET_LINE = ((255, 255, 255, alpha) for alpha in (13, 31, 89))
_BRIGHT, _DIM = (242, 245, 250), (153, 166, 186)
_GOOD, _LATE = (107, 222, 153), (255, 120, 107)
_SECTION = (199, 158, 255)
_STAGES: dict[str, Color] = {
    "update": (89, 179, 255),
    "upload": (255, 194, 77),
    "draw": (77, 217, 184),
    "GPU, idle": (128, 143, 173, 115),
}
_MARGIN, _PAD, _INNER = 12, 14, 240
_GRAPH_TOP, _GRAPH_HEIGHT = 58, 60
_BUDGET = 1 / 60
_MOST_SECTIONS = 8
_EXTRAS = ("particles", "post effects", "sounds")
_REFRESH = 15  # frames; figures that change faster cannot be read


class Overlay:
    """Draws the panel. It is laid out from the window's top left corner, with y down."""

    def __init__(self) -> None:
        self._renderer: UiRenderer | None = None
        self._graphics = self._ground, self._graph, self._figures = Graphic(), Graphic(), Graphic()
        self._laid_out_for: object = None
        self._scale = 1.0
        self._left = 0
        self._has_extras = False
        self._ceiling = 2 * _BUDGET

    def draw(
        self, profiler: Profiler, times: Floats, frames: int, why_slowest: Callable[[], str]
    ) -> None:
        ctx = gl.current_context()
        if self._renderer is None or self._renderer.ctx is not ctx:
            self.release()
            # With stats of its own, so that it is not in the counts that it shows.
            self._renderer = UiRenderer(ctx, DrawStats())
        # It grows with a large window, in steps that keep the bars on whole pixels.
        steps = max(1, math.floor(ctx.window.height / 360 + 0.01) / 2)
        self._scale = ctx.window.get_pixel_ratio() * steps
        with _whole_window(ctx, self._scale) as width:
            key = frames if frames < 3 else 3 + frames // _REFRESH, width, self._scale
            if key != self._laid_out_for:
                self._laid_out_for, self._left = key, round(width - _MARGIN - _PAD - _INNER)
                self._lay_out(profiler, times[-max(1, frames) :], why_slowest())
            self._plot(times)
            self._renderer.start_frame()
            self._renderer.set_zoom(self._scale)
            self._renderer.draw_batch(self._renderer.batch("overlay", self._graphics))

    def release(self) -> None:
        renderer, self._renderer = self._renderer, None
        if renderer is not None and gl.is_current(renderer.ctx):
            renderer.release()

    def _plot(self, times: Floats) -> None:
        tops = np.cumsum(times, axis=1)
        tops[:, 3] = np.maximum(times[:, 3], tops[:, 2])
        floor = -_GRAPH_TOP - _GRAPH_HEIGHT
        corners = np.full((*times.shape, 4), float(floor))
        corners[..., 0] = self._left + 2 * np.arange(len(times))[:, None]
        corners[..., 2] = corners[..., 0] + 2
        corners[..., 3] += np.minimum(tops / self._ceiling, 1) * _GRAPH_HEIGHT
        corners[:, 1:, 1] = corners[:, :-1, 3]
        corners = np.rint(corners.reshape(-1, 4) * self._scale) / self._scale
        self._graph.set_quads(upright_boxes(corners, list(_STAGES.values())))

    def _lay_out(self, profiler: Profiler, times: Floats, why_slowest: str) -> None:
        left, right = self._left, self._left + _INNER
        update, upload, draw, frame = profiler.stages.values()
        ordered = np.sort(times[:, 3])
        usual = max(float(ordered[int(len(ordered) * 0.9)]) * 1.2, 2 * _BUDGET)
        self._ceiling = _BUDGET * 2 ** math.ceil(math.log2(usual / _BUDGET))

        mood = _GOOD if frame < _BUDGET * 1.05 else _LATE
        fps = f"{1 / frame:.0f}" if frame else "–"
        line = _GRAPH_TOP + _GRAPH_HEIGHT * (1 - _BUDGET / self._ceiling)
        tag = min(line, _GRAPH_TOP + _GRAPH_HEIGHT - 7)
        parts: list[Primitive] = [
            _text(f"{fps} fps", left, 45, mood, 22, bold=True),
            _text(f"{frame * 1e3:.1f} ms", right, 33, _BRIGHT, bold=True, right=True),
            _text(f"worst {ordered[-1] * 1e3:.1f}", right, 47, _DIM, 11, right=True),
            self._box(left, line, _INNER, 1, _BUDGET_LINE),
            self._box(left - 1, tag - 7, 43, 14, _PANEL, 3),
            _text("16.7 ms", left + 2, tag + 4, _DIM, 10),
        ]

        split = (update, upload, draw, max(0.0, frame - update - upload - draw))
        rows = [(*stage, seconds) for stage, seconds in zip(_STAGES.items(), split, strict=True)]
        sections = sorted(profiler.sections.items(), key=lambda item: -item[1])
        rows += [(name, _SECTION, seconds) for name, seconds in sorted(sections[:_MOST_SECTIONS])]
        y = _GRAPH_TOP + _GRAPH_HEIGHT + 4
        y += 14
        note = f"worst frame: {why_slowest}" if why_slowest else "no frame stands out"
        parts.append(_text(note, left, y - 2, _LATE if why_slowest else _DIM, 11, room=_INNER))
        for name, color, seconds in rows:
            y += 18
            parts += self._row(name, color, seconds, frame, y)

        parts.append(self._box(left, y + 11, _INNER, 1, _RULE))
        cards, tracks, calls, sent, *extras = profiler.counts.values()
        figures = {"cards": f"{cards:,}", "tracks": f"{tracks:,}", "draw calls": f"{calls:,}"}
        lines = [figures | {"uploaded": _bytes(sent)}]
        self._has_extras = self._has_extras or any(extras)  # for good, so that it does not flicker
        if self._has_extras:
            lines.append(dict(zip(_EXTRAS, (f"{each:,}" for each in extras), strict=True)))
        for counts in lines:
            for x, (label, figure) in zip((0, 64, 128, 188), counts.items(), strict=False):
                parts.append(_text(figure, left + x, y + 31, _BRIGHT, bold=True))
                parts.append(_text(label, left + x, y + 45, _DIM, 11))
            y += 34

        panel = self._box(left - _PAD, _MARGIN, _INNER + 2 * _PAD, y + 12, _PANEL, 10)
        well = self._box(left, _GRAPH_TOP, _INNER, _GRAPH_HEIGHT, _WELL, 3)
        self._ground.set_primitives([panel, well])
        self._figures.set_primitives(parts)

    def _row(
        self, name: str, color: Color, seconds: float, frame: float, y: int
    ) -> list[Primitive]:
        left, share = self._left, min(1.0, seconds / frame) if frame else 0.0
        return [
            self._box(left, y - 8, 8, 8, color, 2),
            _text(name, left + 14, y, _DIM, room=84),
            self._box(left + 102, y - 6, 76, 4, _RULE, 2),
            self._box(left + 102, y - 6, max(2.0, 76 * share), 4, color, 2),
            _text(f"{seconds * 1e3:.2f} ms", left + _INNER, y, _BRIGHT, right=True),
        ]

    def _box(
        self, x: float, y: float, width: float, height: float, color: Color, radius: float = 0
    ) -> RoundedRect:
        """With its edges on whole pixels."""
        left, top, right, bottom = (
            round(each * self._scale) / self._scale for each in (x, y, x + width, y + height)
        )
        middle = (left + right) / 2, -(top + bottom) / 2
        return RoundedRect(*middle, right - left, bottom - top, color, radius=radius)


def _text(
    text: str,
    x: float,
    baseline: float,
    color: Color,
    size: int = 12,
    *,
    bold: bool = False,
    right: bool = False,
    room: float = math.inf,
) -> TextRun:
    layout = squeeze(text, _FONT, size, bold, room)
    return TextRun(
        layout, x - right * layout.width, BASELINE * layout.size - baseline, color, down=0
    )


@contextmanager
def _whole_window(ctx: ArcadeContext, scale: float) -> Iterator[float]:
    """Draw on the screen from its top left, whatever camera the game has left. Gives its width."""
    screen = ctx.screen
    before = screen.viewport, screen.scissor, ctx.projection_matrix, ctx.view_matrix
    with screen.activate():
        screen.viewport, screen.scissor = (0, 0, ctx.window.width, ctx.window.height), None
        width, height = (max(side, 1) / scale for side in viewport_in_pixels(ctx)[2:])
        ctx.projection_matrix = Mat4.orthogonal_projection(0, width, -height, 0, -1, 1)
        ctx.view_matrix = Mat4()
        try:
            yield width
        finally:
            screen.viewport, screen.scissor, ctx.projection_matrix, ctx.view_matrix = before


def _bytes(count: int) -> str:
    if count < 1000:
        return f"{count} B"
    return f"{count / 1e3:.3g} kB" if count < 999_500 else f"{count / 1e6:.3g} MB"

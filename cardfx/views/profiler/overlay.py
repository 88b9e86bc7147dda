"""The profiler's panel: a graph of the last frames, the split by stage, and the counts."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import arcade
import numpy as np

from cardfx.views.profiler.quads import Color, Quad, Quads

if TYPE_CHECKING:
    from cardfx.common.arrays import Floats
    from cardfx.views.profiler.profiler import Profiler

_PANEL = (0.043, 0.051, 0.075, 0.97)
_WELL = (1.0, 1.0, 1.0, 0.05)
_RULE = (1.0, 1.0, 1.0, 0.12)
_BRIGHT = (0.95, 0.96, 0.98, 1.0)
_DIM = (0.6, 0.65, 0.73, 1.0)
_GOOD, _LATE = (0.42, 0.87, 0.6, 1.0), (1.0, 0.47, 0.42, 1.0)
_SECTION = (0.78, 0.62, 1.0, 1.0)
_STAGES = {
    "update": (0.35, 0.7, 1.0, 1.0),
    "upload": (1.0, 0.76, 0.3, 1.0),
    "draw": (0.3, 0.85, 0.72, 1.0),
    "GPU, idle": (0.5, 0.56, 0.68, 0.45),
}
_MARGIN, _PAD, _INNER = 12, 14, 240
_GRAPH_TOP, _GRAPH_HEIGHT = 58, 60
_BUDGET = 1 / 60
_MOST_SECTIONS = 8
_REFRESH = 15  # frames; figures that change faster cannot be read


class Overlay:
    def __init__(self) -> None:
        self._quads: Quads | None = None
        self._panel: Any = None
        self._bars: Any = None
        self._key: tuple[int, int] | None = None
        self._ceiling = 2 * _BUDGET

    def draw(self, profiler: Profiler, times: Floats, frames: int) -> None:
        window = arcade.get_window()
        # It grows with a large window, in steps that keep the bars on whole pixels.
        scale = window.get_pixel_ratio() * max(1, math.floor(window.height / 360 + 0.01) / 2)
        quads = self._quads
        if quads is None or (quads.ctx, quads.scale) != (window.ctx, scale):
            self.release()
            quads = self._quads = Quads(window.ctx, scale)
        key = (frames if frames < 3 else 3 + frames // _REFRESH, window.width)
        if key != self._key:
            self._key = key
            left = window.get_framebuffer_size()[0] / scale - _MARGIN - _PAD - _INNER
            self._lay_out(quads, profiler, times[-max(1, frames) :], round(left))
        tops = np.cumsum(times, axis=1)
        tops[:, 3] = np.maximum(times[:, 3], tops[:, 2])
        tops = np.rint(np.minimum(tops / self._ceiling, 1) * (_GRAPH_HEIGHT * scale))
        self._bars[:, :, 1] = round((_GRAPH_TOP + _GRAPH_HEIGHT) * scale) - tops
        self._bars[:, :, 3] = np.diff(tops, axis=1, prepend=0)
        bars = self._bars.reshape(-1, 10)
        quads.draw(np.concatenate((self._panel[:2], bars, self._panel[2:])))

    def release(self) -> None:
        quads, self._quads, self._key = self._quads, None, None
        try:
            # Deleting under another context would hit that one's objects.
            current = quads is not None and arcade.get_window().ctx is quads.ctx
        except RuntimeError:
            return
        if quads is not None and current:
            quads.release()

    def _lay_out(self, quads: Quads, profiler: Profiler, times: Floats, left: int) -> None:
        right = left + _INNER
        update, upload, draw, frame = profiler.stages.values()
        ordered = np.sort(times[:, 3])
        usual = max(float(ordered[int(len(ordered) * 0.9)]) * 1.2, 2 * _BUDGET)
        self._ceiling = _BUDGET * 2 ** math.ceil(math.log2(usual / _BUDGET))

        mood = _GOOD if frame < _BUDGET * 1.05 else _LATE
        fps = f"{1 / frame:.0f}" if frame else "–"
        parts = quads.text(f"{fps} fps", left, 45, mood, 22, bold=True)
        parts += quads.text(f"{frame * 1e3:.1f} ms", right, 33, _BRIGHT, bold=True, right=True)
        parts += quads.text(f"worst {ordered[-1] * 1e3:.1f}", right, 47, _DIM, 11, right=True)
        line = _GRAPH_TOP + _GRAPH_HEIGHT * (1 - _BUDGET / self._ceiling)
        parts.append(quads.box(left, line, _INNER, 1, (1, 1, 1, 0.35)))
        tag = min(line, _GRAPH_TOP + _GRAPH_HEIGHT - 7)
        parts.append(quads.box(left - 1, tag - 7, 43, 14, _PANEL, 3))
        parts += quads.text("16.7 ms", left + 2, tag + 4, _DIM, 10)

        split = (update, upload, draw, max(0.0, frame - update - upload - draw))
        rows = [(*stage, seconds) for stage, seconds in zip(_STAGES.items(), split, strict=True)]
        sections = sorted(profiler.sections.items(), key=lambda item: -item[1])
        rows += [(name, _SECTION, seconds) for name, seconds in sorted(sections[:_MOST_SECTIONS])]
        y = _GRAPH_TOP + _GRAPH_HEIGHT + 4
        for name, color, seconds in rows:
            y += 18
            parts += _row(quads, name, color, seconds, frame, left, y)

        parts.append(quads.box(left, y + 11, _INNER, 1, _RULE))
        cards, tracks, calls, sent = profiler.counts.values()
        figures = (f"{cards:,}", f"{tracks:,}", f"{calls:,}", _bytes(sent))
        labels = ("cards", "tracks", "draw calls", "uploaded")
        for x, figure, label in zip((0, 64, 128, 188), figures, labels, strict=True):
            parts += quads.text(figure, left + x, y + 31, _BRIGHT, bold=True)
            parts += quads.text(label, left + x, y + 45, _DIM, 11)

        panel = quads.box(left - _PAD, _MARGIN, _INNER + 2 * _PAD, y + 46, _PANEL, 10)
        well = quads.box(left, _GRAPH_TOP, _INNER, _GRAPH_HEIGHT, _WELL, 3)
        self._panel = np.array([panel, well, *parts], np.float32)
        edges = np.rint((left + np.arange(_INNER // 2 + 1) * 2) * quads.scale)
        self._bars = np.zeros((_INNER // 2, len(_STAGES), 10), np.float32)
        self._bars[:, :, 0] = edges[:-1, None]
        self._bars[:, :, 2] = np.diff(edges)[:, None]
        self._bars[:, :, 4] = -1
        self._bars[:, :, 6:] = list(_STAGES.values())


def _row(
    quads: Quads, name: str, color: Color, seconds: float, frame: float, left: int, y: int
) -> list[Quad]:
    share = min(1.0, seconds / frame) if frame else 0.0
    return [
        quads.box(left, y - 8, 8, 8, color, 2),
        *quads.text(name, left + 14, y, _DIM, room=84),
        quads.box(left + 102, y - 6, 76, 4, _RULE, 2),
        quads.box(left + 102, y - 6, max(2.0, 76 * share), 4, color, 2),
        *quads.text(f"{seconds * 1e3:.2f} ms", left + _INNER, y, _BRIGHT, right=True),
    ]


def _bytes(count: int) -> str:
    if count < 1000:
        return f"{count} B"
    return f"{count / 1e3:.3g} kB" if count < 999_500 else f"{count / 1e6:.3g} MB"

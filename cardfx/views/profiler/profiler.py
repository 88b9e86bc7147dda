"""`Profiler`: measures the frames of any Arcade game, and draws them as an overlay."""

from __future__ import annotations

import contextlib
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.frame_timer import TIMER, Frame
from cardfx.common.validation import shown
from cardfx.render.card_sprite_list import CardSpriteList
from cardfx.render.gl import current_context
from cardfx.render.paint_queue import is_live
from cardfx.views.profiler import causes
from cardfx.views.profiler.frame_hooks import COUNTS, HOOKS, counts_of
from cardfx.world import World

if TYPE_CHECKING:
    from cardfx.views.profiler.overlay import Overlay

_KEPT = 120
_STAGES = ("update", "upload", "draw", "frame")
_REFRESH_PERIOD = 1 / 60
_UNTIMED = contextlib.nullcontext()


class _Section:
    """Times a `with` block."""

    __slots__ = ("_name", "_start")

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        self._start = perf_counter()

    def __exit__(self, *exception: object) -> None:
        TIMER.add_span("section", self._name, self._start)


class Profiler:
    """Times each update, upload and draw of the window, your own code included.

    It starts off, and costs nothing until it is `enabled`. It keeps the last 120 frames.

    Args:
        world: The world whose cards and tracks are counted. None counts all that are drawn.
        sprites: The list whose draw calls and uploads are counted. None counts all that draw.
    """

    def __init__(self, world: World | None = None, sprites: CardSpriteList | None = None) -> None:
        if world is not None and not isinstance(world, World):
            raise ValueError(f"world must be a cardfx.World or None, not {shown(world)}")
        if sprites is not None and not isinstance(sprites, CardSpriteList):
            raise ValueError(f"sprites must be a CardSpriteList or None, not {shown(sprites)}")
        self._world = world
        self._sprites = sprites
        self._enabled = False
        self._showing = False
        self._overlay: Overlay | None = None
        self._forget()

    @property
    def enabled(self) -> bool:
        """Whether frames are measured. Turning it off hides the overlay and frees its memory."""
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if bool(enabled) == self._enabled:
            return
        if enabled:
            HOOKS.listen(self._note)
            self._enabled = True
            self._forget()
            return
        self._enabled = False
        HOOKS.ignore(self._note)
        self._showing = False
        if self._overlay is not None:
            self._overlay.release()
            self._overlay = None

    @property
    def stages(self) -> dict[str, float]:
        """Mean seconds a frame of `update`, `upload` and `draw`, and from `frame` to frame."""
        recent = self._times[-min(self._frames, _KEPT) :]
        return dict(zip(_STAGES, recent.mean(axis=0).tolist(), strict=True))

    @property
    def sections(self) -> dict[str, float]:
        """Mean seconds a frame of each named section."""
        totals: dict[str, float] = {}
        for frame in self._sections:
            for name, seconds in frame.items():
                totals[name] = totals.get(name, 0.0) + seconds / len(self._sections)
        return totals

    @property
    def counts(self) -> dict[str, int]:
        """The last frame's `cards`, moving `tracks`, `draw_calls` and `bytes_uploaded`.

        Also its `particles`, its `post_effects`, and the `sounds` that it started.
        """
        return dict(zip(COUNTS, self._counts, strict=True))

    def toggle_overlay(self) -> None:
        """Show the overlay and start measuring, or hide it and stop."""
        self.enabled = self._showing = not self._showing

    def section(self, name: str) -> contextlib.AbstractContextManager[None]:
        """Time a `with` block under `name`, for the overlay and for `cardfx profile`."""
        if not isinstance(name, str):
            raise ValueError(f"a section's name must be text, not {shown(name)}")
        return _UNTIMED if TIMER.frame is None else _Section(name)

    def draw(self) -> None:
        """Draw the overlay, if it shows, in the window's corner. Call it last in `on_draw`."""
        if not self._showing:
            return
        start = perf_counter()
        if self._overlay is None:
            from cardfx.views.profiler.overlay import Overlay

            self._overlay = Overlay()
        self._overlay.draw(self, self._times, self._frames, self._why_slowest)
        TIMER.add_span("stage", "overlay", start)

    def _forget(self) -> None:
        self._frames = 0
        self._times = np.zeros((_KEPT, len(_STAGES)))
        self._sections: list[dict[str, float]] = []
        self._counts = (0,) * len(COUNTS)
        self._causes: list[dict[str, float]] = []

    def _why_slowest(self) -> str:
        """What made the worst of the kept frames slow, if it stands out from them."""
        lengths = self._times[_KEPT - len(self._causes) :, -1]
        if not len(lengths) or (extra := lengths.max() - np.median(lengths)) < lengths.min() / 2:
            return ""
        blamed = causes.blame(self._causes[lengths.argmax()], causes.usual_seconds(self._causes))
        return next(iter(blamed)) if sum(blamed.values()) > extra / 2 else "the GPU, or the system"

    def _note(self, frame: Frame) -> None:
        self._frames += 1
        self._times[:-1] = self._times[1:]
        length = frame.end - frame.start
        if self._showing and not is_live():
            # In a recording the time between frames is the encoder's. Show what a window would.
            current_context().finish()
            length = max(sum(frame.split()) + perf_counter() - frame.end, _REFRESH_PERIOD)
        self._times[-1] = (*frame.split(), length)
        self._causes = [*self._causes[1 - _KEPT :], frame.causes]
        self._sections = [*self._sections[1 - _KEPT :], frame.sections]
        self._counts = counts_of(frame, self._world, self._sprites)

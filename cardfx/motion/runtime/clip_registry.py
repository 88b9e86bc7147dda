"""Which playbacks move which targets: putting clips on their cells, and taking them off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import Part, curve_in
from cardfx.motion.tracks.array_clip import ArrayClip
from cardfx.motion.tracks.clip import Clip, Plan
from cardfx.motion.tracks.columns import Column, Offsets
from cardfx.motion.tracks.kernels import LINE
from cardfx.motion.tracks.scalar_clip import ScalarClip

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock


class ClipRegistry:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._solos: dict[int, list[Clip]] = {}
        self._crowds: dict[Clip, None] = {}

    def cast(self, run: Playback, parts: Sequence[Part]) -> list[Clip]:
        for clip, targets, wires, additive, solid in parts:
            columns: list[Column] = []
            rows: list[Any] = []
            for wire in wires:
                column, cells = targets.cells(run, wire)
                if additive:
                    column = column.overlay()
                    cells = column.add(cells, solid=solid)
                elif not len(column.head):
                    column.make_ownable()
                columns.append(column)
                rows.append(cells.item() if clip.count == 1 else cells)
            self.enter(run, clip, tuple(columns), rows)
        return [part.clip for part in parts]

    def enter(
        self, run: Playback, clip: Clip, columns: tuple[Column, ...], rows: list[Any]
    ) -> None:
        run._tracks.owners.enrol(clip)
        clip.bind(run, columns, rows)
        run._targets += clip.count
        if clip.count == 1:
            self._solos.setdefault(clip.keys, []).append(clip)
        else:
            self._crowds[clip] = None

    def dismiss(self, run: Playback, release: float) -> None:
        """Take an ended playback's clips off. Its offsets ease out over `release` seconds."""
        tracks = run._tracks
        for clip in run._clips:
            clip.let_go()
        for clip in run._clips:
            if clip.lane:
                clip.lane.dismiss(clip)
            tracks.claims.strike(clip.claim_entry)
            tracks.wakes.strike(clip.wake_entry)
            tracks.stale.pop(clip, None)
            if clip.count > 1:
                del self._crowds[clip]
            elif clip.keys:
                self._unlist(clip)
            tracks.owners.forget(clip)
        for clip in run._clips:
            if clip.additive:
                self._lift(clip, None, 0.0 if run._mirrored else release)
        if run._mirrored:
            rows, run._mirrored = np.concatenate(run._mirrored), ()
            tracks.mirror.write(rows)
            tracks.mirror.release(rows)

    def _unlist(self, clip: Clip) -> None:
        clips = self._solos[clip.keys]
        clips.remove(clip)
        if not clips:
            del self._solos[clip.keys]

    def find(self, keys: Ints) -> list[tuple[Clip, Ints]]:
        """The clips that move any of these targets, and the targets' positions in each."""
        found = [(clip, at) for clip in self._crowds if len(at := clip.positions_of(keys))]
        if self._solos:
            only = np.zeros(1, np.int64)
            found += [(clip, only) for key in keys.tolist() for clip in self._solos.get(key, ())]
        return found

    def drop(
        self, keys: Ints, wanted: Callable[[Playback], bool] | None = None, *, gently: bool = False
    ) -> list[Playback]:
        """Take targets out of playbacks, and give those playbacks, oldest first."""
        found = [pair for pair in self.find(keys) if wanted is None or wanted(pair[0].run)]
        for clip, positions in found:
            clip.let_go(positions)
        for clip, positions in found:
            run = clip.run
            run._targets -= len(positions)
            if clip.count == 1:
                self._unlist(clip)
            if clip.additive:
                self._lift(clip, positions, run._score.release if gently and run._score else 0.0)
            else:
                clip.take_out(positions)
        return sorted({clip.run for clip, _ in found}, key=lambda run: run._serial)

    def _lift(self, clip: Clip, positions: Ints | None, release: float) -> None:
        """Take offsets away, at once or by handing them to a playback that eases them out."""
        keys, rows = clip.take_out(positions)
        pools = cast(tuple[Offsets, ...], clip.columns)
        pairs = list(zip(pools, rows, strict=True))
        if not release or not any(pool.values[each].any() for pool, each in pairs):
            for pool, each in pairs:
                pool.give_back(each)
            return
        clock = self._clock
        plan = Plan(LINE, curve_in(clock.timing, "fade"), [0.0] * len(pools))
        # Easing out is no work of the game's: it is not listed, and keeps nothing busy.
        fade = clock.tidying(Playback, release)
        fade._sign_off()
        if len(keys) == 1:
            fade._clips = [ScalarClip(plan, None, 0, keys.item(), 0.0, release)]
            self.enter(fade, fade._clips[0], pools, [each.item() for each in rows])
        else:
            fade._clips = [ArrayClip(plan, None, 0, keys, 0.0, release)]
            self.enter(fade, fade._clips[0], pools, rows)
        fade._rate = 1.0
        fade._claim_to(0.0)
        fade._show()

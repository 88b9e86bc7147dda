"""Which playbacks move which targets: putting clips on their cells, and taking them off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import ClipBinding
from cardfx.motion.timing_curves import curve_in
from cardfx.motion.tracks.array_clip import ArrayClip
from cardfx.motion.tracks.clip import Clip, Plan
from cardfx.motion.tracks.columns import Column
from cardfx.motion.tracks.kernels import LINE
from cardfx.motion.tracks.scalar_clip import ScalarClip

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock


class ClipRegistry:
    """Knows the running clips by their targets' keys."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._scalars: dict[int, Clip | dict[Clip, None]] = {}
        """Most targets have one, which is kept bare to give the garbage collector less to walk."""
        self._arrays: dict[Clip, None] = {}

    def bind(self, playback: PlaybackImpl, parts: Sequence[ClipBinding]) -> list[Clip]:
        for clip, targets, channels, additive, pickable, decorative in parts:
            columns: list[Column] = []
            rows: list[Any] = []
            for channel in channels:
                column, cells = targets.cells(playback, channel)
                if additive:
                    column = column.offset_pool()
                    cells = column.add(cells, pickable=pickable)
                    if channel in decorative:
                        playback.tracks.mark_decorative(column, cells)
                elif not len(column.head):
                    column.make_ownable()
                columns.append(column)
                rows.append(cells.item() if clip.count == 1 else cells)
            self.add(playback, clip, tuple(columns), rows)
        return [part.clip for part in parts]

    def add(
        self, playback: PlaybackImpl, clip: Clip, columns: tuple[Column, ...], rows: Sequence[Any]
    ) -> None:
        playback.tracks.owners.register(clip)
        clip.bind(playback, columns, rows)
        playback.target_count += clip.count
        if clip.count > 1:
            self._arrays[clip] = None
        elif (others := self._scalars.setdefault(clip.keys, clip)) is not clip:
            others = self._scalars[clip.keys] = _as_dict(others)
            others[clip] = None

    def remove(self, playback: PlaybackImpl, release: float) -> None:
        """Take an ended playback's clips off. Its offsets ease out over `release` seconds."""
        tracks = playback.tracks
        for clip in playback.clips:
            clip.release_cells()
        for clip in playback.clips:
            if clip.batch:
                clip.batch.remove(clip)
            tracks.claims.cancel(clip.claim_entry)
            tracks.wakes.cancel(clip.wake_entry)
            tracks.stale.pop(clip, None)
            if clip.count > 1:
                del self._arrays[clip]
            elif clip.keys:
                self._unlist(clip)
            tracks.owners.forget(clip)
        for clip in playback.clips:
            if clip.additive:
                self._remove_offsets(clip, None, 0.0 if playback.proxy_rows else release)
        if playback.proxy_rows:
            rows, playback.proxy_rows = np.concatenate(playback.proxy_rows), ()
            tracks.proxy.write(rows)
            tracks.proxy.release(rows)

    def _unlist(self, clip: Clip) -> None:
        clips = _as_dict(self._scalars[clip.keys])
        del clips[clip]
        if not clips:
            del self._scalars[clip.keys]

    def find(self, keys: Ints) -> list[tuple[Clip, Ints]]:
        """The clips that move any of these targets, and the targets' positions in each."""
        found = [(clip, at) for clip in self._arrays if len(at := clip.positions_of(keys))]
        if self._scalars:
            only = np.zeros(1, np.int64)
            listed = filter(None, map(self._scalars.get, keys.tolist()))
            found += [(clip, only) for clips in listed for clip in _as_dict(clips)]
        return found

    def playbacks_on(self, keys: Ints) -> list[PlaybackImpl]:
        """The playbacks that move any of these targets, oldest first."""
        return _playbacks(self.find(keys))

    def drop(
        self,
        keys: Ints,
        wanted: Callable[[PlaybackImpl], bool] | None = None,
        *,
        gently: bool = False,
    ) -> list[PlaybackImpl]:
        """Take targets out of playbacks, and give those playbacks, oldest first."""
        found = [pair for pair in self.find(keys) if wanted is None or wanted(playback_of(pair[0]))]
        for clip, positions in found:
            clip.release_cells(positions)
        for clip, positions in found:
            playback = playback_of(clip)
            playback.target_count -= len(positions)
            if clip.count == 1:
                self._unlist(clip)
            if clip.additive:
                self._remove_offsets(
                    clip,
                    positions,
                    playback.compiled.release if gently and playback.compiled else 0.0,
                )
            else:
                clip.remove_targets(positions)
        losers = _playbacks(found)
        for playback in losers:
            if playback.compiled and gently:
                playback.compiled.clean_up(playback.time, keys)
        return losers

    def _remove_offsets(self, clip: Clip, positions: Ints | None, release: float) -> None:
        """Take offsets away, at once or by handing them to a playback that eases them out."""
        keys, rows = clip.remove_targets(positions)
        pools: Any = clip.columns
        pairs = list(zip(pools, rows, strict=True))
        if not release or not any(pool.values[each].any() for pool, each in pairs):
            for pool, each in pairs:
                pool.free(each)
            return
        clock = self._clock
        plan = Plan(LINE, curve_in(clock.timing, "fade"), [0.0] * len(pools))
        # Easing out is no work of the game's: it is not listed, and keeps nothing busy.
        fade = clock.unguarded(PlaybackImpl, release, clip.playback.tracks)
        fade.unlist()
        if len(keys) == 1:
            fade.clips = [ScalarClip(plan, None, 0, keys.item(), 0.0, release)]
            self.add(fade, fade.clips[0], pools, [each.item() for each in rows])
        else:
            fade.clips = [ArrayClip(plan, None, 0, keys, 0.0, release)]
            self.add(fade, fade.clips[0], pools, rows)
        fade.rate = 1.0
        fade.claim_to(0.0)
        fade.sync()


def _as_dict(clips: Clip | dict[Clip, None]) -> dict[Clip, None]:
    return clips if isinstance(clips, dict) else {clips: None}


def playback_of(clip: Clip) -> PlaybackImpl:
    """The playback whose playhead a clip follows."""
    return clip.playback  # type: ignore[return-value]


def _playbacks(found: list[tuple[Clip, Ints]]) -> list[PlaybackImpl]:
    return sorted({playback_of(clip) for clip, _ in found}, key=lambda each: each.serial)

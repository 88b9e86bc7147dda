"""Voices, and the limiter that keeps a crowd of them from clipping or stuttering."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from cardfx.audio.sound_files import resampled
from cardfx.audio.synthesis import RATE, Samples
from cardfx.common.frame_timer import TIMER

MOST_VOICES = 24
MOST_ALIKE = 6
SHORTEST_GAP = 0.028
"""Seconds between two of one sound. Any closer, and the ear hears a buzz or one loud one."""

CEILING = 0.9
"""The voices never add up to more than this fraction of full scale."""

_BLOCK = 256  # samples that share one entry of a level envelope


class PlayRequest(NamedTuple):
    """A request to play some samples."""

    samples: Samples
    pitch: float
    volume: float
    pan: float
    """From -1, the left, to 1."""
    kind: Hashable
    """Cues of one kind are limited together."""
    owner: object


class Voice(NamedTuple):
    """A cue that was let through, as stereo samples that start at a time in seconds."""

    start: float
    samples: Samples
    cue: PlayRequest

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


class VoiceLimiter:
    """Drops or quietens new voices. One that has begun is never cut, which would click."""

    def __init__(self) -> None:
        self._sounding: list[tuple[Voice, Samples]] = []

    def admit(self, cue: PlayRequest, start: float) -> Voice | None:
        """The voice for a cue, or None if there is no room for it."""
        self._sounding = [pair for pair in self._sounding if pair[0].end > start]
        alike = [voice.start for voice, _ in self._sounding if voice.cue.kind == cue.kind]
        if (
            len(self._sounding) >= MOST_VOICES
            or len(alike) >= MOST_ALIKE
            or any(abs(start - other) < SHORTEST_GAP for other in alike)
        ):
            return None
        # Equal power: a sound is as loud at the side as in the middle.
        turn = (cue.pan + 1) * math.pi / 4
        sides = np.array([math.cos(turn), math.sin(turn)], np.float32) * math.sqrt(2)
        samples = resampled(cue.samples, cue.pitch) * sides
        levels = _envelope(samples)
        wanted = cue.volume / math.sqrt(1 + len(alike) / 4)
        gain = np.float32(min(wanted, self._headroom(levels, start)))
        if gain < 0.1 * min(wanted, 1):
            return None
        voice = Voice(start, samples * gain, cue)
        self._sounding.append((voice, levels * gain))
        TIMER.tally("sounds")
        return voice

    def forget(self, owner: object) -> None:
        """An owner's voices have been stopped."""
        self._sounding = [pair for pair in self._sounding if pair[0].cue.owner is not owner]

    def _headroom(self, levels: Samples, start: float) -> float:
        """The greatest gain at which these levels fit under the ceiling."""
        room = np.full(len(levels), CEILING)
        for voice, others in self._sounding:
            shift = round((start - voice.start) * RATE / _BLOCK)
            overlap, left = others[max(shift, 0) :], room[max(-shift, 0) :]
            left[: len(overlap)] -= overlap[: len(left)]
        return float((room / np.maximum(levels, 1e-9)).min())


def _envelope(samples: Samples) -> Samples:
    """Each block's peak, spread to its neighbours, as voices start anywhere within a block."""
    flat = np.abs(samples).ravel()
    peaks = np.pad(np.maximum.reduceat(flat, np.arange(0, len(flat), 2 * _BLOCK)), (1, 2))
    return np.asarray(np.maximum(np.maximum(peaks[:-2], peaks[1:-1]), peaks[2:]))


def to_pcm(samples: Samples) -> bytes:
    """Samples as interleaved 16-bit integers."""
    return np.rint(samples * 32767).astype("<i2").tobytes()

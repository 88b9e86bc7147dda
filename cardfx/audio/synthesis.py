"""The parts that sounds are built from: shaped noise, damped tones and envelopes."""

from __future__ import annotations

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
"""Samples in a second, for everything that cardfx plays or records."""

Samples = NDArray[np.float32]


def times(seconds: float) -> Samples:
    """The time of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float32) / np.float32(RATE)


def noise(rng: random.Random, seconds: float, low: float, high: float) -> Samples:
    """Noise of unit power that rolls off below `low` and above `high` hertz."""
    count = round(seconds * RATE)
    padded = 1 << (count - 1).bit_length()
    white = np.frombuffer(rng.randbytes(2 * padded), np.int16)
    hertz = np.fft.rfftfreq(padded, 1 / RATE) + 1.0
    band = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 6))
    shaped = np.fft.irfft(np.fft.rfft(white) * band)[:count]
    return np.asarray(shaped / shaped.std(), np.float32)


def strike(seconds: float, decay: float, attack: float = 0.0004) -> Samples:
    """The envelope of an impact: a quick rise, then a fall by 1/e every `decay` seconds."""
    t = times(seconds)
    rise, tail = -np.expm1(-t / attack), np.minimum(4 * (1 - t / seconds), 1)
    return np.asarray(rise * np.exp(-t / decay) * tail, np.float32)


def swell(seconds: float, peak: float) -> Samples:
    """The envelope of a stroke: smooth from silence to silence, loudest `peak` of the way in."""
    along = np.interp(times(seconds) / seconds, (0, peak, 1), (0, 0.5, 1))
    return np.asarray(np.sin(np.pi * along) ** 2, np.float32)


def burst(rng: random.Random, low: float, high: float, decay: float) -> Samples:
    """Struck noise: a tap, a slap or a tick."""
    return noise(rng, 7 * decay, low, high) * strike(7 * decay, decay)


def ring(partials: Sequence[tuple[float, float, float]], *, glide: float = 0.0) -> Samples:
    """A struck body, from each partial's (hertz, level, decay in seconds).

    The pitch starts higher by the fraction `glide`, as a skin's does while it is stretched.
    """
    seconds = 6 * max(decay for _, _, decay in partials)
    t = times(seconds)
    phase = 2 * np.pi * (t - glide * 0.02 * np.expm1(-t / 0.02))
    tones = (
        level * np.sin(hertz * phase) * strike(seconds, decay) for hertz, level, decay in partials
    )
    return np.asarray(sum(tones), np.float32)


def friction(rng: random.Random, seconds: float, low: float, high: float, peak: float) -> Samples:
    """One surface drawn over another: noise that catches and slips on the grain."""
    grain = np.maximum(1 + 0.3 * noise(rng, seconds, 30, 260), 0)
    return np.asarray(noise(rng, seconds, low, high) * grain * swell(seconds, peak), np.float32)


def layered(*layers: tuple[float, float, Samples]) -> Samples:
    """The sum of some (start in seconds, level, samples)."""
    placed = [(round(start * RATE), level * samples) for start, level, samples in layers]
    total = np.zeros(max(first + len(samples) for first, samples in placed), np.float32)
    for first, samples in placed:
        total[first : first + len(samples)] += samples
    return total


def mastered(samples: Samples, peak: float) -> Samples:
    """Scaled to a peak, with ends that reach silence, so that they do not click."""
    index = np.arange(len(samples), dtype=np.float32)
    ends = np.minimum(index / (0.0005 * RATE), 1) * np.minimum(index[::-1] / (0.005 * RATE), 1)
    faded = samples * ends
    return np.asarray(faded * (peak / np.abs(faded).max()), np.float32)

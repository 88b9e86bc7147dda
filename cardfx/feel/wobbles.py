"""The shapes of the effects that swing and die away. Each starts and ends at 0."""

from __future__ import annotations

import math

import numpy as np

from cardfx.common.arrays import Numbers

JUICE_SCALE, JUICE_ANGLE = 0.11, 9.0


def swell(progress: Numbers) -> Numbers:
    """8 Hz over the default 0.4 s."""
    return (1.0 - progress) ** 3 * np.sin(math.tau * 3.2 * progress)


def rock(progress: Numbers) -> Numbers:
    """6.5 Hz over the default 0.4 s."""
    return (1.0 - progress) ** 2 * np.sin(math.tau * 2.6 * progress)


def shudder(progress: Numbers) -> Numbers:
    return (1.0 - progress) * np.sin(math.tau * 3.0 * progress)


def juice_shape(progress: Numbers) -> tuple[Numbers, Numbers]:
    """What a full juice adds to the scale, as a fraction, and to the angle, in degrees."""
    return JUICE_SCALE * swell(progress), JUICE_ANGLE * rock(progress)

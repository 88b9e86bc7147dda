"""The ambient sway of idle cards. The vertex shader computes the same thing."""

from __future__ import annotations

import numpy as np

from cardfx.common.arrays import Numbers


def sway_rate(card_id: Numbers) -> Numbers:
    """Radians a second. Each card has its own, so no two breathe together."""
    return 1.56 + (card_id / 1.14212) % 1.0


def sway_phase(card_id: Numbers, time: float) -> Numbers:
    """θ at `time` seconds, from 0 to 2π."""
    return (time * sway_rate(card_id) + card_id / 1.35122) % (2 * np.pi)


def sway_pose(
    phase: Numbers, ambient: Numbers, factor: Numbers, max_lean: Numbers, roll: Numbers
) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """What a full sway adds to `lean_x`, `lean_y`, `angle` (all degrees) and `sheen`."""
    cos, sin = np.cos(phase), np.sin(phase)
    amount = ambient * (0.5 + cos) * factor
    lean_x = max_lean * np.clip(ambient * cos, -1.0, 1.0)
    lean_y = max_lean * np.clip(-ambient * sin, -1.0, 1.0)
    return lean_x, lean_y, amount * roll, amount

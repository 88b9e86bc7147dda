"""The three modes of tilt: the point that a card leans to in each, and by how much.

The card is w × h at (x, y), and θ turns at a rate of its own. The pointer is at (px, py), which is
(ox, oy) in the card's frame: −1 to 1, rightward and downward. (dx, dy) is how far the pointer is
ahead of a dragged card, in card sizes. Under the keyboard the pointer counts as at the centre.

    mode     mx, my                                            amount / factor
    ambient  x + ambient·cos θ·w / 2, y − ambient·sin θ·h / 2  ambient·(0.5 + cos θ)
    hover    px, py                                            abs(ox + oy − 1)
    focus    px + dx·w, py − dy·h                              abs(ox + oy + dx + dy − 2)
"""

from __future__ import annotations

import math

from cardfx.entities.card import Card, row_of
from cardfx.entities.scene_graph.sway import sway_phase
from cardfx.entities.tilt import Tilt
from cardfx.input.pointer_system import PointerSystem


def ambient_tilt(pointer: PointerSystem, card: Card) -> Tilt:
    row, store = row_of(card), pointer.world.store
    outline = pointer.picker.outline(row)
    ambient = store.columns["sway_ambient"].values.item(row) * store.sway_on
    phase = sway_phase(card.id, store.sway_time)
    return Tilt(
        "ambient",
        outline.x + 0.5 * ambient * math.cos(phase) * outline.width,
        outline.y - 0.5 * ambient * math.sin(phase) * outline.height,
        ambient * (0.5 + math.cos(phase)) * store.columns["sway_factor"].values.item(row),
    )


def lean_toward(pointer: PointerSystem, card: Card) -> tuple[Tilt, float, tuple[float, float]]:
    """An engaged card's tilt, the pointer's offset to the right, and the offset of (mx, my)."""
    factor = pointer.world.store.columns["sway_factor"].values.item(row_of(card))
    outline = pointer.picker.outline(row_of(card))
    drag = pointer.drag
    if pointer.focus.on:
        return Tilt("focus", outline.x, outline.y, 2 * factor), 0.0, (0.0, 0.0)
    (x, y), dx, dy = pointer.point_for(card), 0.0, 0.0
    if drag:
        # Each card of a run leans as though it were the one held.
        goal_x, goal_y = drag.goal(card)
        x, y = x + (goal_x - drag.x), y + (goal_y - drag.y)
        dx = _clamp((goal_x - card.x) / max(outline.width, 1e-9))
        dy = _clamp((card.y - goal_y) / max(outline.height, 1e-9))
    ox, oy = map(_clamp, outline.offset(x, y))
    if not drag:
        return Tilt("hover", x, y, abs(oy + ox - 1) * factor), ox, (ox, oy)
    mx, my = x + dx * outline.width, y - dy * outline.height
    across, down = map(_clamp, outline.offset(mx, my))
    return Tilt("focus", mx, my, abs(oy + ox - 1 + dx + dy - 1) * factor), ox, (across, down)


def _clamp(value: float) -> float:
    return float(min(max(value, -1.0), 1.0))

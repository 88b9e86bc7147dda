"""The three modes of tilt: the point that a card leans to, and by how much."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

import attrs

from cardfx.entities.sway import sway_phase

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.input.pointer import Pointer


@attrs.frozen
class Tilt:
    """What a card's `TiltBehavior` is aiming for, before any smoothing."""

    mode: Literal["ambient", "hover", "focus"]
    """``"focus"`` if dragged or chosen by keyboard, ``"hover"`` if under the pointer."""
    mx: float
    """The point that the card leans to, in pixels from the left."""
    my: float
    """The same point, in pixels from the bottom."""
    amount: float
    """How far the sheen slides and the card rolls."""


def engaged(pointer: Pointer) -> list[Card]:
    """The cards that are not in the ambient mode."""
    if pointer._carry:
        return [card for card, _ in pointer._carry.origins if card.alive]
    return [] if (card := pointer.hovered) is None else [card]


def tilt_of(card: Card) -> Tilt | None:
    row, world = card._live_row(), card._world
    if not world.pointer._tilts(card):
        return None
    if card in engaged(world.pointer):
        return lean_toward(card)[0]
    store = world._store
    outline = world.pointer._picker.outline(row)
    ambient = store.columns["sway_ambient"].values.item(row) * store.sway_on
    phase = sway_phase(card.id, store.sway_time)
    return Tilt(
        "ambient",
        outline.x + 0.5 * ambient * math.cos(phase) * outline.width,
        outline.y - 0.5 * ambient * math.sin(phase) * outline.height,
        ambient * (0.5 + math.cos(phase)) * store.columns["sway_factor"].values.item(row),
    )


def lean_toward(
    card: Card, back: tuple[float, float] = (0.0, 0.0)
) -> tuple[Tilt, float, tuple[float, float]]:
    """An engaged card's tilt, the pointer's offset to the right, and the offset of (mx, my).

    `back` winds the card's centre back to where it was earlier in the frame.
    """
    pointer = card._world.pointer
    factor = card._world._store.columns["sway_factor"].values.item(card._row)
    outline = pointer._picker.outline(card._row)
    outline = outline._replace(x=outline.x - back[0], y=outline.y - back[1])
    carry = pointer._carry
    if pointer._focus.on:
        return Tilt("focus", outline.x, outline.y, 2 * factor), 0.0, (0.0, 0.0)
    x, y, dx, dy = pointer.x, pointer.y, 0.0, 0.0
    if carry:
        # Each card of a run leans as though it were the one held.
        goal_x, goal_y = carry.goal(card)
        x, y = x + (goal_x - carry.x), y + (goal_y - carry.y)
        dx = _clamp((goal_x - card.x + back[0]) / max(outline.width, 1e-9))
        dy = _clamp((card.y - back[1] - goal_y) / max(outline.height, 1e-9))
    ox, oy = map(_clamp, outline.offset(x, y))
    if not carry:
        return Tilt("hover", x, y, abs(oy + ox - 1) * factor), ox, (ox, oy)
    mx, my = x + dx * outline.width, y - dy * outline.height
    across, down = map(_clamp, outline.offset(mx, my))
    return Tilt("focus", mx, my, abs(oy + ox - 1 + dx + dy - 1) * factor), ox, (across, down)


def _clamp(value: float) -> float:
    return float(min(max(value, -1.0), 1.0))

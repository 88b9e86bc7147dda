"""The mouse: from moves, presses and releases to hovers, clicks and drags."""

from __future__ import annotations

import math

from cardfx.entities.card import Card, row_of
from cardfx.input.drop_target import target_of
from cardfx.input.pointer_system import PointerSystem, Press

_SLOP = 6.0  # pixels that a press may wander and still be a click


def move(pointer: PointerSystem, x: float, y: float) -> None:
    if (x, y) != (pointer.x, pointer.y) or not pointer.present:
        _take_over_from_keys(pointer)
    pointer.x, pointer.y, pointer.present = x, y, True
    held = pointer.press
    if held and not held.wandered and math.hypot(x - held.x, y - held.y) > _SLOP:
        pointer.press = held._replace(wandered=True)
        if held.card is not None and held.card.alive:
            pointer.pick_up(held.card, held.grip)
    _follow(pointer)


def press(pointer: PointerSystem) -> None:
    # A drag still going here has missed its release.
    pointer.abandon()
    _take_over_from_keys(pointer)
    pointer.update_hover()
    if pointer.present:
        card, grip = pointer.hovered, (0.0, 0.0)
        if card is not None:
            centre = pointer.picker.outline(row_of(card), offsets=False)
            x, y = pointer.point_for(card)
            grip = x - centre.x, y - centre.y
        pointer.press = Press(pointer.x, pointer.y, card, grip)


def release(pointer: PointerSystem) -> None:
    held, pointer.press = pointer.press, None
    if held is None:
        return
    if pointer.drag or pointer.aim:
        _follow(pointer)
        pointer.let_go()
        return
    pointer.update_hover()
    if not held.clicks:
        return
    under = pointer.picker.target_at(pointer.targets, pointer.x, pointer.y)
    if held.card is None:
        if under is pointer.picker.target_at(pointer.targets, held.x, held.y):
            pointer.click(None, under)
    elif held.card is pointer.hovered or _still_on(pointer, held.card, held):
        pointer.click(held.card, target_of(held.card) or under)


def _still_on(pointer: PointerSystem, card: Card, held: Press) -> bool:
    """Whether a press counts though its card has slid from under it."""
    return card.alive and not held.wandered and pointer.picker.clickable(row_of(card))


def _follow(pointer: PointerSystem) -> None:
    if (drag := pointer.drag) and drag.grip:
        x, y = pointer.point_for(drag.card)
        drag.aim(x - drag.grip[0], y - drag.grip[1])


def _take_over_from_keys(pointer: PointerSystem) -> None:
    if (pointer.drag and pointer.drag.grip is None) or (pointer.aim and pointer.aim.by_keys):
        pointer.abandon()
    pointer.focus.set(None)

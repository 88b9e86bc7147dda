"""The keyboard and controllers: moving the focus, clicking it, and carrying cards."""

from __future__ import annotations

from cardfx.entities.card import Card
from cardfx.input.pointer_system import PointerSystem


def navigate(pointer: PointerSystem, dx: float, dy: float) -> None:
    if pointer.press or not (dx or dy):
        return
    if held := pointer.drag or pointer.aim:
        held.step_toward(dx, dy)
        return
    _take_over_from_mouse(pointer)
    pointer.focus.move(dx, dy)


def use(pointer: PointerSystem, *, grab: bool) -> None:
    """Drop what is carried; or else pick up the focus, with `grab`, or click it."""
    focus = pointer.focus
    if pointer.press:
        return
    if pointer.drag or pointer.aim:
        pointer.let_go()
        return
    _take_over_from_mouse(pointer)
    card, zone = focus.card, focus.zone
    if not focus.on:
        focus.move(0.0, 1.0)
    elif not (grab and card and pointer.pick_up(card, None)) and (card is None or card.alive):
        pointer.click(card, zone)


def cancel(pointer: PointerSystem) -> None:
    if not (pointer.drag or pointer.aim):
        pointer.focus.set(None)
    pointer.abandon(back=True)


def set_focus(pointer: PointerSystem, card: Card | None) -> None:
    if card is not pointer.focus.card:
        pointer.abandon(back=True)
    pointer.focus.set(card)


def _take_over_from_mouse(pointer: PointerSystem) -> None:
    if not pointer.focus.on and pointer.hovered:
        pointer.focus.set(pointer.hovered)

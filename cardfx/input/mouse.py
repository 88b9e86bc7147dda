"""The mouse: from moves, presses, releases and the wheel to hovers, clicks, drags and scrolls."""

from __future__ import annotations

import functools
import math

from cardfx.entities.card import Card, row_of
from cardfx.entities.schema import TABLE
from cardfx.input import carrying
from cardfx.input.clicks import SLOP
from cardfx.input.control import Control
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.layer_coordinates import layer_of
from cardfx.input.pointer_system import PointerSystem, Press
from cardfx.input.scrolling import NOTCH, ScrollBar, scrolling_control, travel_of


def move(pointer: PointerSystem, x: float, y: float, *, on_canvas: bool = True) -> None:
    if (x, y) != (pointer.x, pointer.y) or not pointer.present:
        _take_over_from_keys(pointer)
    slide(pointer, x, y, on_canvas=on_canvas)


def slide(pointer: PointerSystem, x: float, y: float, *, on_canvas: bool) -> None:
    """The mouse is over another point of the table, as when the camera moves under it."""
    held, start = pointer.press, (pointer.x, pointer.y)
    pointer.x, pointer.y, pointer.present, pointer.on_canvas = x, y, True, on_canvas
    if held and not held.wandered and math.hypot(x - held.x, y - held.y) > SLOP:
        held = _wander(pointer, held)
    if held and held.pans is not None and (scroller := held.pans.scroller):
        scroller.jump_to(scroller.offset + _along(pointer, held.pans, start, (x, y)).real)
    elif held and held.control is not None and held.clicks:
        drag = functools.partial(held.control.handle_drag, *pointer.point_for(held.control))
        pointer.world.clock.call(drag)
    carrying.follow_mouse(pointer)


def press(pointer: PointerSystem, *, shift: bool = False) -> bool:
    """Returns whether it fell on anything but the felt."""
    pointer.emit("input", by_keys=False)
    x, y, carried = pointer.x, pointer.y, pointer.carried
    if carried and not (carried.by_keys or pointer.press or pointer.clicks.is_second(x, y)):
        pointer.press = Press(x, y)  # what a click picked up, the next one lets go
        return True
    # Any other drag that is still going has missed its release.
    pointer.abandon(back=pointer.press is None)
    _take_over_from_keys(pointer)
    pointer.update_hover()
    card, control = pointer.hovered, pointer.under
    if not pointer.present or (control is None and not pointer.on_canvas):
        return False
    thing = control if control is not None else card or _zone_at(pointer, x, y)
    stray = pointer.clicks.is_stray(thing, x, y)
    grip = (0.0, 0.0) if card is None else carrying.grip_of(pointer, card)
    pointer.press = Press(x, y, card, control, grip, clicks=not stray)
    if stray:
        pointer.clicks.forget()
        return True
    pointer.focus.set(control if control and control.takes_text and control.takes_focus else None)
    if control is not None:
        point, count = pointer.point_for(control), pointer.clicks.count(control)
        pointer.world.clock.call(lambda: control.handle_press(*point, count=count, shift=shift))
    return thing is not None


def release(pointer: PointerSystem) -> None:
    held = pointer.press
    if held is None:
        return
    pointer.update_hover()
    pointer.press = None
    if pointer.carried:
        carrying.follow_mouse(pointer)
        carrying.let_go(pointer)
    elif not held.clicks:
        return
    elif held.control is not None:
        if held.control is pointer.under and held.control.takes_clicks:
            pointer.clicks.record(held.control, (pointer.x, pointer.y))
            pointer.click_control(held.control)
    elif held.card is None:
        zone = _zone_at(pointer, pointer.x, pointer.y)
        if zone is _zone_at(pointer, held.x, held.y) and not (zone is None and held.wandered):
            pointer.click(None, zone)
    elif held.card is pointer.hovered or _still_on(pointer, held.card, held):
        pointer.click(held.card, target_of(held.card) or _zone_at(pointer, pointer.x, pointer.y))


def scroll(pointer: PointerSystem, notches: float) -> bool:
    """Turn the wheel; up is positive. Returns whether anything there scrolls."""
    captures = pointer.captures
    hits = captures.controls_at(pointer.x, pointer.y, on_canvas=pointer.on_canvas)
    control = scrolling_control([*hits, *(captures.reachable if captures.modal else ())])
    if control is not None and control.scroller is not None:
        control.scroller.glide_by(-notches * NOTCH)
    return control is not None


def start_swipe(pointer: PointerSystem, towards: tuple[float, float]) -> bool:
    """In place of `press`, for a finger that sets off the way that something under it scrolls.

    It then takes hold of that, even from a card or a slider. Returns whether there was such.
    """
    start = pointer.x, pointer.y
    hits = pointer.captures.controls_at(*start, on_canvas=pointer.on_canvas)
    if pointer.carried or any(isinstance(each, ScrollBar) for each in hits):
        return False
    if (pans := scrolling_control(hits)) is None:
        return False
    if abs((way := _along(pointer, pans, start, towards)).real) < abs(way.imag):
        return False
    pointer.press = Press(*start, wandered=True, clicks=False, pans=pans)
    return True


def fling(pointer: PointerSystem, to: tuple[float, float]) -> None:
    """Let go of what a swipe holds, which glides on as if the finger had gone to a point."""
    if (held := pointer.press) and held.pans is not None and held.pans.scroller:
        held.pans.scroller.glide_by(_along(pointer, held.pans, (pointer.x, pointer.y), to).real)
    release(pointer)


def leave(pointer: PointerSystem) -> None:
    pointer.present = False
    pointer.abandon()


def _wander(pointer: PointerSystem, held: Press) -> Press | None:
    """A press has moved too far to be still: it picks up its card, or drags what scrolls."""
    held = pointer.press = held._replace(wandered=True)
    card, control = held.card, held.control
    if pointer.carried or (card and card.alive and carrying.pick_up(pointer, card, held.grip)):
        pointer.clicks.forget()
    elif pointer.press and (control is None or type(control).handle_drag is Control.handle_drag):
        pans = scrolling_control(pointer.captures.controls_at(held.x, held.y))
        if pans is not None:
            pointer.press = held._replace(pans=pans, clicks=False)
    return pointer.press


def _along(
    pointer: PointerSystem, control: Control, start: tuple[float, float], end: tuple[float, float]
) -> complex:
    """A move on the table, in units of a control's scroller. The imaginary part is across it."""
    layers, layer = pointer.picker.layers, layer_of(control)
    before, after = (complex(*layers.point(*point, TABLE, layer)) for point in (start, end))
    return (after - before) / travel_of(control)


def _zone_at(pointer: PointerSystem, x: float, y: float) -> DropTarget | None:
    return pointer.picker.target_at(pointer.targets, x, y)


def _still_on(pointer: PointerSystem, card: Card, held: Press) -> bool:
    """Whether a press counts though its card has slid from under it."""
    return card.alive and not held.wandered and pointer.picker.clickable(row_of(card))


def _take_over_from_keys(pointer: PointerSystem) -> None:
    if pointer.carried and pointer.carried.by_keys:
        pointer.abandon()
    if pointer.by_keys:
        pointer.focus.set(None)

"""The keyboard and controllers: from keys to actions, and from actions to the focus."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.input import carrying
from cardfx.input.control import Action, Control, lineage
from cardfx.input.key_codes import Key
from cardfx.input.layer_coordinates import centre
from cardfx.input.scrolling import scrolling_control, travel_of

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.input.pointer_system import PointerSystem

_KEYS_OF: dict[Action, str] = {
    "left": "left pad_left",
    "right": "right pad_right",
    "up": "up pad_up",
    "down": "down pad_down",
    "next": "tab pad_rightshoulder",
    "previous": "pad_leftshoulder",
    "page_up": "pageup pad_lefttrigger",
    "page_down": "pagedown pad_righttrigger",
    "home": "home",
    "end": "end",
    "activate": "enter num_enter pad_a",
    "grab": "space pad_x",
    "cancel": "escape pad_b",
}
_ACTIONS = {name: action for action, names in _KEYS_OF.items() for name in names.split()}
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_PAGES = {"page_up": -0.9, "page_down": 0.9, "home": -1e6, "end": 1e6}  # of the height that shows
_ONCE = ("activate", "grab", "cancel", "home", "end")
_MODIFIERS = {side + name for side in "lr" for name in ["shift", "ctrl", "alt", "meta", "command"]}
_MODIFIERS |= {"lwindows", "rwindows", "capslock", "numlock"}
_STEPPING, _TYPING = 0.1, 0.04  # seconds from one repeat to the next


def press(pointer: PointerSystem, key: Key, device: object = None) -> bool:
    """Offer a key to a text field, shortcuts, bindings, the focus and listeners, in that order.

    If a `device` holds it down, it repeats until `KeyRepeat.let_go`. Returns whether it was used.
    """
    if key.name in _MODIFIERS:
        return False
    pointer.emit("input", key=str(key), by_keys=True)
    pointer.clicks.forget_place()
    pointer.repeat.let_go(device)
    action, exclusive = _action_of(key), pointer.captures.is_exclusive
    typing = pointer.captures.text_field is not None and not key.on_pad
    if not (pointer.uses_keyboard or key.on_pad or pointer.captures.modal or pointer.focus.control):
        action = action if action == "cancel" and pointer.carried else None
    puts_back = action == "cancel" and pointer.carried is not None
    if not (typing or puts_back) and (_shortcut(pointer, key) or _bound(pointer, key)):
        return True
    if device is not None and (typing or action) and (action not in _ONCE):
        pointer.repeat.hold(device, key, _TYPING if typing and action is None else _STEPPING)
    if typing:
        return _type(pointer, key)
    has_subject = pointer.focus.on or pointer.hovered or pointer.under or pointer.carried
    used = action is not None and perform(pointer, action)
    if used and (action == "cancel" or (action in ("activate", "grab") and has_subject)):
        return True  # one press is one event: this one was a click, a drop or the like
    if not exclusive and pointer.emit("key", key=str(key), by_keys=True):
        return True
    return used or exclusive


def repeat(pointer: PointerSystem, key: Key) -> None:
    if pointer.captures.text_field is not None and not key.on_pad:
        _type(pointer, key)
    elif (action := _action_of(key)) is not None:
        perform(pointer, action)


def type_text(pointer: PointerSystem, text: str) -> bool:
    """Give typed characters to the focused text field. Returns whether there is one."""
    field, text = pointer.captures.text_field, "".join(filter(str.isprintable, text))
    if field is not None and text:
        pointer.world.clock.call(functools.partial(field.handle_text, text))
    return field is not None


def perform(pointer: PointerSystem, action: Action) -> bool:
    """Carry out an action. Returns whether there was anything for it to act on."""
    if action == "cancel":
        return _cancel(pointer)
    if pointer.press:
        return True
    if pointer.carried:
        if action in ("activate", "grab"):
            carrying.let_go(pointer)
        elif action in _DIRECTIONS:
            navigate(pointer, *_DIRECTIONS[action])
        return True
    if action in _PAGES:
        return _offer(pointer, action) or _page(pointer, _PAGES[action])
    _take_over_from_mouse(pointer)
    if action in ("activate", "grab"):
        return _use(pointer, action)
    if _offer(pointer, action):
        return True
    if action in _DIRECTIONS:
        return navigate(pointer, *_DIRECTIONS[action])
    return _cycle(pointer, 1 if action == "next" else -1)


def navigate(pointer: PointerSystem, dx: float, dy: float) -> bool:
    """Move the focus, or what it carries, in any direction. The first step only shows it."""
    if pointer.press or not (dx or dy):
        return True
    if carried := pointer.carried:
        if carried.by_keys:
            carried.step_toward(dx, dy)
        return True
    _take_over_from_mouse(pointer)
    controls, cards = _arrow_stops(pointer), pointer.captures.modal is None
    if not pointer.focus.on:
        pointer.focus.show(controls, cards=cards)
        if cards:
            pointer.focus.on_first_key()
        return pointer.focus.on or not cards
    pointer.focus.step(dx, dy, controls, cards=cards)
    return True


def set_focus(pointer: PointerSystem, card: Card | None) -> None:
    if card is not pointer.focus.card:
        pointer.abandon(back=True)
    if card is not None or pointer.captures.modal is None:
        pointer.focus.set(card)


def _action_of(key: Key) -> Action | None:
    action = None if key.alt else _ACTIONS.get(key.name)
    return "previous" if action == "next" and key.shift else action


def _spellings(key: Key) -> list[Key]:
    """Shift alone does not stop a key from matching, since "+" or "?" may need it.

    The keypad's digits and Enter match the main ones, unless they have a use of their own.
    """
    main = key._replace(name=key.name.removeprefix("num_"))
    keys = [key, main] if main.name.isdigit() or main.name == "enter" else [key]
    return keys + [Key(each.name) for each in keys if each == Key(each.name, shift=True)]


def _shortcut(pointer: PointerSystem, key: Key) -> bool:
    for spelling in _spellings(key):
        for control in pointer.captures.reachable:
            if spelling in control.shortcuts and control.takes_focus:
                pointer.click_by_key(control)
                return True
    return False


def _bound(pointer: PointerSystem, key: Key) -> bool:
    in_dialogs = pointer.captures.is_exclusive
    for spelling in _spellings(key):
        if (action := pointer.bindings.find(spelling, in_dialogs=in_dialogs)) is not None:
            pointer.world.clock.call(action)
            return True
    return False


def _type(pointer: PointerSystem, key: Key) -> bool:
    """A text field has the keyboard. Only the keys that leave it, or submit it, go further."""
    field, action = pointer.captures.text_field, _action_of(key)
    assert field is not None
    if not _ask(pointer, lambda: field.handle_key(key)) and action not in (None, "grab"):
        perform(pointer, action)
    return True


def _ask(pointer: PointerSystem, handler: Callable[[], bool]) -> bool:
    """Whether a control used something. One that raised has."""
    answers: list[bool] = []
    pointer.world.clock.call(lambda: answers.append(handler()))
    return all(answers)


def _offer(pointer: PointerSystem, action: Action) -> bool:
    """Offer an action to the focused control, then its containers, and last the modal control."""
    chain = dict.fromkeys([*lineage(pointer.focus.control), *lineage(pointer.captures.modal)])
    return any(_ask(pointer, functools.partial(each.handle_action, action)) for each in chain)


def _use(pointer: PointerSystem, action: Action) -> bool:
    focus = pointer.focus
    card, zone, control = focus.card, focus.zone, focus.control
    if control is not None and not control.takes_text:
        if not _ask(pointer, lambda: control.handle_action(action)):
            pointer.click_by_key(control)
    elif card is None and zone is None:
        return _offer(pointer, action) or control is not None or navigate(pointer, 0, 1)
    else:
        picked_up = action == "grab" and card and carrying.pick_up(pointer, card, None)
        if not picked_up and (card is None or card.alive):
            pointer.click(card, zone)
    return True


def _cancel(pointer: PointerSystem) -> bool:
    captures, was_carrying = pointer.captures, pointer.carried is not None
    pointer.abandon(back=True)
    if was_carrying or _offer(pointer, "cancel"):
        return True
    if captures.text_field is None:
        if captures.modal is not None:
            return False  # it is the game's, to close its panel with
        if pointer.emit("cancel"):
            return True
    had_focus = pointer.focus.on
    pointer.focus.set(None)
    return had_focus


def _cycle(pointer: PointerSystem, step: int) -> bool:
    """Go to the next or the previous control, in the order drawn."""
    controls, current = _tab_stops(pointer), pointer.focus.control
    if current in controls:
        pointer.focus.set(controls[(controls.index(current) + step) % len(controls)])
    elif controls:
        pointer.focus.set(controls[min(step, 0)])
    return bool(controls)


def _page(pointer: PointerSystem, pages: float) -> bool:
    """Scroll what has the focus, or else what is under the mouse. A focused control keeps up."""
    captures, focus = pointer.captures, pointer.focus
    if focus.zone is not None:
        near = captures.controls_at(*pointer.picker.layers.place(focus.zone))
    else:
        near = captures.controls_at(pointer.x, pointer.y) if pointer.present else []
    in_modal = captures.reachable if captures.modal else ()
    outer = scrolling_control([*lineage(focus.control), *near, *in_modal])
    if outer is None or outer.scroller is None:
        return False
    scroller, control = outer.scroller, focus.control
    distance = min(max(pages * scroller.window, -scroller.content), scroller.content)
    scroller.glide_by(distance)
    if control is not None and outer in lineage(control):
        goal = complex(*centre(control)) - distance * travel_of(outer)
        inside = [each for each in _tab_stops(pointer) if outer in lineage(each)]
        focus.set(min(inside, key=lambda each: abs(complex(*centre(each)) - goal)))
    return True


def _tab_stops(pointer: PointerSystem) -> list[Control]:
    return [each for each in reversed(pointer.captures.reachable) if each.takes_focus]


def _arrow_stops(pointer: PointerSystem) -> list[Control]:
    reach_all = pointer.arrows_reach_all or pointer.captures.modal or pointer.focus.control
    return [each for each in _tab_stops(pointer) if reach_all or each.is_arrow_stop]


def _take_over_from_mouse(pointer: PointerSystem) -> None:
    if not pointer.focus.on:
        pointer.update_hover()
        under = pointer.under if pointer.under in _arrow_stops(pointer) else None
        pointer.focus.set(pointer.hovered or under)

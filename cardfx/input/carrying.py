"""Picking a card up, to drag it or to aim it; letting it go; and the `Drop` that tells the game."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.group import CardGroup, group_rows
from cardfx.entities.schema import TABLE
from cardfx.input.drop_target import target_of

if TYPE_CHECKING:
    from cardfx.input.aim_session import AimSession
    from cardfx.input.drag_session import DragSession
    from cardfx.input.pointer_system import PointerSystem


@attrs.frozen(kw_only=True)
class Drop:
    """What was dropped, and where."""

    cards: CardGroup
    """The dragged card and those that it carried."""
    x: float
    """Where the pointer let go, in pixels from the left."""
    y: float
    """Where the pointer let go, in pixels from the bottom."""
    index: int | None
    """Where the cards would go in the zone, for `Table.move`; None outside any zone."""
    target: Card | None = None
    """The topmost other card under the pointer."""
    _session: DragSession | None = attrs.field(default=None, eq=False, repr=False)

    def hold(self) -> Callable[[], None]:
        """Leave the cards where they fell until a table move takes them, as while a server decides.

        Call it as the drop is reported. It returns the function that sends them home.
        """
        session = self._session
        if session is None or session.has_ended:
            raise ValueError("hold() must be called while the drop is being reported")
        session.waits = True
        return session.end


def grip_of(pointer: PointerSystem, card: Card) -> tuple[float, float]:
    """From a card's centre to the mouse."""
    centre, (x, y) = pointer.picker.outline(row_of(card), offsets=False), pointer.point_for(card)
    return x - centre.x, y - centre.y


def pick_up(pointer: PointerSystem, card: Card, grip: tuple[float, float] | None) -> bool:
    """Start to aim or drag a card, and say whether it could. `grip` is None for the keys."""

    def start() -> None:
        aim = next(filter(None, (each.start_aim(card) for each in pointer.gestures)), None)
        drags = (each.start_drag(card) for each in pointer.gestures if card.alive)
        if aim and aim.holds():
            pointer.aim, aim.by_keys = aim, grip is None
        elif not ((drag := next(filter(None, drags), None)) and _begin(pointer, drag, grip)):
            return
        pointer.emit("grab", card, card.zone)

    pointer.world.clock.call(start)
    return pointer.carried is not None


def follow_mouse(pointer: PointerSystem) -> None:
    if (drag := pointer.drag) and drag.grip:
        x, y = pointer.point_for(drag.card)
        drag.aim(x - drag.grip[0], y - drag.grip[1])


def let_go(pointer: PointerSystem) -> None:
    """End the aim or the drag, and tell the game."""
    aim, drag, pointer.aim, pointer.drag = pointer.aim, pointer.drag, None, None
    pointer.clicks.forget()
    if drag:
        _drop(pointer, drag)
    elif aim:
        _show_aim(pointer, None)
        if aim.target is not None:
            pointer.emit("aim", aim.card, aim.card.zone, target=aim.targets[aim.target])


def abandon(pointer: PointerSystem, *, back: bool) -> None:
    """End the aim or the drag with no event. With `back`, a loose card returns to where it was."""
    aim, drag, pointer.aim, pointer.drag = pointer.aim, pointer.drag, None, None
    if aim:
        _show_aim(pointer, None)
    if drag:
        drag.clear_lights()
        drag.set_down(back=back or drag.by_keys)
        drag.end()


def catch_up(pointer: PointerSystem) -> None:
    """Let go of cards that the game has taken, and follow the zones and targets that changed."""
    if not (pointer.waiting or pointer.drag or pointer.aim):
        return
    for held in list(pointer.waiting):
        if not held.still_waits():
            pointer.waiting.remove(held)
            held.end()
    if pointer.carried and not pointer.carried.holds():
        if pointer.drag:
            pointer.drag.lost = True
        pointer.abandon()
    if drag := pointer.drag:
        pointer.world.clock.nest(functools.partial(_ask_again, pointer, drag))
    elif aim := pointer.aim:
        if not aim.by_keys:
            row = pointer.picker.pick(pointer.x, pointer.y)
            aim.point_at(pointer.x, pointer.y, pointer.world.card(row) if row else None)
        elif aim.target is None:
            aim.choose_nearest()
        _show_aim(pointer, aim)


def carry_on(pointer: PointerSystem) -> None:
    """Keep a drag going without the cards that a state has just taken, unless it took the first."""
    if (drag := pointer.drag) is None or drag.holds():
        return
    kept, press, drag.lost = drag.kept(), pointer.press, True
    pointer.abandon()
    if drag.card in kept:
        rest = drag.with_cards(pointer.world.group(pointer.world.rows_of(kept)))
        pointer.world.clock.nest(lambda: _begin(pointer, rest, drag.grip))
        pointer.press = press if pointer.drag else None
        follow_mouse(pointer)


def _begin(pointer: PointerSystem, drag: DragSession, grip: tuple[float, float] | None) -> bool:
    drag.ask(pointer.targets)
    if pointer.drag or not drag.holds():
        return False
    for held in pointer.waiting:
        if any(each in drag.cards for each in held.cards):
            held.end()
    pointer.drag = drag
    drag.begin(grip)
    return True


def _ask_again(pointer: PointerSystem, drag: DragSession) -> None:
    if drag.ask(pointer.targets) and drag is pointer.drag and drag.holds():
        drag.aim_again()


def _show_aim(pointer: PointerSystem, aim: AimSession | None) -> None:
    for gesture in pointer.gestures:
        gesture.show_aim(aim)


def _drop(pointer: PointerSystem, drag: DragSession) -> None:
    card, home, zone = drag.card, drag.home, drag.zone and drag.zone.zone
    carried_to = pointer.picker.layers.point(drag.x, drag.y, drag.layer, TABLE)
    x, y = carried_to if drag.by_keys else (pointer.x, pointer.y)
    under = _card_under(pointer, x, y, drag.cards)
    drag.clear_lights()
    drag.set_down()
    reordered = drag.reorder and drag.zone is home
    if reordered and home is not None:
        home.reorder(drag.cards, drag.index or 0)
    drop = Drop(cards=drag.cards, x=x, y=y, index=drag.index, target=under, session=drag)
    pointer.emit("release", card, zone, drop=drop)
    if card.alive:
        taken = reordered or home is None or is_moving(card) or target_of(card) is not home
        pointer.emit("drop" if taken or drag.waits else "refuse", card, zone)
    if drag.waits:
        pointer.waiting.append(drag)
    else:
        drag.end()
    if pointer.focus.card is card:
        pointer.focus.set(card)


def _card_under(pointer: PointerSystem, x: float, y: float, dragged: CardGroup) -> Card | None:
    store, rows = pointer.world.store, group_rows(dragged)
    pickable = store.flags["pickable"][rows]
    store.set_flag("pickable", rows, False)
    row = pointer.picker.pick(x, y)
    store.set_flag("pickable", rows, pickable)
    return pointer.world.card(row) if row else None

"""`Pointer`: the mouse, keyboard and controller, as a world's cards feel them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs
import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite, shown
from cardfx.entities.card import Card
from cardfx.entities.components import System
from cardfx.entities.group import CardGroup
from cardfx.input import spatial_navigation
from cardfx.input.drag_session import DragSession
from cardfx.input.focus import Focus
from cardfx.input.picking import Outline, Picker, zone_at

if TYPE_CHECKING:
    from cardfx.table.zone import Zone
    from cardfx.world import World

_SLOP = 6.0  # pixels that a press may wander and still be a click
_STAGES = np.linspace(0.0, 1.0, 5)
_HELD_ASIDE = (0.1, 0.2)  # in card sizes: a card carried by keyboard leaves its target in view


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


class _Press(NamedTuple):
    x: float
    y: float
    card: Card | None
    grip: tuple[float, float]
    wandered: bool = False


class Pointer:
    """A world's input, at `world.pointer`. Feed it events, and assign the handlers you want.

    A `CardView` does both. Positions are in the cards' own pixels, so undo the camera first.
    """

    def __init__(self, world: World) -> None:
        self.on_click: Callable[[Card], object] | None = None
        """Called when a card is pressed and released without being dragged."""
        self.on_double_click: Callable[[Card], object] | None = None
        """Called after the `on_click` of a quick second click on the same card."""
        self.on_hover: Callable[[Card | None], object] | None = None
        """Called whenever `hovered` changes."""
        self.on_drop: Callable[[Card, Zone | None, Drop], object] | None = None
        """Called with the dragged card, the zone that accepts it or None, and a `Drop`."""
        self.on_zone_click: Callable[[Zone], object] | None = None
        """Called for a click anywhere in a zone, after `on_click` if it hit a card."""
        self._world = world
        self._picker = Picker(world)
        self._focus = Focus(world)
        self._focus_color: tuple[float, ...] = (255.0, 200.0, 80.0)
        self._x = self._y = 0.0
        self._present = False
        self._hovered: Card | None = None
        self._picked: tuple[Any, ...] = ()
        self._press: _Press | None = None
        self._clicked: tuple[Card | None, float] = (None, 0.0)
        self._carry: DragSession | None = None
        self._stop = self._start = spatial_navigation.Stop(0.0, 0.0, None, None)
        # Behaviours live a layer up, and fill these in.
        self._take: Callable[[Card], DragSession | None] = lambda card: None
        self._raised: Callable[[Card, Outline], Outline] = lambda card, outline: outline
        self._tilts: Callable[[Card], bool] = lambda card: False
        world._system(_Watch)

    @property
    def x(self) -> float:
        """Where it was last seen, in pixels from the left."""
        return self._x

    @property
    def y(self) -> float:
        """Where it was last seen, in pixels from the bottom."""
        return self._y

    @property
    def hovered(self) -> Card | None:
        """The card under the pointer, or the one that has the focus. None during a drag."""
        return self._hovered if self._hovered is not None and self._hovered.alive else None

    @property
    def dragged(self) -> Card | None:
        """The card being dragged, or carried by keyboard or controller."""
        return self._carry.card if self._carry and self._carry.holds() else None

    def move(self, x: float, y: float) -> None:
        """The mouse is at a point. Moving it takes over from the keyboard."""
        x, y = finite("the pointer's x", x), finite("the pointer's y", y)
        with self._event():
            if (x, y) != (self._x, self._y) or not self._present:
                self._leave_keyboard()
            self._x, self._y, self._present = x, y, True
            press = self._press
            if press and not press.wandered and math.hypot(x - press.x, y - press.y) > _SLOP:
                self._press = press._replace(wandered=True)
                if press.card is not None and press.card.alive:
                    self._pick_up(press.card, press.grip)
            self._follow()

    def press(self) -> None:
        """The button has gone down."""
        with self._event():
            # A drag still going here has missed its release.
            self._abandon()
            self._leave_keyboard()
            self._look()
            if self._present:
                card = self.hovered
                grip = (0.0, 0.0) if card is None else (self._x - card.x, self._y - card.y)
                self._press = _Press(self._x, self._y, card, grip)

    def release(self) -> None:
        """The button has come up: a click, or the end of a drag."""
        with self._event():
            press, self._press = self._press, None
            if press is None:
                return
            if self._carry:
                self._follow()
                self._drop()
                return
            self._look()
            if press.card is None:
                zone = zone_at(self._world, self._x, self._y)
                if zone is zone_at(self._world, press.x, press.y):
                    self._click(None, zone)
            elif press.card is self._hovered or self._still_on(press.card, press):
                self._click(press.card, press.card._zone or zone_at(self._world, self._x, self._y))

    def leave(self) -> None:
        """The window has lost the pointer. A drag ends, with no drop event."""
        with self._event():
            self._present = False
            self._abandon()

    def navigate(self, dx: float, dy: float) -> None:
        """Move the focus in a direction, y up: to a card or an empty zone, or to a drop target."""
        dx, dy = finite("dx", dx), finite("dy", dy)
        with self._event():
            if self._press or not (dx or dy):
                return
            if self._carry:
                self._carry_toward(self._carry, dx, dy)
                return
            if not self._focus.on and self.hovered:
                self._focus.set(self.hovered)
            self._focus.move(dx, dy)

    def activate(self) -> None:
        """Click the focus, or drop what is being carried."""
        self._use(grab=False)

    def grab(self) -> None:
        """Pick up the focus, or click it if it cannot be dragged; drop what is being carried."""
        self._use(grab=True)

    def cancel(self) -> None:
        """Put back what is being dragged, with no drop event; otherwise clear the focus."""
        with self._event():
            if not self._carry:
                self._focus.set(None)
            self._abandon(back=True)

    def __repr__(self) -> str:
        return f"<Pointer at ({self._x:g}, {self._y:g})>" if self._present else "<Pointer, away>"

    @contextmanager
    def _event(self) -> Iterator[None]:
        """Catch up with the game before and after, and raise at the end what handlers raised."""
        with self._world._clock:
            self._mend()
            yield
            self._mend()
            self._look()

    def _fire(self, handler: Callable[..., object] | None, *arguments: object) -> None:
        if handler is not None:
            self._world._clock.call(lambda: handler(*arguments))

    def _mend(self) -> None:
        if self._carry and not self._carry.holds():
            self._carry.lost = True
            self._abandon()
        if carry := self._carry:
            self._world._clock.nest(lambda: self._ask_again(carry))
        else:
            self._focus.mend()

    def _ask_again(self, carry: DragSession) -> None:
        if carry.ask() and carry is self._carry and carry.holds():
            if carry.grip is None:
                if carry.home is not None:
                    self._start = spatial_navigation.home_stop(carry)
                here = self._stop
                stops = [
                    stop for stop in spatial_navigation.drop_stops(carry) if stop.zone is here.zone
                ]
                stops.sort(key=lambda stop: abs((stop.position or 0) - (here.position or 0)))
                self._carry_to(carry, stops[0] if stops else self._start)
            self._follow()

    # Hovering and clicking.

    def _look(self) -> None:
        card = self._hovered
        if self._carry or self._focus.on or not self._present:
            card, self._picked = None if self._carry else self._focus.card, ()
        else:
            tracks = self._world._store.tracks
            if tracks.behind:
                tracks.settle()
            state = self._x, self._y, self._picker.stamps()
            if state != self._picked:
                self._picked = state
                row = self._picker.pick(self._x, self._y, self._kept())
                card = self._world._card(row) if row else None
        if card is not self._hovered:
            self._hovered = card
            self._fire(self.on_hover, card)

    def _kept(self) -> int:
        """The hovered row, if the pointer is anywhere from its resting outline to its raised."""
        if (card := self.hovered) is None:
            return 0
        rest = np.array(self._picker.outline(card._row, offsets=False))
        raised = np.array(self._raised(card, self._picker.outline(card._row)))
        between = Outline(*(rest[:, None] + np.outer(raised - rest, _STAGES)))
        return card._row if between.covers(self._x, self._y).any() else 0

    def _still_on(self, card: Card, press: _Press) -> bool:
        """Whether a press counts though its card has slid from under it."""
        return card.alive and not press.wandered and bool(self._picker.clickable(card._row))

    def _click(self, card: Card | None, zone: Zone | None) -> None:
        now = self._world._store.sway_time
        last, then = self._clicked
        double = card is last and now - then <= self._world.timing.feel.double_click + 1e-9
        self._clicked = None if double else card, now
        if card is not None:
            self._fire(self.on_click, card)
            if double and card.alive:
                self._fire(self.on_double_click, card)
        if zone is not None:
            self._fire(self.on_zone_click, zone)

    # Dragging.

    def _pick_up(self, card: Card, grip: tuple[float, float] | None) -> DragSession | None:
        def take() -> None:
            if carry := self._take(card):
                self._carry, carry.grip, self._clicked = carry, grip, (None, 0.0)
                carry.begin()

        self._world._clock.call(take)
        return self._carry

    def _follow(self) -> None:
        if (carry := self._carry) and carry.grip:
            carry.aim(self._x - carry.grip[0], self._y - carry.grip[1])

    def _drop(self) -> None:
        carry, self._carry = self._carry, None
        if carry is None:
            return
        x, y = (self._x, self._y) if carry.grip else (carry.x, carry.y)
        carry.darken()
        carry.set_down()
        if carry.reorder and carry.zone is carry.home and carry.zone is not None:
            carry.zone._reorder(carry.cards, carry.index or 0)
        drop = Drop(cards=carry.cards, x=x, y=y, index=carry.index)
        self._fire(self.on_drop, carry.card, carry.zone, drop)
        carry.end()
        if self._focus.card is carry.card and carry.card.alive:
            self._focus.set(carry.card)

    def _abandon(self, *, back: bool = False) -> None:
        carry, self._carry, self._press = self._carry, None, None
        if carry:
            carry.darken()
            carry.set_down(back=back or carry.grip is None)
            carry.end()

    # The keyboard.

    def _set_focus(self, card: Card | None) -> None:
        if card is not None:
            if not isinstance(card, Card):
                raise ValueError(f"the focus is a card or None, not {shown(card)}")
            self._world._rows_of(card)
        with self._event():
            if card is not self._focus.card:
                self._abandon(back=True)
            self._focus.set(card)

    def _leave_keyboard(self) -> None:
        if self._carry and self._carry.grip is None:
            self._abandon()
        self._focus.set(None)

    def _use(self, *, grab: bool) -> None:
        with self._event():
            focus = self._focus
            if self._press:
                return
            if self._carry:
                self._drop()
                return
            if not focus.on and self.hovered:
                focus.set(self.hovered)
            card, zone = focus.card, focus.zone
            if not focus.on:
                focus.move(0.0, 1.0)
            elif grab and card and (carry := self._pick_up(card, None)):
                self._start = spatial_navigation.home_stop(carry)
                self._carry_to(carry, self._start)
            elif card is None or card.alive:
                self._click(card, zone)

    def _carry_toward(self, carry: DragSession, dx: float, dy: float) -> None:
        stops = spatial_navigation.drop_stops(carry)
        here = self._stop
        width, height = (size * abs(carry.card.scale) for size in self._world.card_size)
        if carry.home is None and not stops:
            step = width / 2 / math.hypot(dx, dy)
            self._carry_to(carry, here._replace(x=here.x + dx * step, y=here.y + dy * step))
            return
        if not carry.reorder:
            stops.append(self._start)
        stops = [stop for stop in stops if stop[2:] != here[2:]]
        points = np.array([stop[:2] for stop in stops]).reshape(-1, 2)
        found = spatial_navigation.toward(points, (here.x, here.y), dx, dy, (width, height))
        if found is not None:
            self._carry_to(carry, stops[found])

    def _carry_to(self, carry: DragSession, stop: spatial_navigation.Stop) -> None:
        self._stop = stop
        carry.x, carry.y = stop.x, stop.y
        width, height = (size * abs(carry.card.scale) for size in self._world.card_size)
        if stop.zone is not None and stop.zone is not carry.home:
            # On the side that it came from, which is sure to be on the canvas.
            carry.x += _HELD_ASIDE[0] * width
            carry.y += _HELD_ASIDE[1] * height * (1 if stop.y < self._start.y - height else -1)
        elif carry.home is not None:
            carry.y += _HELD_ASIDE[1] * height / 2
        carry.choose(stop.zone, stop.position)


class _Watch(System):
    """Runs before every behaviour, so that they see this frame's hover and drag."""

    def update(self, dt: float) -> None:
        pointer = self.world.pointer
        pointer._mend()
        if pointer._carry:
            pointer._carry.step(dt)
        pointer._look()
        pointer._focus.shine(dt, pointer._focus_color)

    def forget(self, rows: Ints) -> None:
        self.world.pointer._focus.forget(rows)

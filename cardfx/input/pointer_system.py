"""What the mouse and the keys share: the hovered card, the drag, and the events that they raise."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import attrs
import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.components.system import System
from cardfx.entities.group import CardGroup, group_rows
from cardfx.entities.schema import TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.aim_session import AimSession
from cardfx.input.control import Clipboard, ControlSource
from cardfx.input.drag_session import DragSession
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.focus import Focus
from cardfx.input.picking import Outline, Picker

_STAGES = np.linspace(0.0, 1.0, 5)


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


class Press(NamedTuple):
    """Where the button went down, and on what."""

    x: float
    y: float
    card: Card | None
    grip: tuple[float, float]
    wandered: bool = False
    clicks: bool = True
    """False once a behaviour has used the press for something else."""


class PointerSystem(System):
    """The state of a world's input. It updates first, so behaviours see this frame's hover."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.handlers: Any = None
        """The `Pointer`, whose `on_click` and the rest are the game's."""
        self.picker = Picker(world)
        self.focus = Focus(world, self.picker, lambda: self.targets)
        self.controls: ControlSource | None = None
        """The widgets. A view sets it."""
        self.clipboard = Clipboard()
        self.x = self.y = 0.0
        self.present = False
        """Whether the mouse is over the cards."""
        self.press: Press | None = None
        self.drag: DragSession | None = None
        self.aim: AimSession | None = None
        # Behaviours live a layer up, and fill these in.
        self.start_drag: Callable[[Card], DragSession | None] = lambda card: None
        self.start_aim: Callable[[Card], AimSession | None] = lambda card: None
        self.show_aim: Callable[[AimSession | None], None] = lambda aim: None
        self.selected_with: Callable[[Card], list[Card]] = lambda card: [card]
        self.before_hover: list[Callable[[float], None]] = []
        """The updates of behaviours that move cards in a way that picking follows."""
        self.clicked: list[Callable[[Card], None]] = []
        self.raised: Callable[[Card, Outline], Outline] = lambda card, outline: outline
        self._targets: weakref.WeakKeyDictionary[DropTarget, None] = weakref.WeakKeyDictionary()
        self._hovered: Card | None = None
        self._picked: tuple[Any, ...] = ()
        self._last_click: tuple[Card | None, float] = (None, 0.0)

    @property
    def targets(self) -> list[DropTarget]:
        """The zones of every table in the world, oldest first."""
        return list(self._targets)

    def add_target(self, target: DropTarget) -> None:
        """Let a zone take clicks and drops, until it is removed or nothing else refers to it."""
        self._targets[target] = None

    def remove_target(self, target: DropTarget) -> None:
        self._targets.pop(target, None)

    @property
    def hovered(self) -> Card | None:
        return self._hovered if self._hovered is not None and self._hovered.alive else None

    def point_for(self, card: Card) -> tuple[float, float]:
        """Where the pointer is, in the coordinates of a card's layer."""
        return self.picker.point_for(row_of(card), self.x, self.y)

    def engaged(self) -> list[Card]:
        """The cards that are being dragged, or else the hovered one."""
        if self.drag:
            return [card for card, _ in self.drag.origins if card.alive and not card.parent]
        return [] if (card := self.hovered) is None else [card]

    def update(self, dt: float) -> None:
        self._catch_up()
        if self.drag:
            self.drag.step(dt)
        for update in self.before_hover:
            self.world.clock.nest(functools.partial(update, dt))
        self.update_hover()
        self.focus.update_light(dt)

    def before_destroy(self, rows: Ints) -> None:
        self.focus.before_destroy(rows)

    @contextmanager
    def event(self) -> Iterator[None]:
        """Catch up with the game before and after, and raise at the end what handlers raised."""
        with self.world.clock:
            self._catch_up()
            yield
            self._catch_up()
            self.update_hover()

    def fire(self, name: str, *arguments: object) -> None:
        """Call one of the game's handlers."""
        if (handler := getattr(self.handlers, name)) is not None:
            self.world.clock.call(lambda: handler(*arguments))

    def _catch_up(self) -> None:
        if self.drag and not self.drag.holds():
            self.drag.lost = True
            self.abandon()
        if self.aim and not self.aim.holds():
            self.abandon()
        if drag := self.drag:
            self.world.clock.nest(lambda: self._ask_again(drag))
        elif self.aim:
            self._follow_aim(self.aim)
        else:
            self.focus.catch_up()

    def _ask_again(self, drag: DragSession) -> None:
        if drag.ask(self.targets) and drag is self.drag and drag.holds():
            drag.aim_again()

    def _follow_aim(self, aim: AimSession) -> None:
        if not aim.by_keys:
            row = self.picker.pick(self.x, self.y)
            aim.point_at(self.x, self.y, self.world.card(row) if row else None)
        elif aim.target is None:
            aim.choose_nearest()
        self.show_aim(aim)

    # Hovering and clicking.

    def update_hover(self) -> None:
        card = self._hovered
        if self.aim:
            card, self._picked = self.aim.card, ()
        elif self.drag or self.focus.on or not self.present:
            card, self._picked = None if self.drag else self.focus.card, ()
        else:
            tracks = self.world.store.tracks
            if tracks.behind:
                tracks.settle()
            state = self.x, self.y, self.picker.stamps()
            if state != self._picked:
                self._picked = state
                row = self._pick()
                card = self.world.card(row) if row else None
        if card is not self._hovered:
            self._hovered = card
            self.fire("on_hover", card)
            if card is not None and card.alive:
                self.world.events.emit("hover", card, card.zone)

    def _pick(self) -> int:
        """The row to hover. A raised card keeps the pointer only where no other card rests."""
        picker, x, y = self.picker, self.x, self.y
        if (card := self.hovered) is None or not picker.clickable(row := row_of(card)):
            return picker.pick(x, y, at_rest=True)
        # A game's own offset on the hovered card may have taken it from under the pointer.
        found = picker.pick(x, y, at_rest=True)
        if found != row and picker.touches(row, picker.outline(row, offsets=False), x, y):
            found = picker.pick(x, y, at_rest=True, also=row)
        if found:
            return found
        # What has risen may be a card that the hovered one is pinned to.
        for each in reversed(self.world.store.lineage(row)):
            raised = self.raised(self.world.card(each), picker.outline(each))
            low, high = np.array(picker.outline(each, offsets=False)), np.array(raised)
            between = Outline(*(low[:, None] + np.outer(high - low, _STAGES)))
            if picker.touches(each, between, x, y) and picker.clickable(each):
                return each if picker.above_floor(each) else 0
        return 0

    def click(self, card: Card | None, target: DropTarget | None) -> None:
        now = self.world.store.sway_time
        last, then = self._last_click
        double = card is last and now - then <= self.world.timing.feel.double_click + 1e-9
        self._last_click = None if double else card, now
        if card is not None:
            for behavior in self.clicked:
                self.world.clock.call(functools.partial(behavior, card))
        if card is not None and card.alive:
            self.fire("on_click", card)
            if double and card.alive:
                self.fire("on_double_click", card)
        if target is not None:
            self.fire("on_zone_click", target.zone)

    # Dragging.

    def pick_up(self, card: Card, grip: tuple[float, float] | None) -> bool:
        """Start to aim or drag a card, and say whether it could. `grip` is None for the keys."""

        def start() -> None:
            if (aim := self.start_aim(card)) and aim.holds():
                self.aim, aim.by_keys = aim, grip is None
            elif drag := card.alive and self.start_drag(card):
                drag.ask(self.targets)
                if self.drag or not drag.holds():
                    return
                self.drag = drag
                drag.begin(grip)
            else:
                return
            self._last_click = None, 0.0
            self.world.events.emit("grab", card, card.zone)

        self.world.clock.call(start)
        return bool(self.drag or self.aim)

    def let_go(self) -> None:
        """End the aim or the drag, and tell the game."""
        aim, drag, self.aim, self.drag = self.aim, self.drag, None, None
        if drag:
            self._drop(drag)
        elif aim:
            self.show_aim(None)
            if (target := aim.target) is not None:
                self.fire("on_aim", aim.card, target if isinstance(target, Card) else target.zone)

    def _drop(self, drag: DragSession) -> None:
        card, home, zone = drag.card, drag.home, drag.zone and drag.zone.zone
        carried_to = self.picker.layers.point(drag.x, drag.y, drag.layer, TABLE)
        x, y = (self.x, self.y) if drag.grip else carried_to
        under = self._card_under(x, y, drag.cards)
        drag.clear_lights()
        drag.set_down()
        reordered = drag.reorder and drag.zone is home
        if reordered and home is not None:
            home.reorder(drag.cards, drag.index or 0)
        self.fire(
            "on_drop", card, zone, Drop(cards=drag.cards, x=x, y=y, index=drag.index, target=under)
        )
        if card.alive:
            taken = reordered or home is None or is_moving(card) or target_of(card) is not home
            self.world.events.emit("drop" if taken else "refuse", card, zone)
        drag.end()
        if self.focus.card is card and card.alive:
            self.focus.set(card)

    def _card_under(self, x: float, y: float, dragged: CardGroup) -> Card | None:
        store, rows = self.world.store, group_rows(dragged)
        pickable = store.flags["pickable"][rows]
        store.set_flag("pickable", rows, False)
        row = self.picker.pick(x, y)
        store.set_flag("pickable", rows, pickable)
        return self.world.card(row) if row else None

    def abandon(self, *, back: bool = False) -> None:
        """End any press, aim or drag, with no event."""
        if self.aim:
            self.aim = None
            self.show_aim(None)
        drag, self.drag, self.press = self.drag, None, None
        if drag:
            drag.clear_lights()
            drag.set_down(back=back or drag.grip is None)
            drag.end()

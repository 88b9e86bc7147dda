"""`PointerSystem`: what the mouse, the keys and controllers are on, and what they hold."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.system import System
from cardfx.entities.schema import TABLE
from cardfx.input import carrying, keys
from cardfx.input.bindings import Bindings
from cardfx.input.captures import Captures
from cardfx.input.clicks import ClickHistory
from cardfx.input.control import Clipboard, Control
from cardfx.input.focus import Focus
from cardfx.input.key_repeat import KeyRepeat
from cardfx.input.layer_coordinates import layer_of
from cardfx.input.picking import Outline, Picker

if TYPE_CHECKING:
    from cardfx.entities.events import Listener
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.input.aim_session import AimSession
    from cardfx.input.drag_session import DragSession
    from cardfx.input.drop_target import DropTarget
    from cardfx.input.gestures import GestureSystem

_STAGES = np.linspace(0.0, 1.0, 5)
_FLASH = 0.1  # seconds for which a control that a key has clicked looks pressed


class Press(NamedTuple):
    """Where the button went down, and on what."""

    x: float
    y: float
    card: Card | None = None
    control: Control | None = None
    grip: tuple[float, float] = (0.0, 0.0)
    """From the card's centre to the pointer."""
    wandered: bool = False
    clicks: bool = True
    """False if it is a stray second click, or has been used for something else."""
    pans: Control | None = None
    """The scrolling control whose contents it drags."""


class PointerSystem(System):
    """The state of a world's input. It updates first, so behaviours see this frame's hover.

    `mouse`, `keys` and `carrying` hold the functions that change it.
    """

    runs_while_paused = True

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.picker = Picker(world)
        self.focus = Focus(world, self.picker, lambda: self.targets)
        self.captures = Captures(self.picker.layers, self.focus, self._interrupt)
        self.clicks = ClickHistory(world)
        self.bindings, self.repeat, self.clipboard = Bindings(), KeyRepeat(), Clipboard()
        self.gestures: list[GestureSystem] = []
        self.hook: Listener | None = None
        """Calls the game's `Pointer.on_click` and the rest, after the listeners."""
        self.settled: Callable[[], object] = lambda: None
        """Called after each event and update, when the captures may have changed."""
        self.uses_keyboard = True
        """If False, the arrows, Enter and Space are left to the game, except in a dialog."""
        self.arrows_reach_all = False
        """Whether the arrow keys reach the controls that are in no container, too."""
        self.x = self.y = 0.0
        self.present = False
        """Whether the mouse is in the window."""
        self.on_canvas = True
        """False in the bars of a letterboxed window, where only a dialog can be hit."""
        self.press: Press | None = None
        self.drag: DragSession | None = None
        self.aim: AimSession | None = None
        self.waiting: list[DragSession] = []
        """The drops that the game holds."""
        self.under: Control | None = None
        """The control that a press would go to."""
        self.pointed: Control | None = None
        """The topmost control under the mouse, or else the focused one; for its tooltip."""
        self.clicked_control: Control | None = None
        """The control whose click is being handled."""
        self._targets: weakref.WeakKeyDictionary[DropTarget, None] = weakref.WeakKeyDictionary()
        self._hovered: Card | None = None
        self._picked: tuple[Any, ...] = ()
        self._states: dict[Control, tuple[bool, bool, bool]] = {}
        self._flash: tuple[Control | None, float] = None, 0.0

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

    @property
    def carried(self) -> DragSession | AimSession | None:
        return self.drag or self.aim

    @property
    def by_keys(self) -> bool:
        """Whether the focus leads, so that a mouse at rest hovers nothing."""
        return self.focus.on and self.captures.text_field is None

    def point_for(self, thing: Card | Control) -> tuple[float, float]:
        """Where the pointer is, in the coordinates of a card's or a control's layer."""
        return self.picker.layers.point(self.x, self.y, TABLE, layer_of(thing))

    def engaged(self) -> list[Card]:
        """The cards that are being dragged, or else the hovered one."""
        if self.drag:
            return [card for card, _ in self.drag.origins if card.alive and not card.parent]
        return [] if (card := self.hovered) is None else [card]

    def raised(self, card: Card, outline: Outline) -> Outline:
        """A card's outline once it has risen to the pointer."""
        for gesture in self.gestures:
            outline = gesture.raised(card, outline)
        return outline

    def update(self, dt: float) -> None:
        self._catch_up()
        self.clicks.expire()
        for key in self.repeat.due(dt) if self.repeat.is_held else ():
            keys.repeat(self, key)
        if self.drag:
            self.drag.step(dt)
        for gesture in self.gestures:
            gesture.before_hover(dt)
        self.update_hover()
        self.focus.update_light(dt)
        self.settled()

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
            self.settled()

    def emit(self, kind: str, card: Card | None = None, zone: Any = None, **details: Any) -> bool:
        """Tell the listeners, and then the game's hook. Returns whether a listener used it."""
        details.setdefault("by_keys", self.by_keys)
        return self.world.events.emit(kind, card, zone, hook=self.hook, **details)

    def click(self, card: Card | None, target: DropTarget | None) -> None:
        """Click a card, a zone, or the felt."""
        by_keys, zone = self.by_keys, None if target is None else target.zone
        count = self.clicks.record(card or target, None if by_keys else (self.x, self.y))
        if card is not None:
            for gesture in self.gestures:
                self.world.clock.call(functools.partial(gesture.clicked, card))
        if card is None or card.alive:
            self.emit("click", card, zone, by_keys=by_keys)
        if card is not None and card.alive and count % 2 == 0:
            self.emit("double_click", card, zone, by_keys=by_keys)
        if zone is not None:
            self.emit("zone_click", card if card and card.alive else None, zone, by_keys=by_keys)

    def click_control(self, control: Control) -> None:
        outer, self.clicked_control = self.clicked_control, control
        self.world.clock.call(control.handle_click)
        self.clicked_control = outer

    def click_by_key(self, control: Control) -> None:
        """Click a control, with a flash, as there is no press to see."""
        self._flash = control, self.world.clock.unscaled.now + _FLASH
        self.click_control(control)

    def abandon(self, *, back: bool = False) -> None:
        """End any press, aim or drag, with no event."""
        self.press = None
        carrying.abandon(self, back=back)

    def let_go_of_cards(self) -> None:
        """The same, but a control keeps its press, as a slider that replays a game must."""
        if self.press is None or self.press.control is None:
            self.abandon()

    def _interrupt(self) -> None:
        self.abandon(back=True)
        self.repeat.clear()

    def _catch_up(self) -> None:
        if self.captures.refresh():
            self.focus.keep_among(self.captures.reachable)
            pressed = self.press and self.press.control
            if pressed is not None and pressed not in self.captures.reachable:
                self.press = None
        carrying.catch_up(self)
        if not self.carried:
            self.focus.catch_up()

    # What the pointer is on.

    def update_hover(self) -> None:
        """Pick again if anything has moved, and tell whatever has gained or lost the pointer."""
        in_sight = self.present and (self.on_canvas or self.press is not None)
        hits: list[Control] = []
        if self.present and not (self.carried or self.by_keys):
            hits = self.captures.controls_at(self.x, self.y, on_canvas=self.on_canvas)
        blocker = hits[-1] if hits and hits[-1].blocks_mouse else None
        self.picker.floor = None if blocker is None else blocker.draw_key()
        if self.carried or self.by_keys or not in_sight or (self.press and self.press.control):
            self._picked = ()
            card = self.aim.card if self.aim else None if self.drag else self.focus.card
        else:
            card = self._card_under_mouse()
        if hits and card is not None and self.picker.draw_key(row_of(card)) > hits[0].draw_key():
            hits = []
        self.under = blocker if card is None else None
        self.pointed = hits[0] if hits else self.focus.control if self.by_keys else None
        self._tell_controls()
        if card is not self._hovered:
            self._hovered = card
            if card is not None and card.alive:
                self.emit("hover", card, card.zone)
            else:
                self.emit("hover_end")

    def _tell_controls(self) -> None:
        press, focused = self.press, self.focus.control
        if not (self._states or self.under or press or focused or self._flash[0]):
            return
        hovered = self.under if press is None else press.control
        pressed = hovered if press and press.clicks and hovered is self.under else None
        if self._flash[0] is not None and self._flash[1] > self.world.clock.unscaled.now:
            hovered = pressed = self._flash[0]
        else:
            self._flash = None, 0.0
        lit = [each for each in (hovered, pressed, focused) if each is not None]
        former = self._states
        self._states = {each: (each is hovered, each is pressed, each is focused) for each in lit}
        for control in former | self._states:
            state = self._states.get(control, (False, False, False))
            if state != former.get(control):
                control.handle_state(hovered=state[0], pressed=state[1], focused=state[2])

    def _card_under_mouse(self) -> Card | None:
        if (tracks := self.world.store.tracks).behind:
            tracks.settle()
        if (state := (self.x, self.y, self.picker.stamps())) == self._picked:
            return self.hovered
        self._picked, row = state, self._pick()
        return self.world.card(row) if row else None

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
                return each if picker.floor is None or picker.draw_key(each) > picker.floor else 0
        return 0

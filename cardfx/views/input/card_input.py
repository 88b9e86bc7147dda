"""`CardInput`: gives a world's pointer whatever input nothing else has taken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.input.navigation import places
from cardfx.input.pointer import pointer_impl
from cardfx.views.input.handler import InputHandler, MousePoint
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.common.arrays import Floats
    from cardfx.ui.hud import AnyWidget
    from cardfx.world import World


class CardInput(InputHandler):
    """The last of a view's handlers, and what the others need to know of the cards."""

    def __init__(self, world: World) -> None:
        self._world, self._pointer = world_impl(world), world.pointer
        self._state = pointer_impl(world.pointer)

    @property
    def is_pressed(self) -> bool:
        """Whether the mouse went down on the cards, which then keep it until it is let go."""
        return self._state.press is not None

    @property
    def is_carrying(self) -> bool:
        """Whether a card is being dragged or aimed."""
        return self._state.drag is not None or self._state.aim is not None

    @property
    def has_focus(self) -> bool:
        return self._state.focus.on or (self.is_carrying and not self.is_pressed)

    def let_go(self) -> None:
        """Put back what is being carried, and clear the focus."""
        if self.is_carrying or self.is_pressed:
            self._pointer.cancel()
        self._pointer.cancel()

    def focus_places(self) -> Floats:
        """A point for each card and empty zone that can take the focus."""
        return places(self._world, self._state.picker, self._state.targets, loose=True)[2]

    def focus_place(self) -> tuple[float, float] | None:
        focus = self._state.focus
        return focus.place if focus.on else None

    def focus_on(self, index: int) -> None:
        """Give the focus to one of `focus_places`."""
        rows, zones, _ = places(self._world, self._state.picker, self._state.targets, loose=True)
        with self._state.event():
            is_card = index < len(rows)
            self._state.focus.set(
                self._world.card(rows.item(index)) if is_card else zones[index - len(rows)]
            )

    def reach_over(self, widget: AnyWidget | None, point: MousePoint) -> bool:
        """Keep the mouse to cards that are drawn over a widget. Returns whether one is there."""
        picker = self._state.picker
        picker.floor = None if widget is None else widget.sort_key()[:2]
        return widget is not None and picker.pick(*point.seen, at_rest=True) != 0

    @property
    def version(self) -> object:
        # Over a widget, a card that comes or goes changes which of the two has the mouse.
        picker = self._state.picker
        return picker.floor and picker.stamps()

    def mouse_move(self, point: MousePoint) -> bool:
        if point.on_canvas or self.is_pressed:
            self._pointer.move(*point.seen)
        elif self._state.present:
            self._pointer.leave()
        return True

    def mouse_press(self) -> bool:
        self._pointer.press()
        return True

    def mouse_release(self) -> bool:
        self._pointer.release()
        return True

    def mouse_leave(self) -> None:
        if self._state.present or self.is_carrying:
            self._pointer.leave()

    def navigate(self, dx: float, dy: float) -> bool:
        self._pointer.navigate(dx, dy)
        return True

    def activate(self) -> bool:
        self._pointer.activate()
        return True

    def grab(self) -> bool:
        self._pointer.grab()
        return True

    def cancel(self) -> bool:
        if not (self.is_carrying or self.has_focus):
            return False
        self._pointer.cancel()
        return True

"""Fades from one view to the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import arcade

from cardfx.common.validation import shown
from cardfx.input.pointer import pointer_impl
from cardfx.ui.fade import Fade
from cardfx.ui.widgets import Panel
from cardfx.views.input.handler_stack import push_handlers, remove_handlers
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.views.stage import Stage

Destination = arcade.View | Callable[[], arcade.View]

_OVER_DIALOGS = 9e5
_LONGEST_STEP = 1 / 30  # a new view's first frames are slow, and must not use up the fade


class Transition:
    """Darkens a view that is being left, takes its input meanwhile, and then shows the next.

    Args:
        on_gone: Called once that has been shown.
    """

    def __init__(self, stage: Stage, on_gone: Callable[[], None]) -> None:
        self._stage, self._on_gone = stage, on_gone
        self._darkness = Fade(stage.world, world_impl(stage.world).touch)
        self._shield: Panel | None = None
        self._going: tuple[Destination, float] | None = None

    def go(self, destination: Destination, seconds: float) -> None:
        if not seconds:
            self._arrive(destination, 0.0)
        elif self._going is not None:
            self._going = destination, self._going[1]
        else:
            self._going = destination, seconds / 2
            self._darkness.to(1.0, seconds / 2, "linear")
            with pointer_impl(self._stage.world.pointer).event():
                self._shield = Panel(
                    self._stage.hud, width=0, height=0, layer="window", modal=True, z=_OVER_DIALOGS
                )

    def update(self) -> None:
        if self._going is not None and self._darkness.value == 1:
            self._arrive(*self._going)

    def draw(self) -> None:
        if self._going is not None:
            _darken(self._stage.window, self._darkness.value)

    def cancel(self) -> None:
        self._darkness.jump(0.0)
        if self._shield is not None:
            self._shield.remove()
        self._going = self._shield = None

    def _arrive(self, destination: Destination, seconds: float) -> None:
        self.cancel()
        _show(self._stage.window, destination, seconds)
        self._on_gone()


def _show(window: arcade.Window, destination: Destination, seconds: float) -> None:
    """Make a view if need be, and show it, coming out of black over `seconds`."""
    view: object = destination if isinstance(destination, arcade.View) else destination()
    if not isinstance(view, arcade.View):
        raise ValueError(f"go() needs something that makes a view, but this made {shown(view)}")
    left = seconds

    def on_update(delta_time: float) -> None:
        nonlocal left
        left -= min(delta_time, _LONGEST_STEP)
        if left <= 1e-9 or window.current_view is not view:
            remove_handlers(window, on_update, on_draw)

    def on_draw() -> None:
        if window.current_view is view:
            _darken(window, left / seconds)

    # Pushed before the view's own handlers, these run after them, for a view of any kind.
    if seconds:
        push_handlers(window, on_update, on_draw)
    window.show_view(view)


def _darken(window: arcade.Window, level: float) -> None:
    with window.default_camera.activate():
        alpha = round(255 * level * level * (3 - 2 * level))
        arcade.draw_lbwh_rectangle_filled(0, 0, *window.get_size(), (0, 0, 0, alpha))

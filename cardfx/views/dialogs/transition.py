"""Fades from one view to the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import arcade

from cardfx.common.validation import shown
from cardfx.views.dialogs.page import Page
from cardfx.views.popups.look import approach

if TYPE_CHECKING:
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.stage import Stage

Destination = arcade.View | Callable[[], arcade.View]

_LONGEST_STEP = 1 / 30  # a new view's first frames are slow, and must not use up the fade


class FadeOut(Page):
    """Takes all input while it darkens the view that is being left."""

    dim = 0.0

    def __init__(self, stage: Stage, destination: Destination, seconds: float) -> None:
        super().__init__(stage, "", 0)
        self.destination, self.seconds = destination, seconds

    def update(self, dt: float, *, is_open: bool) -> None:
        self.level = approach(self.level, 1.0, dt, self.seconds)

    def draw(self, ui: UiRenderer) -> None:
        _darken(self.stage.window, self.level)


def show(window: arcade.Window, destination: Destination, seconds: float) -> None:
    """Make a view if need be, and show it, coming out of black over `seconds`."""
    view: object = destination if isinstance(destination, arcade.View) else destination()
    if not isinstance(view, arcade.View):
        raise ValueError(f"go() needs something that makes a view, but this made {shown(view)}")
    left = seconds

    def on_update(delta_time: float) -> None:
        nonlocal left
        left -= min(delta_time, _LONGEST_STEP)
        if left <= 1e-9 or window.current_view is not view:
            window.remove_handlers(on_update, on_draw)

    def on_draw() -> None:
        if window.current_view is view:
            _darken(window, left / seconds)

    # Pushed before the view's own handlers, these run after them, for a view of any kind.
    if seconds:
        window.push_handlers(on_update, on_draw)
    window.show_view(view)


def _darken(window: arcade.Window, level: float) -> None:
    with window.default_camera.activate():
        alpha = round(255 * level * level * (3 - 2 * level))
        arcade.draw_lbwh_rectangle_filled(0, 0, *window.get_size(), (0, 0, 0, alpha))

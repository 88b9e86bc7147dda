"""`InputHandler`: one of the things that a view offers its input to."""

from __future__ import annotations

from typing import NamedTuple


class MousePoint(NamedTuple):
    """Where the mouse is, in canvas pixels."""

    seen: tuple[float, float]
    """Through the camera, as the ``"table"`` and ``"hud"`` layers are drawn."""
    screen: tuple[float, float]
    """Without it, as the ``"screen"`` layer is drawn."""
    on_canvas: bool
    """False in the bars of a letterboxed window."""

    def on(self, layer: str) -> tuple[float, float]:
        return self.screen if layer == "screen" else self.seen


class InputHandler:
    """Each method returns whether it took the event, which later handlers then do not get."""

    is_modal = False
    """Whether it keeps from later handlers even the keys that it has no use for."""

    def mouse_move(self, point: MousePoint) -> bool:
        """If it is taken, later handlers get `mouse_leave`."""
        return False

    def mouse_press(self) -> bool:
        """The left button has gone down, where the last `mouse_move` said."""
        return False

    def mouse_release(self) -> bool:
        return False

    def mouse_scroll(self, notches: float) -> bool:
        """The wheel has turned, where the last `mouse_move` said. Up is positive."""
        return False

    def mouse_leave(self) -> None:
        """The mouse has gone, and may never be heard to let go."""

    def key(self, symbol: int, modifiers: int) -> bool:
        """Any key. One that nobody takes may go on to be one of the four commands below."""
        return False

    def navigate(self, dx: float, dy: float) -> bool:
        """An arrow key, the d-pad or the stick, with y up."""
        return False

    def activate(self) -> bool:
        """Enter, or a controller's A."""
        return False

    def grab(self) -> bool:
        """Space, or a controller's X."""
        return False

    def cancel(self) -> bool:
        """Esc, or a controller's B."""
        return False

    @property
    def has_focus(self) -> bool:
        """Whether the keys are in use on it, so that a mouse at rest must not interfere."""
        return False

    @property
    def version(self) -> object:
        """Changes whenever a mouse at rest might now be over something else."""
        return None

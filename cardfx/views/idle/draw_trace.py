"""`DrawTrace`: stands in for the renderers, and notes what they would be asked to draw."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardfx.render.ui.renderer import UiRenderer


class DrawTrace:
    """Passes for a `UiRenderer`, its `Pictures` and a `ScenePass`. It draws nothing.

    So whatever is added to the felt or a table's decor is watched with no more code.
    """

    def __init__(self, ui: UiRenderer) -> None:
        self.ctx, self.picture_zoom = ui.ctx, ui.picture_zoom
        self.ui = self.pictures = self
        self.calls: list[object] = [ui.pictures.keep_stale]

    def __getattr__(self, name: str) -> Callable[..., bool]:
        def note(*arguments: object, **options: object) -> bool:
            self.calls.append((name, arguments, options))
            return True  # as from `has`, so that nothing is painted

        return note

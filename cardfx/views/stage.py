"""`Stage`: a world, its widgets, and the art, theme and canvas that they are shown with."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.art.card_art import art_impl
from cardfx.art.images.picture import Picture
from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.input.pointer import pointer_impl
from cardfx.render import gl
from cardfx.render.card_sprite_list import CardSpriteList, CardSpriteListImpl, sprite_list_impl
from cardfx.render.ui.renderer import UiRenderer
from cardfx.ui.hud import Hud
from cardfx.ui.widgets.widget import Widget
from cardfx.views.own_window import drawing_in
from cardfx.views.popups.window_space import WindowSpace
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    import arcade
    import numpy as np
    from numpy.typing import NDArray

    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.entities.card import Card
    from cardfx.entities.finish import Finish
    from cardfx.motion.timing import Timing
    from cardfx.views.canvas import Canvas

_UNNOTICED_STRETCH = 0.03


class Stage:
    """What the parts of a `CardManager` share. It knows none of them, nor any view.

    It also answers its world's questions about the art: which faces exist, and their outlines.
    """

    def __init__(
        self,
        window: arcade.Window,
        canvas: Canvas,
        art: CardArt,
        theme: Theme,
        timing: Timing | None,
    ) -> None:
        self.window, self.canvas, self.theme = window, canvas, theme
        self.world = World(timing, art.card_size, rows=art_impl(art).rows)
        self.sprites = CardSpriteList(self.world, art)
        self.hud = Hud(self.world, theme, canvas.size, lambda: icons_of(self.art))
        self.window_space = WindowSpace(window)
        self.is_shown = False
        """Whether it is getting the window's updates and input."""
        self.copies_drawn: list[CardSpriteListImpl] = []
        """The lists of other worlds that this frame has drawn, such as a dialog's copies."""
        self._ui: UiRenderer | None = None
        world = world_impl(self.world)
        world.check_face = lambda face: art_impl(self.art).require(str(face))
        world.check_picture = Picture.read
        world.check_finish, world.silhouettes = self._check_finish, self
        pointer_impl(self.world.pointer).picker.to_screen = canvas.to_screen
        self._take_colors()

    @property
    def art(self) -> CardArt:
        return self.sprites.art

    def set_art(self, art: CardArt) -> None:
        """A world keeps its card size, so art of another shape gets a warning."""
        self.sprites.art = art
        self.hud.change_theme(self.theme)  # rich text takes its icons from the art
        (width, height), usual = art.card_size, self.world.card_size
        if not math.isclose(width * usual[1], height * usual[0], rel_tol=_UNNOTICED_STRETCH):
            warnings.warn(
                f"this art's cards are {width:g}×{height:g}, and will be stretched to the world's "
                f"{usual[0]:g}×{usual[1]:g}; pass art= when the view is made",
                stacklevel=3,
            )

    def set_theme(self, theme: Theme) -> None:
        """Cards that exist keep their glow colours."""
        self.theme = theme
        art_impl(self.art).override(None, theme)
        self._take_colors()
        self.hud.change_theme(theme)
        world_impl(self.world).touch()

    def window_point(self, target: Card | Widget) -> tuple[float, float]:
        """Where a card or a widget is in the window."""
        if isinstance(target, Widget):
            layer, place = target.layer, target.canvas_position
        else:
            placed = target if target.parent is None else target.pose
            layer, place = target.layer, (placed.x, placed.y)
        if layer == "window":
            return self.window_space.to_window(*place)
        x, y = self.canvas.camera_of(layer).project(place)
        return x, y

    # GPU memory.

    @property
    def has_drawn(self) -> bool:
        return self._ui is not None

    @property
    def ui(self) -> UiRenderer:
        """The renderer of all but the cards. It is made at the first draw after a `release`."""
        if self._ui is None or self._ui.ctx is not self.window.ctx:
            self._ui = UiRenderer(self.window.ctx, self.sprites.stats)
        return self._ui

    def free(self, release: Callable[[UiRenderer | None], None]) -> None:
        """Have a part free its GPU memory, and its batches in `ui`, from outside a draw."""
        with drawing_in(self.window):
            release(self._ui if self._ui and gl.is_current(self._ui.ctx) else None)

    def release(self) -> None:
        """Free the GPU memory of the cards and the widgets. The window must be current."""
        ui, self._ui = self._ui, None
        self.sprites.release()
        if ui is not None and gl.is_current(ui.ctx):
            ui.release()

    # What the world asks of the art.

    @property
    def corner(self) -> float:
        return self.art.corner

    def form(self, name: str) -> tuple[tuple[float, float] | None, str]:
        face = art_impl(self.art).find(name)
        return (None, "card") if face is None else (face.size, face.shape)

    def mask(self, name: str, frame: int) -> NDArray[np.bool_]:
        return art_impl(self.art).mask(name, frame)

    def _check_finish(self, finish: Finish) -> None:
        with drawing_in(self.window):
            sprite_list_impl(self.sprites).check_finish(finish)

    def _take_colors(self) -> None:
        for channel, value in enumerate(self.theme.glow):
            world_impl(self.world).store.set_default(f"glow_color.{channel}", float(value))
        pointer_impl(self.world.pointer).focus.color = tuple(map(float, self.theme.focus_glow))


def icons_of(art: CardArt) -> Icons:
    """The icons of the art's template, or the built-in ones."""
    cards = art_impl(art).cards
    return BUILTIN_ICONS if cards is None else cards.icons

"""`CardView`: an Arcade view with a world of cards, widgets, a fitted camera and the input."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any

import arcade

from cardfx.art.card_art import CardArt
from cardfx.art.theme import Theme
from cardfx.common.copying import NotCopyable
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.motion.timing import Timing
from cardfx.render.card_sprite_list import CardSpriteList
from cardfx.ui.widget_methods import WidgetMethods
from cardfx.views.canvas import Canvas, CanvasFit
from cardfx.views.dialogs.dialog_methods import DialogMethods
from cardfx.views.fx.fx_methods import FxMethods, connect_fx
from cardfx.views.options import Options, current_options, resolve_options
from cardfx.views.profiler.profiler import Profiler
from cardfx.views.view_impl import ViewImpl
from cardfx.views.world_hooks import change_art, connect_world
from cardfx.world import World

if TYPE_CHECKING:
    from cardfx.audio.sounds import Sounds
    from cardfx.entities.card import Card
    from cardfx.input.pointer_system import Drop
    from cardfx.table.zone import Zone

__all__ = ["CardView"]


class CardView(DialogMethods, FxMethods, WarnsOfNearMisses, NotCopyable, arcade.View):
    """Updates and draws `self.world` on a canvas that is scaled to fit the window.

    Override the `on_card_*`, `on_zone_click`, `on_select`, `on_canvas_resize` and `draw_*` hooks
    freely; an `on_*` hook may be async, and is then started as a script. An override of one of
    Arcade's own handlers, such as `on_update` or `on_key_press`, calls `super()`.

    Args:
        art: The cards' pictures; the built-in deck if None.
        theme: The felt, the glows and the fonts; the art's theme if None.
        timing: Every named duration and curve.
        seed: Seeds `self.random`.
        canvas: The width and height that the game is laid out on, in pixels.
        fit: ``"letterbox"`` shows the canvas between bars. ``"expand"`` grows it one way, to the
            window's shape.
        portrait: What takes the place of `canvas` in a window that is taller than it is wide.
        sounds: True for the built-in sounds, or a `Sounds`. Each event plays that of its name.
        idle: Whether frames in which nothing has changed are skipped. If None, they are unless
            the game does some drawing of its own; such a game passes True, and calls `redraw`.
        resumable: Whether the game waits, as it is, while another view such as a pause menu
            is shown. Otherwise leaving the view calls `release`.
        controllers: Whether game controllers move the focus and pick up cards.
        navigate_hud: Whether the arrow keys and controllers reach buttons and sliders too.
        window: The window to show it in; the current one if None.
    """

    world: World
    """The cards, and the clock that moves them."""
    sprites: CardSpriteList
    """What draws the cards."""
    camera: arcade.Camera2D
    """Shows the canvas. Move or zoom it freely; its viewport is the view's to set."""
    profiler: Profiler
    """Measures frames. F3 shows and hides its overlay."""
    random: random.Random
    """The game's own random numbers. The same seed gives the same game."""
    resumable: bool
    """Whether leaving the view keeps its scripts and its GPU memory."""

    def __init__(
        self,
        *,
        art: CardArt | None = None,
        theme: Theme | None = None,
        timing: Timing | None = None,
        seed: int | None = None,
        canvas: tuple[float, float] = (1280, 720),
        fit: str = "letterbox",
        portrait: tuple[float, float] | None = None,
        sounds: Sounds | bool | None = None,
        idle: bool | None = None,
        resumable: bool = False,
        controllers: bool = True,
        navigate_hud: bool = False,
        window: arcade.Window | None = None,
    ) -> None:
        canvas_fit = CanvasFit(canvas, fit, portrait)
        own = Options(seed=seed, art=art, theme=theme, timing=timing)
        arcade.View.__init__(self, window)
        seed, art, theme, timing = resolve_options(own)
        fitted = Canvas(self.window, canvas_fit)
        self.resumable = resumable
        self.random = random.Random(seed)
        self.world = World(timing, art.card_size)
        self.world.speed = current_options().speed
        self.sprites = CardSpriteList(self.world, art)
        self.camera = fitted.new_camera()
        self.profiler = Profiler(world=self.world, sprites=self.sprites)
        self.background_color = theme.rail
        fitted.update(self.camera)
        self._impl = ViewImpl(
            self,
            theme,
            fitted,
            sounds=sounds,
            idle=idle,
            controllers=controllers,
            navigate_hud=navigate_hud,
        )
        WidgetMethods.__init__(self, self._impl.hud)
        connect_fx(self, self._impl.fx)
        connect_world(self._impl)

    if not TYPE_CHECKING:  # a type checker would let every misspelt name through

        def __getattr__(self, name: str) -> Any:
            if "_impl" not in vars(self):
                raise AttributeError(
                    f"{type(self).__name__} has no {_public(name)} yet; "
                    "begin its __init__ with super().__init__()"
                )
            return object.__getattribute__(self, name)

    @property
    def art(self) -> CardArt:
        """The cards' pictures. `art.add(name, image)` adds a face."""
        return self.sprites.art

    @art.setter
    def art(self, art: CardArt) -> None:
        self.sprites.art = art
        change_art(self.world, art)

    @property
    def theme(self) -> Theme:
        """The colours and fonts that the view draws in."""
        return self._impl.theme

    @property
    def canvas(self) -> tuple[float, float]:
        """The width and height that the game is laid out on. `fit` and `portrait` change it."""
        return self._impl.canvas.size

    @property
    def hint(self) -> str:
        """A line along the bottom edge. Keys go in square brackets: ``"[N] new game"``."""
        return self._impl.hud.hint

    @hint.setter
    def hint(self, text: str | None) -> None:
        self._impl.hud.hint = "" if text is None else str(text)

    def redraw(self) -> None:
        """Have the next frame drawn, as something that the game draws itself has changed."""
        self._impl.redraw()

    def release(self) -> None:
        """Cancel every script and playback, and free the view's GPU memory.

        The cards stay as they are, and a later draw starts afresh.
        """
        self._impl.release()

    # Hooks.

    def on_card_click(self, card: Card) -> Any:
        """A card was clicked, or chosen with Enter or a controller's A."""

    def on_card_double_click(self, card: Card) -> Any:
        """A card was clicked twice in quick succession. Both clicks have been reported."""

    def on_card_hover(self, card: Card | None) -> Any:
        """The pointer or the focus has come to a card, or to none."""

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> Any:
        """A dragged card was let go, over a zone that accepts it or over none."""

    def on_card_aim(self, card: Card, target: Card | Zone) -> Any:
        """The arrow of a card with an `AimBehavior` was let go on one of its targets."""

    def on_card_land(self, card: Card) -> Any:
        """A card that a `TableView`'s table was moving has come to rest."""

    def on_zone_click(self, zone: Zone) -> Any:
        """A zone was clicked, on one of its cards or not."""

    def on_select(self, zone: Zone) -> Any:
        """The player has changed `zone.selected`, in a zone with a `SelectBehavior`."""

    def on_canvas_resize(self, width: float, height: float) -> Any:
        """With `fit="expand"` or `portrait`: the view is first shown, or `canvas` has changed.

        The table has been reseated, and widgets have followed their `stick`.
        """

    def draw_background(self) -> None:
        """Draw under the cards, in canvas pixels. By default, the felt."""
        self._impl.draw_felt()

    def draw_foreground(self) -> None:
        """Draw over the ``"table"`` layer and under the ``"hud"`` layer, in canvas pixels."""

    # Arcade's handlers.

    def on_update(self, delta_time: float) -> None:
        """Move the world on."""
        self._impl.update(delta_time)

    def on_draw(self) -> None:
        """Draw the background, the table, the foreground, the HUD and the screen layer."""
        self._impl.draw()

    def on_show_view(self) -> None:
        """Fit the window, which may have been resized meanwhile."""
        self._impl.fit_window()

    def on_hide_view(self) -> None:
        """Let go of the input and, unless the view is `resumable`, call `release`."""
        try:
            self._impl.hide()
        finally:
            if not self.resumable:
                self.release()

    def on_resize(self, width: int, height: int) -> None:
        """Fit the canvas to the window."""
        self._impl.resize()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Hover and drag."""
        if self._impl.has_mouse(x, y):
            self._impl.input.mouse_move(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """The left button presses cards, buttons and sliders. The right one cancels an aim."""
        if button == arcade.MOUSE_BUTTON_LEFT and self._impl.has_mouse(x, y):
            self._impl.input.mouse_press(x, y)
        elif button == arcade.MOUSE_BUTTON_RIGHT and self.world.pointer.aiming:
            self.world.pointer.cancel()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Click, or drop."""
        if button == arcade.MOUSE_BUTTON_LEFT and self._impl.has_mouse(x, y):
            self._impl.input.mouse_release(x, y)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """Scroll the zone under the mouse, if its layout is a `ScrollGrid`."""
        self._impl.input.mouse_scroll(x, y, scroll_y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        """End any hover or drag."""
        self._impl.input.mouse_leave()

    def on_deactivate(self) -> None:
        """The window has lost the focus, so it may never hear of a release."""
        self._impl.input.mouse_leave()

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        """Arrows move the focus, Enter clicks, Space picks up, Esc puts back, F3 profiles.

        A button's own `key` comes before all but F3. Returns whether the key was used.
        """
        if symbol == arcade.key.F3:
            self.profiler.toggle_overlay()
            return True
        return self._impl.input.key(symbol, modifiers)


def _public(name: str) -> str:
    return "world" if name.startswith("_") else repr(name)


def view_impl(view: CardView) -> ViewImpl:
    """The internal side of a view."""
    return view._impl  # noqa: SLF001

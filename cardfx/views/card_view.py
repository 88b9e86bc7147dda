"""`CardView`: an Arcade view made of a `CardManager`, a felt and hooks to override."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import arcade

from cardfx.common.copying import NotCopyable
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.views.felt import draw_felt
from cardfx.views.forwarding import Readable, Shared, forwarded
from cardfx.views.frame_gate import FrameGate
from cardfx.views.manager import CardManager
from cardfx.views.own_window import current_window, drawing_in
from cardfx.world import world_impl

if TYPE_CHECKING:
    from random import Random

    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.audio.sounds import Sounds
    from cardfx.entities.card import Card
    from cardfx.feel.post_effect import PostEffect
    from cardfx.input.carrying import Drop
    from cardfx.motion.timing import Timing
    from cardfx.questions.question import Question
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.table.zone import Zone
    from cardfx.views.profiler.profiler import Profiler
    from cardfx.world import World

__all__ = ["CardView"]


class CardView(WarnsOfNearMisses, NotCopyable, arcade.View):
    """Updates and draws `self.world` on a felt that is scaled to fit the window.

    It has the arguments, attributes and methods of a `CardManager`, which it enables and draws
    itself. Override the `on_card_*`, `on_zone_click`, `on_select`, `on_canvas_resize` and `draw_*`
    hooks freely; an `on_*` hook may be async, and is then started as a script. An override of one
    of Arcade's own handlers, such as `on_update` or `on_key_press`, calls `super()`.

    Args:
        idle: Whether frames in which nothing has changed are skipped. If None, they are unless
            the game does some drawing of its own; such a game passes True, and calls `redraw`.
    """

    world: Shared[World] = Shared()
    sprites: Shared[CardSpriteList] = Shared()
    art: Shared[CardArt] = Shared()
    theme: Shared[Theme] = Shared()
    camera: Shared[arcade.Camera2D] = Shared()
    screen_camera: Readable[arcade.Camera2D] = Readable()
    canvas: Shared[tuple[float, float]] = Shared()
    hint: Shared[str] = Shared()
    sounds: Shared[Sounds] = Shared()
    post_effects: Shared[list[PostEffect]] = Shared()
    profiler: Shared[Profiler] = Shared()
    random: Shared[Random] = Shared()
    resumable: Shared[bool | None] = Shared()

    label = forwarded(CardManager.label)
    button = forwarded(CardManager.button)
    panel = forwarded(CardManager.panel)
    bar = forwarded(CardManager.bar)
    slider = forwarded(CardManager.slider)
    toggle = forwarded(CardManager.toggle)
    choice = forwarded(CardManager.choice)
    text_field = forwarded(CardManager.text_field)
    image = forwarded(CardManager.image)
    arrow = forwarded(CardManager.arrow)
    banner = forwarded(CardManager.banner)
    row = forwarded(CardManager.row)
    column = forwarded(CardManager.column)
    grid = forwarded(CardManager.grid)

    dialog = forwarded(CardManager.dialog)
    choose = forwarded(CardManager.choose)
    browse = forwarded(CardManager.browse)
    menu = forwarded(CardManager.menu)
    go = forwarded(CardManager.go)

    open_settings = forwarded(CardManager.open_settings)
    ask = forwarded(CardManager.ask)
    question: Readable[Question | None] = Readable()
    autoplay: Shared[bool] = Shared()

    bind = forwarded(CardManager.bind)
    burst = forwarded(CardManager.burst)
    float_text = forwarded(CardManager.float_text)
    shake = forwarded(CardManager.shake)
    release = forwarded(CardManager.release)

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
        resumable: bool | None = None,
        keyboard: bool = True,
        controllers: bool = True,
        navigate_hud: bool = False,
        window: arcade.Window | None = None,
    ) -> None:
        arcade.View.__init__(self, window or current_window())
        manager = self._card_manager = CardManager(
            art=art,
            theme=theme,
            timing=timing,
            seed=seed,
            canvas=canvas,
            fit=fit,
            portrait=portrait,
            sounds=sounds,
            resumable=resumable,
            keyboard=keyboard,
            controllers=controllers,
            navigate_hud=navigate_hud,
            window=self.window,
        )
        self.background_color = self._rail_color = manager.theme.rail
        self._frame_gate = FrameGate(self, idle, manager._compositor.has_changed)
        # The hooks are looked up at each call, since a game may assign them.
        manager.on_canvas_resize = lambda width, height: self.on_canvas_resize(width, height)
        pointer = manager.world.pointer
        pointer.on_click = lambda card: self.on_card_click(card)
        pointer.on_double_click = lambda card: self.on_card_double_click(card)
        pointer.on_hover = lambda card: self.on_card_hover(card)
        pointer.on_drop = lambda card, zone, drop: self.on_card_drop(card, zone, drop)
        pointer.on_aim = lambda card, target: self.on_card_aim(card, target)
        pointer.on_select = lambda zone: self.on_select(zone)
        pointer.on_zone_click = lambda zone: self.on_zone_click(zone)

    if not TYPE_CHECKING:  # a type checker would let every misspelt name through

        def __getattr__(self, name: str) -> Any:
            if "_card_manager" not in vars(self):
                raise AttributeError(
                    f"{type(self).__name__} has no {'world' if name[0] == '_' else repr(name)} "
                    "yet; begin its __init__ with super().__init__()"
                )
            return object.__getattribute__(self, name)

    def redraw(self) -> None:
        """Have the next frame drawn, as something that the game draws itself has changed."""
        world_impl(self._card_manager.world).touch()

    # Hooks.

    def on_card_click(self, card: Card) -> Any:
        """A card was clicked, or chosen with Enter or a controller's A."""

    def on_card_double_click(self, card: Card) -> Any:
        """A card was clicked twice in quick succession. Both clicks have been reported."""

    def on_card_hover(self, card: Card | None) -> Any:
        """The pointer or the focus has come to a card, or to none."""

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> Any:
        """A dragged card was let go, over a zone that accepts it or over none."""

    def on_card_aim(self, card: Card, target: Any) -> Any:
        """The arrow of a card with an `AimBehavior` was let go on a card, a zone or a sprite."""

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
        """Draw under the cards, in canvas pixels. By default the felt, or an `Oval`'s table."""
        draw_felt(self._card_manager._stage, self._card_manager.table)

    def draw_foreground(self) -> None:
        """Draw over the ``"table"`` layer and under the ``"hud"`` layer, in canvas pixels."""

    # Arcade's handlers.

    def on_update(self, delta_time: float) -> None:
        """Move the world on."""
        self._frame_gate.install()
        self._card_manager._update(delta_time)

    def on_draw(self) -> None:
        """Draw the background, the table, the foreground, the HUD and the screen layer."""
        manager, (width, height) = self._card_manager, self.window.get_size()
        if manager.theme.rail != self._rail_color:
            self.background_color = self._rail_color = manager.theme.rail
        with drawing_in(self.window):
            self.window.default_camera.use()
            # At 125% and the like, a window's size in points falls short of its last pixels.
            self.clear(viewport=(0, 0, width + 8, height + 8))
            manager.draw(background=self.draw_background, foreground=self.draw_foreground)

    def on_show_view(self) -> None:
        """Fit the window, which may have been resized meanwhile, and go on with the game."""
        self._card_manager._show()

    def on_hide_view(self) -> None:
        """Let go of the input. The game then waits, or is released, as `resumable` says."""
        self._frame_gate.remove()
        self._card_manager._hide()

    def on_resize(self, width: int, height: int) -> None:
        """Fit the canvas to the window."""
        self._card_manager._resize(width, height)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Hover and drag."""
        self._card_manager._input.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """The left button presses cards, buttons and sliders. The right one cancels."""
        self._card_manager._input.on_mouse_press(x, y, button, modifiers)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Click, or drop."""
        self._card_manager._input.on_mouse_release(x, y, button, modifiers)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """Scroll the container or the zone under the mouse."""
        self._card_manager._input.on_mouse_scroll(x, y, scroll_x, scroll_y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        """End any hover or drag."""
        self._card_manager._input.on_mouse_leave(x, y)

    def on_deactivate(self) -> None:
        """The window has lost the focus, so it may never hear of a release."""
        self._card_manager._input.on_deactivate()

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        """Arrows move the focus, Enter clicks, Space picks up, Esc puts back, F3 profiles.

        A button's own `key`, and then a bound one, come before all but F3.
        Returns whether the key was used.
        """
        return self._card_manager._input.on_key_press(symbol, modifiers)

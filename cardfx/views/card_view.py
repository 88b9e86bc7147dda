"""`CardView`: an Arcade view with a world of cards, a letterboxed camera and the input."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import arcade
from arcade import key
from arcade.types import LBWH, LRBT

from cardfx.art.builtin.felt import felt_texels
from cardfx.art.card_art import CardArt
from cardfx.art.theme import Theme
from cardfx.common.validation import positive, shown
from cardfx.entities.face import Face
from cardfx.input.pointer import pointer_impl
from cardfx.motion.timing import Timing
from cardfx.render.card_sprite_list import CardSpriteList, _is_current
from cardfx.render.ui_renderer import UiRenderer
from cardfx.views.controllers import Controllers
from cardfx.views.hud.widgets import Button, Hud, Label, Panel
from cardfx.views.mouse import Mouse
from cardfx.views.options import Options, _settle, current_options
from cardfx.views.profiler.profiler import Profiler
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.input.pointer_system import Drop
    from cardfx.table.zone import Zone

__all__ = ["CardView"]

LONGEST_STEP = 0.1
"""The most seconds that one update lets pass, so that a stall does not skip an animation."""

_RESIZE_PAUSE = 0.25  # seconds without a resize, after which the felt is painted anew
_ARROWS = {key.LEFT: (-1, 0), key.RIGHT: (1, 0), key.UP: (0, 1), key.DOWN: (0, -1)}
_Colour = Sequence[int] | str


class CardView(arcade.View):
    """Updates and draws `self.world` on a canvas that is scaled to fit the window.

    Override the `on_card_*`, `on_zone_click` and `draw_*` hooks freely; an `on_*` hook may be
    async, and is then started as a script. An override of one of Arcade's own handlers, such as
    `on_update` or `on_key_press`, calls `super()`.

    Args:
        art: The cards' pictures; the built-in deck if None.
        theme: The felt, the glows and the fonts; the art's theme if None.
        timing: Every named duration and curve.
        seed: Seeds `self.random`.
        canvas: The width and height that the game is laid out on, in pixels.
        resumable: Whether the game waits, as it is, while another view such as a pause menu
            is shown. Otherwise leaving the view calls `release`.
        controllers: Whether game controllers move the focus and pick up cards.
        window: The window to show it in; the current one if None.
    """

    def __init__(
        self,
        *,
        art: CardArt | None = None,
        theme: Theme | None = None,
        timing: Timing | None = None,
        seed: int | None = None,
        canvas: tuple[float, float] = (1280, 720),
        resumable: bool = False,
        controllers: bool = True,
        window: arcade.Window | None = None,
    ) -> None:
        if not isinstance(canvas, Sequence) or len(canvas) != 2:
            raise ValueError(f"canvas is (width, height), not {shown(canvas)}")
        width = positive("the canvas's width", canvas[0])
        height = positive("the canvas's height", canvas[1])
        own = Options(seed=seed, art=art, theme=theme, timing=timing)
        super().__init__(window)
        self._seed, art, self._theme, timing = _settle(own)
        self._canvas = width, height
        self.resumable = resumable
        """Whether leaving the view keeps its scripts and its GPU memory."""
        self.random = random.Random(self._seed)
        """The game's own random numbers. The same seed gives the same game."""
        self.world = World(timing, art.card_size)
        """The cards, and the clock that moves them."""
        self.sprites = CardSpriteList(self.world, art)
        """What draws the cards."""
        self.camera = arcade.Camera2D(
            projection=LRBT(-width / 2, width / 2, -height / 2, height / 2),
            position=(width / 2, height / 2),
            window=self.window,
        )
        """Shows the canvas. Move or zoom it freely; its viewport is the view's to set."""
        self.profiler = Profiler(world=self.world, sprites=self.sprites)
        """Measures frames. F3 shows and hides its overlay."""
        self.background_color = self._theme.rail
        self._hud = Hud(self.world, self._theme, self._canvas)
        self._mouse = Mouse(self.world.pointer, self._hud)
        self._controllers = Controllers(self.world.pointer) if controllers else None
        self._trim: UiRenderer | None = None
        self._since_resize = _RESIZE_PAUSE
        self._wire_world()
        self._letterbox()

    if not TYPE_CHECKING:  # a type checker would let every misspelt name through

        def __getattr__(self, name: str) -> Any:
            if "_canvas" not in vars(self):
                raise AttributeError(
                    f"{type(self).__name__} has no {name.lstrip('_')!r} yet; "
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

    @property
    def theme(self) -> Theme:
        """The colours and fonts that the view draws in."""
        return self._theme

    @property
    def canvas(self) -> tuple[float, float]:
        """The width and height that the game is laid out on, whatever the window's size."""
        return self._canvas

    @property
    def hint(self) -> str:
        """A line along the bottom edge. Keys go in square brackets: ``"[N] new game"``."""
        return self._hud.hint

    @hint.setter
    def hint(self, text: str | None) -> None:
        text = "" if text is None else str(text)
        if text != self._hud.hint:
            self._hud.hint, self._hud.drawn = text, None

    def label(
        self,
        text: object,
        x: float,
        y: float,
        *,
        size: float = 22,
        color: _Colour | None = None,
        bold: bool = False,
        font: str | Sequence[str] | None = None,
        anchor_x: str = "center",
        anchor_y: str = "center",
        wrap: float | None = None,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
    ) -> Label:
        """Show text above the cards, until its `remove()`. Sizes are in canvas pixels.

        `font` is a family, a font file or a list of them to choose from. `anchor_x` ("left",
        "center", "right") also aligns the lines; `anchor_y` is "top", "center" or "bottom".
        Lines break at newlines, and at the width `wrap`.
        """
        color = self._theme.text if color is None else color
        font = self._theme.font if font is None else font
        style = {"size": size, "color": color, "bold": bold, "font": font, "wrap": wrap}
        place = {"x": x, "y": y, "z": z, "anchor_x": anchor_x, "anchor_y": anchor_y}
        return Label(self._hud, text=text, opacity=opacity, visible=visible, **place, **style)

    def button(
        self,
        text: str,
        x: float,
        y: float,
        on_click: Callable[[], object] | None,
        *,
        width: float | None = None,
        height: float = 44,
        primary: bool = False,
        enabled: bool = True,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
    ) -> Button:
        """Show a button about (x, y) that calls `on_click()`, which may be async.

        With no `width` it fits its text. A `primary` one is filled with the theme's accent.
        """
        width = self._hud.button_width(str(text), height) if width is None else width
        place = {"x": x, "y": y, "z": z, "width": width, "height": height}
        state = {"primary": primary, "enabled": enabled, "opacity": opacity, "visible": visible}
        return Button(self._hud, text=text, on_click=on_click, **place, **state)

    def panel(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        color: _Colour | None = None,
        border_color: _Colour | None = None,
        radius: float = 14,
        blocking: bool = False,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
    ) -> Panel:
        """Show a rounded plate about (x, y), above the cards and under labels made after it.

        A `blocking` panel keeps the mouse from the cards and buttons beneath it.
        """
        color = self._hud.panel_color if color is None else color
        edge = (*self._theme.panel_border[:3], 190) if border_color is None else border_color
        place = {"x": x, "y": y, "z": z, "width": width, "height": height, "radius": radius}
        state = {"blocking": blocking, "opacity": opacity, "visible": visible}
        return Panel(self._hud, color=color, border_color=edge, **place, **state)

    def release(self) -> None:
        """Cancel every script and playback, and free the view's GPU memory.

        The cards stay as they are, and a later draw starts afresh.
        """
        trim, self._trim = self._trim, None
        self.profiler.enabled = False
        try:
            self.world.cancel_all()
        finally:
            self.sprites.release()
            if trim is not None and _is_current(trim.ctx):
                trim.release()

    # Hooks.

    def on_card_click(self, card: Card) -> Any:
        """A card was clicked, or chosen with Enter or a controller's A."""

    def on_card_double_click(self, card: Card) -> Any:
        """A card was clicked twice in quick succession. Both clicks have been reported."""

    def on_card_hover(self, card: Card | None) -> Any:
        """The pointer or the focus has come to a card, or to none."""

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> Any:
        """A dragged card was let go, over a zone that accepts it or over none."""

    def on_card_land(self, card: Card) -> Any:
        """A card that a `TableView`'s table was moving has come to rest."""

    def on_zone_click(self, zone: Zone) -> Any:
        """A zone was clicked, on one of its cards or not."""

    def draw_background(self) -> None:
        """Draw under the cards, in canvas pixels. By default, the felt."""
        trim, pixels = self._aimed_trim(), self._viewport_pixels()
        if not trim.has_picture("felt", pixels):
            felt = trim.painted("felt", pixels, lambda: felt_texels(pixels, self._theme))
            if felt is not None:
                trim.set_picture("felt", pixels, felt)
        trim.draw_picture("felt", 0, self._canvas[1], *self._canvas, blend=False)

    def draw_foreground(self) -> None:
        """Draw over the cards and under labels, panels and buttons, in canvas pixels."""

    # Arcade's handlers.

    def on_update(self, delta_time: float) -> None:
        """Move the world on."""
        step = min(delta_time, LONGEST_STEP)
        self._since_resize += step
        if self._trim and self._since_resize >= _RESIZE_PAUSE:
            self._trim.hurried = False
        pads = self._controllers
        # Looking for controllers is slow, so it waits until the first frame is out.
        if pads and not pads.listening and self._trim and self.window.current_view is self:
            pads.listen()
        self._mouse.look_again(self.camera)
        self._hud.update(step / max(self.world.timing.feel.hover, 1e-9))
        self.world.update(step)

    def on_draw(self) -> None:
        """Draw the background, the cards, the foreground and the HUD."""
        self._letterbox()
        trim = self._aimed_trim()
        self.window.default_camera.use()
        self.clear()
        with self.camera.activate():
            self.draw_background()
            self._draw_cards(trim)
            self.draw_foreground()
            trim.draw("hud", self._hud.marks())
        self.profiler.draw()

    def on_show_view(self) -> None:
        """Fit the window, which may have been resized meanwhile."""
        self._letterbox()

    def on_hide_view(self) -> None:
        """Let go of the input and, unless the view is `resumable`, call `release`."""
        if self._controllers:
            self._controllers.stop()
        self.profiler.enabled = False
        try:
            self._mouse.leave()
        finally:
            if not self.resumable:
                self.release()

    def on_resize(self, width: int, height: int) -> None:
        """Fit the canvas to the window."""
        self._letterbox()
        if self._trim and 0 < self._since_resize < _RESIZE_PAUSE:
            self._trim.hurried = True
        self._since_resize = 0.0
        self._mouse.look_again(self.camera)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Hover and drag."""
        if self._in_window(x, y):
            self._mouse.move(x, y, self.camera)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """The left button presses cards and buttons."""
        if button == arcade.MOUSE_BUTTON_LEFT and self._in_window(x, y):
            self._mouse.press(x, y, self.camera)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Click, or drop."""
        if button == arcade.MOUSE_BUTTON_LEFT and self._in_window(x, y):
            self._mouse.release(x, y, self.camera)

    def on_mouse_leave(self, x: int, y: int) -> None:
        """End any hover or drag."""
        self._mouse.leave()

    def on_deactivate(self) -> None:
        """The window has lost the focus, so it may never hear of a release."""
        self._mouse.leave()

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        """Arrows move the focus, Enter clicks, Space picks up, Esc puts back, F3 profiles."""
        pointer = self.world.pointer
        if symbol in _ARROWS:
            pointer.navigate(*_ARROWS[symbol])
        elif symbol in (key.ENTER, key.NUM_ENTER):
            pointer.activate()
        elif symbol == key.SPACE:
            pointer.grab()
        elif symbol == key.F3:
            self.profiler.toggle_overlay()
        elif symbol == key.ESCAPE and (
            pointer_impl(pointer).drag or pointer_impl(pointer).focus.on
        ):
            pointer.cancel()
        else:
            return False
        return True

    def _wire_world(self) -> None:
        world, pointer = self.world, self.world.pointer
        world.speed = current_options().speed
        world_impl(world).check_face = self._check_face
        for channel, value in enumerate(self._theme.glow):
            world_impl(world).store.set_default(f"glow_color.{channel}", float(value))
        pointer_impl(pointer).focus.color = tuple(map(float, self._theme.focus_glow))
        # Looked up at each call, so that a hook can also be assigned to the view.
        pointer.on_click = lambda card: self.on_card_click(card)
        pointer.on_double_click = lambda card: self.on_card_double_click(card)
        pointer.on_hover = lambda card: self.on_card_hover(card)
        pointer.on_drop = lambda card, zone, drop: self.on_card_drop(card, zone, drop)
        pointer.on_zone_click = lambda zone: self.on_zone_click(zone)

    def _check_face(self, face: Face) -> None:
        self.art._source(str(face))

    def _draw_cards(self, trim: UiRenderer) -> None:
        self.sprites.draw()
        self.sprites._get_ready(deck=False)

    def _aimed_trim(self) -> UiRenderer:
        ctx, pixels = self.window.ctx, self._viewport_pixels()
        if self._trim is None or self._trim.ctx is not ctx:
            self._trim = UiRenderer(ctx, self.sprites.stats)
        self._trim.aim(pixels, pixels[0] / self._canvas[0], abs(self.camera.zoom))
        return self._trim

    def _letterbox(self) -> None:
        width, height = (max(side, 1) for side in self.window.get_size())
        zoom = min(width / self._canvas[0], height / self._canvas[1])
        across, up = (max(round(side * zoom), 1) for side in self._canvas)
        self.camera.viewport = LBWH((width - across) // 2, (height - up) // 2, across, up)

    def _viewport_pixels(self) -> tuple[int, int]:
        ratio = self.window.get_pixel_ratio()
        width, height = self.camera.viewport.size
        return max(int(width * ratio), 1), max(int(height * ratio), 1)

    def _in_window(self, x: float, y: float) -> bool:
        """A held button keeps reporting from outside the window, where the pointer is lost."""
        width, height = self.window.get_size()
        inside = 0 <= x <= width and 0 <= y <= height
        if not inside:
            self._mouse.leave()
        return inside

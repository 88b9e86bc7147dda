"""`ViewImpl`: the parts of a view, and the order in which they update, draw and take input."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from cardfx.art.builtin.felt import felt_texels
from cardfx.art.card_art import art_impl
from cardfx.render import gl
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.ui.renderer import UiRenderer
from cardfx.ui.hud import Hud
from cardfx.ui.widgets.widget import Widget, widget_impl
from cardfx.views.dialogs.dialog_stack import DialogStack
from cardfx.views.fx.view_fx import ViewFx
from cardfx.views.idle.frame_gate import FrameGate
from cardfx.views.idle.picture_state import PictureState
from cardfx.views.input.card_input import CardInput
from cardfx.views.input.controllers import Controllers
from cardfx.views.input.router import InputRouter
from cardfx.views.input.scroll_input import ScrollInput
from cardfx.views.input.widget_input import WidgetInput
from cardfx.views.live_fields import LiveFields
from cardfx.views.own_window import drawing_in
from cardfx.views.popups.pointer_popups import PointerPopups
from cardfx.views.popups.window_space import WindowSpace
from cardfx.views.scene.painter import ScenePainter, ScenePass
from cardfx.views.world_hooks import icons_of, set_colors
from cardfx.world import world_impl

if TYPE_CHECKING:
    from arcade import Camera2D

    from cardfx.art.theme import Theme
    from cardfx.audio.sounds import Sounds
    from cardfx.entities.card import Card
    from cardfx.views.canvas import Canvas
    from cardfx.views.card_view import CardView
    from cardfx.views.decor.table_decor import TableDecor
    from cardfx.views.idle.draw_trace import DrawTrace

LONGEST_STEP = 0.1
"""The most seconds that one update lets pass, so that a stall does not skip an animation."""

_RESIZE_PAUSE = 0.25  # seconds without a resize, after which the felt is painted anew


class ViewImpl:
    """A new part of a view goes into `update`, `draw`, `release` or the router's handlers."""

    def __init__(
        self,
        view: CardView,
        theme: Theme,
        canvas: Canvas,
        *,
        sounds: Sounds | bool | None,
        idle: bool | None,
        controllers: bool,
        navigate_hud: bool,
    ) -> None:
        self.view, self.theme, self.canvas = view, theme, canvas
        self.hud = Hud(view.world, theme, canvas.size, lambda: icons_of(view.art))
        self.fx = ViewFx(view.world, view.window, canvas, sounds)
        self.gate = FrameGate(view, idle, PictureState(self).has_changed)
        self.trace: DrawTrace | None = None
        """Set while passes are run only to learn whether a frame would differ."""
        self.decor: TableDecor | None = None
        """A `TableView`'s table, and what is drawn round its cards."""
        cards = CardInput(view.world)
        self.widget_input = WidgetInput(self.hud, cards, navigate_hud, self.from_screen)
        self.input = InputRouter(
            [self.widget_input, ScrollInput(view.world), cards],
            lambda: (view.camera, canvas.screen_camera),
        )
        self.controllers = Controllers(self.input) if controllers else None
        self.window_space = WindowSpace(view.window)
        self.dialogs = DialogStack(self)
        self.popups = PointerPopups(self)
        self.live_fields = LiveFields.of(self.hud, lambda: view.sprites)
        self._painter = ScenePainter(self.hud)
        self._ui: UiRenderer | None = None
        self._since_resize = _RESIZE_PAUSE
        self._announced_canvas: tuple[float, float] | None = None

    def update(self, delta_time: float) -> None:
        view, step = self.view, min(delta_time, LONGEST_STEP)
        if self._announced_canvas is None:
            self.fit_window()
        self.gate.install()
        self._since_resize += step
        if self._ui and self._since_resize >= _RESIZE_PAUSE:
            self._ui.pictures.keep_stale = False
        pads = self.controllers
        # Looking for controllers is slow, so it waits until the first frame is out.
        if pads and not pads.listening and self._ui and view.window.current_view is view:
            pads.listen()
        self.input.follow_scene()
        self.widget_input.update(step / max(view.world.timing.feel.hover, 1e-9))
        if self.decor:
            self.decor.update(step)
        self.fx.sound_player.begin_frame(step)
        view.world.update(0.0 if self.dialogs.paused else step)
        self.popups.update(step)
        self.dialogs.update(step)

    def draw(self) -> None:
        """A frame's passes, bottom first."""
        view, painter, fx = self.view, self._painter, self.fx
        self.fit_window()
        with drawing_in(view.window):
            self.live_fields.before_draw()
            ui = self.ui
            ui.start_frame()
            self._clear()
            askew = tuple(view.camera.up) != (0, 1) or fx.shake.reach > 0
            ui.set_zoom(self.canvas.zoom, abs(view.camera.zoom), turned=askew)
            with fx.shake.applied_to(view.camera, self.canvas.size), view.camera.activate():
                view.draw_background()
                if self.decor:
                    self.decor.refresh(view.art)
                    sprite_list_impl(view.sprites).expect_deck()
                fx.particles.upload()
                fx.particles.draw_trails()
                scene = painter.begin(ui, view.sprites, screen=False)
                self._draw_layer("table", scene)
                fx.particles.draw_bursts()
                view.draw_foreground()
                if painter.is_behind():
                    scene = painter.begin(ui, view.sprites, screen=False)
                ui.draw("hint", self.hud.hint_primitives())
                self._draw_layer("hud", scene)
                sprite_list_impl(view.sprites).warm_up()
                fx.draw_post_effects()
            if painter.has_screen_layer() or (self.decor and self.decor.shows_in("screen")):
                with self.canvas.screen_camera.activate():
                    ui.set_zoom(self.canvas.zoom)
                    self._draw_layer("screen", painter.begin(ui, view.sprites, screen=True))
            self.draw_popups()
            view.profiler.draw()

    def draw_popups(self) -> None:
        """The passes that cover the whole window."""
        self.dialogs.draw(self.ui)
        self.popups.draw(self.ui)

    def release(self) -> None:
        view, ui, self._ui = self.view, self._ui, None
        try:
            with world_impl(view.world).clock:
                world_impl(view.world).clock.nest(view.world.cancel_all)
                self.dialogs.close_all()
        finally:
            with drawing_in(view.window):
                view.profiler.enabled = False
                view.sprites.release()
                self.popups.popup.release()
                self.fx.release()
                if ui is not None and gl.is_current(ui.ctx):
                    ui.release()

    def redraw(self) -> None:
        """Have an idle view draw, for a change that `PictureState` does not see."""
        self.gate.wake()

    @property
    def has_drawn(self) -> bool:
        return self._ui is not None

    @contextmanager
    def tracing(self, trace: DrawTrace) -> Iterator[None]:
        """Put a trace in the place of `ui` for a while."""
        real, self._ui, self.trace = self._ui, cast(UiRenderer, trace), trace
        try:
            yield
        finally:
            self._ui, self.trace = real, None

    @property
    def ui(self) -> UiRenderer:
        """The renderer of all but the cards. It is made at the first draw after a `release`."""
        ctx = self.view.window.ctx
        if self._ui is None or self._ui.ctx is not ctx:
            self._ui = UiRenderer(ctx, self.view.sprites.stats)
        return self._ui

    def free(self, release: Callable[[UiRenderer | None], None]) -> None:
        """Have a part free its GPU memory, and its batches in `ui`, from outside a draw."""
        with drawing_in(self.view.window):
            release(self._ui if self._ui and gl.is_current(self._ui.ctx) else None)

    def draw_felt(self) -> None:
        pictures, pixels = self.ui.pictures, self.canvas.pixels
        version = pixels, self.theme
        if not pictures.has("felt", version):
            felt = pictures.paint("felt", version, lambda: felt_texels(*version))
            if felt is not None:
                pictures.set("felt", version, felt)
        pictures.draw("felt", 0, self.canvas.size[1], *self.canvas.size, blend=False)

    def fit_window(self) -> None:
        """Fit the canvas to the window. If it is new, move what keeps to it, and tell the game."""
        self.canvas.update(self.view.camera)
        size = self.canvas.size
        if size == self._announced_canvas:
            return
        self._announced_canvas = size
        if size != self.hud.canvas:
            self.hud.resize(size)
            if self.decor:
                self.decor.resize(size)
        if self.canvas.fit.can_change:
            self.hud.call(self.view.on_canvas_resize, *size)

    def change_theme(self, theme: Theme) -> None:
        """Take another theme in place, as when its file is saved. Cards keep their glow colours."""
        self.theme, self.view.background_color = theme, theme.rail
        art_impl(self.view.art).override(None, theme)
        set_colors(self.view.world, theme)
        self.hud.change_theme(theme)
        if self.decor:
            self.decor.show(self.decor.table, theme)

    def resize(self) -> None:
        self.fit_window()
        if self._ui and 0 < self._since_resize < _RESIZE_PAUSE:
            self._ui.pictures.keep_stale = True
        self._since_resize = 0.0
        self.input.follow_scene()

    def hide(self) -> None:
        """Let go of the window and the input, and stop measuring."""
        self.gate.remove()
        if self.controllers:
            self.controllers.stop()
        with drawing_in(self.view.window):
            self.view.profiler.enabled = False
        self.input.mouse_leave()
        # Otherwise `release` follows, which cancels the scripts before it closes their dialogs.
        self.dialogs.hide(close=self.view.resumable)

    def has_mouse(self, x: float, y: float) -> bool:
        """A held button keeps reporting from outside the window, where the mouse is lost."""
        width, height = self.view.window.get_size()
        inside = 0 <= x <= width and 0 <= y <= height
        if not inside:
            self.input.mouse_leave()
        return inside

    def from_screen(self, point: tuple[float, float]) -> tuple[float, float]:
        """What the camera shows at a point of the ``"screen"`` layer."""
        seen = self.view.camera.unproject(self.canvas.screen_camera.project(point))
        return seen.x, seen.y

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        """The reverse of `from_screen`."""
        point = self.canvas.screen_camera.unproject(self.view.camera.project((x, y)))
        return point.x, point.y

    def window_point(self, target: Card | Widget) -> tuple[float, float]:
        """Where a card or a widget is in the window."""
        if isinstance(target, Widget):
            layer, place = widget_impl(target).layer, widget_impl(target).position()
        else:
            placed = target if target.parent is None else target.pose
            layer, place = target.layer, (placed.x, placed.y)
        x, y = self.camera_of(layer).project(place)
        return x, y

    def camera_of(self, layer: str) -> Camera2D:
        return self.canvas.screen_camera if layer == "screen" else self.view.camera

    def _draw_layer(self, layer: str, scene: ScenePass) -> None:
        with gl.blending(scene.ui.ctx):
            if self.decor:
                self.decor.draw(layer, scene, self.view.art)
            else:
                scene.draw(layer)

    def _clear(self) -> None:
        window = self.view.window
        window.default_camera.use()
        # At 125% and the like, a window's size in points falls short of its last pixels.
        width, height = window.get_size()
        self.view.clear(viewport=(0, 0, width + 8, height + 8))

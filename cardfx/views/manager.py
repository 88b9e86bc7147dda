"""`CardManager`: all of cardfx, for any Arcade view to own, enable and draw."""

from __future__ import annotations

import random
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import arcade
import pyglet

from cardfx.art.theme import Theme
from cardfx.audio.sound_player import SoundPlayer
from cardfx.audio.sounds import Sounds
from cardfx.common.copying import NotCopyable
from cardfx.common.frame_timer import timed
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import callback, shown
from cardfx.input.key_codes import Key
from cardfx.input.pointer import pointer_impl
from cardfx.table.table import Table, table_impl
from cardfx.ui import checks
from cardfx.ui.widget_methods import WidgetMethods
from cardfx.views.canvas import Canvas, CanvasFit
from cardfx.views.compositor import Compositor, Drawing
from cardfx.views.decor.table_decor import TableDecor
from cardfx.views.dialogs.dialog_methods import DialogMethods
from cardfx.views.dialogs.dialog_stack import DialogStack
from cardfx.views.dialogs.transition import Transition
from cardfx.views.fx.effect_methods import EffectMethods
from cardfx.views.input.handler_stack import push_handlers, remove_handlers
from cardfx.views.input.window_input import WindowInput
from cardfx.views.options import Options, current_options, resolve_options
from cardfx.views.own_window import current_window, drawing_in
from cardfx.views.popups.pointer_popups import PointerPopups
from cardfx.views.profiler.profiler import Profiler
from cardfx.views.questions.question_methods import QuestionMethods
from cardfx.views.settings_methods import SettingsMethods
from cardfx.views.stage import Stage
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.feel.post_effect import PostEffect
    from cardfx.motion.timing import Timing
    from cardfx.render.card_sprite_list import CardSpriteList

__all__ = ["CardManager"]

_LONGEST_STEP = 0.1  # seconds in one update, so that a stall does not skip an animation
_RESIZE_PAUSE = 0.25  # seconds without a resize, after which the felt is painted anew
_USUAL_CANVAS = (1280, 720)

_enabled: list[CardManager] = []  # a window holds its handlers weakly
_ever_shown: weakref.WeakSet[CardManager] = weakref.WeakSet()


class CardManager(
    WidgetMethods,
    EffectMethods,
    DialogMethods,
    QuestionMethods,
    SettingsMethods,
    WarnsOfNearMisses,
    NotCopyable,
):
    """A world of cards, with a table, widgets, dialogs, particles and sound, and no background.

    Call `enable` when your view is shown, `disable` when it is hidden, and `draw` in its
    `on_draw`. While enabled it takes updates and input from the window, and passes on the input
    that it does not use.

    Args:
        art: The cards' pictures; the built-in deck if None.
        theme: The felt, the glows and the fonts; the art's theme if None.
        timing: Every named duration and curve.
        seed: Seeds `random`.
        canvas: The width and height that the game is laid out on, in pixels.
        fit: ``"letterbox"`` shows the canvas between bars. ``"expand"`` grows it one way, to the
            window's shape.
        portrait: What takes the place of `canvas` in a window that is taller than it is wide.
        camera: The game's own camera, in place of those three. Its viewport and projection stay
            the game's to set, and the canvas is what it shows at a zoom of 1.
        sounds: True for the built-in sounds, or a `Sounds`. Each event plays that of its name.
        resumable: See the attribute.
        keyboard: Whether the arrow keys, Enter and Space move the focus and pick up cards.
            Buttons' own keys and dialogs work either way.
        controllers: Whether game controllers move the focus and pick up cards.
        navigate_hud: Whether the arrow keys and controllers reach controls outside containers.
        window: The window to show it in; the current one if None.
    """

    random: random.Random
    """The game's own random numbers. The same seed gives the same game."""
    profiler: Profiler
    """Measures frames. F3 shows and hides its overlay."""
    resumable: bool | None
    """What leaving does. None frees the GPU memory and waits, though `go` calls `release`.
    True always waits, and keeps the memory. False always calls `release`."""
    on_canvas_resize: Callable[[float, float], object] | None
    """Called with the size of a canvas that can change: when first shown, and at each change."""

    def __init__(
        self,
        *,
        art: CardArt | None = None,
        theme: Theme | None = None,
        timing: Timing | None = None,
        seed: int | None = None,
        canvas: tuple[float, float] = _USUAL_CANVAS,
        fit: str = "letterbox",
        portrait: tuple[float, float] | None = None,
        camera: arcade.Camera2D | None = None,
        sounds: Sounds | bool | None = None,
        resumable: bool | None = None,
        keyboard: bool = True,
        controllers: bool = True,
        navigate_hud: bool = False,
        window: arcade.Window | None = None,
    ) -> None:
        canvas_fit = CanvasFit(canvas, fit, portrait)
        if camera is not None and (tuple(canvas) != _USUAL_CANVAS or canvas_fit.can_change):
            raise ValueError("camera= takes the place of canvas=, fit= and portrait=; give one")
        if not isinstance(resumable, bool | None):
            raise ValueError(f"resumable is True, False or None, not {shown(resumable)}")
        own = Options(seed=seed, art=art, theme=theme, timing=timing)
        window = window or current_window()
        fitted = Canvas(window, None, _camera(camera)) if camera else Canvas(window, canvas_fit)
        seed, art, theme, timing = resolve_options(own)
        stage = self._stage = Stage(window, fitted, art, theme, timing)
        stage.world.speed = current_options().speed
        self._set_up_settings()
        self._hud = stage.hud
        self.random, self.resumable, self.on_canvas_resize = random.Random(seed), resumable, None
        self.profiler = Profiler(world=stage.world, sprites=stage.sprites)
        self._sound_player = SoundPlayer(stage.world, lambda: fitted.size[0], wait_for_frame=True)
        self._sound_player.sounds = sounds
        self._compositor = Compositor(stage)
        self._input = WindowInput(
            stage,
            lambda: self.profiler.toggle_overlay(),
            keyboard=keyboard,
            controllers=controllers,
            navigate_hud=navigate_hud,
        )
        self._dialogs = DialogStack(stage)
        self._transition = Transition(stage, self._hand_over)
        self._popups = PointerPopups(stage, self._dialogs)
        self._set_up_questions(seed)
        self._since_resize = _RESIZE_PAUSE
        self._announced_canvas: tuple[float, float] | None = None

    # Attributes.

    @property
    def world(self) -> World:
        """The cards, and the clock that moves them."""
        return self._stage.world

    @property
    def sprites(self) -> CardSpriteList:
        """What draws the cards."""
        return self._stage.sprites

    @property
    def table(self) -> Table | None:
        """The table whose shoe, seats and piles are drawn. Assigning another clears it away."""
        return decor.table if (decor := self._compositor.decor) else None

    @table.setter
    def table(self, table: Table) -> None:
        if not isinstance(table, Table) or table.world is not self.world:
            raise ValueError(
                f"a view's table must be a Table(view.world, ...) in its world, not {shown(table)}"
            )
        if table is not (former := self.table):
            if self._compositor.decor is None:
                self._compositor.decor = TableDecor(self._stage, table)
            else:
                self._compositor.decor.show(table)
            if self._stage.canvas.can_change or table.canvas == _USUAL_CANVAS:
                table_impl(table).set_canvas(self.canvas)
            if former is not None:
                table_impl(table).set_droppable(True)
                table_impl(former).retire()

    @property
    def art(self) -> CardArt:
        """The cards' pictures. `art.add(name, image)` adds a face."""
        return self._stage.art

    @art.setter
    def art(self, art: CardArt) -> None:
        self._stage.set_art(art)
        self._restyle()

    @property
    def theme(self) -> Theme:
        """The colours and fonts of the felt, the widgets and the built-in deck."""
        return self._stage.theme

    @theme.setter
    def theme(self, theme: Theme) -> None:
        if not isinstance(theme, Theme):
            raise ValueError(f"theme must be a Theme (see Theme.load), not {shown(theme)}")
        self._stage.set_theme(theme)
        self._restyle()

    @property
    def camera(self) -> arcade.Camera2D:
        """Shows the ``"table"`` and ``"hud"`` layers. Move or zoom it freely."""
        return self._stage.canvas.camera

    @camera.setter
    def camera(self, camera: arcade.Camera2D) -> None:
        self._stage.canvas.camera = _camera(camera)

    @property
    def screen_camera(self) -> arcade.Camera2D:
        """Shows the ``"screen"`` layer, and never moves. Activate it to draw there yourself."""
        return self._stage.canvas.screen_camera

    @property
    def canvas(self) -> tuple[float, float]:
        """The width and height that the game is laid out on. `fit` and `portrait` change it."""
        return self._stage.canvas.size

    @property
    def hint(self) -> str:
        """A line along the bottom edge. Keys go in square brackets: ``"[N] new game"``."""
        return self._input.hint

    @hint.setter
    def hint(self, text: str | None) -> None:
        self._input.set_hint("" if text is None else str(text))

    @property
    def sounds(self) -> Sounds:
        """What events play. Assign a `Sounds`, True for the built-in set, or False for silence."""
        if (sounds := self._sound_player.sounds) is None:
            sounds = self._sound_player.sounds = Sounds(muted=True)
        return sounds

    @sounds.setter
    def sounds(self, sounds: Sounds | bool | None) -> None:
        self._sound_player.sounds = sounds

    @property
    def post_effects(self) -> list[PostEffect]:
        """Shaders that run, in order, over all that is drawn up to the ``"screen"`` layer."""
        return self._compositor.post_effects

    @post_effects.setter
    def post_effects(self, effects: list[PostEffect]) -> None:
        with drawing_in(self._stage.window):
            self._compositor.post.effects = effects  # which checks and compiles them
        self._compositor.post_effects = effects

    def bind(
        self, key: int | str | Sequence[int | str], action: Callable[[], object], *, hint: str = ""
    ) -> Callable[[], None]:
        """Call `action()`, which may be async, at each press of a key. Gives the way to unbind it.

        Args:
            key: Such as ``"u"``, ``"ctrl+z"``, one of `arcade.key`, a controller's ``"pad_y"``,
                or a list of them. ``"ctrl"`` is Command on a Mac too.
            action: Not called while a dialog shows, or a text field has the focus; nor by an Esc
                that puts a card back.
            hint: What it does, for the line along the bottom edge.
        """
        keys = Key.parse_all(key)
        if not keys or action is None:
            raise ValueError("bind() needs at least one key, and a function to call")
        checks.handler()("action", action)
        return pointer_impl(self.world.pointer).bindings.add(keys, action, str(hint or ""))

    # Its life in a window.

    def enable(self) -> None:
        """Start taking updates and input from the window, ahead of the view that shows."""
        if self not in _enabled:
            _enabled.append(self)
            push_handlers(self._stage.window, self._input, **self._handlers())
            self._show()

    def disable(self) -> None:
        """Stop taking them. The game then waits, or is released, as `resumable` says."""
        if self in _enabled:
            _enabled.remove(self)
            remove_handlers(self._stage.window, self._input, **self._handlers())
            self._hide()

    @timed("drawing")
    def draw(self, *, background: Drawing = None, foreground: Drawing = None) -> None:
        """Draw over whatever the window holds.

        Args:
            background: Draws under the cards, with `camera` active.
            foreground: Draws over the ``"table"`` layer and under the ``"hud"`` layer, likewise.
        """
        callback("background", background)
        callback("foreground", foreground)
        self._fit_window()
        self._popups.drop_stale()
        with drawing_in(self._stage.window):
            self._compositor.draw(background, foreground)
            self._dialogs.draw(self._compositor.painter)
            self._popups.draw(self._compositor.painter)
            self._transition.draw()
            self.profiler.draw()

    def release(self) -> None:
        """Cancel every script, playback, question and dialog, and free the GPU memory.

        The cards stay as they are, and a later draw starts afresh.
        """
        try:
            with (clock := world_impl(self.world).clock):
                clock.nest(self.world.cancel_all)
                clock.nest(self._asker.cancel)
                self._dialogs.close_all()
        finally:
            self._free_gpu_memory()

    def _handlers(self) -> dict[str, Any]:
        return {"on_update": self._update, "on_resize": self._resize}

    def _show(self) -> None:
        self._stage.is_shown = True
        _note_shown(self)
        self._fit_window()
        self._input.start()

    def _hide(self) -> None:
        self._stage.is_shown = False
        self._sound_player.let_go()
        try:
            with drawing_in(self._stage.window):
                self.profiler.enabled = False
            self._input.stop()
            self._transition.cancel()
        finally:
            if self.resumable is None:
                self._free_gpu_memory()
            elif not self.resumable:
                self.release()

    def _hand_over(self) -> None:
        """`go` has shown the next view, which plays itself if this one did."""
        if self.autoplay and (following := manager_of(self._stage.window.current_view)):
            following.autoplay = True
        self._finish()

    def _finish(self) -> None:
        """The view has been left with no way back expected, as by `go`."""
        if self.resumable is None and not self._stage.is_shown:
            self.release()

    @timed("animating")
    def _update(self, delta_time: float) -> None:
        """A frame's steps, in order."""
        stage, dt = self._stage, min(delta_time, _LONGEST_STEP)
        if self._announced_canvas is None:
            self._fit_window()
        self._settings.update()
        self._since_resize += dt
        if self._since_resize >= _RESIZE_PAUSE and stage.has_drawn and stage.ui.pictures.keep_stale:
            stage.ui.pictures.keep_stale = False
            world_impl(stage.world).touch()
        self._input.update()
        if decor := self._compositor.decor:
            decor.refresh()
        stage.hud.lay_out()  # before time passes, so that what is new does not glide
        self._sound_player.begin_frame(dt)
        stage.world.update(dt)
        self._popups.update(dt)
        self._dialogs.update(dt)
        self._transition.update()

    def _resize(self, width: int, height: int) -> None:
        self._fit_window()
        if self._stage.has_drawn and 0 < self._since_resize < _RESIZE_PAUSE:
            self._stage.ui.pictures.keep_stale = True
        self._since_resize = 0.0
        self._input.update()

    def _fit_window(self) -> None:
        """Fit the canvas to the window. If it is new, move what keeps to it, and tell the game."""
        canvas, hud = self._stage.canvas, self._stage.hud
        canvas.update()
        self._dialogs.fit_window()
        if canvas.size == self._announced_canvas:
            return
        self._announced_canvas = canvas.size
        if canvas.size != hud.canvas:
            hud.resize(canvas.size)
            if self.table is not None:
                table_impl(self.table).set_canvas(canvas.size)
        if canvas.can_change:
            hud.call(self.on_canvas_resize, *canvas.size)

    def _restyle(self) -> None:
        """Have the table's decor and chips take the art and the theme."""
        if decor := self._compositor.decor:
            decor.show(decor.table)

    def _free_gpu_memory(self) -> None:
        with drawing_in(self._stage.window):
            self.profiler.enabled = False
            self._dialogs.free_gpu_memory()
            self._popups.popup.release()
            self._compositor.release()
            self._stage.release()


def _camera(camera: object) -> arcade.Camera2D:
    if not isinstance(camera, arcade.Camera2D):
        raise ValueError(f"camera must be an arcade.Camera2D, not {shown(camera)}")
    return camera


def _note_shown(manager: CardManager) -> None:
    _ever_shown.add(manager)
    pyglet.app.event_loop.remove_handlers(on_window_close=finish_views)
    pyglet.app.event_loop.push_handlers(on_window_close=finish_views)


def finish_views(window: arcade.Window) -> None:
    """Leave all that has been shown in a window, and release what is not `resumable`."""
    for manager in [each for each in _ever_shown if each._stage.window is window]:
        _ever_shown.discard(manager)
        manager.disable()
        if manager._stage.is_shown:
            manager._hide()
        manager._finish()


def manager_of(view: object) -> CardManager | None:
    """A `CardView`'s manager, or else the last one that was enabled in the view's window."""
    if (own := getattr(view, "__dict__", {}).get("_card_manager")) is not None:
        return own  # type: ignore[no-any-return]
    window = getattr(view, "window", view)
    return next((each for each in reversed(_enabled) if each._stage.window is window), None)


def stage_of(manager: CardManager) -> Stage:
    """What a manager's parts share, for the tools."""
    return manager._stage

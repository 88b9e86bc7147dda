"""`DialogStack`: a view's dialogs: the one that shows, those that wait, and those fading out."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from cardfx.feel.post_effect import PostEffect
from cardfx.input.control import lineage
from cardfx.input.pointer import pointer_impl
from cardfx.render.post.post_chain import PostChain
from cardfx.render.ui.primitives import BLACK, mix
from cardfx.ui.fade import Fade
from cardfx.views.dialogs.dialog import Dialog, DialogImpl
from cardfx.views.dialogs.forms import DIALOG_Z, Form
from cardfx.views.popups.tooltip import POPUP_Z
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.ui.scene.painter import ScenePainter
    from cardfx.views.popups.card_popup import Subject
    from cardfx.views.stage import Stage

_BLUR = 7.0  # its radius, in the units of the "window" layer
_BACKDROP = """
vec4 post(vec2 uv) {
    float soft = smoothstep(0.0, 1.5, radius * pixel_ratio);
    vec3 behind = mix(texture(scene, uv), texture(blurred, uv), soft).rgb;
    return vec4(mix(behind, ink, darkness), 1.0);
}
"""


class _Open(NamedTuple):
    """A dialog that has yet to be answered."""

    form: Form
    pauses: bool
    covers: bool


class DialogStack:
    """Shows one dialog at a time, in the order asked for.

    One that pauses jumps the queue, and so does one that the showing dialog's own control opens.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage, self._world = stage, world_impl(stage.world)
        self._pointer = pointer_impl(stage.world.pointer)
        self._open: OrderedDict[DialogImpl, _Open] = OrderedDict()
        self._pausing = 0
        self._built: dict[Form, DialogImpl] = {}
        """Those that have widgets: the one that shows, and any that fade out or wait under it."""
        self.form: Form | None = None
        """The one that has the input."""
        self.changed: Callable[[], object] = lambda: None
        """Called whenever `top` has changed."""
        self._cover, self._darkness = (Fade(stage.world, self._world.touch) for _ in range(2))
        self._backdrop = PostChain()

    @property
    def top(self) -> DialogImpl | None:
        """The dialog that has the input."""
        return next(iter(self._open), None)

    def subject(self) -> Subject | None:
        """The card of a dialog that the mouse or the focus is on."""
        return None if self.form is None else self.form.subject()

    def open(
        self,
        form: Form,
        unanswered: Any,
        on_complete: Callable[[Any], object] | None,
        *,
        pause: bool = False,
        cover: bool = True,
    ) -> Dialog:
        def on_end() -> None:
            self._pausing -= self._open.pop(dialog).pauses
            self._hand_over()

        clock = self._world.clock
        dialog = DialogImpl(clock, form.title, unanswered, form.random_answer, on_end, on_complete)
        form.answer, handle = dialog.answer, dialog.handle()
        self._open[dialog], self._pausing = _Open(form, pause, cover), self._pausing + pause
        holders = list(lineage(self._pointer.clicked_control))
        if pause or (self.form and self.form.frame in holders):
            self._open.move_to_end(dialog, last=False)
        self._hand_over()
        return handle  # type: ignore[no-any-return]

    def update(self, dt: float) -> None:
        for form, dialog in list(self._built.items()):
            if dialog.done and not form.level.value:
                self._remove(form)
            elif form is self.form or form.level.value:
                form.update(dt)

    def fit_window(self) -> None:
        self._stage.hud.resize_window(self._stage.window_space.size)
        for form in self._built:
            form.fit_window()

    def draw(self, painter: ScenePainter) -> None:
        """Draw the ``"window"`` layer, up to the tooltips."""
        stage, ui = self._stage, self._stage.ui
        if not self._cover.value:
            self._backdrop.release()
            if not painter.has_window_layer():
                return
        with stage.window_space.drawing(ui):
            painter.draw_window(ui, under=DIALOG_Z)
            if self._cover.value:
                self._draw_backdrop()
            for form in self._built:
                if form.level.value:
                    form.draw_cards()
            painter.draw_window(ui, DIALOG_Z, POPUP_Z)

    def free_gpu_memory(self) -> None:
        """A later draw starts afresh."""
        self._backdrop.release()
        for form in self._built:
            form.free_gpu_memory()

    def close_all(self) -> None:
        """Cancel every dialog, with no fade."""
        try:
            with self._world.clock:
                for dialog in reversed(list(self._open)):
                    dialog.clock.nest(dialog.cancel)
        finally:
            for form in [form for form, dialog in self._built.items() if dialog.done]:
                self._remove(form)
            if not self._open:
                self._cover.jump(0.0)
                self._darkness.jump(0.0)

    def _hand_over(self) -> None:
        """Give the input to the dialog that should have it, or back to the game."""
        top, former = self.top, self.form
        self._world.clock.paused = self._pausing > 0
        entry = None if top is None else self._open[top]
        if (form := entry and entry.form) is former:
            return
        self.form, seconds = form, self._world.timing.feel.dialog
        covers = entry is not None and entry.covers
        self._cover.to(float(covers), seconds)
        self._darkness.to(form.darkness if form and covers else 0.0, seconds)
        if former is not None:
            former.hide()
            if former.level.value == 0 and self._built[former].done:
                self._remove(former)
        if form is not None and top is not None:
            self._built[form] = top
            self._stage.hud.resize_window(self._stage.window_space.size)
            form.show()
        with self._pointer.event():
            if form is not None and form is self.form:
                form.take_focus()
        self.changed()

    def _remove(self, form: Form) -> None:
        del self._built[form]
        self._stage.free(lambda _: form.free_gpu_memory())
        form.remove()

    def _draw_backdrop(self) -> None:
        """Blur and darken all that has been drawn."""
        ink = tuple(part / 255 for part in mix(self._stage.theme.rail, BLACK, 0.5)[:3])
        params: Any = {"radius": _BLUR * self._cover.value, "darkness": self._darkness.value}
        params["ink"], effects = ink, self._backdrop.effects
        if not effects:
            effects.append(PostEffect(_BACKDROP, params))
        elif effects[0].params != params:
            for name, value in params.items():
                setattr(effects[0], name, value)
        self._backdrop.apply(0.0, self._stage.hud.window[0])

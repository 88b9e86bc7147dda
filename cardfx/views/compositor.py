"""`Compositor`: draws a stage's three layers, with the table's decor and the effects among them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.common.frame_timer import GAME, TIMER
from cardfx.render import gl
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.post.post_chain import PostChain
from cardfx.ui.scene.painter import ScenePainter, ScenePass
from cardfx.views.fx.camera_shake import CameraShake
from cardfx.views.own_window import drawing_in
from cardfx.views.stat_digits import StatDigits
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.feel.post_effect import PostEffect
    from cardfx.views.decor.table_decor import TableDecor
    from cardfx.views.stage import Stage

Drawing = Callable[[], object] | None


class Compositor:
    """Holds what draws a frame, but for dialogs and tooltips. Each costs nothing until used."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self.painter = stage, ScenePainter(stage.hud)
        self.decor: TableDecor | None = None
        """What is drawn round the cards of the table, if there is one."""
        self._sprites = sprite_list_impl(stage.sprites)
        self.particles = self._sprites.particles
        world_impl(stage.world).system(StatDigits).connect(stage.hud, stage.sprites)
        self.shake = CameraShake(stage.world)
        self.post = PostChain()
        self.post_effects: list[PostEffect] = []
        """The very list that the game assigned, which it may go on to change."""
        self._version = -1
        self._look: object = None

    def draw(self, background: Drawing, foreground: Drawing) -> None:
        """A frame's passes, bottom first."""
        stage, painter, decor = self._stage, self.painter, self.decor
        ui, canvas, camera = stage.ui, stage.canvas, stage.canvas.camera
        stage.copies_drawn.clear()
        ui.start_frame()
        askew = tuple(camera.up) != (0, 1) or self.shake.reach > 0
        ui.set_zoom(canvas.zoom, abs(camera.zoom), turned=askew)
        # The hint keeps to the screen's edge, however far the camera has gone.
        hint_follows = bool(stage.hud.hint) and not canvas.has_moved
        with self.shake.applied_to(camera, canvas.size), camera.activate():
            if background:
                _call_game(background)
            if decor:
                decor.refresh()
                self._sprites.expect_deck()
            self._sprites.start_frame()
            self.particles.draw_trails()
            scene = painter.begin(ui, stage.sprites, screen=False)
            self._draw_layer("table", scene)
            if foreground:
                _call_game(foreground)
            if painter.is_behind():
                scene = painter.begin(ui, stage.sprites, screen=False)
            if hint_follows:
                ui.draw("hint", stage.hud.hint_primitives())
            self._draw_layer("hud", scene)
            self._sprites.warm_up()
            self.post.effects[:] = self.post_effects
            self.post.apply(stage.world.time, canvas.size[0])
        has_hint = bool(stage.hud.hint) and not hint_follows
        if has_hint or painter.has_screen_layer() or self.particles.has_bursts("screen"):
            with canvas.screen_camera.activate():
                ui.set_zoom(canvas.zoom)
                if has_hint:
                    ui.draw("hint", stage.hud.hint_primitives())
                self._draw_layer("screen", painter.begin(ui, stage.sprites, screen=True))

    def has_changed(self) -> bool:
        """Whether a frame would differ from the one before. Ask once a frame, after the update."""
        stage, before, self._look = self._stage, self._look, None
        version, self._version = self._version, self._sprites.cards_version
        if version != self._version or not stage.has_drawn:
            return True  # most busy frames stop here, and so pay next to nothing
        if self.shake.reach or stage.ui.is_painting:
            return True
        stage.hud.follow()
        # The rest are things that cannot `touch` the world, such as the game's own camera.
        effects = [(each, getattr(each, "params", None)) for each in self.post_effects]
        with drawing_in(stage.window):
            lists = [each.idle() for each in (self._sprites, *stage.copies_drawn)]
        self._look = lists, stage.canvas.lens, effects, self.post.animated and stage.world.time
        return self._look != before

    def release(self) -> None:
        self.post.release()

    def _draw_layer(self, layer: str, scene: ScenePass) -> None:
        with gl.blending(scene.ui.ctx):
            if self.decor and layer == "table":
                self.decor.draw_table_layer(scene)
            else:
                scene.draw(layer)
            self.particles.draw_bursts(layer)


def _call_game(drawing: Callable[[], object]) -> None:
    """The profiler charges its time to the game."""
    if TIMER.frame is None:
        drawing()
    else:
        TIMER.call(GAME, drawing)

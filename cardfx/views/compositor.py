"""`Compositor`: draws a stage's three layers, with the table's decor and the effects among them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.render import gl
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.particles.particle_renderer import ParticleRenderer
from cardfx.render.post.post_chain import PostChain
from cardfx.views.fx.camera_shake import CameraShake
from cardfx.views.live_fields import LiveFields
from cardfx.views.scene.painter import ScenePainter, ScenePass

if TYPE_CHECKING:
    from cardfx.feel.post_effect import PostEffect
    from cardfx.views.decor.table_decor import TableDecor
    from cardfx.views.stage import Stage

Drawing = Callable[[], object] | None


class Compositor:
    """Holds what draws a frame, but for dialogs and tooltips. Each costs nothing until used."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._painter = stage, ScenePainter(stage.hud)
        self.decor: TableDecor | None = None
        """What is drawn round the cards of the table, if there is one."""
        self.fields = LiveFields.of(stage.hud, lambda: stage.sprites)
        self.particles = ParticleRenderer(stage.world)
        self.shake = CameraShake(stage.world)
        self.post = PostChain()
        self.post_effects: list[PostEffect] = []
        """The very list that the game assigned, which it may go on to change."""

    def draw(self, background: Drawing, foreground: Drawing) -> None:
        """A frame's passes, bottom first."""
        stage, painter, decor = self._stage, self._painter, self.decor
        ui, canvas, camera = stage.ui, stage.canvas, stage.canvas.camera
        self.fields.before_draw()
        ui.start_frame()
        askew = tuple(camera.up) != (0, 1) or self.shake.reach > 0
        ui.set_zoom(canvas.zoom, abs(camera.zoom), turned=askew)
        with self.shake.applied_to(camera, canvas.size), camera.activate():
            if background:
                background()
            if decor:
                decor.refresh(stage.art)
                sprite_list_impl(stage.sprites).expect_deck()
            self.particles.upload()
            self.particles.draw_trails()
            scene = painter.begin(ui, stage.sprites, screen=False)
            self._draw_layer("table", scene)
            if foreground:
                foreground()
            if painter.is_behind():
                scene = painter.begin(ui, stage.sprites, screen=False)
            ui.draw("hint", stage.hud.hint_primitives())
            self._draw_layer("hud", scene)
            sprite_list_impl(stage.sprites).warm_up()
            self.post.effects[:] = self.post_effects
            self.post.apply(stage.world.time, canvas.size[0])
        shows = self.particles.has_bursts("screen") or (decor and decor.shows_in("screen"))
        if shows or painter.has_screen_layer():
            with canvas.screen_camera.activate():
                ui.set_zoom(canvas.zoom)
                self._draw_layer("screen", painter.begin(ui, stage.sprites, screen=True))

    def release(self) -> None:
        self.particles.release()
        self.post.release()

    def _draw_layer(self, layer: str, scene: ScenePass) -> None:
        with gl.blending(scene.ui.ctx):
            if self.decor:
                self.decor.draw(layer, scene, self._stage.art)
            else:
                scene.draw(layer)
            self.particles.draw_bursts(layer)

"""`ViewFx`: a view's sound, particles, post effects and shake. Each costs nothing until used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.audio.sound_player import SoundPlayer
from cardfx.audio.sounds import Sounds
from cardfx.feel import post
from cardfx.feel.post_effect import PostEffect
from cardfx.render.particles.particle_renderer import ParticleRenderer
from cardfx.render.post.post_chain import PostChain
from cardfx.views.fx.camera_shake import CameraShake
from cardfx.views.own_window import drawing_in

if TYPE_CHECKING:
    import arcade

    from cardfx.views.canvas import Canvas
    from cardfx.world import World


class ViewFx:
    """Holds the parts, and tells what is theirs from a game's own values of the same names."""

    def __init__(
        self, world: World, window: arcade.Window, canvas: Canvas, sounds: Sounds | bool | None
    ) -> None:
        self.world, self._window, self._canvas = world, window, canvas
        self.sound_player = SoundPlayer(world, lambda: canvas.size[0], wait_for_frame=True)
        self.sound_player.sounds = sounds
        self.particles = ParticleRenderer(world)
        self.post = PostChain()
        self.shake = CameraShake(world)
        self._post_effects: Any = []

    @property
    def sounds(self) -> Sounds:
        """A silent view gets a muted set when it is first asked for one."""
        player = self.sound_player
        if (sounds := player.sounds) is None:
            sounds = player.sounds = Sounds(muted=True)
        return sounds

    @sounds.setter
    def sounds(self, value: object) -> None:
        if isinstance(value, Sounds):
            self.sound_player.sounds = value

    @property
    def post_effects(self) -> Any:
        """The very list that was assigned, as the game may go on to change it."""
        return self._post_effects

    @post_effects.setter
    def post_effects(self, value: object) -> None:
        if _is_post_effect(value) or _holds_post_effects(value):
            with drawing_in(self._window):
                self.post.effects = value  # type: ignore[assignment]
        self._post_effects = value

    def refresh_post_effects(self) -> list[PostEffect]:
        """Catch up with changes to the list, and give the effects that will be drawn."""
        wanted = self._post_effects
        self.post.effects[:] = wanted if _holds_post_effects(wanted) else ()
        return self.post.effects

    def draw_post_effects(self) -> None:
        self.refresh_post_effects()
        self.post.apply(self.world.time, self._canvas.size[0])

    def release(self) -> None:
        self.particles.release()
        self.post.release()


def _is_post_effect(value: object) -> bool:
    """`post.bloom` with no brackets counts, so that the mistake is reported."""
    return isinstance(value, PostEffect) or getattr(value, "__module__", "") == post.__name__


def _holds_post_effects(value: object) -> bool:
    return isinstance(value, list | tuple) and any(map(_is_post_effect, value))

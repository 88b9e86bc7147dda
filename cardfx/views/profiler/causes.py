"""What a frame's time can go on, and which of those made a slow frame slow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import median

from cardfx.audio.sounds import SoundsImpl
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.scripts import ScriptImpl
from cardfx.render.card_sprite_list import CardSpriteListImpl
from cardfx.render.gl import Shader
from cardfx.render.paint_queue import PaintQueue
from cardfx.render.particles.particle_renderer import ParticleRenderer
from cardfx.render.post.post_chain import PostChain
from cardfx.render.ui.glyph_atlas import GlyphAtlas
from cardfx.render.ui.pictures import Pictures
from cardfx.table.moves.presenter import Presenter
from cardfx.table.table_impl import TableImpl

GAME = "the game's own code"
SHADER = "a shader's first use"
RESIZE = "a resize"
COLLECTION = "garbage collection"
GPU = "waiting for the GPU"
DRAWING = "drawing"
ANIMATING = "animating"

METHODS: tuple[tuple[type, str, str], ...] = (
    (Shader, "__init__", SHADER),
    (PaintQueue, "collect", "painting a face"),
    (Pictures, "paint", "painting the table"),
    (GlyphAtlas, "add", "painting text"),
    (CardSpriteListImpl, "prepare", "uploading cards"),
    (TableImpl, "submit", "starting a move"),
    (Presenter, "begin", "starting a move"),
    (Clock, "play", "starting animations"),
    (WorldImpl, "spawn", "spawning cards"),
    (WorldImpl, "update", ANIMATING),
    (ScriptImpl, "resume", GAME),
    (ParticleRenderer, "upload", "particles"),
    (ParticleRenderer, "draw_bursts", "particles"),
    (ParticleRenderer, "draw_trails", "particles"),
    (PostChain, "apply", "post effects"),
    (SoundsImpl, "play", "sound"),
)
"""Each is timed as its cause, less the time of the others that it calls."""

_MOST_NAMED = 3
_LEAST_SHARE = 0.15  # of all that a frame took beyond the usual


def usual_seconds(frames: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Each cause's median over some frames."""
    return {name: median(each.get(name, 0.0) for each in frames) for name in set().union(*frames)}


def blame(frame: Mapping[str, float], usual: Mapping[str, float]) -> dict[str, float]:
    """The few causes that took most beyond their usual time, and by how much; worst first."""
    extra = {name: max(seconds - usual.get(name, 0.0), 0.0) for name, seconds in frame.items()}
    worst = sorted(extra, key=extra.__getitem__, reverse=True)[:_MOST_NAMED]
    least = _LEAST_SHARE * sum(extra.values())
    return {name: extra[name] for name in worst if extra[name] > least}

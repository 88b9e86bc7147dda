"""Compiles in a game's first frame the shaders that would otherwise stall a later one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.render import gl
from cardfx.render.card_shaders import EVERYDAY, FINISH, PEEL, SCENE, card_variant
from cardfx.render.paint_queue import is_live
from cardfx.render.particles import particle_renderer
from cardfx.render.post.render_targets import COPY, GAUSSIAN
from cardfx.render.ui.renderer import ON_CARDS

if TYPE_CHECKING:
    from arcade.gl import Context

_COLD = 0.015  # seconds for the cards' shader; one that the driver has cached takes a fifth of this
_LONGEST = 1.5  # seconds in all, after which the rest wait until they are wanted


def compile_ahead(ctx: Context, finishes: str) -> None:
    """The cards' usual shader; and the others too, if the driver had not cached that one."""
    if not is_live():
        return
    spent = gl.get_shader(ctx, card_variant(EVERYDAY, SCENE, True, "")).compile_seconds
    if spent > _COLD:
        dear = (card_variant(EVERYDAY | FINISH | peel, SCENE, True, finishes) for peel in (0, PEEL))
        for variant in (ON_CARDS, COPY, GAUSSIAN, *particle_renderer.VARIANTS.values(), *dear):
            if spent < _LONGEST:
                spent += gl.get_shader(ctx, variant).compile_seconds

"""`PostChain`: runs a list of post effects over what has been drawn so far."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cardfx.common.frame_timer import TIMER, timed
from cardfx.common.validation import shown
from cardfx.feel import post
from cardfx.feel.post_effect import PostEffect, glsl_type
from cardfx.render import gl
from cardfx.render.arcade_internals import viewport_in_pixels
from cardfx.render.post.render_targets import VERTEX_SHADER, RenderTargets
from cardfx.render.shader_source import ShaderVariant, register_variants, user_code, user_error

if TYPE_CHECKING:
    from arcade.gl import Context

_DEFAULT_RADIUS = 16.0
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


class _Compiled(NamedTuple):
    """An effect's shaders on one context."""

    main: gl.Shader
    prefilter: gl.Shader | None
    blurs: bool


class PostChain:
    """Post effects, in order. With none, it makes no framebuffer and draws nothing.

    It copies the viewport once that is drawn, rather than have the scene drawn elsewhere, so the
    game's cameras, scissors and multisampling work as they do without it.
    """

    def __init__(self) -> None:
        self._effects: list[PostEffect] = []
        self._compiled: dict[PostEffect, _Compiled | None] = {}
        self._targets: RenderTargets | None = None

    @property
    def effects(self) -> list[PostEffect]:
        """The list itself. Assigning one compiles it, and raises a ValueError if that fails."""
        return self._effects

    @effects.setter
    def effects(self, effects: Iterable[PostEffect] | None) -> None:
        if not isinstance(effects, Iterable | None) or isinstance(effects, str):
            raise ValueError(f"post_effects is a list of post effects, not {shown(effects)}")
        wanted = list(effects or ())
        for effect in wanted:
            _compile(gl.current_context(), effect)
        self._effects = wanted

    @property
    def animated(self) -> bool:
        """Whether an effect reads the time, and so changes a picture that is otherwise still."""
        return any(
            _mentions(each, "time") for each in self._effects if isinstance(each, PostEffect)
        )

    def apply(self, time: float, canvas_width: float) -> None:
        """Run the effects over the active viewport, which shows a canvas of this width."""
        if self._effects:
            TIMER.tally("post_effects", len(self._effects))
            self._apply(time, canvas_width)
        else:
            self.release()

    @timed("post effects")
    def _apply(self, time: float, canvas_width: float) -> None:
        ctx = gl.current_context()
        left, bottom, width, height = viewport_in_pixels(ctx)
        targets = self._targets
        if targets is None or targets.ctx is not ctx or targets.size != (width, height):
            self.release()
            targets = self._targets = RenderTargets(ctx, (width, height))
        passes = self._passes(ctx)
        if not passes or min(width, height) < 1:
            return
        ratio = width / canvas_width
        shared = {"time": gl.shader_time(time), "resolution": (width, height), "pixel_ratio": ratio}
        screen, scene = ctx.active_framebuffer, targets.capture(left, bottom)
        with gl.blending(ctx, "replace"):
            for number, (effect, (main, prefilter, blurs)) in enumerate(passes, 1):
                params = effect.params
                for shader in filter(None, (main, prefilter)):
                    shader.set(**shared, **params)
                if blurs:
                    radius = params.get("radius")
                    sigma = ratio * abs(radius if isinstance(radius, float) else _DEFAULT_RADIUS)
                    targets.blur(scene, sigma, prefilter).use(1)
                if number == len(passes):
                    targets.run(main, scene, screen)
                else:
                    target = targets.get(0, number % 2)
                    targets.run(main, scene, target)
                    scene = target.color_attachments[0]

    def release(self) -> None:
        """Free the GPU memory. A later `apply` starts afresh."""
        if self._targets is not None:
            self._targets.release()
            self._targets, self._compiled = None, {}

    def _passes(self, ctx: Context) -> list[tuple[PostEffect, _Compiled]]:
        """The effects that can be drawn. A broken one that was appended to the list warns once."""
        known, self._compiled = self._compiled, {}
        for effect in self._effects:
            if effect not in known:
                try:
                    known[effect] = _compile(ctx, effect)
                except ValueError as error:
                    known[effect] = None
                    warnings.warn(f"{error}\nDrawing without it.", RuntimeWarning, stacklevel=2)
            self._compiled[effect] = known[effect]
        return [(each, compiled) for each in self._effects if (compiled := known[each])]


def _variants(effect: PostEffect) -> Iterator[ShaderVariant]:
    """An effect's main program, and then its prefilter if it has one."""
    params = " ".join(f"uniform {glsl_type(v)} {name};" for name, v in effect.params.items())
    includes = {"params": params, "effect": user_code(effect.glsl)}
    for prefilter in range(2 if _mentions(effect, "before_blur") else 1):
        yield ShaderVariant(
            VERTEX_SHADER,
            "post/effect.frag",
            defines={"PREFILTER": prefilter},
            includes=includes,
            samplers={"scene": 0, "blurred": 1},
        )


def _mentions(effect: PostEffect, name: str) -> bool:
    return name in _words(effect.glsl)


@lru_cache(maxsize=64)
def _words(glsl: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", _COMMENT.sub(" ", glsl)))


def _compile(ctx: Context, effect: object) -> _Compiled:
    if not isinstance(effect, PostEffect):
        hint = f"; call it first: {effect.__name__}()" if hasattr(effect, "__name__") else ""
        raise ValueError(f"post_effects holds post effects, not {shown(effect)}{hint}")
    try:
        main, *prefilter = (gl.get_shader(ctx, variant) for variant in _variants(effect))
    except gl.ShaderError as error:
        cause = user_error(error.log, effect.glsl)
        raise ValueError(f"the post effect does not compile: {cause}") from None
    return _Compiled(main, prefilter[0] if prefilter else None, _mentions(effect, "blurred"))


@register_variants
def _built_in_variants() -> Iterator[ShaderVariant]:
    for make in (post.bloom, post.blur, post.crt, post.vignette):
        yield from _variants(make())

"""`PostEffect`: a shader over the finished picture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cardfx.common.validation import finite, shown, suggest

__all__ = ["PostEffect"]

Value = float | tuple[float, ...]

_TAKEN = ("scene", "blurred", "time", "resolution", "pixel_ratio", "post", "glsl", "params")
_NAME = re.compile(r"(?!gl_|cardfx_|.*__)[A-Za-z]\w*", re.ASCII)


class PostEffect:
    """GLSL that defines ``vec4 post(vec2 uv)``, for a view's `post_effects`.

    `uv` runs from 0 to 1 over the canvas, with y up. The code can read the sampler `scene`,
    `time` in the world's seconds (which wrap at 7,100), `resolution` in pixels, `pixel_ratio`
    (pixels to a canvas pixel) and its params. The sampler `blurred` is the scene, blurred by the
    param `radius` in canvas pixels, after passing through ``vec3 before_blur(vec3 color)`` if that
    is defined.

    Args:
        glsl: The code, with no ``#version`` line.
        params: Numbers, or 2 to 4 of them for a vector, by name. Each is a uniform in the code,
            and an attribute that can be set and tweened.
    """

    __slots__ = ("_glsl", "_params")
    _glsl: str
    _params: dict[str, Value]

    def __init__(self, glsl: str, params: Mapping[str, float | Sequence[float]] | None = None):
        if not isinstance(glsl, str) or not re.search(r"\bpost\s*\(", glsl):
            raise ValueError(f"glsl must define `vec4 post(vec2 uv)`, and is {shown(glsl)}")
        if not isinstance(params, Mapping | None):
            raise ValueError(f"params is a dict of names and numbers, not {shown(params)}")
        for name in params or ():
            if not isinstance(name, str) or not _NAME.fullmatch(name) or name in _TAKEN:
                raise ValueError(
                    f"{shown(name)} cannot name a param; use a GLSL name other than "
                    + ", ".join(_TAKEN)
                )
        values = {name: _value(name, value) for name, value in (params or {}).items()}
        object.__setattr__(self, "_glsl", glsl)
        object.__setattr__(self, "_params", values)

    @property
    def glsl(self) -> str:
        """The code."""
        return self._glsl

    @property
    def params(self) -> dict[str, Value]:
        """A copy of the params, as they are now."""
        return dict(self._params)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._params:
            raise self._unknown(name)
        return self._params[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._params:
            raise self._unknown(name)
        new, kind = _value(name, value), glsl_type(self._params[name])
        if glsl_type(new) != kind:
            raise ValueError(f"{name} is a {kind}, so it cannot be {shown(value)}")
        self._params[name] = new

    def __dir__(self) -> Iterable[str]:
        return (*super().__dir__(), *self._params)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._glsl, self._params)

    def __repr__(self) -> str:
        return f"<PostEffect {self._params}>"

    def _unknown(self, name: str) -> AttributeError:
        return AttributeError(
            f"this post effect has no param {name!r}{suggest(name, self._params)}"
        )


def glsl_type(value: Value) -> str:
    """The type of a param's uniform."""
    return f"vec{len(value)}" if isinstance(value, tuple) else "float"


def _value(name: str, value: Any) -> Value:
    if isinstance(value, str) or not isinstance(value, Sequence):
        return finite(name, value)
    if not 2 <= len(value) <= 4:
        raise ValueError(f"{name} is a number, or 2 to 4 of them, not {shown(value)}")
    return tuple(finite(name, part) for part in value)

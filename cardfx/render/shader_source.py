"""Assembles GLSL from the files in resources/shaders, and lists every program that can be made."""

from __future__ import annotations

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import resources
from typing import Any

import attrs

_INCLUDE = re.compile(r"^[ \t]*#include ([\w/]+)[ \t]*$", re.MULTILINE)
# For OpenGL ES, Arcade changes the version and nothing that a sampler needs.
_HEADER = """#version 330
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp sampler2DArray;
#endif
"""

# Every driver words its errors its own way, so a game's lines are known by their numbers alone.
_USER_LINES, _AFTER_USER_LINES = 20_000, 30_000
_NUMBERED_ERROR = re.compile(r"\d+[:(]([23]\d{4})\)?(?:\(\d+\))?\s*:\s*(.*)")


def _pairs(table: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> tuple[tuple[str, Any], ...]:
    return tuple(dict(table).items())


@cache
def shader_file(name: str) -> str:
    """The text of a file in resources/shaders."""
    text = (resources.files("cardfx.resources") / "shaders" / name).read_text(encoding="utf-8")
    return text.removeprefix("#version 330\n")


@attrs.frozen(cache_hash=True)
class ShaderVariant:
    """All that is needed to compile one program: two files, and what to fill into them.

    ``#include name`` in a file stands for `includes[name]`, or else for the file ``name.glsl``.
    """

    vertex: str
    """A file in resources/shaders, such as ``"cards/card.vert"``."""
    fragment: str
    defines: tuple[tuple[str, Any], ...] = attrs.field(default=(), converter=_pairs)
    """Numbers or bools, by name. Each is a ``#define`` at the top of both shaders."""
    includes: tuple[tuple[str, Any], ...] = attrs.field(default=(), converter=_pairs)
    """Generated GLSL, by the name that includes it."""
    samplers: tuple[tuple[str, Any], ...] = attrs.field(default=(), converter=_pairs)
    """The texture unit of each sampler."""
    fallback: ShaderVariant | None = None
    """A simpler variant to draw with if the driver refuses this one."""

    def __str__(self) -> str:
        settings = " ".join(f"{name}={value + 0}" for name, value in self.defines)
        return f"{self.vertex}+{self.fragment} {settings}".strip()

    def sources(self) -> tuple[str, str]:
        """The vertex and fragment shaders. They are valid as GLSL 330 core and as GLSL ES 3.00."""
        head = _HEADER + "".join(f"#define {key} {value + 0}\n" for key, value in self.defines)
        vertex, fragment = (self._expand(shader_file(f)) for f in (self.vertex, self.fragment))
        return head + vertex, head + fragment

    def _expand(self, text: str) -> str:
        generated = dict(self.includes)

        def included(found: re.Match[str]) -> str:
            if found[1] in generated:
                return str(generated[found[1]])
            return self._expand(shader_file(f"{found[1]}.glsl"))

        return _INCLUDE.sub(included, text)


_Lister = Callable[[], Iterable[ShaderVariant]]
_listers: list[_Lister] = []


def register_variants(lister: _Lister) -> _Lister:
    """Decorates a function, anywhere in this package, that yields all of a renderer's variants."""
    _listers.append(lister)
    return lister


def all_variants() -> list[ShaderVariant]:
    """Every program that the library can assemble."""
    package = importlib.import_module("cardfx.render")
    for module in pkgutil.walk_packages(package.__path__, "cardfx.render."):
        importlib.import_module(module.name)
    return list(dict.fromkeys(variant for lister in _listers for variant in lister()))


def user_code(glsl: str) -> str:
    """A game's own GLSL, marked so that `user_error` can find its lines in a driver's log."""
    return f"#line {_USER_LINES + 1}\n{glsl}\n#line {_AFTER_USER_LINES}\n"


def user_error(log: str, glsl: str) -> str:
    """The first error in a driver's log, told by the lines of `glsl` where it can be."""
    lines = glsl.rstrip().split("\n")
    for number, message in _NUMBERED_ERROR.findall(log):
        if not message.lower().startswith("warning"):
            # An unclosed brace is noticed only in what follows.
            line = min(max(int(number) - _USER_LINES, 1), len(lines))
            return f"line {line}: {message.removeprefix('error: ')}\n    {lines[line - 1].strip()}"
    return log.strip()

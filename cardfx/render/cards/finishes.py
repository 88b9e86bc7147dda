"""Joins the GLSL of any number of finishes into one shader, and checks a game's own."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.arrays import distinct
from cardfx.entities.finish import BUILTIN_FINISHES, Finish, finish_of
from cardfx.render.gl import Shader, ShaderError, free, per_context
from cardfx.render.shader_source import ShaderVariant, user_code, user_error

if TYPE_CHECKING:
    from arcade.gl import Context

    from cardfx.common.arrays import Ints
    from cardfx.render.cards.column_watcher import ColumnWatcher

_MOST_KEPT = 12  # functions in the shader, past which those out of use are left out

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_BRACKETS = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_DECLARED = re.compile(r"(?:\w\s|[\],])\s*([A-Za-z_]\w*)\s*(?=[=;,\[@])")
_TYPE = re.compile(r"float|u?int|bool|[biu]?vec[234]|mat[234](x[234])?|Surface")
_MEMBER = re.compile(r"color|uv|lean|time|seed|mask|aspect|pixels|edge|[xyzwrgbastpq]{1,4}")
_PREFIX = re.compile(r"finish\d+_(?=\w)")


class FinishFunction(NamedTuple):
    """What the shader needs of a finish. Those that differ only in mask or defaults share one."""

    glsl: str
    params: tuple[str, ...]

    @classmethod
    def of(cls, finish: Finish) -> FinishFunction:
        return cls(finish.glsl, tuple(finish.params))


@cache
def builtin_functions() -> tuple[FinishFunction, ...]:
    return tuple(FinishFunction.of(Finish.named(name)) for name in BUILTIN_FINISHES)


def _without_comments(glsl: str) -> str:
    return _COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), glsl)


@cache
def _reads_time(glsl: str) -> bool:
    return re.search(r"\.\s*time\b", _without_comments(glsl)) is not None


def _global_names(glsl: str) -> set[str]:
    """The macros, functions, structs and variables that are declared outside any function."""
    macros = re.findall(r"#\s*define\s+(\w+)", glsl)
    glsl, nested = re.sub(r"#.*", "", glsl), 1
    while nested:
        glsl, nested = _BRACKETS.subn("@", glsl)
    return {*macros, *(name for name in _DECLARED.findall(glsl) if not _TYPE.fullmatch(name))}


def _namespaced(function: FinishFunction, prefix: str) -> str:
    """Its GLSL with `prefix` on each global name, so that two finishes may each have a `noise`."""
    glsl = _without_comments(function.glsl)
    names = _global_names(glsl) | {"finish", *function.params}

    def renamed(found: re.Match[str]) -> str:
        dot, name = found[1], found[2]
        keep = name not in names or (dot and _MEMBER.fullmatch(name))
        return found[0] if keep else dot + prefix + name

    params = "".join(f"float {prefix}{name};\n" for name in function.params)
    return params + user_code(re.sub(r"(\.?)\b([A-Za-z_]\w*)", renamed, glsl))


def dispatch_source(functions: Sequence[FinishFunction], *, masked: bool) -> str:
    """GLSL for ``apply_finish(which, surface, params)``, where `which` counts from 1."""
    sources, calls = [], []
    for which, function in enumerate(functions, 1):
        prefix = f"finish{which}_"
        sources.append(_namespaced(function, prefix))
        params = (f"{prefix}{name} = params[{i}]; " for i, name in enumerate(function.params))
        calls.append(
            f"    if (which == {which}) {{ {''.join(params)}return {prefix}finish(s); }}\n"
        )
    return (
        f"const bool ANY_MASK = {str(masked).lower()};\n{''.join(sources)}"
        f"vec3 apply_finish(int which, Surface s, vec4 params) {{\n{''.join(calls)}"
        "    return s.color;\n}\n"
    )


def check_variant(function: FinishFunction) -> ShaderVariant:
    """A small program that compiles if the finish does."""
    source = dispatch_source([function], masked=False)
    return ShaderVariant(
        "cards/finish_check.vert", "cards/finish_check.frag", includes={"finish_dispatch": source}
    )


def _verdicts(ctx: Context) -> dict[FinishFunction, str | None]:
    return dict.fromkeys(builtin_functions())


def compile_error(ctx: Context, finish: Finish) -> str | None:
    """What is wrong with a finish's GLSL, with the line as its author numbers it; or None."""
    verdicts, function = per_context(ctx, _verdicts), FinishFunction.of(finish)
    if function not in verdicts:
        try:
            free(Shader(ctx, check_variant(function)).program)
            verdicts[function] = None
        except ShaderError as error:
            verdicts[function] = _PREFIX.sub("", user_error(error.log, function.glsl))
            if not re.search(r"\bvec3\s+finish\s*\(", _without_comments(function.glsl)):
                verdicts[function] = "it must define vec3 finish(Surface s)"
    verdict = verdicts[function]
    return verdict and f"the finish {finish.name!r} does not compile: {verdict}"


class FinishTable:
    """The finishes that one world's cards wear, as the functions of its shader."""

    def __init__(self, ctx: Context, columns: ColumnWatcher) -> None:
        self._ctx = ctx
        self._columns = columns
        self._functions: list[FinishFunction] = []
        self._reads_masks = False
        self._warned: set[int] = set()
        self.masked: list[int] = []
        """The numbers of the finishes in use that have a mask."""
        self.reads_time = False
        """Whether one that is in use moves by itself."""
        self.functions: Ints | int = 0
        """Each row's function, or 0 for none."""
        self.source = dispatch_source([], masked=False)

    def refresh(self) -> None:
        if not self._columns.changed(self, ("finish", "id")):
            return
        numbers = self._columns["finish"] * (self._columns["id"] != 0)
        worn = {each: finish_of(each) for each in distinct(numbers[numbers != 0]).tolist()}
        worn = {number: finish for number, finish in worn.items() if self._compiles(number, finish)}
        self.masked = [number for number, finish in worn.items() if finish.mask is not None]
        self.reads_time = any(_reads_time(finish.glsl) for finish in worn.values())
        self.functions = 0
        if not worn:
            return
        wanted = {number: FinishFunction.of(finish) for number, finish in worn.items()}
        self._include(list(wanted.values()))
        lookup = np.zeros(numbers.max() + 1, np.int64)
        lookup[list(wanted)] = [self._functions.index(each) + 1 for each in wanted.values()]
        self.functions = lookup[numbers]

    def _include(self, wanted: list[FinishFunction]) -> None:
        """Any change means a compile in mid-play, so functions stay once they are in."""
        if not set(wanted).isdisjoint(builtin_functions()):
            wanted = [*builtin_functions(), *wanted]
        reads_masks = self._reads_masks or bool(self.masked)
        if set(wanted) <= set(self._functions) and reads_masks == self._reads_masks:
            return
        self._reads_masks = reads_masks
        kept = self._functions if len(self._functions) < _MOST_KEPT else []
        self._functions = list(dict.fromkeys((*kept, *wanted)))
        self.source = dispatch_source(self._functions, masked=reads_masks)

    def _compiles(self, number: int, finish: Finish) -> bool:
        error = compile_error(self._ctx, finish)
        if error and number not in self._warned:
            self._warned.add(number)
            warnings.warn(f"{error}\nIts cards are drawn plain.", RuntimeWarning, stacklevel=2)
        return not error

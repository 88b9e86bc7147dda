"""The checks themselves. Each gives lines of the report."""

from __future__ import annotations

import ctypes
import platform
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import arcade
import numpy as np
from PIL import Image, features

from cardfx.art.text import fonts
from cardfx.render import gl
from cardfx.render.arcade_internals import opengl
from cardfx.render.shader_source import all_variants
from cardfx.tools import machine
from cardfx.tools.check.probes import Screenshot
from cardfx.tools.check.reference_view import CANVAS, ReferenceView
from cardfx.tools.check.scenes import ReferenceScene
from cardfx.tools.stepping.stepper import Stepper

_PIXEL_RATIOS = (1, 1.5)
_MOST_FAULTS = 3  # shown for one scene

# What OpenGL 3.3 promises, and so all that cardfx counts on.
_LIMITS = {
    "MAX_TEXTURE_SIZE": 1024,
    "MAX_ARRAY_TEXTURE_LAYERS": 256,
    "MAX_TEXTURE_IMAGE_UNITS": 16,
    "MAX_VERTEX_TEXTURE_IMAGE_UNITS": 16,
    "MAX_VERTEX_ATTRIBS": 16,
    "MAX_VERTEX_OUTPUT_COMPONENTS": 64,
    "MAX_VERTEX_UNIFORM_COMPONENTS": 1024,
}
_SCRIPTS = {
    "Latin": "Añß",
    "suits": "♠♥♦♣",
    "Greek": "Ωλ",
    "Cyrillic": "Жя",
    "Hebrew": "אש",
    "Arabic": "عب",
    "Devanagari": "कम",
    "Thai": "กม",
    "Chinese": "牌王",
    "Japanese": "あカ",
    "Korean": "한글",
}
_ALWAYS_DRAWN = ("Latin", "suits")
_UNASSIGNED = "\U0010ffff"


class Result(NamedTuple):
    """A line of the report. A note is worth knowing, and is no failure."""

    verdict: Literal["ok", "note", "FAILED"]
    subject: str
    details: tuple[str, ...] = ()


def _judged(subject: str, faults: list[str]) -> Result:
    return Result("FAILED" if faults else "ok", subject, tuple(faults))


def describe_machine(window: arcade.Window) -> dict[str, str]:
    versions = machine.versions("cardfx", "arcade", "pyglet", "numpy", "pillow")
    version = ctypes.string_at(opengl().glGetString(opengl().GL_VERSION)).decode(errors="replace")
    mode = "headless" if window.headless else f"pixel ratio {window.get_pixel_ratio():g}"
    return {
        "Versions": ", ".join(f"{name} {version}" for name, version in versions.items()),
        "System": f"{platform.platform()}, {machine.processor()}",
        "Renderer": f"{window.ctx.info.RENDERER}, by {window.ctx.info.VENDOR}",
        "OpenGL": f"{version}, {mode}",
    }


def check_limits() -> Iterator[Result]:
    api = opengl()
    for name, least in _LIMITS.items():
        value = api.GLint()
        api.glGetIntegerv(getattr(api, f"GL_{name}"), value)
        faults = [f"OpenGL 3.3 promises {least:,}"] if value.value < least else []
        yield _judged(f"{name} is {value.value:,}", faults)


def check_shaders(window: arcade.Window) -> Iterator[Result]:
    variants, refused = all_variants(), 0
    for variant in variants:
        try:
            gl.Shader(window.ctx, variant)
        except gl.ShaderError as error:
            refused += 1
            yield _judged(str(variant), error.log.splitlines()[:8] or ["the driver gave no reason"])
    if refused < len(variants):
        yield Result("ok", f"{len(variants) - refused} of {len(variants)} variants compile")


def check_scene(name: str, scene: ReferenceScene) -> tuple[Result, Image.Image | None]:
    """Draw a scene at each pixel ratio. Also gives the first bad picture, or else the last."""
    for ratio in _PIXEL_RATIOS:
        image, faults = _draw(scene, ratio)
        if faults:
            more = [f"and {len(faults) - _MOST_FAULTS} more"] * (len(faults) > _MOST_FAULTS)
            return _judged(f"{name}, at {ratio:.0%}", faults[:_MOST_FAULTS] + more), image
    return Result("ok", name), image


def _draw(scene: ReferenceScene, ratio: float) -> tuple[Image.Image | None, list[str]]:
    with warnings.catch_warnings():
        # As when a refused shader gives way to a simpler one.
        warnings.simplefilter("error", RuntimeWarning)
        try:
            with Stepper(ReferenceView, size=CANVAS, pixel_ratio=ratio, draw="never") as stepper:
                probes = scene(stepper.view)
                stepper.step()
                image = stepper.screenshot()
                gl_error = stepper.window.ctx.error
        except Exception as error:  # a driver can fail in any way, and the report must go on
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}:{place.lineno}"
            return None, [f"{type(error).__name__} at {where}: {error}"]
    shot = Screenshot(np.asarray(image)[::-1], ratio)
    return image, [fault for fault in (gl_error, *(each.fault(shot) for each in probes)) if fault]


def check_fonts(families: tuple[str, ...]) -> Iterator[Result]:
    """Which scripts the theme's font and those that it falls back on can draw."""
    try:
        font = fonts.find(families, False)
        missing = [script for script, text in _SCRIPTS.items() if not _can_draw(text, font)]
        family = fonts.sized(font, 16).getname()[0]
    except (OSError, ImportError) as error:  # ImportError: a Pillow without FreeType
        yield _judged("loading a font", [f"{type(error).__name__}: {error}"])
        return
    drawn = ", ".join(script for script in _SCRIPTS if script not in missing)
    faults = [f"it lacks {script}" for script in _ALWAYS_DRAWN if script in missing]
    yield _judged(f"{family} and its fallbacks draw {drawn}", faults)
    if missing:
        yield Result("note", f"no installed font has {', '.join(missing)}")
    if not features.check("raqm"):
        yield Result("note", "Pillow has no FriBiDi, so Hebrew and Arabic need cardfx[rtl]")


def _can_draw(text: str, font: str) -> bool:
    """Whether no character comes out as the box that stands for a missing one."""
    for chosen, piece in fonts.runs(text, font, False):
        face = fonts.sized(chosen, 16)
        box = bytes(face.getmask(_UNASSIGNED))
        if any(bytes(face.getmask(character)) == box for character in piece):
            return False
    return True

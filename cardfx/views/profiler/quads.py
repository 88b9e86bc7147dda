"""Rounded boxes and letters in one draw call, so that the overlay barely shows in its own graph."""

from __future__ import annotations

import math
from typing import Any

import arcade
import numpy as np
from arcade.gl import BufferDescription
from PIL import Image, ImageDraw, ImageFont

Color = tuple[float, float, float, float]
Quad = tuple[float, ...]
"""Left, top, width and height in pixels; the letter's texel, or −1 and a radius; the colour."""

_VERTEX = """#version 330
uniform vec2 screen;
in vec2 corner;
in vec4 box;
in vec2 source;
in vec4 color;
out vec2 at;
flat out vec2 size;
flat out vec2 texel;
flat out vec4 ink;
void main() {
    at = corner * box.zw;
    size = box.zw;
    texel = source;
    ink = color;
    gl_Position = vec4(((box.xy + at) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
"""
_FRAGMENT = """#version 330
uniform sampler2D letters;
in vec2 at;
flat in vec2 size;
flat in vec2 texel;
flat in vec4 ink;
out vec4 result;
void main() {
    float cover = 1.0;
    if (texel.x >= 0.0) {
        cover = texelFetch(letters, ivec2(texel + at), 0).r;
    } else if (texel.y > 0.0) {
        vec2 beyond = abs(at - size / 2.0) - size / 2.0 + texel.y;
        cover = clamp(texel.y + 0.5 - length(max(beyond, 0.0)), 0.0, 1.0);
    }
    result = vec4(ink.rgb, 1.0) * ink.a * cover;
}
"""
_FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
MOST_QUADS = 2048


class Quads:
    """Lays out in window units from the top left, and draws at `scale` pixels to a unit."""

    def __init__(self, ctx: arcade.ArcadeContext, scale: float) -> None:
        self.ctx = ctx
        self.scale = scale
        self._side = 384 * math.ceil(scale)
        self._atlas = ctx.texture((self._side, self._side), components=1)
        self._program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._corners = ctx.buffer(data=np.array([0, 0, 1, 0, 0, 1, 1, 1], np.float32).tobytes())
        self._buffer = ctx.buffer(reserve=MOST_QUADS * 40, usage="stream")
        self._geometry = ctx.geometry(
            [
                BufferDescription(self._corners, "2f", ["corner"]),
                BufferDescription(
                    self._buffer, "4f 2f 4f", ["box", "source", "color"], instanced=True
                ),
            ],
            mode=ctx.TRIANGLE_STRIP,
        )
        self._fonts: dict[tuple[int, bool], ImageFont.FreeTypeFont] = {}
        self._letters: dict[tuple[str, int, bool], tuple[float, ...]] = {}
        self._shelf = (0, 0, 0)

    def box(
        self, x: float, y: float, width: float, height: float, color: Color, radius: float = 0
    ) -> Quad:
        left, top, right, bottom = (round(v * self.scale) for v in (x, y, x + width, y + height))
        return (left, top, right - left, max(1, bottom - top), -1, radius * self.scale, *color)

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        color: Color,
        size: int = 12,
        *,
        bold: bool = False,
        right: bool = False,
        room: float = math.inf,
    ) -> list[Quad]:
        """`text` from `x`, or up to it if `right`, cut short to fit in `room`."""
        letters = [self._letter(each, size, bold) for each in text[:60]]
        width = sum(letter[0] for letter in letters)
        if width > room * self.scale and len(text) > 1:
            shorter = text[: len(letters) - 2] + "…"
            return self.text(shorter, x, baseline, color, size, bold=bold, right=right, room=room)
        pen, line = x * self.scale - (width if right else 0), round(baseline * self.scale)
        quads: list[Quad] = []
        for advance, left, top, *picture in letters:
            quads.append((round(pen) + left, line + top, *picture, *color))
            pen += advance
        return quads

    def draw(self, quads: np.ndarray[Any, np.dtype[np.float32]]) -> None:
        ctx, window = self.ctx, self.ctx.window
        quads = quads[:MOST_QUADS]
        self._buffer.orphan()
        self._buffer.write(quads.tobytes())
        self._program["screen"] = window.get_framebuffer_size()
        self._atlas.use(0)
        screen, blend_func = ctx.screen, ctx.blend_func
        viewport, scissor = screen.viewport, screen.scissor
        with screen.activate(), ctx.enabled_only(ctx.BLEND):
            screen.viewport, screen.scissor = (0, 0, window.width, window.height), None
            ctx.blend_func = (ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA)
            self._geometry.render(self._program, vertices=4, instances=len(quads))
            ctx.blend_func = blend_func
            screen.viewport, screen.scissor = viewport, scissor

    def release(self) -> None:
        self._geometry.flush()
        for part in (self._atlas, self._program, self._corners, self._buffer):
            part.delete()

    def _letter(self, letter: str, size: int, bold: bool) -> tuple[float, ...]:
        """Its advance, left, top, width, height and place in the atlas."""
        if (known := self._letters.get((letter, size, bold))) is not None:
            return known
        if (size, bold) not in self._fonts:
            path = arcade.resources.resolve(_FONT.format("Bold" if bold else "Regular"))
            self._fonts[size, bold] = ImageFont.truetype(path, size * self.scale)
        font = self._fonts[size, bold]
        left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
        width, height = right - left, bottom - top
        x, y, tallest = self._shelf
        if x + width > self._side:
            x, y, tallest = 0, y + tallest, 0
        if y + height > self._side or not letter.isprintable():
            width = height = 0
        if width and height:
            image = Image.new("L", (width, height))
            ImageDraw.Draw(image).text((-left, -top), letter, 255, font, anchor="ls")
            self._atlas.write(image.tobytes(), viewport=(x, y, width, height))
            self._shelf = (x + width, y, max(tallest, height))
        known = (font.getlength(letter), left, top, width, height, x, y)
        self._letters[letter, size, bold] = known
        return known

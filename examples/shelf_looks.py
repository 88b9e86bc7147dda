"""The shelf's own shaders: a finish for its charms, and the backdrop that swirls behind them."""

from __future__ import annotations

import arcade
from arcade.gl.geometry import quad_2d_fs

from cardfx import CardView, Finish, Theme

THEME = Theme(
    felt="#3a2a86",
    rail="#0a0718",
    panel="#0c0824b4",
    panel_border="#d8b46e8c",
    muted_text="#c4bce6",
    back_color="#6a1030",
)

STARDUST = Finish(
    "stardust",
    """
    float chance(vec2 cell) { return fract(sin(dot(cell, vec2(41.3, 289.1))) * 45758.5); }

    vec3 finish(Surface s) {
        // One four-pointed star in each cell of a grid, twinkling in its own time.
        vec2 grid = s.uv * vec2(5.0, 7.0) + 0.5 * s.lean, cell = floor(grid);
        vec2 away = abs(fract(grid) - 0.3 - 0.4 * vec2(chance(cell), chance(cell + 7.0)));
        float twinkle = pow(0.5 + 0.5 * sin(2.2 * s.time + 40.0 * chance(cell + s.seed)), 5.0);
        float star = smoothstep(0.56, 0.3, sqrt(away.x) + sqrt(away.y));
        float sweep = pow(0.5 + 0.5 * sin(4.0 * (s.uv.x + s.uv.y + s.lean.x) - 1.3 * s.time), 12.0);
        float sheen = (0.25 * sweep + 0.3 * flare) * (0.3 + s.color.r);
        return s.color + (1.6 * star * (twinkle + flare) + sheen) * vec3(1.0, 0.76, 0.34);
    }
    """,
    params={"flare": 0.0},
)

_WHOLE_SCREEN = """#version 330
in vec2 in_vert;
out vec2 uv;
void main() { uv = 0.5 + 0.5 * in_vert; gl_Position = vec4(in_vert, 0.0, 1.0); }
"""
_STRETCH = """#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 color;
void main() { color = texture(picture, uv); }
"""
_SWIRL = """#version 330
uniform float time, heat;
uniform vec3 felt, rail;
in vec2 uv;
out vec4 color;
void main() {
    vec2 p = (uv - vec2(0.6, 0.5)) * vec2(3.2, 1.8);
    float radius = length(p), turn = 1.3 * radius - 0.07 * time;
    p = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * p;
    for (float i = 1.0; i < 6.0; i++) {
        p += 0.42 / i * sin(1.9 * i * p.yx + 0.3 * time + i * vec2(1.0, 2.3));
    }
    float wave = 3.4 * p.x + 1.7 * p.y, fold = 0.5 + 0.5 * sin(wave);
    float hue = 0.5 + 0.5 * sin(1.3 * p.y - 0.6 * p.x);
    vec3 silk = mix(felt, felt.bgr * vec3(0.75, 0.5, 1.0), hue * hue);
    silk = mix(silk, vec3(0.56, 0.1, 0.12), heat * (0.4 + 0.6 * hue));
    float threads = pow(fold, 40.0) + 0.35 * fold * pow(0.5 + 0.5 * sin(7.0 * wave), 6.0);
    vec3 lit = mix(rail, silk, 0.25 + 0.75 * fold);
    lit += 0.34 * threads * mix(0.6 * felt + 0.2, vec3(1.0, 0.62, 0.1), heat);
    color = vec4(mix(lit, rail, 0.8 * smoothstep(0.6, 2.3, radius)), 1.0);
}
"""


class Backdrop:
    """Silk that turns slowly, and catches fire as `heat` goes from 0 to 1."""

    def __init__(self, view: CardView) -> None:
        self.heat = 0.0
        self._view, ctx = view, view.window.ctx
        self._quad = quad_2d_fs()
        self._swirl = ctx.program(vertex_shader=_WHOLE_SCREEN, fragment_shader=_SWIRL)
        self._stretch = ctx.program(vertex_shader=_WHOLE_SCREEN, fragment_shader=_STRETCH)
        # It is soft, so a small picture will do, and costs little where OpenGL is in software.
        edge = ctx.CLAMP_TO_EDGE
        self._picture = ctx.texture((640, 360), wrap_x=edge, wrap_y=edge)
        self._target = ctx.framebuffer(color_attachments=[self._picture])

    def draw(self) -> None:
        world, theme, swirl = self._view.world, self._view.theme, self._swirl
        swirl["time"], swirl["heat"] = 0.0 if world.reduced_motion else world.time, self.heat
        for name, color in (("felt", theme.felt), ("rail", theme.rail)):
            swirl[name] = arcade.types.Color(*color).normalized[:3]
        with self._target.activate():
            self._quad.render(swirl)
        self._picture.use(0)
        self._quad.render(self._stretch)

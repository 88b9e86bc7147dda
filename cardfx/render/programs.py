"""The card shader's variants, compiled on first use and shared by a context's lists."""

from __future__ import annotations

import re
from importlib import resources
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.render.mipmaps import LEVELS

if TYPE_CHECKING:
    from arcade.gl import Context, Program

PLAIN, HALO, OVERLAY, FINISH = range(4)
"""Tiers of the shader. Each can draw all that those before it can, at a higher price."""

BATCH = 256
"""Cards in one instance. Drivers pay for each instance, and a lone quad leaves lanes idle."""

DEPTH = 32
"""How many cards down the drawing order a card looks for those that share its shadow."""

PAGES_UNIT, COLUMNS_UNIT, ORDER_UNIT, PLACES_UNIT = range(4)


def _source(name: str) -> str:
    text = (resources.files("cardfx.resources") / "shaders" / name).read_text(encoding="utf-8")
    return re.sub(r"#include (\w+)", lambda found: _source(f"{found[1]}.glsl"), text)


class Programs:
    """Draws runs of cards from whatever textures are bound."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._variants: dict[tuple[int, bool, bool], tuple[Program, dict[str, Any]]] = {}
        quads = 4 * np.arange(BATCH)[:, None] + (0, 1, 2, 2, 1, 3)
        self._quads = ctx.geometry(
            index_buffer=ctx.buffer(data=quads.astype(np.uint16).tobytes()), index_element_size=2
        )

    @classmethod
    def of(cls, ctx: Context) -> Programs:
        # Kept on the context, to die with it: a weak table's values would keep their keys alive.
        programs: Programs | None = vars(ctx).get("_cardfx_programs")
        if programs is None:
            programs = vars(ctx)["_cardfx_programs"] = cls(ctx)
        return programs

    def _compile(self, tier: int, tilt: bool, few: bool) -> tuple[Program, dict[str, Any]]:
        defines = {"TIER": tier, "TILT": int(tilt), "BATCH": BATCH, "LEVELS": LEVELS}
        defines["DEPTH"] = DEPTH if few else 0
        program = self._ctx.program(
            vertex_shader=_source("card.vert"),
            fragment_shader=_source("card.frag"),
            defines={name: str(value) for name, value in defines.items()},
        )
        program["pages"] = PAGES_UNIT
        program["columns"] = COLUMNS_UNIT
        program["order"] = ORDER_UNIT
        program["places"] = PLACES_UNIT
        return program, {}

    def warm(self) -> None:
        """Compile the variants that a hover or a glow will want. The textures must be bound."""
        for tier, tilt in ((PLAIN, True), (HALO, False), (HALO, True)):
            if (tier, tilt, True) not in self._variants:
                # Drivers finish compiling at the first draw, so there is one, of no card.
                self.draw(tier, tilt, True, 1, 1, {})

    def draw(
        self, tier: int, tilt: bool, few: bool, first: int, stop: int, uniforms: dict[str, Any]
    ) -> None:
        """One draw call, for places `first` to ``stop - 1`` of the bound order."""
        key = (tier, tilt or tier == FINISH, few)
        if key not in self._variants:
            self._variants[key] = self._compile(*key)
        program, held = self._variants[key]
        for name, value in (*uniforms.items(), ("span", (first, stop))):
            if held.get(name) != value:
                program.set_uniform_safe(name, value)
                held[name] = value
        count = max(stop - first, 1)
        self._quads.render(program, vertices=6 * min(count, BATCH), instances=-(-count // BATCH))

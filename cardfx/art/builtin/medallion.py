"""The round picture on a name plate: enamel, or a player's picture, in a beaded gilt ring."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageOps

from cardfx.art.relief import Relief, mix

if TYPE_CHECKING:
    from cardfx.art.images.picture import Picture

_BOX = (-50.0, -50.0, 100.0, 100.0)
_OUTER, _INNER, _BEADS = 48.5, 39.5, 36


def paint_medallion(
    gilt: tuple[int, ...], enamel: tuple[int, ...], picture: Picture | None, size: tuple[int, int]
) -> Image.Image:
    """RGBA of `size` pixels. A picture fills the ring, and is cropped about its middle."""
    large = 2 * size[0], 2 * size[1]  # the beads would fall between the pixels
    disc, ring = Relief(_BOX, large), Relief(_BOX, large)
    reach = disc.circle(0, 0, 0)
    angle = np.arctan2(disc.y, disc.x)
    rays = 0.05 * np.cos(24 * angle) * reach / _INNER
    shade = 0.05 + 0.45 * (reach / _INNER) ** 2 + disc.y / 260 + rays
    disc.fill(reach - _INNER - 2, mix(mix(enamel, "white", 0.12), "black", shade))
    image = disc.image()
    if picture is not None:
        inner = [round(side * (_INNER + 2) / 50) for side in large]
        scale = max(side / own for side, own in zip(inner, picture.size, strict=True))
        width, height = (max(round(scale * own), 1) for own in picture.size)
        whole = picture.render((width, height))
        framed = Image.new("RGBA", large)
        corner = (large[0] - inner[0]) // 2, (large[1] - inner[1]) // 2
        framed.paste(ImageOps.fit(whole, (inner[0], inner[1])), corner)
        alpha = image.getchannel("A")
        image.alpha_composite(framed)
        image.putalpha(alpha)

    band = np.abs(reach - (_OUTER + _INNER) / 2) - (_OUTER - _INNER) / 2
    ring.fill(band - 1, "black", blur=3, opacity=0.6)
    sheen = 0.5 + 0.5 * np.cos(2 * angle - math.pi / 2)
    ring.fill(
        band, mix(mix(gilt, "#2a1604", 0.55), gilt, 0.35 + 0.65 * sheen), bevel=2.2, gloss=0.7
    )
    along = (angle * _BEADS / math.tau % 1 - 0.5) * math.tau * reach / _BEADS
    beads = np.hypot(along, reach - (_OUTER + _INNER) / 2) - 2.3
    ring.fill(beads - 0.7, "#2a1604", opacity=0.6)
    ring.fill(beads, mix(gilt, "white", 0.2), bevel=2.3, gloss=0.6)
    image.alpha_composite(ring.image())
    return image.convert("RGBa").reduce(2).convert("RGBA")

"""The shoe as two pictures, between which the cards that are leaving it are drawn."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from cardfx.art.builtin.shoe import paint_shoe
from cardfx.art.card_art import art_impl
from cardfx.render.atlas import PAGE
from cardfx.render.mipmaps import MipChain
from cardfx.table.shoe import Shoe, card_pose, waiting_card_size

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.render.ui.renderer import UiRenderer

_SHARPEST = 6.0


class ShoeLayers:
    """Paints the ``"body"``, with the card that waits in it, and the ``"glass"``."""

    def __init__(self) -> None:
        self._boxes: dict[str, tuple[float, ...]] = {}

    def draw(self, layer: str, ui: UiRenderer, shoe: Shoe, art: CardArt, theme: Theme) -> None:
        zoom = min(ui.picture_zoom, _SHARPEST)
        card_size = waiting_card_size(shoe)
        version = theme, zoom, card_size, art, art_impl(art).revision_of("back")
        if layer == "body" and not ui.pictures.has(layer, version):

            def paint() -> dict[str, Image.Image]:
                body, glass = paint_shoe(zoom, theme)
                if card_size:
                    body.alpha_composite(_waiting_card(card_size, art, body.size, zoom))
                return {"body": body, "glass": glass}

            for name, image in (ui.pictures.paint(layer, version, paint) or {}).items():
                left, top, *_ = box = image.getbbox() or (0, 0, 1, 1)
                part = image.crop(box)
                corner = left - image.width / 2, image.height / 2 - top
                self._boxes[name] = tuple(each / zoom for each in (*corner, *part.size))
                ui.pictures.set(name, version, np.array(part.convert("RGBa")))
        dx, dy, width, height = self._boxes[layer]
        ui.pictures.draw(layer, shoe.x + dx, shoe.y + dy, width, height, blend=True)


def _waiting_card(
    card_size: tuple[float, float],
    art: CardArt,
    size: tuple[int, int],
    zoom: float,
) -> Image.Image:
    """The back in the shoe's pose. It is a picture so that `world.cards` stays the game's own."""
    # At the size that the cards themselves ask for, so that it is painted only once.
    mips, pose = MipChain(card_size, PAGE), card_pose(0.0, 0.0)
    back = art.image("back", mips.sizes[int(mips.level(card_size[0] * zoom))])
    cos, sin = math.cos(math.radians(pose["angle"])), math.sin(math.radians(pose["angle"]))
    # From the back's pixels to the shoe's, both with y down, and twice as large to smooth edges.
    turn = np.array([[cos, -sin], [sin, cos]]) @ np.array([[1, 0], [pose["skew_y"], 1]])
    turn = 2 * turn * (pose["scale_x"], pose["scale_y"]) * zoom * card_size / back.size
    centre = np.add(size, 2 * zoom * np.array([pose["x"], -pose["y"]]))
    reach = math.ceil(np.abs(turn).sum(axis=1).max() * max(back.size) / 4) + 1
    left, top = (round(each / 2) - reach for each in centre)
    undo = np.linalg.inv(turn)
    shift = np.divide(back.size, 2) - undo @ (centre - (2 * left, 2 * top))
    card = back.transform(
        (4 * reach, 4 * reach),
        Image.Transform.AFFINE,
        np.column_stack([undo, shift]).ravel().tolist(),
        Image.Resampling.BILINEAR,
    )
    placed = Image.new("RGBA", size)
    placed.paste(card.reduce(2), (left, top))
    return placed

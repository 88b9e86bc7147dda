"""Works out from a deck's pictures its card size and corners, and each face's shape and ground."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import attrs
import numpy as np
from PIL import Image

from cardfx.art.builtin.inks import BLACK, PAPER, Ink
from cardfx.art.card_art_impl import FaceArt
from cardfx.art.images.silhouette import Silhouette, card_box, corner_radius
from cardfx.art.images.source import Size, Source

CARD_HEIGHT = 196


@attrs.frozen
class Picture:
    """One picture of a deck, with what was learnt of it at load."""

    source: Source
    pixels: Size | None
    """None for a drawing, which is sharp at any size."""
    silhouette: Silhouette | None
    """None if it has not been decoded."""


@attrs.frozen(eq=False)
class _OnStock:
    """A picture printed on plain card."""

    source: Source
    stock: Ink

    def render(self, size: Size | None) -> Image.Image:
        ink = self.source.render(size)
        return Image.alpha_composite(Image.new("RGBA", ink.size, self.stock), ink)


def style_faces(pictures: Mapping[str, Picture], playing: Collection[str]) -> dict[str, FaceArt]:
    """Give each picture its shape. Those named in `playing` go on stock if most are bare ink."""
    known = {name: each.silhouette for name, each in pictures.items() if each.silhouette}
    usual = Counter(known.values() or ["card"]).most_common(1)[0][0]
    examined = sorted(known.keys() & playing)
    inked = [name for name in examined if known[name] == "ink"]
    stock = None
    if inked and 2 * len(inked) >= len(examined):
        stock = _stock_for([pictures[name].source for name in inked[:3]])
    faces = {}
    for name, picture in pictures.items():
        source, shape = picture.source, known.get(name, usual)
        if stock and name in playing:
            source, shape = _OnStock(source, stock), "card"
        shape = "alpha" if shape == "ink" else shape
        faces[name] = FaceArt((source,), shape=shape, pixels=picture.pixels)
    return faces


def _stock_for(samples: Sequence[Source]) -> Ink:
    """Paper, unless the ink is too pale to be read on it."""
    pixels = np.array([source.render((64, 64)).convert("LA") for source in samples], np.float64)
    lightness = (pixels[..., 0] * pixels[..., 1]).sum() / max(pixels[..., 1].sum(), 1)
    return BLACK if lightness > 200 else PAPER


def measure(samples: Sequence[Image.Image]) -> tuple[Size, bool, float | None]:
    """From faces of one size: the card size, whether to trim a clear margin, and the corner."""
    sample = samples[0]
    boxes = [box for box in map(card_box, samples) if box]
    # The renderer's edge and shadow follow the picture's bounds, so padding would show.
    trim = len(boxes) == len(samples) and all(
        box != (0, 0, *sample.size)
        and max(abs(a - b) for a, b in zip(box, boxes[0], strict=True)) <= 0.02 * sample.height + 1
        for box in boxes
    )
    if trim:
        sample = sample.crop(boxes[0])
    width, height = sample.size
    if abs(height - CARD_HEIGHT) > 0.05 * CARD_HEIGHT:  # else its own pixels are the sharpest
        width, height = max(1, round(CARD_HEIGHT * width / height)), CARD_HEIGHT
    return (width, height), trim, corner_radius(sample)

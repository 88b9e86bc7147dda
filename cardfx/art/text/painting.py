"""Paints laid-out text with Pillow: whole for a card's face, or by glyphs for the GPU's atlas."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from cardfx.art.text import fonts
from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.art.text.line_breaking import advance
from cardfx.art.text.rich_text import RGBA
from cardfx.art.text.text_layout import Run, TextLayout, icon_box
from cardfx.art.time_slicing import checkpoint


def paint(
    layout: TextLayout,
    zoom: float,
    color: RGBA,
    *,
    icons: Icons = BUILTIN_ICONS,
    outline: float = 0.0,
    outline_color: RGBA = (0, 0, 0, 255),
) -> tuple[Image.Image, int, int]:
    """An RGBA picture of it, and where its top left corner is, in pixels from the layout's."""
    # Small type is drawn enlarged, as hinting would distort its spacing and weight.
    over = 1 if layout.size * zoom >= 40 else 2 if layout.size * zoom >= 10 else 3
    pad = math.ceil((0.4 * layout.size + outline) * zoom) + 1
    size = math.ceil(layout.width * zoom) + 2 * pad, math.ceil(layout.height * zoom) + 2 * pad
    masks: dict[RGBA | None, Image.Image] = {}
    stroke = round(outline * zoom * over * 2) / 2
    pixels = max(1.0, round(layout.size * zoom * over * 8) / 8)
    for edge in (True, False) if stroke else (False,):
        for run in layout.runs:
            if run.icon:
                continue
            checkpoint()
            ink = None if edge else run.color or color
            if ink not in masks:
                masks[ink] = Image.new("L", (size[0] * over, size[1] * over))
            for text, x in _pieces(run):
                draw = _kept_mask if len(text) * pixels**2 < 40_000 else glyph_mask
                mask, left, top = draw(text, run.font, pixels, stroke if edge else 0)
                at = round((x * zoom + pad) * over) + left, round((run.y * zoom + pad) * over) + top
                masks[ink].paste(255, at, mask)
    image = Image.new("RGBA", size)
    for ink, mask in masks.items():
        red, green, blue, alpha = ink or outline_color
        layer = Image.new("RGBA", size, (red, green, blue, 0))
        mask = mask.reduce(over)
        layer.putalpha(mask if alpha == 255 else mask.point([v * alpha // 255 for v in range(256)]))
        image.alpha_composite(layer)
    for run in layout.runs:
        if run.icon:
            left, top, side = (round(length * zoom) for length in icon_box(run))
            image.alpha_composite(icons.image(run.text, max(1, side)), (left + pad, top + pad))
    return image, -pad, -pad


def glyph_mask(
    text: str, font: str, pixels: float, stroke: float = 0.0, widest: float = math.inf
) -> tuple[Image.Image, int, int]:
    """A mask of text in one font, and its top left corner from the start of its baseline."""
    # The margin holds any overhang; asking the font for its bounds would take as long as drawing.
    margin = math.ceil(0.5 * pixels + stroke) + 1
    baseline = margin + math.ceil(pixels)
    width = math.ceil(min(advance(text, font) * pixels * 1.1 + len(text) + 2 * margin, widest))
    mask = Image.new("L", (width, baseline + margin + math.ceil(0.2 * pixels)))
    face = fonts.sized(font, pixels)
    ImageDraw.Draw(mask).text((margin, baseline), text, 255, face, "ls", stroke_width=stroke)
    left, top, _, _ = box = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(box), left - margin, top - baseline


_kept_mask = lru_cache(maxsize=256)(glyph_mask)


def _pieces(run: Run) -> Iterator[tuple[str, float]]:
    """What to draw, and at what x. Latin text goes by words, so that common ones are drawn once."""
    words = re.findall(" +|[^ ]+", run.text) if run.text.isascii() else [run.text]
    widths = [advance(word, run.font) for word in words]
    x, scale = run.x, run.width / (sum(widths) or 1)  # the run is also kerned across its spaces
    for word, width in zip(words, widths, strict=True):
        if not word.isspace():
            yield word, x
        x += width * scale

"""A picture's chain of ever smaller copies, laid side by side in one block of texels.

The levels are half an octave apart, so one bilinear read of the nearest is as sharp and steady
as a trilinear read of the usual chain, at half the price; and a new face is one small upload,
where OpenGL's own mipmaps can be built only for a whole array.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardfx.art.time_slicing import checkpoint
from cardfx.common.arrays import Numbers

LEVELS = 20
OVERSAMPLE = 1.45
"""Texels a pixel in the middle of a level's range. The vertex shader has the same figure."""

_TALLEST = 2432  # texels; anything larger would stall a frame to paint
_DRAFT_COPIES = 3

Texels: TypeAlias = NDArray[np.uint8]
Box: TypeAlias = tuple[int, int, int, int]


class MipChain:
    """The sizes that one shape of card comes in, from level 0, a few texels wide, upward.

    `stretch` makes the shape that many times taller for its width than `card_size`. A level has
    the same area in every shape, so widths here are those of a `card_size` card of equal area.
    """

    def __init__(
        self, card_size: tuple[float, float], page: tuple[int, int], stretch: float = 1.0
    ) -> None:
        width, height = card_size
        # One level suits a card at scale 1 exactly, so that hovers and pulses stay within it.
        side = max(min(width, height), max(width, height) / 4)
        steps = round(2 * np.log2(OVERSAMPLE * side / 4.5))
        self.narrowest: float = OVERSAMPLE * width / 2 ** (steps / 2)
        widths = self.narrowest * 2 ** (np.arange(LEVELS) / 2) / stretch**0.5
        height *= stretch
        self.sizes = [(round(w) or 1, round(w * height / width) or 1) for w in widths.tolist()]
        self.blocks: list[tuple[int, int]] = []
        """For each top level that fits on a page, the size of its block."""
        self.boxes: list[list[Box]] = []
        """For each top level, where levels 0 to itself lie in its block."""
        for top in range(LEVELS):
            block, boxes = self._lay_out(top)
            if block[0] > page[0] or block[1] > min(page[1], _TALLEST):
                break
            self.blocks.append(block)
            self.boxes.append(boxes)
        self.highest = len(self.blocks) - 1
        fits = [(page[0] // w) * (page[1] // h) for w, h in self.blocks]
        self.shares = 1 / np.array(fits + fits[-1:] * (LEVELS - len(fits)))
        """For each top level, the fraction of a page that its block takes."""

    def _lay_out(self, top: int) -> tuple[tuple[int, int], list[Box]]:
        height = self.sizes[top][1] + 2
        gaps: list[list[int]] = []  # x, y and width of the room left under a placed level
        right = 0
        boxes: list[Box] = []
        for w, h in self.sizes[top::-1]:
            gap = next((g for g in gaps if g[2] >= w + 2 and g[1] + h + 2 <= height), None)
            if gap is None:
                gap = [right, 0, w + 2]
                gaps.append(gap)
                right += w + 2
            boxes.append((gap[0] + 1, gap[1] + 1, w, h))
            gaps.append([gap[0] + w + 2, gap[1], gap[2] - w - 2])
            gap[1] += h + 2
            gap[2] = w + 2
        return (right, height), boxes[::-1]

    def level(self, pixels: Numbers, highest: Numbers = None) -> Numbers:
        """The level that the shader reads for a card `pixels` wide, or the highest there is."""
        exact = 2 * np.log2(OVERSAMPLE * np.maximum(pixels, 1e-3) / self.narrowest)
        highest = self.highest if highest is None else highest
        return np.minimum(np.maximum(np.floor(exact + 0.5), 0), highest).astype(np.int64)

    def widest(self, levels: Numbers) -> Numbers:
        """The width in pixels from which `level` gives more than these."""
        return self.narrowest / OVERSAMPLE * 2 ** ((levels + 0.5) / 2)

    def block(self, image: Image.Image, top: int) -> Texels:
        """The premultiplied chain of `image`, each level ringed with a copy of its edge."""
        width, height = self.blocks[top]
        texels = np.zeros((height, width, 4), np.uint8)
        chain = [image.convert("RGBA").convert("RGBa")]
        for x, y, w, h in self.boxes[top][::-1]:
            checkpoint()
            # From two levels up: half the passes, so half the softening.
            source = chain[max(len(chain) - 2, min(len(chain) - 1, 1))]
            chain.append(source.resize((w, h), Image.Resampling.BICUBIC))
            _place(texels, chain[-1], x, y)
        return texels

    def draft(self, image: Image.Image, top: int) -> tuple[Texels, list[Box]]:
        """A quick stand-in for `block`, and its levels' boxes: the image as it is, and halved."""
        (width, height), copies = self.blocks[top], [image.convert("RGBa")]
        while 2 * copies[0].width + 3 * _DRAFT_COPIES > width or copies[0].height + 2 > height:
            if copies[0].size == (1, 1):
                return self.block(image, top), self.boxes[top]
            copies[0] = copies[0].reduce(2)
        # None is needed for a card far smaller than it is now, as there will soon be a new one.
        for _ in range(_DRAFT_COPIES - 1):
            copies.append(copies[-1].reduce(2))
        texels = np.zeros((copies[0].height + 2, sum(c.width + 2 for c in copies), 4), np.uint8)
        boxes, x = [], 1
        for copy in copies:
            _place(texels, copy, x, 1)
            boxes.append((x, 1, *copy.size))
            x += copy.width + 2
        sizes = self.sizes[: top + 1]
        return texels, [next((b for b in boxes if b[2] <= 1.3 * w), boxes[-1]) for w, _ in sizes]


def _place(texels: Texels, image: Image.Image, x: int, y: int) -> None:
    """Copy an image in, ringed with a copy of its edge."""
    width, height = image.size
    part = texels.view(np.uint32)[y - 1 : y + height + 1, x - 1 : x + width + 1, 0]
    part[1:-1, 1:-1] = np.frombuffer(image.tobytes(), np.uint32).reshape(height, width)
    part[0], part[-1] = part[1], part[-2]
    part[:, 0], part[:, -1] = part[:, 1], part[:, -2]

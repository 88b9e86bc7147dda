"""`Source`, which gives a face's pixels at any size, and the one for an image in memory."""

from collections.abc import Hashable
from typing import Protocol

import attrs
from PIL import Image

from cardfx.art.images.decoding import to_rgba
from cardfx.art.images.errors import check_pixels, errors_named

Size = tuple[int, int]


class Source(Hashable, Protocol):
    """Where a face's pixels come from."""

    def render(self, size: Size | None) -> Image.Image:
        """Straight-alpha RGBA at `size`, or at the picture's own."""


@attrs.frozen(eq=False)
class MemorySource:
    """An RGBA image that is already decoded."""

    image: Image.Image

    @classmethod
    def copy_of(cls, image: Image.Image, label: str) -> "MemorySource":
        """A checked copy of a Pillow image in any mode. Errors name its file, or else `label`."""
        with errors_named(getattr(image, "filename", None) or label):
            check_pixels(image.size)
            return cls(to_rgba(image))

    def render(self, size: Size | None) -> Image.Image:
        return resample(self.image, size or self.image.size)


def resample(image: Image.Image, size: Size) -> Image.Image:
    """Scale an RGBA image in premultiplied space, so clear pixels lend no colour."""
    if image.size == size:
        return image
    work, how = image.convert("RGBa"), Image.Resampling.LANCZOS
    zoom = min(size[0] / image.width, size[1] / image.height)
    if zoom >= 2 and max(image.size) <= 128 and image.getcolors(48):
        # Pixel art keeps its hard edges.
        whole = int(zoom) + 1
        work = work.resize((image.width * whole, image.height * whole), Image.Resampling.NEAREST)
        how = Image.Resampling.HAMMING
    elif zoom > 1:
        how = Image.Resampling.BICUBIC  # Lanczos rings round enlarged line art
    return work.resize(size, how, reducing_gap=3.0).convert("RGBA")

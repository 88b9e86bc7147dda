"""`Picture`: one checked image, such as an avatar, that can be painted at any size."""

from __future__ import annotations

import os
from functools import lru_cache

import attrs
from PIL import Image

from cardfx.art.images.frames import read_frames
from cardfx.art.images.image_file import FileSource, find_image
from cardfx.art.images.source import Size, Source


@attrs.frozen(eq=False)
class Picture:
    """It equals only itself, so it can be the key of what is painted from it."""

    source: Source
    size: Size
    """In its own pixels."""

    @classmethod
    def read(cls, picture: object, label: str) -> Picture:
        """The first frame of a path, a Pillow image or a texture. Errors call it `label`."""
        if isinstance(picture, str | os.PathLike):
            # A list of many rows with the same icon reads it, and paints it, once.
            file = find_image(picture).label
            status = os.stat(file)
            return _read_file(file, status.st_mtime_ns, status.st_size)
        return _read(picture, label)

    def render(self, size: Size) -> Image.Image:
        """Straight-alpha RGBA."""
        return self.source.render(size)


def _read(picture: object, label: str) -> Picture:
    frames = read_frames(picture, label)
    source = frames.sources[0]
    return Picture(
        source, source.size if isinstance(source, FileSource) else frames.pixels or (1, 1)
    )


@lru_cache(maxsize=32)
def _read_file(file: str, *version: int) -> Picture:
    return _read(file, file)

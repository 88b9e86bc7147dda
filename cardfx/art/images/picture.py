"""`Picture`: one checked image, such as an avatar, that can be painted at any size."""

from __future__ import annotations

import attrs
from PIL import Image

from cardfx.art.images.frames import read_frames
from cardfx.art.images.image_file import FileSource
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
        frames = read_frames(picture, label)
        source = frames.sources[0]
        return cls(
            source, source.size if isinstance(source, FileSource) else frames.pixels or (1, 1)
        )

    def render(self, size: Size) -> Image.Image:
        """Straight-alpha RGBA."""
        return self.source.render(size)

"""One image file: checked when it is loaded, decoded only when it is seen."""

import io
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

import attrs
from PIL import Image

from cardfx.art.images.decoding import RASTER_SUFFIXES, open_header, to_rgba, upright_size
from cardfx.art.images.errors import errors_named
from cardfx.art.images.png import verify_png
from cardfx.art.images.silhouette import card_box
from cardfx.art.images.source import Size, resample
from cardfx.art.images.svg import SVG_SUFFIXES, read_svg
from cardfx.art.resource_paths import resolve
from cardfx.common.config_files import MissingFileError

IMAGE_SUFFIXES = RASTER_SUFFIXES | SVG_SUFFIXES
_SVG_HEIGHT = 588


@attrs.frozen(eq=False)
class ImageFile:
    """A file that should be an image: on disk, in a zip or in memory."""

    label: str
    """What errors call it."""
    open: Callable[[], IO[bytes]]
    suffix: str
    length: int
    """In bytes."""

    @classmethod
    def on_disk(cls, path: Path) -> "ImageFile":
        length = os.path.getsize(path) if os.path.exists(path) else 0
        return cls(str(path), lambda: path.open("rb"), path.suffix.lower(), length)

    @classmethod
    def from_bytes(cls, label: str, data: bytes, suffix: str) -> "ImageFile":
        return cls(label, partial(io.BytesIO, data), suffix, len(data))

    def in_memory(self) -> "ImageFile":
        """A copy that no longer needs the file."""
        with errors_named(self.label), self.open() as stream:
            return self.from_bytes(self.label, stream.read(self.length), self.suffix)

    def source(self) -> "FileSource":
        """Read the header, or raise a `ValueError` that names the file."""
        with errors_named(self.label), self.open() as stream:
            if self.suffix in SVG_SUFFIXES:
                svg = read_svg(stream)
                for data in svg.embedded:
                    open_header(io.BytesIO(data), len(data), "")
                across, down = svg.size()
                return FileSource(self, (max(1, round(across)), max(1, round(down))), across / down)
            width, height = upright_size(open_header(stream, self.length, self.suffix))
            return FileSource(self, (width, height), width / height)


def find_image(path: object) -> ImageFile:
    """The file at a path or an Arcade resource handle, or a `ValueError` that names it."""
    file = resolve(path)
    if not os.path.exists(file):
        raise MissingFileError(f"{file}: there is no such file; check the path")
    if not file.is_file():
        raise ValueError(f"{file}: it is not a file; name one image")
    return ImageFile.on_disk(file)


@attrs.frozen(eq=False)
class FileSource:
    """An image file whose header is sound. It holds no pixels."""

    file: ImageFile
    size: Size
    """In pixels, once turned upright."""
    aspect: float
    trim: bool = False
    """Whether a clear margin round the card is cut off."""

    @property
    def is_vector(self) -> bool:
        return self.file.suffix in SVG_SUFFIXES

    @property
    def pixels(self) -> Size | None:
        """The size past which it has no more detail; None for a drawing."""
        return None if self.is_vector else self.size

    def check(self, *, decode: bool) -> Image.Image | None:
        """Raise a `ValueError` that names the file if it is corrupt or cut short.

        Without `decode`, a PNG is judged by its checksums and a WebP by its lengths. Returns
        what was decoded, if anything, in any mode and at any size.
        """
        file = self.file
        with errors_named(file.label), file.open() as stream:
            if self.is_vector:
                return read_svg(stream).draw((128, 128))
            image = open_header(stream, file.length, file.suffix)
            if image.format == "PNG":
                with file.open() as again:
                    verify_png(again)
            if not decode and image.format in ("PNG", "WEBP"):
                return None
            image.draft(None, (1, 1))
            image.load()
            return image

    def render(self, size: Size | None) -> Image.Image:
        file = self.file
        with errors_named(file.label), file.open() as stream:
            if self.is_vector:
                wanted = size or (round(_SVG_HEIGHT * self.aspect), _SVG_HEIGHT)
                # Larger where a margin will go, so that trimming costs no sharpness.
                zoom = 2 if size and self.trim and max(size) <= 2000 else 1
                image = read_svg(stream).draw((wanted[0] * zoom, wanted[1] * zoom))
            else:
                opened = open_header(stream, file.length, file.suffix)
                if size:
                    opened.draft(None, (2 * max(size),) * 2)
                image = to_rgba(opened)
            if self.trim and (box := card_box(image)):
                image = image.crop(box)
            return resample(image, size or image.size)

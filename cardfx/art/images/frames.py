"""Reads a picture in any of the forms that a game may give it, as one or more frames."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack

import attrs
from PIL import Image

from cardfx.art.images.decoding import open_header
from cardfx.art.images.errors import MAX_PIXELS, ImageError, check_pixels, errors_named
from cardfx.art.images.image_file import find_image
from cardfx.art.images.source import MemorySource, Size, Source

MAX_FRAMES = 1024
_KEPT_BYTES = 1 << 20  # a file this small is kept as it was read, so that it may go
_ANIMATED_FORMATS = ("GIF", "WEBP", "PNG")
# Arcade flips and turns a texture by the order of its corners, and leaves its image as it was.
_TEXTURE_TURNS = {
    "1032": Image.Transpose.FLIP_LEFT_RIGHT,
    "2301": Image.Transpose.FLIP_TOP_BOTTOM,
    "3210": Image.Transpose.ROTATE_180,
    "1302": Image.Transpose.ROTATE_90,
    "2031": Image.Transpose.ROTATE_270,
    "0213": Image.Transpose.TRANSPOSE,
    "3120": Image.Transpose.TRANSVERSE,
}


@attrs.frozen
class Frames:
    """A picture's frames, in order."""

    sources: tuple[Source, ...]
    pixels: Size | None
    """The size of each; None if all are drawings, which are sharp at any size."""


def read_frames(picture: object, label: str) -> Frames:
    """Check and copy a path, a Pillow image, an `arcade.Texture`, or a list of them.

    An animated image gives all its frames. Errors name the file, or else `label`.
    """
    is_list = isinstance(picture, list | tuple)
    parts = list(picture) if isinstance(picture, list | tuple) else [picture]
    if not parts:
        raise ValueError(f"{label} is an empty list; give at least one frame")
    with errors_named(label):
        _check_count(len(parts), (0, 0))
    sources: list[Source] = []
    first, has_pixels = None, False
    for at, part in enumerate(parts):
        where = f"item {at} of {label}" if is_list else label
        for source, size, is_vector in _frames_of(part, where, before=len(sources)):
            if size != (first := first or size):
                raise ValueError(
                    f"{where} is {size[0]}×{size[1]}, but the first frame is "
                    f"{first[0]}×{first[1]}; give frames of one size"
                )
            sources.append(source)
            has_pixels |= not is_vector
    return Frames(tuple(sources), first if has_pixels else None)


def _frames_of(part: object, label: str, before: int) -> Iterator[tuple[Source, Size, bool]]:
    with ExitStack() as files:
        if isinstance(part, str | os.PathLike):
            file = find_image(part)
            source = (file.in_memory() if file.length <= _KEPT_BYTES else file).source()
            label, count = file.label, 1
            with errors_named(label):
                if not source.is_vector:
                    stream = files.enter_context(source.file.open())
                    image = open_header(stream, file.length, file.suffix)
                    count = _frame_count(image)
                _check_count(before + count, source.size if count > 1 else (0, 0))
            if count == 1:
                source.check(decode=True)
                yield source, source.size, source.is_vector
                return
        else:
            image = _image_of(part, label)
            with errors_named(label):
                count = _frame_count(image)
                check_pixels(image.size)
                _check_count(before + count, image.size)
            if count > 1:
                files.callback(image.seek, 0)  # the game's image is left as it was
        for index in range(count):
            if count > 1:
                with errors_named(label):
                    image.seek(index)
            frame = MemorySource.copy_of(image, label)
            yield frame, frame.image.size, False


def _image_of(part: object, label: str) -> Image.Image:
    if isinstance(part, Image.Image):
        return part
    if not isinstance(image := getattr(part, "image", None), Image.Image):
        raise ValueError(
            f"{label} must be a path, a Pillow image, an arcade.Texture or a list of them, "
            f"not {type(part).__name__}"
        )
    corners = str(getattr(part, "atlas_name", "")).rpartition("|")[2]
    turn = _TEXTURE_TURNS.get(re.sub(r"\D", "", corners))
    return image.copy() if turn is None else image.transpose(turn)


def _frame_count(image: Image.Image) -> int:
    # An image that the game has wound on to a later frame means that frame alone.
    if image.format not in _ANIMATED_FORMATS or image.tell() != 0:
        return 1
    try:
        return int(getattr(image, "n_frames", 1))
    except ValueError:  # its file is closed, so only the frame that was loaded is left
        return 1


def _check_count(count: int, size: Size) -> None:
    if count > MAX_FRAMES:
        raise ImageError(f"{count:,} frames are over the limit of 1,024; drop some")
    if count * size[0] * size[1] > MAX_PIXELS:
        raise ImageError(
            f"{count:,} frames of {size[0]}×{size[1]} are over the limit of 64 megapixels in all; "
            "scale them down, or drop some"
        )

"""Opens a raster image safely, and converts any mode to upright sRGB with straight alpha."""

import contextlib
import io
import struct
from collections.abc import Callable
from typing import IO

import numpy as np
from PIL import Image, ImageOps
from PIL.ExifTags import Base

from cardfx.art.images.errors import MAX_PIXELS, ImageError, check_pixels
from cardfx.art.images.png import PNG_SIGNATURE, without_damaged_chunks

RASTER_SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff"}
)
# TGA has no signature, so it is tried last, and only for files that claim it.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
_METADATA_BYTES = 32 << 20


def open_header(stream: IO[bytes], length: int, suffix: str) -> Image.Image:
    """Read the header. `Image.open` would try every format, and apply its own size limit."""
    head = stream.read(48)
    stream.seek(0)
    size = _stated_size(head)
    if size:
        check_pixels(size)
    # Pillow reads whole chunks into memory, and no pixel takes more than eight bytes.
    if length > 9 * (size[0] * size[1] if size else MAX_PIXELS) + _METADATA_BYTES:
        raise ImageError(f"at {length:,} bytes it is far larger than its pixels; export it again")
    if head.startswith(PNG_SIGNATURE):
        stream = without_damaged_chunks(stream)
    Image.preinit()
    for name in _FORMATS if suffix == ".tga" else _FORMATS[:-1]:
        if name not in Image.OPEN:
            Image.init()
        factory, accept = Image.OPEN[name]
        if accept is None or accept(head) is True:
            image = factory(stream, "")
            check_pixels(image.size)
            return image
    if head.startswith(b"version https://git-lfs"):
        raise ImageError("it is a Git LFS pointer, not the image; run 'git lfs pull'")
    cause = "it is corrupt, or not an image" if head else "the file is empty"
    raise ImageError(f"{cause}; export it again as PNG, JPEG or WebP")


def _stated_size(head: bytes) -> tuple[int, int] | None:
    """The size of a PNG or a WebP, whose readers spend memory before they tell it."""
    if len(head) >= 24 and head[12:16] == b"IHDR":
        return int.from_bytes(head[16:20]), int.from_bytes(head[20:24])
    if len(head) < 30 or head[8:12] != b"WEBP":
        return None
    if head[12:16] == b"VP8X":
        return int.from_bytes(head[24:27], "little") + 1, int.from_bytes(head[27:30], "little") + 1
    if head[12:16] == b"VP8L":
        bits = int.from_bytes(head[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack("<HH", head[26:30])
    return width & 0x3FFF, height & 0x3FFF


def upright_size(image: Image.Image) -> tuple[int, int]:
    """The size that `to_rgba` will give, without decoding the image."""
    # A PNG's own getexif() would decode it, and a TIFF's size is upright already.
    if image.format != "TIFF" and _orientation(image, Image.Image.getexif) >= 5:
        return image.height, image.width
    return image.size


def to_rgba(image: Image.Image) -> Image.Image:
    """A new, upright, 8-bit sRGB image with straight alpha, from an image in any mode."""
    image.load()
    orientation = _orientation(image, type(image).getexif)
    if image.mode == "F" or image.mode.startswith("I"):
        result = _from_deep_grey(image)
    elif image.mode == "La":
        result = image.convert("LA").convert("RGBA")
    else:
        result = _to_srgb(image).convert("RGBA")
    result.info = {}
    result.getexif()[Base.Orientation] = orientation
    ImageOps.exif_transpose(result, in_place=True)
    return result


def _orientation(image: Image.Image, read: Callable[[Image.Image], Image.Exif]) -> int:
    try:
        value = read(image).get(Base.Orientation)
    except Exception:  # spoilt EXIF does not spoil the pixels
        return 1
    return value if isinstance(value, int) and 1 <= value <= 8 else 1


def _from_deep_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns 16-bit grey white."""
    values = np.nan_to_num(np.asarray(image, np.float32))
    top = float(values.max())
    if image.mode == "F" and top <= 1:
        white = 1
    else:
        white = 65535 if image.mode.startswith("I;16") or top > 255 else 255
    grey = np.clip(values * (255 / white) + 0.5, 0, 255).astype(np.uint8)
    result = Image.fromarray(grey).convert("RGBA")
    if isinstance(clear := image.info.get("transparency"), int):
        result.putalpha(Image.fromarray((values != clear).astype(np.uint8) * np.uint8(255)))
    return result


def _to_srgb(image: Image.Image) -> Image.Image:
    if not (profile := image.info.get("icc_profile")):
        return image
    from PIL import ImageCms

    # As in a browser, a profile that cannot be read is passed over.
    with contextlib.suppress(ImageCms.PyCMSError, OSError, ImportError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "srgb" not in ImageCms.getProfileDescription(source).lower():
            # A profile converts colours alone: not a palette, nor any kind of transparency.
            clear = image.convert("RGBA") if image.has_transparency_data else None
            mode = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space.strip(), "RGB")
            colors, srgb = (clear or image).convert(mode), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(colors, source, srgb, outputMode="RGB") or colors
            image.info = {}
            if clear:
                image.putalpha(clear.getchannel("A"))
    return image

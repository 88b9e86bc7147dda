"""One image file: checked when it is loaded, decoded only when it is seen."""

import contextlib
import io
import struct
from collections.abc import Callable, Iterator
from typing import IO, Protocol

import attrs
import numpy as np
from PIL import Image, ImageFile, ImageOps

from cardfx.art.svg import SVG_SUFFIXES, render_svg, svg_size

MAX_PIXELS = 64_000_000
RASTER_SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff"}
)
IMAGE_SUFFIXES = RASTER_SUFFIXES | SVG_SUFFIXES
# TGA has no signature, so it is tried last, and only for files that claim it.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
_ORIENTATION = 0x0112

Size = tuple[int, int]
Opener = Callable[[], IO[bytes]]


class Source(Protocol):
    """Where a face's pixels come from."""

    def render(self, size: Size | None) -> Image.Image:
        """Straight-alpha RGBA at `size`, or at the picture's own."""


@attrs.frozen(eq=False)
class Held:
    """A picture that is already decoded."""

    image: Image.Image

    def render(self, size: Size | None) -> Image.Image:
        return resample(self.image, size or self.image.size)


@attrs.frozen(eq=False)
class Picture:
    """A file known to be a sound image."""

    label: str
    open: Opener
    suffix: str
    size: Size
    """In pixels, once turned upright."""
    trim: bool = False
    """Whether a clear margin round the card is cut off."""

    def render(self, size: Size | None) -> Image.Image:
        with _named(self.label), self.open() as stream:
            if self.suffix in SVG_SUFFIXES:
                height = size[1] if size else self.size[1]
                width = max(1, round(height * self.size[0] / self.size[1]))
                # Twice over, so that trimming and a change of shape cost no sharpness.
                scale = 2 if size and (self.trim or width != size[0]) else 1
                check_pixels((width * scale, height * scale))
                image = render_svg(stream, (width * scale, height * scale))
            else:
                opened = _open(stream, self.suffix)
                if size:
                    opened.draft(None, (2 * max(size),) * 2)
                image = to_rgba(opened)
            if self.trim and (box := card_box(image)):
                image = image.crop(box)
            return resample(image, size or image.size)


def examine(label: str, opener: Opener, suffix: str, *, decode: bool = True) -> Picture:
    """Check a file, or raise a `ValueError` that names it. No pixels are kept.

    Without `decode`, a PNG is judged by its checksums, which is many times faster.
    """
    with _named(label):
        with opener() as stream:
            if suffix in SVG_SUFFIXES:
                return Picture(label, opener, suffix, svg_size(stream))
            image = _open(stream, suffix)
            size = image.size
            # A PNG's getexif() would decode it, to look behind the pixels.
            if Image.Image.getexif(image).get(_ORIENTATION) in (5, 6, 7, 8):
                size = size[::-1] if image.format != "TIFF" else size
            if image.format == "PNG":
                image.verify()
            else:
                image.draft(None, (1, 1))
                image.load()
        if decode and image.format == "PNG":
            with opener() as stream:
                _open(stream, suffix).load()
    return Picture(label, opener, suffix, size)


def check_pixels(size: Size) -> None:
    """Refuse an image with no pixels, or too many."""
    if min(size) < 1:
        raise Refusal("the image is empty; give one at least a pixel wide and high")
    if size[0] * size[1] > MAX_PIXELS:
        raise Refusal(f"{size[0]}×{size[1]} is over the limit of 64 megapixels; scale it down")


class Refusal(ValueError):
    """A fault that already states its cause and mend."""


@contextlib.contextmanager
def _named(label: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, ImportError) as error:
        raise ValueError(f"{label}: {error}") from None
    except MemoryError:
        raise ValueError(f"{label}: there is not enough memory for it; scale it down") from None
    except (FileNotFoundError, PermissionError) as error:
        raise ValueError(f"{label}: {error.strerror}; put a readable image there") from None
    except Exception as error:  # decoders and archives raise a dozen unrelated kinds
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise ValueError(f"{label}: the image is corrupt ({cause}); export it again") from error


def _open(stream: IO[bytes], suffix: str) -> ImageFile.ImageFile:
    """Read the header. `Image.open` would try every format, and apply its own size limit."""
    head = stream.read(48)
    stream.seek(0)
    if head[8:12] == b"WEBP" and len(head) >= 30:
        check_pixels(_webp_size(head))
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
        raise Refusal("it is a Git LFS pointer, not the image; run 'git lfs pull'")
    cause = "it is corrupt, or not an image" if head else "the file is empty"
    raise Refusal(f"{cause}; export it again as PNG, JPEG or WebP")


def _webp_size(head: bytes) -> Size:
    """Read here because libwebp sets aside the whole canvas on opening."""
    if head[12:16] == b"VP8X":
        return int.from_bytes(head[24:27], "little") + 1, int.from_bytes(head[27:30], "little") + 1
    if head[12:16] == b"VP8L":
        bits = int.from_bytes(head[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack("<HH", head[26:30])
    return width & 0x3FFF, height & 0x3FFF


def to_rgba(image: Image.Image) -> Image.Image:
    """A new, upright, 8-bit sRGB image with straight alpha, from an image in any mode."""
    image.load()
    if image.getexif().get(_ORIENTATION, 1) != 1:
        image = ImageOps.exif_transpose(image) or image
    if image.mode == "F" or image.mode.startswith("I"):
        result = _from_deep_grey(image)
    elif image.mode == "La":
        result = image.convert("LA").convert("RGBA")
    else:
        result = _to_srgb(image).convert("RGBA")
    result.info = {}
    return result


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
    profile = image.info.get("icc_profile")
    if not profile or image.mode not in ("CMYK", "RGB", "RGBA") or "transparency" in image.info:
        return image
    from PIL import ImageCms

    # As in a browser, a profile that cannot be read is passed over.
    with contextlib.suppress(ImageCms.PyCMSError, OSError, ImportError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "srgb" not in ImageCms.getProfileDescription(source).lower():
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    return image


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


def card_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The bounds of the solid, card-shaped part of an RGBA image; `None` for a cut-out figure."""
    solid = image.getchannel("A").point([0] * 128 + [255] * 128)
    box = solid.getbbox()
    if box is None:
        return None
    area = (box[2] - box[0]) * (box[3] - box[1])
    is_card = solid.histogram()[255] >= 0.95 * area and area >= 0.4 * image.width * image.height
    return box if is_card else None


def corner_radius(image: Image.Image) -> float | None:
    """The radius of a card's own corners as a fraction of its width; `None` if they are square."""
    if card_box(image) is None:
        return None
    alpha = np.asarray(image.getchannel("A"), np.float32) / 255
    reach = max(2, min(image.size) // 4)
    clear = 1 - alpha[: reach + 1, : reach + 1]
    # A soft edge is clear all along the side, and is no part of the corner.
    missing = clear.sum() - (reach + 1) * (clear[-1].sum() + clear[:, -1].sum())
    # A corner of radius r takes r²(1 − π/4) from its square.
    radius = float(np.sqrt(max(missing, 0) / (1 - np.pi / 4))) / image.width
    return min(radius, 0.25) if radius >= 0.01 else None

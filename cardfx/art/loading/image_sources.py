"""One image file: checked when it is loaded, decoded only when it is seen."""

import contextlib
import io
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Protocol

import attrs
import numpy as np
from PIL import Image

from cardfx.art.loading.svg import SVG_SUFFIXES, Refusal, read_svg

MAX_FACES = 10_000
MAX_PIXELS = 64_000_000
RASTER_SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff"}
)
IMAGE_SUFFIXES = RASTER_SUFFIXES | SVG_SUFFIXES
# TGA has no signature, so it is tried last, and only for files that claim it.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SVG_HEIGHT = 588
_METADATA_BYTES = 32 << 20

Size = tuple[int, int]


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


def hold(image: Image.Image, label: str) -> Held:
    """A checked copy of a Pillow image."""
    with _named(getattr(image, "filename", None) or label):
        check_pixels(image.size)
        return Held(to_rgba(image))


@attrs.frozen(eq=False)
class ImageFile:
    """A file that should be an image, on disk or in a zip."""

    label: str
    open: Callable[[], IO[bytes]]
    suffix: str
    length: int
    """In bytes."""

    def kept(self) -> "ImageFile":
        """The same file, read into memory."""
        with _named(self.label), self.open() as stream:
            return attrs.evolve(self, open=partial(io.BytesIO, stream.read(self.length)))

    def picture(self) -> "Picture":
        """Read the header, or raise a `ValueError` that names the file."""
        with _named(self.label), self.open() as stream:
            if self.suffix in SVG_SUFFIXES:
                drawing = read_svg(stream)
                for data in drawing.embedded:
                    _open(io.BytesIO(data), len(data), "")
                across, down = drawing.size()
                return Picture(self, (max(1, round(across)), max(1, round(down))), across / down)
            image = _open(stream, self.length, self.suffix)
            width, height = image.size
            # A PNG's own getexif() would decode it, and a TIFF's size is upright already.
            if image.format != "TIFF" and _orientation(image, Image.Image.getexif) >= 5:
                width, height = height, width
            return Picture(self, (width, height), width / height)


@attrs.frozen(eq=False)
class Picture:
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

    def check(self, *, decode: bool) -> None:
        """Raise a `ValueError` that names the file if it is corrupt or cut short.

        Without `decode`, a PNG is judged by its checksums and a WebP by its lengths.
        """
        file = self.file
        with _named(file.label):
            with file.open() as stream:
                if self.is_vector:
                    read_svg(stream).draw((128, 128))
                    return
                image = _open(stream, file.length, file.suffix)
                if image.format == "PNG":
                    image.verify()
                elif decode or image.format != "WEBP":
                    image.draft(None, (1, 1))
                    image.load()
            if decode and image.format == "PNG":
                with file.open() as stream:
                    _open(stream, file.length, file.suffix).load()

    def render(self, size: Size | None) -> Image.Image:
        file = self.file
        with _named(file.label), file.open() as stream:
            if self.is_vector:
                wanted = size or (round(_SVG_HEIGHT * self.aspect), _SVG_HEIGHT)
                # Larger where a margin will go, so that trimming costs no sharpness.
                zoom = 2 if size and self.trim and max(size) <= 2000 else 1
                image = read_svg(stream).draw((wanted[0] * zoom, wanted[1] * zoom))
            else:
                opened = _open(stream, file.length, file.suffix)
                if size:
                    opened.draft(None, (2 * max(size),) * 2)
                image = to_rgba(opened)
            if self.trim and (box := card_box(image)):
                image = image.crop(box)
            return resample(image, size or image.size)


def check_pixels(size: Size) -> None:
    """Refuse an image with no pixels, or too many."""
    if min(size) < 1:
        raise Refusal("the image is empty; give one at least a pixel wide and high")
    if size[0] * size[1] > MAX_PIXELS:
        raise Refusal(f"{size[0]}×{size[1]} is over the limit of 64 megapixels; scale it down")


@contextlib.contextmanager
def _named(label: str) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise ValueError(f"{label}: {error}") from None
    except MemoryError:
        raise ValueError(f"{label}: there is not enough memory for it; scale it down") from None
    except (FileNotFoundError, PermissionError) as error:
        raise ValueError(f"{label}: {error.strerror}; put a readable image there") from None
    except Exception as error:  # decoders and archives raise a dozen unrelated kinds
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise ValueError(f"{label}: the image is corrupt ({cause}); export it again") from error


def _open(stream: IO[bytes], length: int, suffix: str) -> Image.Image:
    """Read the header. `Image.open` would try every format, and apply its own size limit."""
    head = stream.read(48)
    stream.seek(0)
    size = _stated_size(head)
    if size:
        check_pixels(size)
    # Pillow reads whole chunks into memory, and no pixel takes more than eight bytes.
    if length > 9 * (size[0] * size[1] if size else MAX_PIXELS) + _METADATA_BYTES:
        raise Refusal(f"at {length:,} bytes it is far larger than its pixels; export it again")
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


def _stated_size(head: bytes) -> Size | None:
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


def to_rgba(image: Image.Image) -> Image.Image:
    """A new, upright, 8-bit sRGB image with straight alpha, from an image in any mode."""
    image.load()
    turn = _TURNS.get(_orientation(image, type(image).getexif))
    if image.mode == "F" or image.mode.startswith("I"):
        result = _from_deep_grey(image)
    elif image.mode == "La":
        result = image.convert("LA").convert("RGBA")
    else:
        result = _to_srgb(image).convert("RGBA")
    result.info = {}
    return result if turn is None else result.transpose(turn)


def _orientation(image: Image.Image, read: Callable[[Image.Image], Image.Exif]) -> int:
    try:
        value = read(image).get(0x0112)
    except Exception:  # spoilt EXIF does not spoil the pixels
        return 1
    return value if value in _TURNS else 1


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

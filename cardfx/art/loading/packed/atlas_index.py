"""Reads a packed sheet's index (TextureAtlas XML or TexturePacker JSON), and cuts the sheet."""

import io
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any
from xml.etree import ElementTree

import attrs
from PIL import Image

from cardfx.art.card_art_impl import MAX_FACES
from cardfx.art.images.errors import MAX_PIXELS, errors_named
from cardfx.art.images.image_file import ImageFile
from cardfx.art.images.source import Size
from cardfx.art.loading.deck_files import too_many_faces
from cardfx.common.validation import shown

_MAX_BYTES = 4 << 20
_JSON_INDEX = re.compile(r'"frame"\s*:\s*\{')


@attrs.frozen
class Region:
    """Where one card lies on a sheet, and how to undo what the packer did to it."""

    name: str
    corner: tuple[int, int]
    size: Size
    """As it lies on the sheet."""
    rotated: bool
    """Whether it was turned clockwise to fit."""
    offset: tuple[int, int]
    """Where it belongs within `full_size`."""
    full_size: Size | None
    """Its size before clear edges were trimmed, if they were."""

    @property
    def pixels(self) -> int:
        """How many it takes to cut it out and restore it."""
        return max(abs(math.prod(size)) for size in (self.size, self.full_size or self.size))


@attrs.frozen
class Page:
    """One sheet of an index: its image's name, as written, and the cards on it."""

    image: str
    regions: list[Region]


def read_index(file: ImageFile) -> list[Page]:
    """The sheets that a file describes; none if it is some other XML or JSON."""
    try:
        with errors_named(file.label), file.open() as stream:
            data = stream.read(_MAX_BYTES + 1)
    except ValueError:
        return []
    text = data.decode(json.detect_encoding(data), errors="replace")
    is_xml = file.suffix == ".xml"
    if not ("<TextureAtlas" in text if is_xml else _JSON_INDEX.search(text) and '"frames"' in text):
        return []
    if len(data) > _MAX_BYTES:
        raise ValueError(f"{file.label}: it is over the limit of 4 MiB; split the sheet")
    try:
        pages = _xml_pages(text) if is_xml else _json_pages(json.loads(text))
    except KeyError as error:
        raise ValueError(f"{file.label}: an entry has no {error}; export it again") from None
    except (
        ValueError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
        SyntaxError,
    ) as error:
        raise ValueError(f"{file.label}: it is corrupt ({error!s:.80}); export it again") from None
    return [page for page in pages if page.regions]


def check_total(pages: Sequence[Page], sheets: Sequence[ImageFile], label: object) -> None:
    """Refuse pages that are past a limit together, before any is decoded."""
    regions = [region for page in pages for region in page.regions]
    if len(regions) > MAX_FACES + 1:
        raise too_many_faces(label)
    if sum(region.pixels for region in regions) > 2 * MAX_PIXELS:
        raise ValueError(f"{label}: its cards are over the limit of 128 megapixels; split the deck")
    # Each page is decoded whole, however little of it is used.
    for pixels in accumulate(math.prod(sheet.source().size) for sheet in sheets):
        if pixels > 4 * MAX_PIXELS:
            raise ValueError(
                f"{label}: its sheets are over the limit of 256 megapixels; split the deck"
            )


def _pair(entry: Mapping[str, Any], first: str, second: str) -> tuple[int, int]:
    return round(float(entry[first])), round(float(entry[second]))


def _xml_pages(text: str) -> list[Page]:
    if "<!ENTITY" in text:
        raise ValueError("it declares XML entities")
    return [
        Page(atlas.get("imagePath", ""), [_xml_region(each.attrib) for each in atlas])
        for atlas in ElementTree.fromstring(text.lstrip()).iter("TextureAtlas")
    ]


def _xml_region(entry: Mapping[str, str]) -> Region:
    corner = _pair(entry, "x", "y")
    entry = {"oX": "0", "oY": "0", "frameX": "0", "frameY": "0", **entry}
    if "n" in entry:  # TexturePacker's own XML
        full = _pair(entry, "oW", "oH") if "oW" in entry else None
        size, offset = _pair(entry, "w", "h"), _pair(entry, "oX", "oY")
        return Region(entry["n"], corner, size, entry.get("r") == "y", offset, full)
    full = _pair(entry, "frameWidth", "frameHeight") if "frameWidth" in entry else None
    left, top = _pair(entry, "frameX", "frameY")
    size, rotated = _pair(entry, "width", "height"), entry.get("rotated") == "true"
    return Region(entry["name"], corner, size, rotated, (-left, -top), full)


def _json_pages(document: Any) -> list[Page]:
    pages = []
    for page in document.get("textures", [document]):  # Phaser's form holds several sheets
        frames = page["frames"]
        named = frames.items() if isinstance(frames, dict) else ((f["filename"], f) for f in frames)
        image = page.get("image") or page.get("meta", {}).get("image", "")
        pages.append(Page(str(image), [_json_region(str(name), entry) for name, entry in named]))
    return pages


def _json_region(name: str, entry: Any) -> Region:
    width, height = _pair(entry["frame"], "w", "h")
    rotated = bool(entry.get("rotated"))
    return Region(
        name,
        _pair(entry["frame"], "x", "y"),
        (height, width) if rotated else (width, height),
        rotated,
        _pair(entry["spriteSourceSize"], "x", "y") if "spriteSourceSize" in entry else (0, 0),
        _pair(entry["sourceSize"], "w", "h") if "sourceSize" in entry else None,
    )


def cut_regions(
    sheet: ImageFile, regions: Sequence[Region], label: str
) -> Iterator[tuple[str, ImageFile]]:
    """Each region's name, and its picture as a PNG in memory, so that the sheet can be freed."""
    source = sheet.source()
    width, height = source.size
    for region in regions:
        (left, top), (across, down) = region.corner, region.size
        full = region.full_size or region.size
        is_inside = 0 <= left < left + across <= width and 0 <= top < top + down <= height
        if not (is_inside and min(full) > 0 and max(map(abs, region.offset)) <= max(full)):
            raise ValueError(
                f"{label}: {shown(region.name)} is empty or lies outside the sheet of "
                f"{width}×{height} pixels; export the two files again together"
            )
    image = source.render(source.size)
    for region in regions:
        (left, top), (across, down) = region.corner, region.size
        card = image.crop((left, top, left + across, top + down))
        if region.rotated:
            card = card.transpose(Image.Transpose.ROTATE_90)
        whole = Image.new("RGBA", region.full_size or card.size)
        whole.paste(card, region.offset)
        stream = io.BytesIO()
        whole.save(stream, "PNG", compress_level=1)
        inner = f"{label}/{region.name:.200}"
        yield region.name, ImageFile.from_bytes(inner, stream.getvalue(), ".png")

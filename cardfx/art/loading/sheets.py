"""A deck cut from one image that holds a grid of cards."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import attrs
from PIL import Image

from cardfx.art.builtin.deck import DECK_NAMES
from cardfx.art.card_art_impl import MAX_FACES, Deck
from cardfx.art.images.errors import MAX_PIXELS
from cardfx.art.images.image_file import find_image
from cardfx.art.images.silhouette import card_box, silhouette_of
from cardfx.art.images.source import MemorySource, Size, resample
from cardfx.art.loading.deck_loader import load_deck
from cardfx.art.loading.deck_style import CARD_HEIGHT, Picture, measure, style_faces
from cardfx.art.loading.packed.svg_groups import names_its_cards
from cardfx.common.validation import shown, whole
from cardfx.entities.face import Face, as_faces, standard_deck

Box = tuple[int, int, int, int]
Labels = int | str | Sequence[str]

_ORDER = {name: at for at, name in enumerate(DECK_NAMES[:-1])} | {"back": MAX_FACES}


@attrs.frozen(eq=False)
class _Cell:
    """One card's rectangle of a decoded sheet."""

    sheet: Image.Image
    box: Box
    trim: bool

    def render(self, size: Size | None) -> Image.Image:
        image = self.sheet.crop(self.box)
        if self.trim and (box := card_box(image)):
            image = image.crop(box)
        return resample(image, size or image.size)


def cut_sheet(
    sheet: object,
    rows: Labels,
    columns: Labels,
    faces: str | Iterable[Face | str | None] | None,
    margin: int | tuple[int, int],
    spacing: int | tuple[int, int],
) -> Deck:
    """Cut a sheet into faces, or raise a `ValueError` that names it."""
    picture = sheet if isinstance(sheet, Image.Image) else find_image(sheet).source()
    label = "the sheet" if isinstance(picture, Image.Image) else picture.file.label
    try:
        down, across, names = _layout(rows, columns, faces)
        margins, gaps = _pair("margin", margin), _pair("spacing", spacing)
    except ValueError as error:
        raise ValueError(f"{label}: {error}") from None
    is_guess = faces is None and not isinstance(rows, Sequence)
    if is_guess and not isinstance(picture, Image.Image) and names_its_cards(picture.file):
        return load_deck(sheet, None)  # its own names are surer than the usual order
    zoom = 1.0
    if isinstance(picture, Image.Image):
        image = MemorySource.copy_of(picture, label).image
    else:
        picture.check(decode=False)
        width: float = picture.size[0]
        height = picture.size[1]
        if picture.is_vector:  # drawn once, large enough for a card on a 4K screen
            width = height * picture.aspect
            zoom = min(3 * CARD_HEIGHT * down / height, math.sqrt(MAX_PIXELS / 2 / width / height))
        image = picture.render((max(1, round(width * zoom)), max(1, round(height * zoom))))

    xs = _spans(image.width, across, margins[0] * zoom, gaps[0] * zoom)
    ys = _spans(image.height, down, margins[1] * zoom, gaps[1] * zoom)
    width, height = (min(end - start for start, end in spans) for spans in (xs, ys))
    if min(width, height) < 1 or not 1 / 3 <= width / height <= 3:
        raise ValueError(
            f"{label}: {down} rows and {across} columns cut its {image.width}×{image.height} "
            f"pixels into cards of {width}×{height}; check rows, columns, margin and spacing"
        )
    boxes: dict[str, Box] = {}
    for at, name in enumerate(names):
        (left, right), (top, bottom) = xs[at % across], ys[at // across]
        if name is None:
            continue
        if image.crop(box := (left, top, right, bottom)).getbbox():
            boxes[name] = box
        elif faces is not None:
            raise ValueError(
                f"{label}: the cell of {name!r} (row {at // across + 1}, column {at % across + 1}) "
                "is blank; check the order of faces, and skip a cell with None"
            )
    if not boxes:
        raise ValueError(f"{label}: no cell holds a card; check the image and faces")
    cells = [box for name, box in boxes.items() if name != "back"] or list(boxes.values())
    size, trim, corner = measure([image.crop(box) for box in cells[:: -(-len(cells) // 3)]])
    pictures = {}
    for name in sorted(boxes, key=lambda name: _ORDER.get(name, len(_ORDER))):
        cell = image.crop(boxes[name])
        pictures[name] = Picture(_Cell(image, boxes[name], trim), cell.size, silhouette_of(cell))
    playing = DECK_NAMES if any(Face(name).suit for name in boxes) else ()
    return Deck(style_faces(pictures, playing), size, corner)


def _pair(name: str, value: object) -> tuple[int, int]:
    x, y = value if isinstance(value, tuple | list) and len(value) == 2 else (value, value)
    return whole(name, x, 0, MAX_PIXELS), whole(name, y, 0, MAX_PIXELS)


def _spans(length: int, count: int, margin: float, gap: float) -> list[tuple[int, int]]:
    """Where each cell starts and ends. A scaled sheet's cells need not be whole pixels."""
    pitch = (length - 2 * margin + gap) / count
    if gap and pitch != int(pitch) and (length - 2 * margin) % count == 0:
        pitch = (length - 2 * margin) / count  # packers often leave a gap after the last cell too
    starts = [margin + at * pitch for at in range(count)]
    return [(round(start), round(start + pitch - gap)) for start in starts]


def _labels(name: str, value: Labels) -> list[str]:
    if isinstance(value, str):
        parts = value.replace(",", " ").replace("\ufe0f", "").split()
        return parts if len(parts) != 1 else list(parts[0].replace("10", "T"))
    if not isinstance(value, Sequence):
        raise ValueError(
            f"{name} is {shown(value)}, but rows and columns must be two counts, "
            "or the suits and the ranks, as in rows='shdc', columns='A23456789TJQK'"
        )
    return [str(label) for label in value]


def _layout(
    rows: Labels, columns: Labels, faces: str | Iterable[Face | str | None] | None
) -> tuple[int, int, list[str | None]]:
    """The counts of rows and columns, and the face in each cell, row by row."""
    cells: Sequence[Face | None]
    if isinstance(rows, Sequence) or isinstance(columns, Sequence):
        if faces is not None:
            raise ValueError("with faces, rows and columns are counts; give one or the other")
        downs, acrosses = _labels("rows", rows), _labels("columns", columns)
        down, across = _counts(len(downs), len(acrosses))
        cells = [None if "-" in (a, b) else _card(a, b) for a in downs for b in acrosses]
    else:
        down, across = _counts(rows, columns)
        if faces is not None:
            cells = as_faces(faces)
        elif across == 13 and down in (4, 5):
            cells = standard_deck()
        elif (down, across) == (13, 4):
            cells = sorted(standard_deck(), key=lambda face: face.number or 0)
        else:
            raise ValueError(
                f"a grid of {down} by {across} has no usual order; name its cells with faces="
            )
    names = [None if face is None or face == "-" else face.name for face in cells]
    if len(names) > down * across:
        raise ValueError(f"{len(names)} faces do not fit in {down} by {across} cells; check both")
    for name, count in Counter(filter(None, names)).most_common(1):
        if count > 1:
            raise ValueError(f"{count} cells are the face {name!r}; skip all but one with None")
    return down, across, names


def _card(row: str, column: str) -> Face:
    for text in (f"{row} of {column}", f"{column} of {row}"):
        if (face := Face(text)).suit:
            return face
    return Face.parse(f"{row} {column}")


def _counts(rows: object, columns: object) -> tuple[int, int]:
    down, across = whole("rows", rows, 1), whole("columns", columns, 1)
    if down * across > MAX_FACES:
        raise ValueError(f"{down} by {across} is over the limit of 10,000 faces; split the sheet")
    return down, across

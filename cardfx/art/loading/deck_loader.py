"""From a deck's files to checked pictures, with the shape that they share."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs
from PIL import Image

from cardfx.art.card_art_impl import MAX_FACES
from cardfx.art.images.image_file import FileSource
from cardfx.art.images.silhouette import card_box, corner_radius
from cardfx.art.images.source import Size, Source
from cardfx.art.loading.deck_files import Listing, list_deck, too_many_faces
from cardfx.art.loading.name_resolver import Naming, name_files
from cardfx.entities.face import Face

CARD_HEIGHT = 196
# A deck this small is kept as it was read, so its files may go; a larger one is read when seen.
_KEPT_BYTES = 32 << 20
# Decoding is the surest check. Past this many pixels, a file's own checksums and lengths serve.
_DECODED_PIXELS = 48_000_000


@attrs.frozen
class Deck:
    """A game's own pictures, ready for `CardArt`."""

    sources: Mapping[str, Source]
    card_size: Size
    corner: float | None


def load_deck(path: object, mapping: Mapping[Any, Any] | None) -> Deck:
    """Read a folder or a zip whole, or raise a `ValueError` about its first fault."""
    listing, naming = name_deck(path, mapping)
    if naming.problems:
        more = len(naming.problems) - 1
        tail = f" ({more} more like it: 'cardfx deck' lists them)" if more else ""
        raise ValueError(f"{listing.root}: {naming.problems[0]}{tail}")
    pictures = {}
    for file, outcome in check_files(listing, naming):
        if isinstance(outcome, ValueError):
            raise outcome
        pictures[file] = outcome
    return assemble({name: pictures[file] for name, file in naming.faces.items()})


def name_deck(path: object, mapping: Mapping[Any, Any] | None) -> tuple[Listing, Naming]:
    """List a deck and name its files, reading none of them."""
    listing = list_deck(path)
    try:
        naming = name_files(listing.images, mapping)
    except ValueError as error:
        raise ValueError(f"{listing.root}: {error}") from None
    if len(naming.faces.keys() - {"back"}) > MAX_FACES:
        raise too_many_faces(listing.root)
    if not naming.faces:
        naming.problems.append("it holds no card images; give a deck of PNG, JPEG, WebP or SVG")
    return listing, naming


def check_files(listing: Listing, naming: Naming) -> Iterator[tuple[str, FileSource | ValueError]]:
    """Each file in use, with its picture or its fault."""
    files = {file: listing.images[file] for file in naming.faces.values()}
    keep = sum(file.length for file in files.values()) <= _KEPT_BYTES
    # Headers come first, so that one image past the limit is refused before any is decoded.
    pictures = {}
    for name, file in files.items():
        try:
            pictures[name] = (file.in_memory() if keep else file).source()
        except ValueError as error:
            yield name, error
    budget = _DECODED_PIXELS
    for name, picture in pictures.items():
        budget -= picture.size[0] * picture.size[1]
        try:
            picture.check(decode=budget >= 0)
        except ValueError as error:
            yield name, error
        else:
            yield name, picture


def assemble(pictures: Mapping[str, FileSource]) -> Deck:
    """Find the shape of a deck from its typical faces."""
    suited = [picture for name, picture in pictures.items() if Face(name).suit]
    faces = suited or [p for name, p in pictures.items() if name != "back"] or [pictures["back"]]
    typical = _typical([picture.size for picture in faces])
    alike = [picture for picture in faces if picture.size == typical]
    count = 3 if typical[0] * typical[1] < 4_000_000 else 1
    samples = [picture.render(None) for picture in alike[:: -(-len(alike) // count)]]
    size, trim, corner = measure(samples)
    trimmed = {picture: attrs.evolve(picture, trim=trim) for picture in pictures.values()}
    return Deck({name: trimmed[picture] for name, picture in pictures.items()}, size, corner)


def _typical(sizes: Sequence[Size]) -> Size:
    size, count = Counter(sizes).most_common(1)[0]
    if 2 * count > len(sizes):
        return size
    ratio = statistics.median_low(width / height for width, height in sizes)
    return next(size for size in sizes if size[0] / size[1] == ratio)


def measure(samples: Sequence[Image.Image]) -> tuple[Size, bool, float | None]:
    """From faces of one size: the card size, whether to trim a clear margin, and the corner."""
    sample = samples[0]
    boxes = [box for box in map(card_box, samples) if box]
    # The renderer's edge and shadow follow the picture's bounds, so padding would show.
    trim = len(boxes) == len(samples) and all(
        box != (0, 0, *sample.size)
        and max(abs(a - b) for a, b in zip(box, boxes[0], strict=True)) <= 0.02 * sample.height + 1
        for box in boxes
    )
    if trim:
        sample = sample.crop(boxes[0])
    width, height = sample.size
    if abs(height - CARD_HEIGHT) > 0.05 * CARD_HEIGHT:  # else its own pixels are the sharpest
        width, height = max(1, round(CARD_HEIGHT * width / height)), CARD_HEIGHT
    return (width, height), trim, corner_radius(sample)

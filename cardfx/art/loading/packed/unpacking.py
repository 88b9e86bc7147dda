"""Lists the cards inside packed files as if each were a file, so that all are named alike."""

import posixpath
import unicodedata
from itertools import chain
from pathlib import Path, PurePosixPath

from cardfx.art.images.image_file import IMAGE_SUFFIXES, ImageFile
from cardfx.art.images.svg import SVG_SUFFIXES
from cardfx.art.loading.deck_files import INDEX_SUFFIXES, Listing, list_beside, list_deck
from cardfx.art.loading.naming.file_names import readings_of
from cardfx.art.loading.packed.atlas_index import Page, check_total, cut_regions, read_index
from cardfx.art.loading.packed.svg_groups import split_svg
from cardfx.art.resource_paths import resolve
from cardfx.common.config_files import MissingFileError
from cardfx.common.validation import shown

_A_DECK = 13  # loose playing cards, beside which a sheet is only another copy
_MOST_SVGS = 50  # in a folder; more are a set of cards, not of decks


def list_cards(path: object) -> Listing:
    """The images at a path. In a folder, a packed file's cards are under its name."""
    root = resolve(path)
    if root.suffix.lower() in IMAGE_SUFFIXES | INDEX_SUFFIXES and not root.is_dir():
        return _list_packed_file(root)
    listing = list_deck(root)
    drawings = [name for name, file in listing.images.items() if file.suffix in SVG_SUFFIXES]
    packed = [*listing.indexes, *(drawings if len(drawings) <= _MOST_SVGS else ())]
    if not packed or sum(bool(readings_of(name)) for name in listing.images) >= _A_DECK:
        return listing
    sheets: set[str] = set()
    for name, (cards, used) in _unpack(sorted(packed), listing, root).items():
        for inner, file in cards.items():
            listing.note(f"{name}/{inner}", file)
        if cards:
            listing.ignored.pop(name, None)
            sheets.update(used)
    for sheet in sheets:
        del listing.images[sheet]
    return listing


def is_atlas_index(path: object) -> bool:
    """Whether a path is a packed sheet's index, which a JSON file may be as well as a card list."""
    file = resolve(path)
    if file.suffix.lower() not in INDEX_SUFFIXES:
        return False
    is_zipped = any(parent.is_file() for parent in file.parents)
    return is_zipped or (file.is_file() and bool(read_index(ImageFile.on_disk(file))))


def _list_packed_file(path: Path) -> Listing:
    beside, name = list_beside(path), unicodedata.normalize("NFC", path.name)
    if name not in beside.images and name not in beside.indexes:
        raise MissingFileError(f"{path}: there is no such file; check the path")
    # A sheet's index has its stem.
    indexes = [each for each in beside.indexes if _stem(each) == _stem(name)]
    for candidate in [name] if name in beside.indexes else [name, *sorted(indexes)]:
        if cards := _unpack([candidate], beside, path)[candidate][0]:
            listing = Listing(path)
            for inner, file in cards.items():
                listing.note(inner, file)
            return listing
    if name in beside.indexes:
        raise ValueError(
            f"{path}: it lists no cards; give a TextureAtlas XML or a TexturePacker JSON file"
        )
    beside.images[name].source()  # a broken file says so first
    raise ValueError(
        f"{path}: it is one image that names no cards; give a folder or a zip, or cut a grid of "
        "cards in Python with CardArt.from_sheet"
    )


def _unpack(
    names: list[str], listing: Listing, root: Path
) -> dict[str, tuple[dict[str, ImageFile], list[str]]]:
    """The cards in each of a listing's files, and the images that they were cut from."""
    pages = {name: read_index(listing.indexes[name]) for name in names if name in listing.indexes}
    sheets = {name: [_find_sheet(name, p.image, listing) for p in pages[name]] for name in pages}
    images = {name: [listing.images[sheet] for sheet in sheets[name]] for name in pages}
    labels = [listing.indexes[name].label for name in pages if pages[name]]
    label = labels[0] if len(labels) == 1 else root
    check_total([*chain(*pages.values())], [*chain(*images.values())], label)
    return {
        name: (_cut(pages[name], images[name], listing.indexes[name].label), sheets[name])
        if name in pages
        else (split_svg(listing.images[name]), [name])
        for name in names
    }


def _cut(pages: list[Page], sheets: list[ImageFile], label: str) -> dict[str, ImageFile]:
    cards: dict[str, ImageFile] = {}
    for page, sheet in zip(pages, sheets, strict=True):
        for region, file in cut_regions(sheet, page.regions, label):
            has_suffix = PurePosixPath(region).suffix.lower() in IMAGE_SUFFIXES
            if cards.setdefault(region if has_suffix else f"{region}.png", file) is not file:
                raise ValueError(f"{label}: it names {shown(region)} twice; rename one")
    return cards


def _find_sheet(index: str, written: str, listing: Listing) -> str:
    """The image that an index names, or else the one that shares its stem, as Kenney's do."""
    folder, written = posixpath.dirname(index), written.replace("\\", "/")
    images = {name.casefold(): name for name in listing.images}
    for guess in (
        posixpath.normpath(posixpath.join(folder, written)),
        posixpath.join(folder, posixpath.basename(written)),
        *(_stem(index) + suffix for suffix in (".png", *sorted(IMAGE_SUFFIXES))),
    ):
        if found := images.get(unicodedata.normalize("NFC", guess).casefold()):
            return found
    raise ValueError(
        f"{listing.indexes[index].label}: its sheet {shown(written or _stem(index) + '.png')} is "
        "not there; put the image beside it"
    )


def _stem(name: str) -> str:
    return posixpath.splitext(name)[0]

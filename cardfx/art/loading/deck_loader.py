"""From a deck's files to checked pictures, with the shape that they share."""

import os
import shlex
import statistics
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import attrs

from cardfx.art.builtin.deck import DECK_NAMES
from cardfx.art.card_art_impl import MAX_FACES, Deck
from cardfx.art.images.image_file import FileSource
from cardfx.art.images.silhouette import Silhouette, silhouette_of
from cardfx.art.images.source import Size
from cardfx.art.loading.deck_files import Listing, too_many_faces
from cardfx.art.loading.deck_style import Picture, measure, style_faces
from cardfx.art.loading.naming.mapping import MappingOrFile, load_mapping
from cardfx.art.loading.naming.name_resolver import Naming, name_files
from cardfx.art.loading.packed.unpacking import list_cards
from cardfx.entities.face import Face

# A deck this small is kept as it was read, so its files may go; a larger one is read when seen.
_KEPT_BYTES = 32 << 20
# Decoding is the surest check. Past this many pixels, a file's own checksums and lengths serve.
_DECODED_PIXELS = 48_000_000
_MOST_DECKS_LISTED = 20


@attrs.frozen
class CheckedFile:
    """A file that is sound, with its silhouette if it was decoded."""

    source: FileSource
    silhouette: Silhouette | None


def load_deck(path: object, mapping: MappingOrFile) -> Deck:
    """Read a deck whole, or raise a `ValueError` about its first fault."""
    listing, naming = name_deck(path, mapping)
    if naming.problems:
        more = len(naming.problems) - 1
        tail = f" ({more} more like it: 'cardfx deck' lists them)" if more else ""
        raise ValueError(f"{listing.root}: {naming.problems[0]}{tail}")
    checked = {}
    for file, outcome in check_files(listing, naming):
        if isinstance(outcome, CheckedFile):
            checked[file] = outcome
        elif file not in naming.lost:  # a variant that nobody asked for may be broken
            raise outcome
    return assemble(naming, checked)


def name_deck(path: object, mapping: MappingOrFile) -> tuple[Listing, Naming]:
    """List a deck and name its files, decoding none but packed sheets."""
    pairs = load_mapping(mapping)
    listing = list_cards(path)
    try:
        naming = name_files(listing.images, pairs)
    except ValueError as error:
        raise ValueError(f"{listing.root}: {error}") from None
    if len(naming.faces.keys() - {"back"}) > MAX_FACES:
        raise too_many_faces(listing.root)
    if naming.decks:
        naming.problems = [_several_decks(listing, naming.decks)]
    if not naming.faces:
        naming.problems.append("it holds no card images; give a deck of PNG, JPEG, WebP or SVG")
    return listing, naming


def _several_decks(listing: Listing, folders: Sequence[str]) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    lines = [join(["cardfx", "deck", str(listing.root / folder)]) for folder in folders]
    if len(lines) > _MOST_DECKS_LISTED:
        lines[_MOST_DECKS_LISTED:] = [f"and {len(lines) - _MOST_DECKS_LISTED} more"]
    return "\n  ".join([f"it holds {len(folders)} whole decks; load one subfolder:", *lines])


def check_files(listing: Listing, naming: Naming) -> Iterator[tuple[str, CheckedFile | ValueError]]:
    """Each file in use, checked or with its fault."""
    names = (*naming.faces.values(), *naming.aliases.values())
    files = {name: listing.images[name] for name in names}
    keep = sum(file.length for file in files.values()) <= _KEPT_BYTES
    # Headers come first, so that one image past the limit is refused before any is decoded.
    sources = {}
    for name, file in files.items():
        try:
            sources[name] = (file.in_memory() if keep else file).source()
        except ValueError as error:
            yield name, error
    budget = _DECODED_PIXELS
    for name, source in sources.items():
        budget -= source.size[0] * source.size[1]
        try:
            image = source.check(decode=budget >= 0)
        except ValueError as error:
            yield name, error
        else:
            yield name, CheckedFile(source, None if image is None else silhouette_of(image))


def assemble(naming: Naming, checked: Mapping[str, CheckedFile]) -> Deck:
    """The faces whose files are sound, sized as the typical ones are."""
    files = {name: file for name, file in naming.faces.items() if file in checked}
    if naming.has_other_suits:
        playing = set(checked)
    else:
        files = {name: files[name] for name in DECK_NAMES[:-1] if name in files} | files
        playing = {file for name, file in files.items() if name in DECK_NAMES}
        playing = playing | naming.lost.keys() if any(Face(n).suit for n in files) else set()

    suited = [file for name, file in files.items() if Face(name).suit]
    fronts = suited or [file for name, file in files.items() if name != "back"] or [files["back"]]
    sources = [checked[file].source for file in fronts]
    typical = _typical([source.size for source in sources])
    alike = [source for source in sources if source.size == typical]
    count = 3 if typical[0] * typical[1] < 4_000_000 else 1
    size, trim, corner = measure([each.render(None) for each in alike[:: -(-len(alike) // count)]])

    pictures = {
        file: Picture(attrs.evolve(each.source, trim=trim), each.source.pixels, each.silhouette)
        for file, each in checked.items()
    }
    art = style_faces(pictures, playing)
    aliases = {name: art[file] for name, file in naming.aliases.items() if file in art}
    faces = {name: art[files[name]] for name in sorted(files, key=lambda name: name == "back")}
    back_files = {*naming.backs, files.get("back")}
    backs = frozenset(name for name, file in files.items() if file in back_files)
    return Deck(faces, size, corner, aliases, backs)


def _typical(sizes: Sequence[Size]) -> Size:
    size, count = Counter(sizes).most_common(1)[0]
    if 2 * count > len(sizes):
        return size
    ratio = statistics.median_low(width / height for width, height in sizes)
    return next(size for size in sizes if size[0] / size[1] == ratio)

"""The files of a deck, wherever they lie: a folder, a zip, or an Arcade resource handle."""

import contextlib
import io
import itertools
import os
import posixpath
import re
import stat
import unicodedata
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

import attrs

from cardfx.art.card_art_impl import MAX_FACES
from cardfx.art.images.image_file import IMAGE_SUFFIXES, ImageFile
from cardfx.art.resource_paths import resolve
from cardfx.common.config_files import MissingFileError

INDEX_SUFFIXES = frozenset({".xml", ".json"})
_NOT_AN_IMAGE = "not an image"
MAX_UNPACKED = 2 << 30
_MAX_FILES = 100_000
# Room for the index of 10,000 faces and their macOS twins; zipfile reads it in one piece.
_MAX_INDEX = 8 << 20
_SYSTEM = frozenset({"__macosx", "thumbs.db", "desktop.ini", "@eadir", "$recycle.bin"})
_UNREAD = frozenset({".ai", ".ase", ".aseprite", ".avif", ".eps", ".heic", ".pdf", ".psd", ".xcf"})


@attrs.define
class Listing:
    """What a deck holds, by path within it (NFC, with forward slashes)."""

    root: Path
    images: dict[str, ImageFile] = attrs.Factory(dict)
    ignored: dict[str, str] = attrs.Factory(dict)
    indexes: dict[str, ImageFile] = attrs.Factory(dict)
    """XML and JSON files, any of which may say where the cards are on a packed sheet."""

    def note(self, name: str, file: ImageFile) -> None:
        name = unicodedata.normalize("NFC", name)
        if why := _why_ignored(name):
            self.ignored[name] = why
            if why == _NOT_AN_IMAGE and file.suffix in INDEX_SUFFIXES:
                self.indexes[name] = file
        elif name in self.images:
            raise ValueError(f"{self.root}: it holds {name!r:.200} twice; remove one")
        else:
            self.images[name] = file
        # One more than the limit may be the back; the exact count comes once files have names.
        if len(self.images) > MAX_FACES + 1:
            raise too_many_faces(self.root)
        if len(self.ignored) > _MAX_FILES:
            raise ValueError(f"{self.root}: it holds over 100,000 files; name the deck's folder")


def too_many_faces(root: object) -> ValueError:
    return ValueError(f"{root}: it is over the limit of 10,000 faces; split it into smaller sets")


def list_beside(file: Path) -> Listing:
    """The images and indexes in the same folder as a file, on disk or in a zip."""
    if not file.parent.is_dir():
        return list_deck(file.parent)
    listing = Listing(file.parent)
    with contextlib.suppress(OSError):  # the file itself may still be readable
        for other in itertools.chain([file], file.parent.glob("*")):
            suffix, name = other.suffix.lower(), unicodedata.normalize("NFC", other.name)
            if suffix in IMAGE_SUFFIXES | INDEX_SUFFIXES and other.is_file():
                files = listing.images if suffix in IMAGE_SUFFIXES else listing.indexes
                files[name] = ImageFile.on_disk(other)
    return listing


def list_deck(path: object) -> Listing:
    """Find the images in a folder, a zip, or a folder within a zip (`"deck.zip/large"`)."""
    root = resolve(path)
    listing = Listing(root)
    try:
        if root.is_dir():
            for name, file in _walk(root, listing):
                listing.note(name, ImageFile.on_disk(file))
        elif archive := next((p for p in (root, *root.parents) if p.is_file()), None):
            _list_zip(archive, root.relative_to(archive).parts, listing)
        else:
            raise MissingFileError(f"{root}: there is no such folder or zip; check the path")
    except MissingFileError:
        raise
    except OSError as error:
        culprit = error.filename or root
        raise ValueError(f"{culprit}: {error.strerror or error}; make it readable") from None
    listing.images = dict(sorted(listing.images.items()))
    listing.ignored = dict(sorted(listing.ignored.items()))
    return listing


def _is_clutter(part: str) -> bool:
    return part.startswith(".") or part.lower() in _SYSTEM


def _why_ignored(name: str) -> str | None:
    path = PurePosixPath(name)
    if any(map(_is_clutter, path.parts)):
        return "a hidden or system file"
    if path.suffix.lower() in _UNREAD:
        return "a format that is not read; export it as PNG, JPEG, WebP or SVG"
    return None if path.suffix.lower() in IMAGE_SUFFIXES else _NOT_AN_IMAGE


def _walk(root: Path, listing: Listing) -> Iterator[tuple[str, Path]]:
    seen = {os.path.realpath(root)}
    folders = [root]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                file = Path(entry.path)
                name = file.relative_to(root).as_posix()
                if entry.is_file() or not file.exists():  # a dead link is reported when it is read
                    yield name, file
                elif not entry.is_dir() or _is_clutter(entry.name):
                    listing.ignored[name] = "a hidden or system file"
                elif not entry.is_symlink():
                    folders.append(file)
                elif any(Path(os.path.realpath(file)).is_relative_to(done) for done in seen) or (
                    root.resolve().is_relative_to(file.resolve())
                ):
                    listing.ignored[name] = "a link to a folder that is read already"
                else:
                    seen.add(os.path.realpath(file))
                    folders.append(file)


class _Archive(io.FileIO):
    """A zip on disk. It stays open while faces may still be read from it."""

    indexing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.indexing and size is not None and size > _MAX_INDEX:
            raise OverflowError
        return super().read(size)

    def __del__(self) -> None:
        self.close()


def _open_zip(path: Path) -> zipfile.ZipFile:
    stream = _Archive(path)
    try:
        archive = zipfile.ZipFile(stream)
    except OverflowError:
        raise too_many_faces(path) from None
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise ValueError(
            f"{path}: it is not a zip, or is corrupt or cut short; give a folder or a whole zip"
        ) from None
    stream.indexing = False
    if (total := sum(entry.file_size for entry in archive.infolist())) > MAX_UNPACKED:
        raise ValueError(
            f"{path}: it unpacks to {total:,} bytes, over the limit of 2 GiB; "
            "zip the card images alone"
        )
    return archive


def _list_zip(path: Path, inner: tuple[str, ...], listing: Listing) -> None:
    archive = _open_zip(path)
    prefix = unicodedata.normalize("NFC", "".join(f"{part}/" for part in inner))
    for entry in archive.infolist():
        written = _entry_name(entry)
        name = posixpath.normpath(written)
        is_link = stat.S_ISLNK(entry.external_attr >> 16)
        if _escapes(written) or (is_link and _link_escapes(archive, entry, name)):
            raise ValueError(
                f"{path}: the entry {written!r:.200} points outside the zip; "
                "zip the deck's folder again"
            )
        if written.endswith("/") or not name.startswith(prefix):
            continue
        if is_link:
            listing.ignored[name] = "a link"
            continue
        # zipfile bounds the memory of these two methods alone.
        is_plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not _why_ignored(name) and (entry.flag_bits & 1 or not is_plain):
            cause = "has a password" if entry.flag_bits & 1 else "is not packed with Deflate"
            raise ValueError(
                f"{path}: the entry {name!r:.200} {cause}; unpack it and load the folder"
            )
        suffix = PurePosixPath(name).suffix.lower() if is_plain else ""
        file = ImageFile(
            f"{path}/{name:.400}", partial(archive.open, entry), suffix, entry.file_size
        )
        listing.note(name.removeprefix(prefix), file)
    if inner and not listing.images and not listing.ignored:
        raise MissingFileError(f"{path}: it has no folder {prefix!r}; check the path")


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS and Info-ZIP write UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _escapes(name: str) -> bool:
    return bool(re.match("/|[A-Za-z]:", name)) or posixpath.normpath(name).split("/")[0] == ".."


def _link_escapes(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> bool:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return True
    try:
        with archive.open(entry) as stream:
            target = stream.read(4096).decode(errors="replace").replace("\\", "/")
    except Exception:  # a link that cannot be read cannot be trusted
        return True
    return _escapes(target) or _escapes(posixpath.join(posixpath.dirname(name), target))

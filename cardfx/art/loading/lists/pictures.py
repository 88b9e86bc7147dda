"""Finds the pictures that a card list names, however loosely it spells them."""

from __future__ import annotations

import os
import re
import unicodedata
from pathlib import Path

from cardfx.art.images.image_file import IMAGE_SUFFIXES, FileSource, find_image
from cardfx.art.resource_paths import resolve


class PictureFinder:
    """Looks from one folder, with either slash, in any letter case and with any extension."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listings: dict[str, dict[str, str]] = {}
        self._pictures: dict[str, FileSource] = {}

    def picture(self, written: str) -> FileSource:
        """The picture, with its header checked, or a `ValueError`."""
        if (picture := self._pictures.get(written)) is None:
            if (path := self.find(written)) is None:
                raise ValueError(
                    f"there is no picture {written!r:.120} in {self._folder}; "
                    "add it, mend its name, or empty the cell"
                )
            picture = self._pictures[written] = find_image(path).source()
        return picture

    def find(self, written: str) -> str | None:
        """The picture's path, if there is one."""
        text = written.strip().replace("\\", "/")
        if "\0" in text:
            return None
        path = resolve(text) if re.match(r":[^:/]+:", text) else Path(text)
        found = path.anchor or str(self._folder)
        *folders, name = path.parts[bool(path.anchor) :] or ("",)
        for folder in folders:
            found = os.path.join(found, self._entry(found, folder) or folder)
        # "art/{art}.png" with a cell of "imp.png" has the extension twice.
        while not (entry := self._entry(found, name, picture=True)):
            name, suffix = os.path.splitext(name)
            if suffix.lower() not in IMAGE_SUFFIXES:
                return None
        return os.path.join(found, entry)

    def _entry(self, folder: str, name: str, picture: bool = False) -> str | None:
        if (listing := self._listings.get(folder)) is None:
            listing = self._listings[folder] = _listing(folder)
        kind = "" if picture else "/"
        return listing.get(name + kind) or listing.get(_folded(name) + kind)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _listing(folder: str) -> dict[str, str]:
    """A folder's pictures and subfolders under each spelling; the most exact one wins."""
    try:
        entries = sorted((entry.name, entry.is_dir()) for entry in os.scandir(folder))
    except OSError:
        return {}
    exact, stems = {}, {}
    for name, is_folder in entries:
        stem, suffix = os.path.splitext(name)
        if is_folder:
            exact[name + "/"] = name
        elif suffix.lower() in IMAGE_SUFFIXES and (stem not in stems or suffix.lower() == ".png"):
            exact[name] = stems[stem] = name
        elif suffix.lower() in IMAGE_SUFFIXES:
            exact[name] = name
    spellings = stems | exact
    return {_folded(key): name for key, name in spellings.items()} | spellings

"""Finds fonts by family, and for each character one that has it.

A font is named by its file's path, with "#n" added for the later fonts of a collection.
"""

from __future__ import annotations

import contextlib
import os
import sys
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

from cardfx.art.resource_paths import bundled_fonts

_BUNDLED = {f"liberation {kind.lower()}": kind for kind in ("Sans", "Serif", "Mono")}
_COLLECTIONS = (".ttc", ".otc")
_SUFFIXES = (".ttf", ".otf", *_COLLECTIONS)
_MOST_IN_COLLECTION = 256
_PROBE_SIZE = 16
_IN_NO_FONT = "\U0010ffff"


@lru_cache(maxsize=64)
def sized(font: str, pixels: float) -> ImageFont.FreeTypeFont:
    """A font opened at `pixels` to the em."""
    return _open(font, pixels)


@cache
def find(families: tuple[str, ...], bold: bool, italic: bool = False) -> str:
    """The font of the first family that is installed, or is itself a file."""
    for family in families:
        name = family.strip().lower()
        if name in _BUNDLED:
            return _bundled(_BUNDLED[name], bold, italic)
        matches = list(filter(_describe, _fonts_in(family))) if name.endswith(_SUFFIXES) else []
        matches = matches or [font for font in _installed() if _describe(font)[:1] == (name,)]
        if matches:
            return min(matches, key=lambda font: _distance(font, bold, italic))
    return _bundled("Sans", bold, italic)


def runs(text: str, font: str, bold: bool) -> list[tuple[str, str]]:
    """`text` cut into (font, piece), each in a font that has its characters."""
    if text.isascii() and "Liberation" in font:
        return [(font, text)] if text else []
    found: list[tuple[str, str]] = []
    for index, character in enumerate(text):
        last = found[-1][0] if found else font
        # Marks, joiners and inner spaces stay with their phrase, so that it is shaped as one.
        clings = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        if character == " " and last != font:
            clings = not has(font, text[index:].lstrip()[:1] or " ")
        if clings and has(last, character):
            chosen = last
        else:
            chosen = font if has(font, character) else _fallback(character, bold) or font
        if found and chosen == last:
            found[-1] = (last, found[-1][1] + character)
        else:
            found.append((chosen, character))
    return found


def lacks(text: str, font: str, bold: bool) -> str:
    """The visible characters of `text` that no installed font has, each once."""
    visible = (each for each in dict.fromkeys(text) if each.isprintable() and not each.isspace())
    return "".join(each for each in visible if not (has(font, each) or _fallback(each, bold)))


def _open(
    font: str, pixels: float, engine: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    path, _, index = font.rpartition("#")
    if not (index.isdecimal() and path.lower().endswith(_COLLECTIONS)):
        path, index = font, "0"
    sys.audit("open", path, "r", os.O_RDONLY)  # FreeType opens it in C, unseen by audit hooks
    return ImageFont.truetype(path, pixels, int(index), layout_engine=engine)


def _fonts_in(path: str) -> list[str]:
    """Every font in a file. A collection holds a family's weights, as macOS's Helvetica does."""
    count = 1
    if path.lower().endswith(_COLLECTIONS):
        with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
            if (head := file.read(12)).startswith(b"ttcf"):
                count = min(int.from_bytes(head[8:]), _MOST_IN_COLLECTION)
    return [path, *(f"{path}#{index}" for index in range(1, count))]


@cache
def _bundled(kind: str, bold: bool, italic: bool = False) -> str:
    folder = bundled_fonts()
    assert folder is not None, "Arcade is a required dependency"
    style = "Bold" * bold + "Italic" * italic or "Regular"
    return str(folder / f"Liberation_{kind}_{style}.ttf")


@cache
def _installed() -> tuple[str, ...]:
    home = Path(os.path.expanduser("~"))
    folders = {
        "win32": [
            Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ],
        "darwin": [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"],
    }.get(sys.platform) or [
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
        home / ".fonts",
    ]
    paths = sorted(
        os.path.join(root, name)
        for folder in folders
        for root, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith(_SUFFIXES)
    )
    return tuple(font for path in paths for font in _fonts_in(path))


@cache
def _describe(path: str) -> tuple[str, ...]:
    """A font's family and style, or nothing if it cannot be drawn at any size."""
    try:
        names = _open(path, _PROBE_SIZE + 0.5).getname()
    except (OSError, ValueError):
        return ()
    return tuple((name or "").lower() for name in names)


def _distance(path: str, bold: bool, italic: bool = False) -> tuple[bool, bool, bool, int]:
    """How far a font is from a plain sans of the wanted weight and slant."""
    family, style = _describe(path)
    slanted = "italic" in style or "oblique" in style
    return (
        slanted != italic,
        ("bold" in style) != bold,
        "sans" not in family,
        len(family + style.replace("regular", "")),
    )


@cache
def _by_preference(bold: bool) -> list[str]:
    return sorted(filter(_describe, _installed()), key=lambda path: _distance(path, bold))


@lru_cache(maxsize=4096)
def _fallback(character: str, bold: bool) -> str | None:
    for path in (_bundled("Sans", bold), *_by_preference(bold)):
        if has(path, character):
            return path
    return None


@lru_cache(maxsize=1 << 16)
def has(path: str, character: str) -> bool:
    """Whether a font has a character. Pillow draws all that it lacks as the same box."""
    font = _probe(path)
    if font.getbbox(character) != font.getbbox(_IN_NO_FONT):
        return True
    return bytes(font.getmask(character)) != bytes(font.getmask(_IN_NO_FONT)) or (
        font.getlength(character) != font.getlength(_IN_NO_FONT)
    )


@lru_cache(maxsize=64)
def _probe(path: str) -> ImageFont.FreeTypeFont:
    return _open(path, _PROBE_SIZE, ImageFont.Layout.BASIC)

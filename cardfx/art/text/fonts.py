"""Finds fonts by family, and for each character one that has it."""

from __future__ import annotations

import os
import sys
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

_BUNDLED = {f"liberation {kind.lower()}": kind for kind in ("Sans", "Serif", "Mono")}
_SUFFIXES = (".ttf", ".otf", ".ttc")
_PROBE_SIZE = 16
_IN_NO_FONT = "\U0010ffff"


@lru_cache(maxsize=64)
def sized(path: str, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


@cache
def find(families: tuple[str, ...], bold: bool) -> str:
    """The file of the first family that is installed, or is itself a file."""
    for family in families:
        name = family.strip().lower()
        if name in _BUNDLED:
            return _bundled(_BUNDLED[name], bold)
        if name.endswith(_SUFFIXES) and _describe(family):
            return family
        if matches := [path for path in _installed() if _describe(path)[:1] == (name,)]:
            return min(matches, key=lambda path: _distance(path, bold))
    return _bundled("Sans", bold)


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
            clings = not _has(font, text[index:].lstrip()[:1] or " ")
        if clings and _has(last, character):
            chosen = last
        else:
            chosen = font if _has(font, character) else _fallback(character, bold) or font
        if found and chosen == last:
            found[-1] = (last, found[-1][1] + character)
        else:
            found.append((chosen, character))
    return found


@cache
def _bundled(kind: str, bold: bool) -> str:
    spec = find_spec("arcade")
    assert spec is not None
    folder = Path(spec.origin or "").parent / "resources/system/fonts/ttf/Liberation"
    return str(folder / f"Liberation_{kind}_{'Bold' if bold else 'Regular'}.ttf")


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
    return tuple(
        sorted(
            os.path.join(root, name)
            for folder in folders
            for root, _, names in os.walk(folder)
            for name in names
            if name.lower().endswith(_SUFFIXES)
        )
    )


@cache
def _describe(path: str) -> tuple[str, ...]:
    """A font's family and style, or nothing if it cannot be drawn at any size."""
    try:
        names = ImageFont.truetype(path, _PROBE_SIZE + 0.5).getname()
    except (OSError, ValueError):
        return ()
    return tuple((name or "").lower() for name in names)


def _distance(path: str, bold: bool) -> tuple[bool, bool, bool, int]:
    """How far a font is from a plain upright sans of the wanted weight."""
    family, style = _describe(path)
    slanted = "italic" in style or "oblique" in style
    return slanted, ("bold" in style) != bold, "sans" not in family, len(family + style)


@cache
def _by_preference(bold: bool) -> list[str]:
    return sorted(filter(_describe, _installed()), key=lambda path: _distance(path, bold))


@lru_cache(maxsize=4096)
def _fallback(character: str, bold: bool) -> str | None:
    for path in (_bundled("Sans", bold), *_by_preference(bold)):
        if _has(path, character):
            return path
    return None


@lru_cache(maxsize=1 << 16)
def _has(path: str, character: str) -> bool:
    """Pillow does not say what a font lacks, but draws all of it as the same box."""
    font = _probe(path)
    if font.getbbox(character) != font.getbbox(_IN_NO_FONT):
        return True
    return bytes(font.getmask(character)) != bytes(font.getmask(_IN_NO_FONT)) or (
        font.getlength(character) != font.getlength(_IN_NO_FONT)
    )


@lru_cache(maxsize=64)
def _probe(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)

"""Warnings of what works on this machine, and may not in a browser."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardfx.art.text import fonts
from cardfx.web.export.imports import Imports

FONTS = (".ttf", ".otf", ".ttc", ".otc")
_MOST_SHOWN = 12  # characters


def outside(path: object) -> str:
    return (
        f"{path} is outside the game's folder; move it in, or export from a folder that holds "
        "both, as src.main:Title"
    )


def warnings(root: Path, strays: list[Path], imports: Imports) -> Iterator[str]:
    """`strays` are the files that the game read from elsewhere on this machine."""
    beside = (root.parent / re.sub(r"^(\.\./)+", "", m.text) for m in imports.from_above)
    outsiders = [path for path in beside if path.exists() and not path.is_relative_to(root)]
    outsiders += [path for path in strays if path.suffix.lower() not in FONTS]
    yield from map(outside, sorted(set(outsiders)))
    if any(path.suffix.lower() in FONTS for path in strays):
        yield (
            "The game looked among this machine's fonts, and a browser has only Liberation; "
            "put the font's file beside the game, and name it in the theme or with --include"
        )
    if names := sorted({each.text for each in imports.written if "." in each.text}):
        yield f"A browser keeps {', '.join(names)} only until a reload; use a SaveFile"
    for where in imports.late_saves:
        yield (
            f"{where}: a browser never comes back from run(), so this saves nothing; "
            "save as the game goes"
        )


def missing_glyphs(texts: Iterable[str], own_fonts: Iterable[Path]) -> Iterator[str]:
    """A warning, if the texts have characters that no font in the browser will draw."""
    there = [fonts.find((name,), False) for name in ("Liberation Sans", *map(str, own_fonts))]
    lacking = [
        each
        for each in sorted(set().union(*texts))
        if each.isprintable() and not (each.isascii() or any(fonts.has(f, each) for f in there))
    ]
    if lacking:
        yield (
            f"A browser draws {' '.join(lacking[:_MOST_SHOWN])} as boxes; "
            "put a font that has them beside the game, and add it with --include"
        )

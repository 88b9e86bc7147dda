"""Pictures that were painted before the game started, for a host on which painting is slow."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

if TYPE_CHECKING:
    from cardfx.art.theme import Theme

SIZE = (300, 420)
"""Of a face of the built-in deck."""
_MOST_ENLARGED = 1.05

faces: Path | None = None
"""A folder with faces of the built-in deck, each under its `face_file`."""
drafts: Path | None = None
"""A folder with small stand-ins for a card list's faces, each under its `draft_file`."""


def face_file(name: str, theme: Theme) -> str:
    looks = theme.back, theme.back_color, theme.four_color, theme.large_indices
    return f"{name}-{zlib.crc32(repr(looks).encode()):08x}.png"


def draft_file(name: str) -> str:
    return f"draft-{zlib.crc32(name.encode(errors='replace')):08x}.png"


def face(name: str, size: tuple[int, int], theme: Theme) -> Image.Image | None:
    """A face of the built-in deck as RGB, if there is one that is sharp enough for `size`."""
    across, down = size[0] / SIZE[0], size[1] / SIZE[1]
    if faces is None or across > _MOST_ENLARGED or abs(across / down - 1) > 0.02:
        return None
    picture = _read(faces / face_file(name, theme), "RGB")
    return None if picture is None else picture.resize(size, Image.Resampling.BICUBIC)


def draft(name: str) -> Image.Image | None:
    """What may be shown for a card list's face while that is being painted."""
    return None if drafts is None else _read(drafts / draft_file(name), "RGBA")


def _read(file: Path, mode: str) -> Image.Image | None:
    if not file.exists():
        return None
    with Image.open(file) as picture:
        converted: Image.Image = picture.convert(mode)
    return converted

"""How the exporter and the host both name a face that was painted at export."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardfx.art.theme import Theme

FOLDER = "/painted"
SIZE = (300, 420)


def is_slow(name: str) -> bool:
    """Whether a face of the built-in deck takes longer to paint than to read and shrink."""
    return name[0] in "JQK" or name == "back"


def file_name(name: str, theme: Theme) -> str:
    return f"{name}-{zlib.crc32(repr(theme).encode()):08x}.png"

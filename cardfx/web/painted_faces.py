"""How the exporter and the host both name a face that was painted at export."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardfx.art.theme import Theme

FOLDER = "/painted"
SIZE = (300, 420)
DRAFT_WIDTH = 100
"""Pixels across a card list's face. It only stands in while the real one is being painted."""


def is_slow(name: str) -> bool:
    """Whether a face of the built-in deck takes longer to paint than to read and shrink."""
    return name[0] in "JQK" or name == "back"


def file_name(name: str, theme: Theme) -> str:
    return f"{name}-{zlib.crc32(repr(theme).encode()):08x}.png"


def draft_name(name: str) -> str:
    return f"draft-{zlib.crc32(name.encode(errors='replace')):08x}.png"

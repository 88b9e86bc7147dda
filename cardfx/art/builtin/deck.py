"""The built-in deck, painted at any size."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from PIL import Image

from cardfx.art import prepainted
from cardfx.art.builtin.aces import paint_ace
from cardfx.art.builtin.backs import paint_back
from cardfx.art.builtin.courts.frame import paint_court
from cardfx.art.builtin.courts.jokers import paint_joker
from cardfx.art.builtin.inks import suit_ink
from cardfx.art.builtin.large_print import paint_large_print
from cardfx.art.builtin.pips import paint_pips
from cardfx.art.builtin.stamps import stamp_indices
from cardfx.art.pen import Size, pixel_size
from cardfx.art.theme import Theme

__all__ = ["CORNER", "DECK_NAMES", "paint_card"]

CORNER = 0.065
"""The radius of a card's corners, as a part of its width."""

DECK_NAMES = (*(rank + suit for suit in "shdc" for rank in "A23456789TJQK"), "RJ", "BJ", "back")
"""Every image of the deck: 52 faces, the red and black jokers, and the back."""

_LONGEST_SIDE = 4096
_EDGE_INK = (120, 108, 92)


def paint_card(name: str, size: tuple[int, int], theme: Theme) -> Image.Image:
    """Paint one of `DECK_NAMES` as a new RGBA image of `size` pixels, designed for 5:7."""
    if name not in DECK_NAMES:
        raise ValueError(
            f"the built-in deck has no card {name!r}; use a rank and a suit such as 'As' or 'Th', "
            "or 'RJ', 'BJ' or 'back'"
        )
    size = pixel_size("a card", size, _LONGEST_SIDE)
    if card := prepainted.face(name, size, theme):
        card.putalpha(_cut(size)[1])
        return card
    if name == "back":
        card = paint_back(theme.back, size, theme.back_color)
    elif name in ("RJ", "BJ"):
        card = paint_joker(name == "RJ", size)
    else:
        card = _face(name[0], name[1], size, theme)
    edge, alpha = _cut(size)
    card.paste(_EDGE_INK, mask=edge)
    card.putalpha(alpha)
    return card


def _face(rank: str, suit: str, size: Size, theme: Theme) -> Image.Image:
    ink = suit_ink(suit, theme.four_color)
    if theme.large_indices:
        return paint_large_print(rank, suit, size, ink)
    if rank == "A":
        card = paint_ace(suit, size, ink)
    elif rank in "JQK":
        card = paint_court(rank, suit, size, ink)
    else:
        card = paint_pips(rank, suit, size, ink)
    stamp_indices(card, rank, suit, ink)
    return card


@lru_cache(maxsize=4)
def _cut(size: Size) -> tuple[Image.Image, Image.Image]:
    """The shading of the card's edge, and its alpha."""
    width, height = size
    radius = CORNER * width
    x = np.abs(np.arange(width, dtype=np.float32) - (width - 1) / 2) - (width / 2 - radius)
    y = np.abs(np.arange(height, dtype=np.float32) - (height - 1) / 2) - (height / 2 - radius)
    depth = radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)[:, None])
    alpha = np.clip(depth + 0.5, 0, 1)
    line = max(1.0, width / 170)
    edge = 0.36 * np.clip(line + 0.5 - depth, 0, 1) * (depth > -1.5)
    edge += 0.04 * np.clip(1 - depth / radius, 0, 1) ** 2 * (depth > -1.5)
    return (
        Image.fromarray((edge * 255 + 0.5).astype(np.uint8)),
        Image.fromarray((alpha * 255 + 0.5).astype(np.uint8)),
    )

"""Paints, at export, the faces that are slowest to paint in a browser."""

from __future__ import annotations

import contextlib
from pathlib import Path

import arcade
from PIL import Image

from cardfx.art.builtin.deck import paint_card
from cardfx.art.card_art import art_impl
from cardfx.art.card_art_impl import BuiltinSource
from cardfx.art.prepainted import SIZE, draft_file, face_file
from cardfx.views.manager import manager_of

_MOST_DRAFTS = 200
_DRAFT_WIDTH = 100  # pixels


def paint_ahead(window: arcade.Window, folder: Path) -> None:
    """Save the view's slow faces of the built-in deck, and drafts of those of its card list."""
    if (manager := manager_of(window.current_view or window)) is None:
        return
    art = art_impl(manager.art)
    for face in filter(None, map(art.find, art.names())):
        source = face.frames[0]
        if isinstance(source, BuiltinSource) and (source.name[0] in "JQK" or source.name == "back"):
            card = paint_card(source.name, SIZE, source.theme).convert("RGB")
            # The art is flat, so a palette loses little and takes a third of the bytes.
            flat = card.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
            flat.save(folder / face_file(source.name, source.theme))
    if (cards := art.cards) is not None:
        size = _DRAFT_WIDTH, round(_DRAFT_WIDTH * art.card_size[1] / art.card_size[0])
        for name in list(cards.rows)[:_MOST_DRAFTS]:
            # A face that cannot be painted is an error only once it is seen.
            with contextlib.suppress(ValueError):
                # With no digits, which may have changed by the time that it is seen.
                cards.paint(name, size, stats="icons").quantize().save(folder / draft_file(name))

"""Paints, at export, the faces that are slowest to paint in a browser."""

from __future__ import annotations

from pathlib import Path

import arcade
from PIL import Image

from cardfx.art.builtin.deck import paint_card
from cardfx.art.card_art import art_impl
from cardfx.art.card_art_impl import BuiltinSource
from cardfx.views.manager import manager_of
from cardfx.web.painted_faces import SIZE, file_name, is_slow


def paint_ahead(window: arcade.Window, folder: Path) -> None:
    """Save the built-in deck's slow faces, if the window's view has them, in the view's theme."""
    if (manager := manager_of(window.current_view or window)) is None:
        return
    art = art_impl(manager.art)
    for face in filter(None, map(art.find, art.names())):
        source = face.frames[0]
        if isinstance(source, BuiltinSource) and is_slow(source.name):
            card = paint_card(source.name, SIZE, source.theme).convert("RGB")
            # The art is flat, so a palette loses little and takes a third of the bytes.
            flat = card.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
            flat.save(folder / file_name(source.name, source.theme))

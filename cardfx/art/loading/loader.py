"""Tells a card list from a deck of pictures, and loads either."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from cardfx.art.card_art_impl import Deck, FaceArt
from cardfx.art.loading import card_list
from cardfx.art.loading.deck_loader import load_deck
from cardfx.art.loading.naming.mapping import MappingOrFile
from cardfx.art.loading.packed.unpacking import is_atlas_index

if TYPE_CHECKING:
    from cardfx.art.templates.card_set import CardSet
    from cardfx.art.templates.template import Template


def is_card_list(path: str | os.PathLike[str], mapping: MappingOrFile) -> bool:
    """Whether a path is a list of cards. One that comes with a mapping is a `ValueError`."""
    if not card_list.is_card_list(path) or is_atlas_index(path):
        return False
    if mapping is not None:
        raise ValueError(f"{path}: a mapping is for a deck of pictures; a list names its own cards")
    return True


def load(path: str | os.PathLike[str], mapping: MappingOrFile, template: Template | None) -> Deck:
    if is_card_list(path, mapping):
        from cardfx.art.templates.card_set import CardSet

        return deck_of(CardSet.load(path, template))
    if template is not None:
        raise ValueError(
            f"{path}: template= is for a list of cards; give a CSV, TSV, JSON, XLSX or ODS file"
        )
    return load_deck(path, mapping)


def deck_of(cards: CardSet) -> Deck:
    """A face for each row, painted when it is first seen."""
    faces = {name: FaceArt((cards.source(name),)) for name in cards.rows}
    return Deck(faces, cards.size, None, cards=cards)

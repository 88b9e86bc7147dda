"""Tells a card list from a deck of pictures, and loads either."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardfx.art.card_art_impl import Deck, FaceArt
from cardfx.art.loading.deck_loader import load_deck
from cardfx.art.loading.lists import card_list
from cardfx.art.loading.lists.options import ListOptions
from cardfx.art.loading.naming.mapping import MappingOrFile
from cardfx.art.loading.packed.unpacking import is_atlas_index

if TYPE_CHECKING:
    from cardfx.art.templates.card_set import CardSet
    from cardfx.art.templates.template import Template


def is_card_list(
    path: str | os.PathLike[str], mapping: MappingOrFile, for_lists: Sequence[str] = ()
) -> bool:
    """Whether a path is a list of cards, and not a deck of pictures.

    `for_lists` names the options given that only a list takes. One that does not suit is refused.
    """
    is_list = card_list.is_card_list(path) and not is_atlas_index(path)
    if is_list and mapping is not None:
        raise ValueError(f"{path}: a mapping is for a deck of pictures; a list names its own cards")
    if for_lists and not is_list:
        raise ValueError(
            f"{path}: {for_lists[0]}= is for a list of cards; "
            "give a CSV, TSV, JSON, XLSX or ODS file"
        )
    return is_list


def load(
    path: str | os.PathLike[str],
    mapping: MappingOrFile,
    template: Template | None,
    options: ListOptions,
) -> Deck:
    if not is_card_list(path, mapping, ["template"] * (template is not None) + options.given()):
        return load_deck(path, mapping)
    from cardfx.art.templates.card_set import CardSet

    return deck_of(CardSet.load(path, template, options))


def deck_of(cards: CardSet) -> Deck:
    """A face for each row, painted when it is first seen."""
    faces = {name: FaceArt((cards.source(name),)) for name in cards.rows}
    return Deck(faces, cards.size, None, cards=cards)

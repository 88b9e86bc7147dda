"""Reads the cards that a game gives to `choose` or `browse`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cardfx.art.card_art import art_impl
from cardfx.common.validation import shown
from cardfx.entities.card import Card
from cardfx.entities.face import Face, as_face, as_faces, standard_deck
from cardfx.table.zone import Zone
from cardfx.views.popups.copies import Likeness

if TYPE_CHECKING:
    from cardfx.views.stage import Stage

Cards = Zone | str | Iterable[Card | Face | str | tuple[Face | str, Mapping[str, Any]] | None]

_SUITED = {face: place for place, face in enumerate(standard_deck())}


def read_cards(stage: Stage, cards: object) -> tuple[list[Any], list[Likeness]]:
    """The objects that may be given back, and what each looks like now."""
    hides_order = isinstance(cards, Zone) and not all(card.face_up for card in cards)
    if isinstance(cards, Zone):
        cards = cards.cards
    elif isinstance(cards, str):
        cards = as_faces(cards, art_impl(stage.art).rows)
    elif isinstance(cards, Card | Face):
        cards = [cards]
    if isinstance(cards, bytes | Mapping) or not isinstance(cards, Iterable):
        raise ValueError(f"cards must be a zone, or a list of cards or faces, not {shown(cards)}")
    pairs = [(each, _likeness(stage, each)) for each in cards]
    if hides_order:
        pairs.sort(key=lambda pair: _sort_key(*pair))
    return [item for item, _ in pairs], [likeness for _, likeness in pairs]


def _likeness(stage: Stage, item: Any) -> Likeness:
    if isinstance(item, Card):
        return Likeness.of_card(item)
    rows = art_impl(stage.art).rows
    if not (isinstance(item, tuple) and len(item) == 2):
        return Likeness.of_face(as_face(item, rows), stage.art, stage.world.card_size)
    face, changes = item
    if not isinstance(changes, Mapping) or not all(isinstance(name, str) for name in changes):
        raise ValueError(f"a face's changed fields are like {{'cost': 0}}, not {shown(changes)}")
    likeness = Likeness.of_face(as_face(face, rows), stage.art, stage.world.card_size)
    name = str(likeness.face)
    fields = {**rows.get(name, {}), **changes}
    if (card_set := art_impl(stage.art).list_of(name)) is not None:
        card_set.check(name, fields)
    return likeness._replace(fields=fields)


def _sort_key(card: Card, likeness: Likeness) -> tuple[Any, ...]:
    """By face, and then by all else that shows, so that no tie gives the true order away."""
    face, overlay = likeness.face, likeness.overlay
    fields = sorted(map(repr, (likeness.fields or {}).items()))
    tooltip = card.tooltip(card) if callable(card.tooltip) else card.tooltip
    looks = repr(likeness._replace(fields=None, overlay=None)), fields, str(tooltip)
    picture = b"" if overlay is None else overlay.tobytes()
    return face is None, _SUITED.get(face, len(_SUITED)), str(face).casefold(), looks, picture  # type: ignore[arg-type]

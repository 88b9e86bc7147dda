"""Pins a widget to a card, and frees it again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.card import row_of, world_of

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.scene_graph.pins import Pin
    from cardfx.ui.widgets.widget import Widget


def pin(widget: Widget, card: Card, where: Pin | None) -> None:
    """With no `where` it becomes the card's, but stays where it is seen until it is given one."""
    if any(each._follows or each._is_zone for each in widget._family()):
        raise ValueError(f"{widget!r} cannot be pinned, as arrows and zones cannot")
    if world_of(card).handle is not widget._hud.world:
        raise ValueError(f"{widget!r} belongs to the view of another world")
    if widget._is_removed:
        raise ValueError(f"{widget!r} has been removed, so it cannot be pinned")
    if widget._container is not None:
        _leave_where_seen(widget)
    widget._hud.add(widget)
    place = widget._place
    if where is None:
        unpin(widget)
        place.next_card = card
    else:
        place.card, place.next_card, place.pin = card, None, where
        widget._put(x=where.x, y=where.y, angle=where.angle, scale=where.scale, layer=card.layer)


def unpin(widget: Widget) -> None:
    if (card := widget._place.card) is not None:
        _leave_where_seen(widget, z=card.z)
    elif widget._place.next_card is not None:
        widget._leave()


def key_of_card(card: Card) -> tuple[int, float]:
    """The tier and the z at which a card is drawn."""
    store = world_of(card).store
    root = store.lineage(row_of(card))[0]
    return store.order.tiers().item(root), store.flags["z"].item(root)


def is_on_shown_side(widget: Widget) -> bool:
    """False for a pinned widget whose card is hidden, or is turned the other way."""
    place = widget._root()._place
    if (card := place.card) is None:
        return True
    return card.visible and place.pin.shown_on != ("back" if card.face_up else "face")


def _leave_where_seen(widget: Widget, **more: float) -> None:
    (x, y, angle, scale, *_), layer = widget._canvas_frame(), widget.layer
    widget._leave()
    widget._put(x=x, y=y, angle=angle, scale=scale / widget._zoom, layer=layer, **more)

"""Copies of cards, in a world of their own that the game never sees."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.art.card_art import art_impl
from cardfx.entities.card import Card, live_row, row_of, world_of
from cardfx.entities.face import Face
from cardfx.entities.schema import PARAMS
from cardfx.render.card_sprite_list import CardSpriteList, sprite_list_impl
from cardfx.render.paint_queue import is_live
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.art.card_art import CardArt
    from cardfx.views.stage import Stage

_FINISH_COLUMNS = ("finish_amount", *PARAMS)

# A card that is on screen and has begun to turn has its face painted ahead, at the size needed.
_WAITING = {"flip": 1e-3, "opacity": 1e-4}


class Likeness(NamedTuple):
    """All that a copy needs to look like a card, which may be destroyed meanwhile."""

    face: Face | None
    size: tuple[float, float]
    settings: Mapping[str, Any]
    finish_values: tuple[float, ...] = ()
    fields: Mapping[str, Any] | None = None
    """None while they are the card list's."""
    overlay: Image | None = None

    @classmethod
    def of_card(cls, card: Card) -> Likeness:
        world, row = world_of(card), live_row(card)
        store, fields = world.store, world.fields.get(row)
        settings = {"back": card.back, "shape": card.shape, "finish": card.finish}
        settings["mirrored"] = card.mirrored
        columns = _FINISH_COLUMNS if settings["finish"] else ()
        values = tuple(store.read(name, row) for name in columns)
        overlay = store.overlays.get(store.flags["overlay"].item(row))
        kept = None if fields is None else dict(fields)
        return cls(card.face, card.size, settings, values, kept, overlay)

    @classmethod
    def of_face(cls, face: Face | None, art: CardArt, usual: tuple[float, float]) -> Likeness:
        if face is not None:
            art_impl(art).require(str(face))
        found = None if face is None else art_impl(art).find(str(face))
        if found is None:
            return cls(face, usual, {})
        return cls(face, found.size or usual, {"shape": found.shape})


class CopyStage:
    """A small scene in a view's art. It has its own clock and events, and no pointer or sound.

    `paint_share` is how much of each frame goes on painting its faces, if not the usual.
    """

    def __init__(self, stage: Stage, paint_share: float | None = None) -> None:
        self._paint_share = paint_share
        self._stage = stage
        self.world = World(stage.world.timing, stage.world.card_size, rows=art_impl(stage.art).rows)
        self.world.reduced_motion = stage.world.reduced_motion
        self.sprites = CardSpriteList(self.world, stage.art)
        self._list = sprite_list_impl(self.sprites)
        self._list.faces.paints_first = False  # a copy waits hidden instead
        self.waiting: set[Card] = set()
        """Copies that stay hidden until their faces are painted. Leave their opacity alone."""

    def add(self, likeness: Likeness, **properties: Any) -> Card:
        """A face-up copy. In a live window it is `waiting` at first, so that no frame stalls."""
        waits = is_live()
        properties |= _WAITING if waits else {}
        card = self.world.spawn(
            likeness.face, size=likeness.size, **likeness.settings, **properties
        )
        for name, value in zip(_FINISH_COLUMNS, likeness.finish_values, strict=False):
            world_impl(self.world).store.assign(name, row_of(card), value)
        if likeness.fields is not None:
            card.fields = likeness.fields
        if likeness.overlay is not None:
            card.overlay = likeness.overlay
        if waits:
            self.waiting.add(card)
        return card

    def remove(self, cards: list[Card]) -> None:
        if cards:
            self.waiting.difference_update(cards)
            world_impl(self.world).destroy(np.array([row_of(card) for card in cards]))

    def draw(self, urgency: Callable[[Card], Any] = row_of) -> None:
        """Draw in the view's `WindowSpace`, which must be active.

        Waiting copies are painted in order of their `urgency`, lowest first.
        """
        self.sprites.art = self._stage.art
        self.sprites.draw()
        self._stage.copies_drawn.append(self._list)
        if self.waiting:
            world_impl(self.world).touch()
            cards = sorted(self.waiting, key=urgency)
            renderer = self._list.renderer()
            if self._paint_share is not None:
                renderer.cache.queue.urgent_share = self._paint_share
            unpainted = renderer.unpainted_faces(np.array([row_of(card) for card in cards]))
            for card, waits in zip(cards, unpainted, strict=True):
                if not waits:
                    self.waiting.remove(card)
                    card.flip, card.opacity = 1.0, 0.0

    def release(self) -> None:
        """Free its GPU memory. A later draw starts afresh."""
        self.sprites.release()

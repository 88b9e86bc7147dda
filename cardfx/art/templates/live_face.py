"""A row's face as it looks for one card's fields, split into a picture and its stats' digits."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cardfx.art.images.source import Source
    from cardfx.art.templates.card_set import CardSet
    from cardfx.art.templates.face_painter import StatLabel
    from cardfx.art.templates.layers import Fields, TemplateLayer


class LiveFace(NamedTuple):
    """What `CardSet.live_face` gives."""

    cards: CardSet
    name: str
    fields: Fields
    layers: list[TemplateLayer]
    """Those that show."""
    key: Hashable
    """Equal for two faces whose pictures differ in nothing but their stats' digits."""
    labels: tuple[StatLabel, ...]
    """Those digits."""

    def looks_like(self, other: LiveFace) -> bool:
        return self.labels == other.labels and self.key == other.key

    def source(self, *, digits: bool) -> Source:
        """The picture, with or without the digits, or a `ValueError` if it cannot be painted."""
        self.cards.check(self.name, self.fields)
        return self.cards.source(self.name, self.fields, stats="all" if digits else "icons")

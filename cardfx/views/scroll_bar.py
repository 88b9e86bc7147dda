"""`ScrollBar`: shows where a `Scroller` has got to, and lets the mouse drag it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cardfx.render.ui.primitives import CLEAR, WHITE, Primitive, RoundedRect

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.input.scrolling import Scroller
    from cardfx.table.zone_impl import ZoneImpl

NOTCH = 110.0
"""How far a notch of the wheel scrolls."""
_WIDTH, _REACH, _SHORTEST = 6.0, 13.0, 36.0


class ScrollBar(NamedTuple):
    """An upright bar, centred on `x`. It is absent while all of the content fits."""

    scroller: Scroller
    x: float
    bottom: float
    top: float

    def covers(self, x: float, y: float) -> bool:
        return self.scroller.most > 0 and abs(x - self.x) <= _REACH and self.bottom <= y <= self.top

    def grip(self, y: float) -> float:
        """How far above the thumb's middle a press holds it. One off the thumb brings it there."""
        middle, length = self._thumb()
        return y - middle if abs(y - middle) <= length / 2 else 0.0

    def drag(self, y: float, grip: float) -> None:
        length = self._thumb()[1]
        share = (self.top - length / 2 - y + grip) / max(self.top - self.bottom - length, 1.0)
        self.scroller.jump_to(share * self.scroller.most)

    def primitives(self, theme: Theme, *, lit: bool) -> list[Primitive]:
        if not self.scroller.most:
            return []
        middle, length = self._thumb()
        centre, height = (self.top + self.bottom) / 2, self.top - self.bottom
        width, ink = _WIDTH + 3 * lit, (*theme.accent, 255 if lit else 200)
        return [
            RoundedRect(self.x, centre, _WIDTH, height, (*WHITE, 34), CLEAR, _WIDTH / 2, 0),
            RoundedRect(self.x, middle, width, length, ink, CLEAR, width / 2, 0),
        ]

    def _thumb(self) -> tuple[float, float]:
        """Its middle and its length."""
        scroller, height = self.scroller, self.top - self.bottom
        length = min(max(height * scroller.window / max(scroller.content, 1.0), _SHORTEST), height)
        share = scroller.offset / (scroller.most or 1.0)
        return self.top - length / 2 - share * (height - length), length


def bar_of(zone: ZoneImpl) -> ScrollBar:
    """The bar beside a zone whose layout is a `ScrollGrid`."""
    box = zone.geometry.bounds
    return ScrollBar(zone.scroller, box.right + 8, box.bottom + 6, box.top - 6)

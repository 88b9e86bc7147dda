"""`CardSlot`: the place of one card in a dialog, which takes the clicks and the focus for it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY

from cardfx.art.text.text_layout import squeeze
from cardfx.common.validation import not_negative, whole
from cardfx.render.ui.primitives import BLACK, WHITE, Primitive, RoundedRect, TextRun
from cardfx.ui.fade import Fade
from cardfx.ui.options import option
from cardfx.ui.widgets.interactive import Interactive

_BADGE = 34.0


class CardSlot(Interactive):
    """The card itself is drawn under it. It draws an outline until then, and a number on top."""

    on_click: Callable[[], object] = option(lambda _, on_click: on_click)
    _: KW_ONLY
    width: float = option(not_negative, default=140)
    height: float = option(not_negative, default=196)
    number: int = option(whole, default=0)
    """Shown on its lower edge, unless it is 0."""

    def _set_up(self) -> None:
        super()._set_up()
        self._filled = Fade(self._hud.world, self._repaint)

    @property
    def filled(self) -> Fade:
        """How far its card has faded in."""
        return self._filled

    @property
    def light(self) -> float:
        """From 0 to 1, as the mouse or the focus comes to it."""
        return self._light.value

    def handle_click(self) -> None:
        self._hud.call(self.on_click)

    def _measure(self) -> tuple[float, float]:
        return self.width, self.height

    def _primitives(self) -> list[Primitive]:
        theme, parts = self._hud.theme, list[Primitive]()
        if blank := 1 - self._filled.value:
            size = self.width, self.height
            parts.append(RoundedRect(0, 0, *size, (*WHITE, 14), (*WHITE, 36), 9, opacity=blank))
        if self.number:
            y, digits = -self.height / 2, squeeze(str(self.number), theme.font, 20, True, 26)
            disc = RoundedRect(0, y, _BADGE, _BADGE, theme.accent, WHITE, _BADGE, 1.5, shading=0.15)
            parts += [disc._replace(fill=(*BLACK, 150), halo=8), disc]
            parts.append(TextRun(digits, -digits.width / 2, y, theme.rail))
        return parts

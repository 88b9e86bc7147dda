"""`Banner`: a band of large text that sweeps across the canvas."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import TYPE_CHECKING

from cardfx.art.text.text_layout import squeeze
from cardfx.common.validation import finite, not_negative, positive
from cardfx.motion.runtime.playback import playback_impl
from cardfx.motion.steps.timeline import Timeline
from cardfx.motion.steps.tween import Tween
from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.ui import checks, skin, text
from cardfx.ui.checks import Color
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import Widget

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback import Playback

_SWEEP = 0.24  # of its time, each way
_DRIFT = 18.0  # how far the text goes while it holds


class Banner(Widget):
    """Made, played and removed by `WidgetMethods.banner`."""

    text: str = option(checks.text)
    _: KW_ONLY
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)
    size: float = option(positive, default=56)
    rich: bool = option(checks.flag, default=False)
    seconds: float | None = option(checks.optional(not_negative), default=None)
    phase: float = option(finite, default=-1.0)
    """From -1 to 0 as it comes in, and from 0 to 1 as it goes."""
    drift: float = option(finite, default=-_DRIFT / 2)

    def play(self) -> Playback:
        """Sweep in, hold, and sweep out; and remove it however that ends."""
        world = self._hud.world
        whole = world.timing.effect.banner if self.seconds is None else self.seconds
        for former in [each for each in self._hud.widgets if isinstance(each, Banner)]:
            if former is not self:
                former._playback.finish()
        sweep = _SWEEP * min(whole, world.timing.effect.banner)
        timeline = Timeline().add(Tween(phase=0, duration=sweep, ease="cubic.out"), 0)
        timeline.add(Tween(drift=_DRIFT / 2, duration=whole, ease="linear"), 0)
        timeline.add(Tween(phase=1, duration=sweep, ease="cubic.in"), whole - sweep)
        self._playback: Playback = world.play(timeline.on(self))
        playback_impl(self._playback).add_waiter(self.remove)
        return self._playback

    def _primitives(self) -> list[Primitive]:
        theme, phase, (width, _) = self._hud.theme, self.phase, self._hud.canvas
        # The band's head crosses the canvas as it comes, and its tail as it goes.
        left, right = (max(phase, 0) - 0.5) * width, (min(phase, 0) + 0.5) * width
        x, opacity, strength = phase * width / 3 + self.drift, max(1 - 2 * abs(phase), 0), 1.0
        if self._hud.world.reduced_motion:
            left, right, x, strength = -width / 2, width / 2, 0.0, 1 - abs(phase)
        marked = text.parsed(self._hud, self.text, self.rich)
        words = squeeze(marked, theme.title_font, self.size, True, 0.86 * width, smallest=0.4)
        band = skin.ribbon(theme, left, right, 1.9 * self.size, self.color, strength)
        flanks = skin.flourishes(x, words.width, width / 2, self.color, opacity)
        run = TextRun(words, x - words.width / 2, 0, self.color, opacity)
        return [*band, *flanks, *text.shadowed(self._hud, run)]

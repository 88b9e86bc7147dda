"""`EffectMethods`: the part of a manager that starts particles, floating text and shakes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from cardfx.views.fx.floating_text import float_away

if TYPE_CHECKING:
    from cardfx.feel.particles.description import Particles
    from cardfx.motion.runtime.playback import Playback
    from cardfx.motion.runtime.scripts import Script
    from cardfx.views.compositor import Compositor
    from cardfx.views.manager import CardManager
    from cardfx.views.stage import Stage

_OVER_WIDGETS = 1e9


class EffectMethods:
    """Part of `CardManager`."""

    _stage: Stage
    _compositor: Compositor

    def burst(
        self,
        kind: str | Particles,
        x: float,
        y: float,
        *,
        count: int | None = None,
        color: Sequence[int] | str | None = None,
        seed: int | None = None,
        layer: str = "table",
    ) -> Playback:
        """Emit ``"sparks"``, ``"embers"``, ``"smoke"``, ``"confetti"`` or a `Particles`.

        They are drawn over all else in their `layer`. The playback ends with the last of them.
        """
        return self._compositor.particles.burst(
            kind, x, y, count=count, color=color, seed=seed, layer=layer
        )

    def float_text(
        self,
        text: object,
        x: float,
        y: float,
        *,
        color: Sequence[int] | str | None = None,
        size: float = 34,
        layer: str = "hud",
        rich: bool = False,
    ) -> Script:
        """Show text that pops up at a point, rises, fades and is gone."""
        style: dict[str, Any] = {"size": size, "color": color, "bold": True, "layer": layer}
        label = cast("CardManager", self).label(text, x, y, z=_OVER_WIDGETS, rich=rich, **style)
        label.outline = label.size / 10
        return self._stage.world.start(float_away(label, self._stage.world))

    def shake(self, strength: float = 1.0) -> Playback:
        """Shake all but the ``"screen"`` layer. The pointer and `camera` do not feel it."""
        return self._compositor.shake.start(strength)

"""The members by which a `CardView` makes sounds, particles, floating text and shakes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardfx.ui.widget_methods import WidgetMethods
from cardfx.views.fx.floating_text import float_away

if TYPE_CHECKING:
    from cardfx.audio.sounds import Sounds
    from cardfx.feel.particles.description import Particles
    from cardfx.feel.post_effect import PostEffect
    from cardfx.motion.runtime.playback import Playback
    from cardfx.motion.runtime.scripts import Script
    from cardfx.views.fx.view_fx import ViewFx

_OVER_WIDGETS = 1e9


class _SharedAttribute:
    """One of `ViewFx`'s, whose name a game may be using for a value of its own.

    Whatever is assigned can be read back, and `ViewFx` takes only what is meant for it.
    """

    fset = None  # tells `WarnsOfNearMisses` to leave names like it alone

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: Any, owner: type) -> Any:
        if view is None:
            return self
        own = vars(view)
        return own[self._name] if self._name in own else getattr(_fx(view), self._name)

    def __set__(self, view: Any, value: object) -> None:
        if "_cardfx_fx" in vars(view):
            setattr(_fx(view), self._name, value)
        vars(view)[self._name] = value

    def __delete__(self, view: Any) -> None:
        vars(view).pop(self._name, None)


class FxMethods(WidgetMethods):
    """Part of `CardView`."""

    if TYPE_CHECKING:  # declared at run time, they would make `self.sound` a near miss
        sounds: Sounds
        """The `Sounds` that events play. It starts muted in a view made without `sounds=`."""
        post_effects: list[PostEffect]
        """Shaders that run, in order, over the ``"table"`` and ``"hud"`` layers."""
    else:
        sounds, post_effects = _SharedAttribute(), _SharedAttribute()

    def burst(
        self,
        kind: str | Particles,
        x: float,
        y: float,
        *,
        count: int | None = None,
        color: Sequence[int] | str | None = None,
        seed: int | None = None,
    ) -> Playback:
        """Emit ``"sparks"``, ``"embers"``, ``"smoke"``, ``"confetti"`` or a `Particles`.

        They are drawn over the ``"table"`` layer. The playback ends with the last of them.
        """
        return _fx(self).particles.burst(kind, x, y, count=count, color=color, seed=seed)

    def float_text(
        self,
        text: object,
        x: float,
        y: float,
        *,
        color: Sequence[int] | str | None = None,
        size: float = 34,
        layer: str = "hud",
    ) -> Script:
        """Show text that pops up at a point, rises, fades and is gone."""
        style: dict[str, Any] = {"size": size, "color": color, "bold": True, "layer": layer}
        label = WidgetMethods.label(self, text, x, y, z=_OVER_WIDGETS, **style)
        label.outline = label.size / 10
        world = _fx(self).world
        return world.start(float_away(label, world))

    def shake(self, strength: float = 1.0) -> Playback:
        """Shake all but the ``"screen"`` layer. The pointer and `camera` do not feel it."""
        return _fx(self).shake.start(strength)


def connect_fx(view: FxMethods, fx: ViewFx) -> None:
    """Give a view its parts, and them what its `__init__` has assigned so far."""
    own = vars(view)
    own["_cardfx_fx"] = fx
    for name in own.keys() & {"sounds", "post_effects"}:
        setattr(fx, name, own[name])


def _fx(view: Any) -> ViewFx:
    return view._cardfx_fx  # type: ignore[no-any-return]  # noqa: SLF001

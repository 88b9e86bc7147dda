"""Curves by name, where some names, such as ``"flip"``, are looked up in a `Timing`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from cardfx.common.validation import shown
from cardfx.motion.easing.curves import Curve, parse_curve, sampled
from cardfx.motion.timing import Timing

TIMING_CURVES = tuple(attrs.fields_dict(type(Timing().easing)))


def curve_or_name(ease: Any) -> Curve | str:
    """A curve, or the name of one that the world's `Timing` will supply."""
    if isinstance(ease, str):
        return ease if ease in TIMING_CURVES else parse_curve(ease, TIMING_CURVES)
    if callable(ease):
        return sampled(ease)
    if isinstance(getattr(ease, "name", None), str):
        return parse_curve(ease.name, TIMING_CURVES)  # a member of an enum, as in Arcade 4
    raise ValueError(f"ease must be a name such as 'quad.out', or a function, not {shown(ease)}")


def curve_in(timing: Timing, ease: Curve | str) -> Curve:
    return parse_curve(getattr(timing.easing, ease)) if isinstance(ease, str) else ease


def easing(name: str | Callable[[float], float], timing: Timing | None = None) -> Curve:
    """The curve called `name`, as a function of a progress from 0 to 1, or an array of them.

    Args:
        name: In the spelling of GSAP, Phaser, anime.js, CSS or Arcade, or a curve of `Timing`.
        timing: Where ``"flip"``, ``"move"`` and the like are looked up; the defaults if None.
    """
    return curve_in(timing or Timing(), curve_or_name(name))

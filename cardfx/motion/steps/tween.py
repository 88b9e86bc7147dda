"""`Tween` and `Spring`: properties that go from where they are to where they are told."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.steps.step import Step
from cardfx.motion.steps.tween_impl import UNSET, SpringImpl, TweenImpl
from cardfx.motion.steps.values import Bezier, Stagger


class Tween(Step):
    """Moves properties to new values along a curve: ``Tween(x=640, angle=rel(90), duration=0.5)``.

    Args:
        **properties: For each, a number, a colour, one number per card, `rel()`, `shortest()`
            or `keyframes()`. With none, the tween is a wait.
        duration: Seconds for one play; one number, or one per card.
        ease: A curve's name, or a function of the progress from 0 to 1.
        delay: Seconds before it starts; one number, or one per card.
        stagger: Seconds from one card's start to the next, or a `stagger()`.
        repeat: Extra plays, or `FOREVER`. Each card repeats on its own time.
        yoyo: Whether every other play runs backward.
        arc: Pixels by which y bulges upward half way.
        path: A `bezier()` to follow, in place of x and y.
        additive: Whether the values are offsets from 0, which add up, show in `pose` alone, and
            are gone when the playback ends.
        on_start: Called when the first card starts.
        on_update: Called at the end of each update while it plays, and at its end.
        on_complete: Called when the last card has arrived.
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        duration: Any = 0.3,
        ease: str | Callable[[Any], Any] = "quad.out",
        delay: Any = UNSET,
        stagger: float | Stagger = UNSET,
        repeat: int = 0,
        yoyo: bool = False,
        arc: Any = UNSET,
        path: Bezier | None = None,
        additive: bool = False,
        on_start: Callback | None = None,
        on_update: Callback | None = None,
        on_complete: Callback | None = None,
        **properties: Any,
    ) -> None:
        impl = self._impl = TweenImpl(type(self), properties, duration, ease)
        if delay is not UNSET or stagger is not UNSET:
            impl.set_delays(delay, stagger)
        if on_start is not None or on_update is not None or on_complete is not None:
            impl.set_callbacks(on_start, on_update, on_complete)
        if type(repeat) is not int or repeat or arc is not UNSET or path is not None or additive:
            impl.set_shape(repeat, yoyo, arc, path, additive)


class Spring(Step):
    """Pulls properties to new values, starting with whatever velocity they have.

    Attach another in flight and the motion bends smoothly. The playback lasts until the spring has
    settled, which is about twice `duration`, and ends exactly on target.

    Args:
        **properties: As for `Tween`, but for `keyframes()`.
        duration: The period of the swing in seconds: about how long it seems to take.
        bounce: 0 arrives without overshoot; toward 1 it rings on; toward −1 it creeps.
        delay: Seconds before it starts; one number, or one per card.
        stagger: Seconds from one card's start to the next, or a `stagger()`.
        on_start: Called when the first card starts.
        on_update: Called at the end of each update while it plays, and at its end.
        on_complete: Called when the last card has settled.
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        duration: Any = 0.4,
        bounce: float = 0.2,
        delay: Any = UNSET,
        stagger: float | Stagger = UNSET,
        on_start: Callback | None = None,
        on_update: Callback | None = None,
        on_complete: Callback | None = None,
        **properties: Any,
    ) -> None:
        impl = self._impl = SpringImpl(type(self), properties, duration, bounce)
        impl.set_delays(delay, stagger)
        impl.set_callbacks(on_start, on_update, on_complete)

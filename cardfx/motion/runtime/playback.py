"""`Playback`: one play of a step, and the controls over it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar

from cardfx.motion.runtime.awaitable import Awaitable, awaitable_impl

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback_impl import PlaybackImpl


class Playback(Awaitable):
    """A step that is playing. Awaiting it gives True if it completed, False if it was cancelled.

    Calls on a playback that has ended do nothing.
    """

    __slots__ = ()
    __cardfx_limits__: ClassVar = {"speed": (0.0, math.inf)}
    _impl: PlaybackImpl

    @property
    def duration(self) -> float:
        """The length in seconds at speed 1, with delays and repeats; infinite for a loop."""
        return self._impl.duration

    @property
    def time(self) -> float:
        """The playhead, in seconds from the start."""
        return self._impl.time

    @property
    def speed(self) -> float:
        """How fast it plays: 2 is twice as fast. It multiplies the world's speed."""
        return self._impl.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._impl.set_speed(speed)

    @property
    def paused(self) -> bool:
        """Whether `pause` holds it."""
        return self._impl.paused

    @property
    def reversed(self) -> bool:
        """Whether it runs toward its start."""
        return self._impl.backward

    def pause(self) -> None:
        """Hold it where it is. It stays alive, even at its end."""
        self._impl.set_paused(True)

    def resume(self) -> None:
        """Go on after `pause`."""
        self._impl.set_paused(False)

    def seek(self, t: float | str) -> None:
        """Put the playhead at `t` seconds, or at a label, without firing callbacks."""
        self._impl.seek(t)

    def reverse(self) -> None:
        """Turn round. On reaching its start it restores the start values, and completes."""
        self._impl.reverse()

    def cancel(self) -> None:
        """Stop where it is, and fire no callbacks."""
        self._impl.cancel()

    def finish(self) -> None:
        """Jump to the end (of the current cycle, if endless), firing the callbacks on the way."""
        self._impl.finish()


def playback_impl(playback: Playback) -> PlaybackImpl:
    """The running state behind a playback."""
    return awaitable_impl(playback)  # type: ignore[no-any-return]

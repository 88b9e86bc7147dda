"""`SoundPlayer`: plays a world's events as sounds, at their places and exact times."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.audio.sounds import Sounds, sounds_impl
from cardfx.common.validation import shown
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.events import Event
    from cardfx.world import World

_WIDEST_PAN = 0.6  # a sound in one ear alone is tiring on headphones


class SoundPlayer:
    """Joins a set of sounds to a world. With none, it listens to nothing and costs nothing.

    Args:
        world: Whose events are played.
        width: Gives the width of the canvas, across which sounds are panned.
        wait_for_frame: Whether the speaker waits until the first frame is out, so that neither
            synthesis nor the device delays it.
    """

    def __init__(
        self, world: World, width: Callable[[], float], *, wait_for_frame: bool = False
    ) -> None:
        self.waiting: list[Callable[[], None]] | None = [] if wait_for_frame else None
        self._has_begun = False
        self._world, self._width = world, width
        self._sounds: Sounds | None = None
        self._stops: list[Callable[[], object]] = []
        self._frame_end, self._speed = 0.0, 0.0

    @property
    def sounds(self) -> Sounds | None:
        """The set that is played. Assigning True gives the built-in one, and False none."""
        return self._sounds

    @sounds.setter
    def sounds(self, given: Sounds | bool | None) -> None:
        if not isinstance(given, Sounds | bool | None):
            raise ValueError(f"sounds is True, False or a Sounds(...), not {shown(given)}")
        while self._stops:
            self._stops.pop()()
        self.let_go()
        self._sounds = Sounds() if given is True else given or None
        if self._sounds:
            impl = sounds_impl(self._sounds)
            impl.placement = self
            audible = filter(impl.take_count, impl.names)
            self._stops = [self._world.listen(name, self._on_event) for name in audible]

    def let_go(self) -> None:
        """Stop a set that outlives this world from keeping it alive, until the next frame."""
        if self._sounds and sounds_impl(self._sounds).placement is self:
            sounds_impl(self._sounds).placement = None

    def begin_frame(self, dt: float) -> None:
        """Call it just before `world.update(dt)`, so that sounds get times within the frame."""
        if self._has_begun and self.waiting is not None:
            waiting, self.waiting = self.waiting, None
            for play in waiting:
                play()
        self._has_begun = True
        if self._sounds:
            # Views may share a set; it follows the one that is running.
            sounds_impl(self._sounds).placement = self
            self._speed = world_impl(self._world).clock.tracks.speed
            self._frame_end = self._world.time + dt * self._speed

    def pan(self, x: float) -> float:
        """From -1 to 1, for a place on the canvas."""
        return _WIDEST_PAN * min(max(2 * x / self._width() - 1, -1.0), 1.0)

    def ago(self) -> float:
        """The real seconds from the world's present instant to the end of the frame."""
        return max(self._frame_end - self._world.time, 0.0) / self._speed if self._speed else 0.0

    def _on_event(self, event: Event) -> None:
        if self._sounds and not event.skipped:
            source = event.card if event.card is not None and event.card.alive else event.zone
            x = None if source is None else source.x
            sounds_impl(self._sounds).play(event.kind, x, None, 1.0)

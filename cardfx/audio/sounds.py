"""`Sounds`: a game's set of sounds, by name."""

from __future__ import annotations

import os
import random
import weakref
from collections.abc import Callable, Sequence
from typing import Protocol

from cardfx.audio.builtin_sounds import RECIPES, TAKES, synthesize
from cardfx.audio.recording import output
from cardfx.audio.sound_files import load_sound
from cardfx.audio.speaker import Speaker
from cardfx.audio.synthesis import Samples
from cardfx.audio.voices import MOST_VOICES, PlayRequest
from cardfx.common.frame_timer import timed
from cardfx.common.validation import finite, one_of, within

__all__ = ["Sounds"]

_master_volume = 1.0
_every_set: weakref.WeakSet[SoundsImpl] = weakref.WeakSet()


def set_master_volume(volume: float) -> None:
    """Scale every set's volume by the player's own. At 0, the sounds that are playing stop."""
    global _master_volume
    if _master_volume and not volume:
        for each in _every_set:
            output().stop(each)
    _master_volume = volume


class Sounds:
    """The built-in sounds, with a game's own in their place or beside them.

    In a view, each event plays the sound of its name:
    ``Sounds(land=["a.wav", "b.ogg"], flip=None, roar="c.wav")``.

    Args:
        volume: The loudness of all of them, from 0 to 1.
        muted: Whether they are silent.
        variation: How far the pitch strays at random, as a fraction from 0 to 0.5.
        **files: For each name, a path or resource handle, a list of takes to choose from, or
            None for silence. The files are read at once.
    """

    __slots__ = ("_impl",)

    def __init__(
        self,
        *,
        volume: float = 1.0,
        muted: bool = False,
        variation: float = 0.05,
        **files: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None,
    ) -> None:
        self._impl = SoundsImpl({name: _takes(name, given) for name, given in files.items()})
        self.volume, self.muted, self.variation = volume, muted, variation

    @property
    def names(self) -> tuple[str, ...]:
        """All that `play` takes."""
        return self._impl.names

    @property
    def volume(self) -> float:
        """The loudness of the sounds that start from now on, from 0 to 1."""
        return self._impl.volume

    @volume.setter
    def volume(self, volume: float) -> None:
        # Clamped, as a tween that overshoots may set it.
        self._impl.volume = min(max(finite("volume", volume), 0.0), 1.0)

    @property
    def muted(self) -> bool:
        """Whether they are silent. Muting also stops those that are playing."""
        return self._impl.muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._impl.muted = bool(muted)
        if muted:
            output().stop(self._impl)

    @property
    def variation(self) -> float:
        """How far the pitch strays at random, as a fraction from 0 to 0.5."""
        return self._impl.variation

    @variation.setter
    def variation(self, variation: float) -> None:
        self._impl.variation = within("variation", variation, 0, 0.5)

    def play(
        self, name: str, *, x: float | None = None, pitch: float | None = None, volume: float = 1.0
    ) -> None:
        """Play one take of a sound, unless too many are playing already.

        Args:
            name: One of `names`.
            x: Where on the canvas it comes from; the middle if None.
            pitch: From 0.125 to 8, where 2 is an octave up. It is exact; None varies about 1.
            volume: Multiplies the set's own, from 0 to 4.
        """
        one_of("sound", name, self.names)
        self._impl.play(
            name,
            None if x is None else finite("x", x),
            None if pitch is None else within("pitch", pitch, 0.125, 8),
            within("volume", volume, 0, 4),
        )

    def __repr__(self) -> str:
        level = "muted" if self.muted else f"at volume {self.volume:g}"
        return f"<Sounds: {len(self.names)} names, {level}>"


class SoundStage(Protocol):
    """Says where and when a sound happens."""

    waiting: list[Callable[[], None]] | None
    """While it is a list, what the speaker is to play is put off, by being added to it."""

    def pan(self, x: float) -> float:
        """From -1 to 1, for a place on the canvas."""

    def ago(self) -> float:
        """The seconds from this instant to the end of the frame."""


class SoundsImpl:
    """Chooses a take and a pitch for each play, and sends it to the output."""

    def __init__(self, files: dict[str, list[Samples]]) -> None:
        self.names = tuple(dict.fromkeys((*RECIPES, *files)))
        self.volume, self.muted, self.variation = 1.0, False, 0.0
        self.placement: SoundStage | None = None
        self.files = files
        self._last_take: dict[str, int] = {}
        # Seeded, so that recordings repeat; our own, so that the game's numbers are untouched.
        self._random = random.Random(0)
        _every_set.add(self)

    def take_count(self, name: str) -> int:
        return len(self.files[name]) if name in self.files else TAKES

    @timed("sound")
    def play(self, name: str, x: float | None, pitch: float | None, volume: float) -> None:
        count, asked, volume = self.take_count(name), volume, volume * self.volume * _master_volume
        if self.muted or not volume or not count:
            return
        place = self.placement
        if place and place.waiting is not None and isinstance(output(), Speaker):
            if len(place.waiting) < MOST_VOICES:
                place.waiting.append(lambda: self.play(name, x, pitch, asked))
            return
        if not output().audible:
            return
        # Never the same take twice running.
        take = (self._last_take.get(name, -1) + self._random.randint(1, max(count - 1, 1))) % count
        self._last_take[name] = take
        samples = self.files[name][take] if name in self.files else synthesize(name, take)
        strayed = 1 + self._random.uniform(-self.variation, self.variation)
        pan = place.pan(x) if place and x is not None else 0.0
        # Each pitch that is asked for is a kind of its own, so that a game can play a chord.
        cue = PlayRequest(samples, pitch or strayed, volume, pan, (name, pitch), self)
        output().play(cue, place.ago() if place else 0.0)


def sounds_impl(sounds: Sounds) -> SoundsImpl:
    """The internal side of a set of sounds."""
    return sounds._impl  # noqa: SLF001


def _takes(name: str, given: object) -> list[Samples]:
    if given is None:
        return []
    paths = given if isinstance(given, list | tuple) else [given]
    if not paths:
        raise ValueError(f"the sound {name!r} has no files; give one, or None for silence")
    try:
        return [load_sound(path) for path in paths]
    except ValueError as error:
        raise ValueError(f"the sound {name!r}: {error}") from None

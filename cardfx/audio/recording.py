"""`SoundRecording`: takes the place of the speaker, and mixes what was played at exact times."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Self

import numpy as np

from cardfx.audio.speaker import Speaker, write_wav
from cardfx.audio.synthesis import RATE, Samples
from cardfx.audio.voices import PlayRequest, Voice, VoiceLimiter

_FADE = round(0.005 * RATE)
_speaker = Speaker()
_recordings: list[SoundRecording] = []


def output() -> Speaker | SoundRecording:
    """Where sounds go now."""
    return _recordings[-1] if _recordings else _speaker


def set_speaker(speaker: Speaker) -> None:
    """Play on another device from now on."""
    global _speaker
    _speaker = speaker


class SoundRecording:
    """Within its `with` block, all sounds come here and none reaches the audio device.

    Attributes:
        clock: Gives the seconds played so far, to the end of the frame that is being updated.
        voices: What has been played.
    """

    audible = True

    def __init__(self, clock: Callable[[], float] = lambda: 0.0) -> None:
        self.clock = clock
        self.voices: list[Voice] = []
        self._limiter = VoiceLimiter()

    def __enter__(self) -> Self:
        _recordings.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _recordings.remove(self)

    def play(self, cue: PlayRequest, ago: float) -> None:
        """Note a cue that was due `ago` seconds before the end of this frame."""
        if voice := self._limiter.admit(cue, self.clock() - ago):
            self.voices.append(voice)

    def stop(self, owner: object) -> None:
        """Cut short what an owner is playing."""
        self._limiter.forget(owner)
        now = self.clock()
        for index, voice in enumerate(self.voices):
            if voice.cue.owner is owner and voice.end > now:
                kept = voice.samples[: round((now - voice.start) * RATE)]
                self.voices[index] = voice._replace(samples=_faded_out(kept))

    def mix(self, start: float, seconds: float) -> Samples:
        """The stereo samples of a span of the recording."""
        total = np.zeros((round(seconds * RATE), 2), np.float32)
        for voice in self.voices:
            first = round((voice.start - start) * RATE)
            heard, span = voice.samples[max(-first, 0) :], total[max(first, 0) :]
            span[: len(heard)] += heard[: len(span)]
        return _faded_out(total)

    def save(self, path: Path, start: float, seconds: float) -> None:
        """Write a span as a WAV file."""
        with path.open("wb") as stream:
            write_wav(stream, self.mix(start, seconds))


def _faded_out(samples: Samples) -> Samples:
    left = np.arange(len(samples), dtype=np.float32)[::-1, None]
    return np.asarray(samples * np.minimum(left / _FADE, 1), np.float32)

"""`Speaker`: plays voices on the audio device, through pyglet."""

from __future__ import annotations

import io
import time
import warnings
import wave
from typing import TYPE_CHECKING, BinaryIO

from cardfx.audio.sound_files import open_source, pyglet_media
from cardfx.audio.synthesis import RATE, Samples
from cardfx.audio.voices import PlayRequest, Voice, VoiceLimiter, to_pcm

if TYPE_CHECKING:
    from pyglet.media import Player

LATENCY = 1 / 60
"""Sounds are late by a constant frame, so that a deal's rhythm is not rounded to frames."""


class Speaker:
    """The audio device. Where there is none, or it fails, the game plays on in silence.

    Another kind of device overrides `audible`, `start_voice` and `stop_voices`.
    """

    def __init__(self) -> None:
        self._limiter = VoiceLimiter()
        self._playing: list[tuple[Voice, Player]] = []
        self._warned = False

    @property
    def audible(self) -> bool:
        """Whether there is a device to play on."""
        driver = pyglet_media().get_audio_driver()
        return driver is not None and type(driver).__name__ != "SilentDriver"

    def play(self, cue: PlayRequest, ago: float) -> None:
        """Play a cue that was due `ago` seconds before the end of this frame."""
        delay = max(LATENCY - ago, 0.0)
        if voice := self._limiter.admit(cue, time.perf_counter() + delay):
            self.start_voice(voice, delay)

    def stop(self, owner: object) -> None:
        """Silence what an owner is playing."""
        self._limiter.forget(owner)
        self.stop_voices(owner)

    def start_voice(self, voice: Voice, delay: float) -> None:
        """Have the device play a voice, in `delay` seconds."""
        self._playing = [pair for pair in self._playing if pair[0].end > voice.start - delay]
        # Pitch and pan are in the samples, as some of pyglet's drivers ignore them.
        stream = io.BytesIO()
        write_wav(stream, voice.samples, lead_in=delay)
        stream.seek(0)
        try:
            self._playing.append((voice, open_source("voice.wav", stream, streaming=False).play()))
        except Exception as error:  # each driver fails in ways of its own
            if not self._warned:
                self._warned = True
                warnings.warn(f"the audio device could not play a sound: {error}", stacklevel=2)

    def stop_voices(self, owner: object) -> None:
        """Have the device stop an owner's voices."""
        for voice, player in self._playing:
            if voice.cue.owner is owner:
                player.volume = 0.0  # it runs to its end, where pyglet frees it


def write_wav(stream: BinaryIO, samples: Samples, *, lead_in: float = 0.0) -> None:
    """Write stereo samples as a 16-bit WAV, after `lead_in` seconds of silence."""
    with wave.open(stream, "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(bytes(4 * round(lead_in * RATE)) + to_pcm(samples))

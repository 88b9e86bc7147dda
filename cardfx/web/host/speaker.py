"""cardfx's sounds, played and decoded by the page."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

import cardfx_page as page
import numpy as np

from cardfx.audio.builtin_sounds import RECIPES, TAKES, synthesize
from cardfx.audio.sound_files import check_length
from cardfx.audio.speaker import Speaker
from cardfx.audio.synthesis import RATE, Samples
from cardfx.audio.voices import Voice
from cardfx.web.host.painting import scheduler


class WebSpeaker(Speaker):
    """pyglet would decode each voice in the background, which loses a deal's rhythm."""

    _is_warming = False

    @property
    def audible(self) -> bool:
        if not self._is_warming:  # a game that has sounds asks at its first
            self._is_warming = True
            scheduler.idle_work += [
                partial(synthesize, name, take) for take in range(TAKES) for name in RECIPES
            ]
        return bool(page.audio.running)

    def start_voice(self, voice: Voice, delay: float) -> None:
        page.audio.play(voice.samples.T.astype("f4").tobytes(), delay, id(voice.cue.owner))

    def stop_voices(self, owner: object) -> None:
        page.audio.stop(id(owner))


def decode(file: Path) -> tuple[Samples, int]:
    """pyglet gives no samples here. The page decodes every sound file before the game starts."""
    sound = page.sounds[os.stat(file).st_ino]
    check_length(sound.seconds)
    return np.stack([np.frombuffer(side.to_bytes(), "f4") for side in sound.channels], 1), RATE

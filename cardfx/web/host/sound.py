"""Sound through the page's Web Audio, which starts at the player's first tap."""

from __future__ import annotations

import os
import time
from typing import Any

import cardfx_page as page

from cardfx.web.host.import_hooks import after_import


def install() -> None:
    after_import("cardfx.audio.speaker", _play_samples)
    after_import("cardfx.audio.sound_files", _use_decoded_files)
    after_import("pyglet.media.drivers.pyodide_js.adaptation", _share_the_pages_audio)


def _play_samples(module: Any) -> None:
    """pyglet would decode each voice in the background, which loses a deal's rhythm."""

    def play(speaker: Any, cue: Any, ago: float) -> None:
        delay = max(module.LATENCY - ago, 0.0)
        if page.audio.running and (
            voice := speaker._limiter.admit(cue, time.perf_counter() + delay)
        ):
            page.audio.play(voice.samples.T.astype("f4").tobytes(), delay, id(cue.owner))

    def stop(speaker: Any, owner: object) -> None:
        speaker._limiter.forget(owner)
        page.audio.stop(id(owner))

    module.Speaker.play, module.Speaker.stop, module.Speaker.audible = play, stop, True


def _use_decoded_files(module: Any) -> None:
    """pyglet gives no samples here. The page decodes every sound file before the game starts."""

    def decoded(file: os.PathLike[str]) -> tuple[Any, int]:
        sound = page.sounds[os.path.realpath(file)]
        module._check_length(sound.seconds)
        sides = [module.np.frombuffer(side.to_bytes(), "f4") for side in sound.channels]
        return module.np.stack(sides, 1), module.RATE

    module._with_pyglet = decoded


def _share_the_pages_audio(module: Any) -> None:
    """For `arcade.Sound`. pyglet's own context waits for a click on a button that lies unseen.

    A sound's end also starts a task with no coroutine, which raises.
    """
    module.JSAudioDriver.__init__ = lambda driver: None
    module.JSAudioDriver.ctx = property(lambda _: page.audio.context)
    module.asyncio = type("Tasks", (), {"create_task": staticmethod(lambda _: None)})

"""Sound through the page's Web Audio, which starts at the player's first tap."""

from __future__ import annotations

from typing import Any

import cardfx_page as page

from cardfx.web.host.import_hooks import after_import


def install() -> None:
    after_import("cardfx.audio.recording", _use_web_audio)
    after_import("pyglet.media.drivers.pyodide_js.adaptation", _mend_arcades_sounds)


def _use_web_audio(recording: Any) -> None:
    from cardfx.audio.sound_files import host_decoders
    from cardfx.web.host.speaker import WebSpeaker, decode

    recording.set_speaker(WebSpeaker())
    host_decoders.append(decode)


def _mend_arcades_sounds(module: Any) -> None:
    """For `arcade.Sound`. pyglet's own context waits for a click on a button that lies unseen.

    Its player also starts before the file is decoded, and restarts a node that can play only once,
    so that it cannot pause or loop.
    """
    module.JSAudioDriver.__init__ = lambda driver: None
    module.JSAudioDriver.ctx = property(lambda _: page.audio.context)

    class Player(module.PyodideJSAudioPlayer):  # type: ignore[misc]
        _source_player: Any
        _began: float | None = None

        def play(self) -> None:
            self._playing = True
            if self._began is None and self.source.audio_buffer:
                context, rate = self.driver.ctx, self._source_player.playbackRate.value
                node = self._source_player = context.createBufferSource()
                node.buffer, node.playbackRate.value = self.source.audio_buffer, rate
                node.onended = lambda _: post_event(self.player, "on_eos")
                node.connect(self._gain_node)
                node.start(0, self._start_position)
                self._began = context.currentTime

        def stop(self) -> None:
            if self._began is not None and (node := self._source_player):
                played = self.driver.ctx.currentTime - self._began
                self._start_position += played * node.playbackRate.value
                node.onended = None
                node.stop()
            self._playing, self._began = False, None

        def clear(self) -> None:
            super().clear()
            self._start_position: float = self.player.last_seek_time

        def on_source_finished_loading(self, _: object) -> None:
            if self._playing:
                self.play()

    def post_event(*event: object) -> None:
        module.pyglet.app.platform_event_loop.post_event(*event)

    module.PyodideJSAudioPlayer = Player

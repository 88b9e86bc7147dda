"""Recording a scene on an exact clock. Frames go to the encoder one at a time."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from cardfx.audio.recording import SoundRecording
from cardfx.common.frame_timer import TIMER
from cardfx.tools import output
from cardfx.tools.console import progress
from cardfx.tools.errors import UserError
from cardfx.tools.filmstrip import MOST_FRAMES, Filmstrip
from cardfx.tools.record import mp4
from cardfx.tools.stepping.stepper import Stepper

if TYPE_CHECKING:
    import arcade

    from cardfx.tools.scenes.scene import Scene

_USUAL_FPS = {".gif": 25, ".webp": 30, ".mp4": 60, ".png": None}
_STRIP_FRAMES = 12


def screenshot(scene: Scene, frames: int, path: Path | None) -> None:
    """Step `frames` frames at 60 a second, and save the last if there is a `path`."""
    if path is not None:
        output.check_writable(path, output.IMAGE_SUFFIXES)

    def work(window: arcade.Window) -> None:
        every = path is None or TIMER.frame is not None  # an overlay graphs them all
        with Stepper(size=scene.size, draw="every" if every else "never") as stepper:
            for _ in progress(range(frames), "Playing", frames):
                stepper.step()
            if path is not None:
                output.write_image(path, stepper.screenshot())

    scene.seeded().play(work)


def record(
    scene: Scene, path: Path, *, seconds: float, fps: float | None = None, start: float = 0.0
) -> int:
    """Record from `start` for `seconds`, in the format of `path`. Returns the number of frames."""
    output.check_writable(path, _USUAL_FPS)
    suffix = path.suffix.lower()
    rate = fps or _USUAL_FPS[suffix] or (_STRIP_FRAMES - 1) / seconds
    # A filmstrip shows both ends; in a clip, the last frame lasts until the end.
    count = int(seconds * rate + 1e-6) + 1 if suffix == ".png" else max(1, round(seconds * rate))
    if suffix == ".gif" and rate > 50:
        raise UserError(
            "a GIF cannot play faster than 50 fps; lower --fps, or record .webp or .mp4"
        )
    if suffix == ".png" and count > MOST_FRAMES:
        raise UserError(
            f"a filmstrip holds {MOST_FRAMES} frames, not {count:,}; lower --fps or --seconds"
        )
    if suffix == ".mp4":
        mp4.find_ffmpeg()
    sounds = SoundRecording()

    def work(window: arcade.Window) -> None:
        with (
            Stepper(size=scene.size, draw="never" if TIMER.frame is None else "every") as stepper,
            output.replacing(path) as draft,
            contextlib.closing(_frames(stepper, start, rate, count)) as frames,
        ):
            if suffix == ".gif":
                from cardfx.tools.record.gif import write_gif

                write_gif(draft, frames, rate, path)
            elif suffix == ".webp":
                _write_webp(draft, frames, count, rate, path)
            elif suffix == ".mp4":
                sounds.clock = lambda: stepper.time
                mp4.write_video(draft, frames, rate, path)
                if not window.closed:
                    stepper.wait(1 / rate)  # what sounds while the last frame shows
                if sounds.voices:
                    mp4.add_sound(draft, sounds, start, count / rate, path)
            else:
                strip = Filmstrip(count, window.get_framebuffer_size())
                for index, frame in enumerate(frames):
                    strip.add(frame, f"{start + index / rate:.2f} s")
                with output.write_errors(path), draft.open("wb") as file:
                    strip.image.save(file)

    # A view may make a sound as it is made, before there is a stepper.
    with sounds if suffix == ".mp4" else contextlib.nullcontext():
        scene.seeded().play(work)
    return count


def _frames(stepper: Stepper, start: float, fps: float, count: int) -> Generator[Image.Image]:
    size = stepper.window.get_framebuffer_size()
    lead_in = int(start)
    for step in progress(range(-lead_in, count), "Recording", lead_in + count):
        if step < 0:
            stepper.wait(1)
            continue
        stepper.wait(1 / fps if step else start - lead_in)
        # A game may resize its own window, but a clip has one size.
        yield stepper.screenshot().resize(size)


class _LazyAnimation(Image.Image):
    """An animation that makes each frame when it is sought, so that Pillow holds only one."""

    def __init__(self, frames: Iterator[Image.Image], count: int) -> None:
        super().__init__()
        self.n_frames = count
        self.failure: OSError | None = None
        self._frames = frames
        self._index = -1
        self.seek(0)

    def tell(self) -> int:
        return self._index

    def seek(self, frame: int) -> None:
        if frame > self._index:
            try:
                image = next(self._frames)
            except OSError as error:
                self.failure = error
                raise
            self.im, self._mode, self._size, self._index = image.im, image.mode, image.size, frame


def _write_webp(
    draft: Path, frames: Iterator[Image.Image], count: int, fps: float, path: Path
) -> None:
    animation = _LazyAnimation(frames, count)
    durations = [round((i + 1) * 1000 / fps) - round(i * 1000 / fps) for i in range(count)]
    try:
        # Pillow would leave its own file open on Ctrl+C, and Windows cannot delete an open file.
        with output.write_errors(path), draft.open("wb") as file:
            animation.save(file, save_all=True, duration=durations, quality=85, method=3, kmax=0)
    except UserError:
        if animation.failure is None:
            raise
    if animation.failure is not None:  # the game's own, and no fault of the file's
        raise animation.failure

"""Encoding an MP4 with ffmpeg. `draft` is the file to write, and `path` its name in errors."""

from __future__ import annotations

import contextlib
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from cardfx.audio.recording import SoundRecording
from cardfx.tools import output
from cardfx.tools.errors import UserError, extra


def find_ffmpeg() -> str:
    finder = extra("imageio_ffmpeg", "video", "recording an MP4")
    try:
        return str(finder.get_ffmpeg_exe())
    except RuntimeError:
        raise UserError("recording an MP4 needs ffmpeg; install it, or record .webp") from None


def write_video(draft: Path, frames: Iterator[Image.Image], fps: float, path: Path) -> None:
    frame: Image.Image | None = next(frames)
    assert frame is not None
    # Even sides and BT.709 are what players expect; fixed threads keep the bytes the same.
    flags = (
        f"-v error -y -f rawvideo -pix_fmt rgb24 -s {frame.width}x{frame.height} -r {fps} -i - "
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
        "-c:v libx264 -preset fast -crf 18 -threads 4 -fflags +bitexact -movflags +faststart"
    )
    command = [find_ffmpeg(), *flags.split(), str(draft)]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log)
        assert process.stdin is not None
        try:
            while frame is not None:
                try:
                    process.stdin.write(frame.tobytes())
                except OSError:  # ffmpeg has gone, and its log says why
                    break
                frame = next(frames, None)
        except BaseException:
            process.kill()
            raise
        finally:
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.wait()
        log.seek(0)
        _check(process.returncode, log.read(), path)


def add_sound(
    draft: Path, sounds: SoundRecording, start: float, seconds: float, path: Path
) -> None:
    """Give the video a track of what sounded from `start`."""
    silent, wav = draft.with_stem("silent"), draft.with_suffix(".wav")
    with output.write_errors(path):
        draft.rename(silent)
        sounds.save(wav, start, seconds)
    flags = "-c:v copy -c:a aac -b:a 160k -fflags +bitexact -flags:a +bitexact -movflags +faststart"
    inputs = ["-v", "error", "-i", str(silent), "-i", str(wav)]
    command = [find_ffmpeg(), *inputs, *flags.split(), str(draft)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    _check(done.returncode, done.stderr, path)


def _check(status: int, log: bytes, path: Path) -> None:
    if status:
        lines = log.decode(errors="replace").splitlines()
        cause = lines[0] if lines else f"it ended with status {status}"
        raise UserError(f"ffmpeg could not write {path}: {cause}")

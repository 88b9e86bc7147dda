"""Decoding a game's own sound files to samples."""

from __future__ import annotations

import importlib
import io
import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from cardfx.art.resource_paths import resolve
from cardfx.audio.synthesis import RATE, Samples

LONGEST = 60
"""Seconds. A sound is held in memory whole, which does not suit music."""

host_decoders: list[Callable[[Path], tuple[Samples, int]]] = []
"""A host's own decoders, which are tried first. Each gives a file's samples and their rate."""

_EXTENSIBLE_PCM = re.compile(rb"RIFF.{4}WAVE.*?fmt .{4}(\xfe\xff).{22}\x01\0\0\0", re.DOTALL)
_MOST = 200 << 20  # bytes: the longest sound, in eight channels at 192 kHz


class _UnusableError(ValueError):
    """The file was understood, so another decoder would do no better."""


def load_sound(path: object) -> Samples:
    """A file's samples at `RATE`, in one column or two."""
    file = resolve(path)
    if not file.is_file():
        raise ValueError(f"{path}: there is no such sound file; check the path")
    # pyglet reads what the system has codecs for, which on Linux may be only plain WAV.
    decoders = [*host_decoders, _with_pyglet] + [_with_soundfile] * bool(find_spec("soundfile"))
    for decode in decoders:
        try:
            samples, rate = decode(file)
            if not samples.size or not np.isfinite(samples).all():
                raise _UnusableError("it holds no sound")
            return resampled(samples[:, :2], rate / RATE)
        except _UnusableError as error:
            raise ValueError(f"{path}: {error}") from None
        except Exception:  # each codec fails in ways of its own
            continue
    mend = "" if len(decoders) > 1 else "; save it as a 16-bit WAV, or pip install 'cardfx[audio]'"
    raise ValueError(f"{path}: it is corrupt, or in a format that cannot be decoded here{mend}")


def pyglet_media() -> Any:
    """`pyglet.media`, once Arcade has set its options; imported sooner, it opens a window."""
    importlib.import_module("arcade")
    return importlib.import_module("pyglet.media")


def open_source(name: str, stream: BinaryIO, *, streaming: bool) -> Any:
    """A pyglet source, in the format that `name` ends in."""
    media = pyglet_media()
    load = getattr(media, "load_audio", None) or media.load  # pyglet 3 has renamed it
    return load(name, stream, streaming)


def resampled(samples: Samples, speed: float) -> Samples:
    """The samples as heard when played `speed` times as fast."""
    if speed == 1:
        return samples
    index = np.arange(len(samples))
    wanted = np.arange(0, len(samples), speed)
    return np.stack([np.interp(wanted, index, side) for side in samples.T], 1).astype(np.float32)


def check_length(seconds: float) -> None:
    """For a decoder to call before it spends the memory."""
    if seconds > LONGEST:
        raise _UnusableError(
            f"it lasts {seconds:.0f} s, and a sound may last {LONGEST}; "
            "play music with arcade.Sound(path, streaming=True)"
        )


def _with_plain_header(stream: BinaryIO) -> BinaryIO:
    """Python 3.11 refuses a WAV whose header is "extensible", though its samples are plain PCM."""
    found = _EXTENSIBLE_PCM.match(head := stream.read(1 << 16))
    if found is None:
        stream.seek(0)
        return stream
    return io.BytesIO(head[: found.start(1)] + b"\1\0" + head[found.end(1) :] + stream.read(_MOST))


def _with_pyglet(file: Path) -> tuple[Samples, int]:
    with file.open("rb") as stream:
        source = open_source(str(file), _with_plain_header(stream), streaming=True)
        form, promised = source.audio_format, source.duration or 0.0
        check_length(promised)
        chunks = []
        while chunk := source.get_audio_data(1 << 20):
            chunks.append(bytes(chunk.data)[: chunk.length])
    assert form is not None
    dtype, middle, full = {8: ("u1", 128, 128), 16: ("<i2", 0, 32768)}[form.sample_size]
    data = b"".join(chunks)
    if file.suffix.lower() == ".wav" and len(data) < 0.99 * promised * form.bytes_per_second:
        raise _UnusableError("the file is cut short; copy it again")
    whole = np.frombuffer(data, dtype).reshape(-1, form.channels)
    return (whole.astype(np.float32) - middle) / np.float32(full), form.sample_rate


def _with_soundfile(file: Path) -> tuple[Samples, int]:
    with importlib.import_module("soundfile").SoundFile(file) as sound:
        check_length(sound.frames / sound.samplerate)
        return sound.read(dtype="float32", always_2d=True), sound.samplerate

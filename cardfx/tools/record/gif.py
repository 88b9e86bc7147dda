"""GIFs with one palette chosen for the whole clip, whose frames hold only what changed.

The palette needs every frame, so they wait on disk and memory does not grow with the clip.
"""

from __future__ import annotations

import struct
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from cardfx.tools.console import progress
from cardfx.tools.output import write_errors

Pixels = NDArray[np.uint32]
"""Colours packed as RGBX bytes, which compare and index far faster than triples."""

_CLEAR = 255
_SAMPLES = 120_000
_BOX = struct.Struct("<5I")
_WEIGHTS = np.array([3, 4, 2], np.float32) ** 0.5  # the eye minds green most and blue least
_LOOP = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


def write_gif(draft: Path, frames: Iterator[Image.Image], fps: float, path: Path) -> None:
    """Write `frames` to `draft`, as a loop. `path` is its name in errors."""
    with write_errors(path):
        spool = tempfile.TemporaryFile(dir=draft.parent)  # noqa: SIM115
    with spool:
        sample, last, count = _Sample(), None, 0
        for frame in frames:
            pixels = np.frombuffer(frame.tobytes("raw", "RGBX"), "<u4") & np.uint32(0xFFFFFF)
            pixels = pixels.reshape(frame.height, frame.width)
            changed = np.ones(pixels.shape, np.bool_) if last is None else pixels != last
            sample.add(pixels, changed)
            rows, columns = _bounds(changed)
            data = zlib.compress(pixels[rows, columns].tobytes(), 1)
            with write_errors(path):
                spool.write(
                    _BOX.pack(rows.start, rows.stop, columns.start, columns.stop, len(data))
                )
                spool.write(data)
            last, count = pixels, count + 1
        assert last is not None
        with write_errors(path), draft.open("wb") as file:
            spool.seek(0)
            _encode(file, spool, count, last.shape, fps, _Palette(sample.colors()))


def _encode(
    file: IO[bytes], spool: IO[bytes], count: int, shape: Any, fps: float, palette: _Palette
) -> None:
    height, width = shape
    file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, 0, 0))
    file.write(palette.colors.tobytes().ljust(768, b"\0") + _LOOP)
    showing = np.full(shape, _CLEAR, np.uint8)
    # A frame is held until the next change, since only then is its length known.
    held: tuple[Image.Image, tuple[int, int], int] | None = None

    def flush(until: int) -> None:
        if held is not None:
            patch, offset, since = held
            hundredths = round(until * 100 / fps) - round(since * 100 / fps)
            timing = {"duration": 10 * min(hundredths, 0xFFFF), "disposal": 1}
            clear = {"transparency": _CLEAR} if since else {}
            file.writelines(GifImagePlugin.getdata(patch, offset, **timing, **clear))

    for index in progress(range(count), "Encoding", count):
        top, bottom, left, right, length = _BOX.unpack(spool.read(_BOX.size))
        pixels = np.frombuffer(zlib.decompress(spool.read(length)), "<u4")
        region = showing[top:bottom, left:right]
        wanted = palette.nearest(pixels).reshape(region.shape)
        changed = wanted != region
        if changed.any():
            flush(index)
            region[:] = wanted
            rows, columns = _bounds(changed)
            patch = Image.fromarray(np.where(changed, wanted, np.uint8(_CLEAR))[rows, columns])
            held = (patch, (left + columns.start, top + rows.start), index)
    flush(count)
    file.write(b";")


def _bounds(mask: NDArray[np.bool_]) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not len(rows):
        return slice(0, 0), slice(0, 0)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def _triples(pixels: Pixels) -> NDArray[np.uint8]:
    return np.ascontiguousarray(pixels, "<u4").view(np.uint8).reshape(-1, 4)[:, :3]


class _Sample:
    """An even sample of a clip's colours, of bounded size, in which what moves counts double."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._parts: list[Pixels] = []
        self._each = _SAMPLES // 4

    def add(self, pixels: Pixels, changed: NDArray[np.bool_]) -> None:
        for source in (pixels.ravel(), pixels[changed]):
            if len(source):
                self._parts.append(source[self._random.integers(len(source), size=self._each)])
        if len(self._parts) * self._each > 2 * _SAMPLES:
            if self._each > 256:
                self._each //= 2
                self._parts = [part[: self._each].copy() for part in self._parts]
            else:
                for _ in range(2):
                    self._parts.pop(int(self._random.integers(len(self._parts))))

    def colors(self) -> Pixels:
        return np.concatenate(self._parts)


class _Palette:
    """Up to 255 colours: the box with most error is halved again and again, then k-means."""

    def __init__(self, sample: Pixels) -> None:
        distinct, counts = np.unique(sample, return_counts=True)
        colors = _triples(distinct)
        if len(colors) > _CLEAR:
            colors = _cluster(colors, counts)
        self.colors = colors
        # Pillow's own matching drops two bits a channel, which bands a dark felt.
        self._known = np.zeros(1 << 24, np.uint8)
        """For each colour met so far, its index plus one."""

    def nearest(self, pixels: Pixels) -> NDArray[np.uint8]:
        found = self._known[pixels]
        if not found.all():
            new = np.unique(pixels[found == 0])
            self._known[new] = _closest(_triples(new), self.colors) + 1
            found = self._known[pixels]
        return found - np.uint8(1)


def _cluster(colors: NDArray[np.uint8], counts: NDArray[np.intp]) -> NDArray[np.uint8]:
    points = colors * _WEIGHTS.astype(np.float64)

    def box(members: NDArray[np.intp]) -> tuple[float, Any, Any]:
        """Its squared error, its centre, and its two halves across its longest side."""
        mass = counts[members]
        centre = mass @ points[members] / mass.sum()
        offsets = points[members] - centre
        errors = mass @ offsets**2
        upper = offsets[:, errors.argmax()] > 0
        error = float(errors.sum()) if len(members) > 1 else -1.0
        return error, centre, (members[upper], members[~upper])

    boxes = [box(np.arange(len(colors)))]
    while len(boxes) < _CLEAR:
        worst = max(range(len(boxes)), key=lambda index: boxes[index][0])
        boxes += map(box, boxes.pop(worst)[2])
    centres = np.array([centre for _, centre, _ in boxes]) / _WEIGHTS
    for _ in range(6):
        owner = _closest(colors, centres)
        mass = np.bincount(owner, counts, len(centres))
        sums = np.stack([np.bincount(owner, counts * each, len(centres)) for each in colors.T], 1)
        used = mass > 0
        centres[used] = sums[used] / mass[used, None]
    return np.array(np.rint(centres), np.uint8)


def _closest(colors: NDArray[Any], centres: NDArray[Any]) -> NDArray[np.intp]:
    """The index of the nearest of `centres` to each of `colors`."""
    targets = centres.astype(np.float32) * _WEIGHTS
    offsets = (targets**2).sum(axis=1) / 2
    nearest = np.empty(len(colors), np.intp)
    for first in range(0, len(colors), 4096):
        block = colors[first : first + 4096].astype(np.float32) * _WEIGHTS
        nearest[first : first + 4096] = (block @ targets.T - offsets).argmax(axis=1)
    return nearest

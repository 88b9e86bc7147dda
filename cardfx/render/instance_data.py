"""A world's columns on the GPU: a texel for each card, four properties to a layer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.entities.sway import sway_phase, sway_rate
from cardfx.render.programs import COLUMNS_UNIT, FINISH, HALO, OVERLAY, PLAIN

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D, TextureArray

    from cardfx.common.arrays import Floats, Ints
    from cardfx.entities.store import Store
    from cardfx.render.stats import DrawStats

ROW = 1024
"""Texels across every table that the shader reads by index."""

_CHUNK = 12_288  # rows packed at a time, so that they stay in the cache
_EPOCH = 512.0  # seconds for which a float32 clock stays good to a ten-thousandth of a radian

_TINT = ("tint.0", "tint.1", "tint.2", "brightness", "opacity")
_PICTURES = ("shown", "back", "overlay", "finish")
_LEAN = ("lean_x", "lean_y", "sheen", "dissolve")
_PHASE = ("sway", "id")
_DRESS = ("glow", "outline", "ring", "overlay", "finish", "dissolve", "id")

# In the order of the layers in the vertex shader. Properties that move together share a layer.
_LAYERS: tuple[tuple[str, ...], ...] = (
    ("x", "y", "angle", "flip"),
    ("scale_x", "scale_y", "skew_y", "lift"),
    _TINT,
    _PICTURES,
    _LEAN,
    _PHASE,
    ("sway_ambient", "sway_factor", "sway_lean", "sway_roll"),
    ("glow", "outline", "ring", "ring_scale"),
    ("glow_color.0", "glow_color.1", "glow_color.2"),
    ("ring_color.0", "ring_color.1", "ring_color.2"),
)
_BASIC, _TILTED, _HALOED = (0, 1, 2, 3), (4, 5, 6), (7, 8, 9)


def free(texture: Texture2D | TextureArray | None) -> None:
    if texture is not None:
        texture.delete()  # type: ignore[no-untyped-call]


def write_rows(texture: Texture2D, table: NDArray[Any], start: int, stop: int) -> int:
    """Upload entries `start` to ``stop - 1`` of a table; returns the bytes sent."""
    first, last = start // ROW, (stop - 1) // ROW
    if first == last:
        box = (start % ROW, first, stop - start, 1)
    else:
        start, stop, box = first * ROW, (last + 1) * ROW, (0, first, ROW, last + 1 - first)
    texture.write(table[start:stop].data, viewport=box)
    return table[start:stop].nbytes


class InstanceData:
    """Uploads the layers that have changed, and only those that the shader will read."""

    def __init__(self, ctx: Context, store: Store, stats: DrawStats) -> None:
        self._ctx = ctx
        self._store = store
        self._stats = stats
        self._texture: TextureArray | None = None
        self._packed: dict[int, NDArray[np.float32]] = {}
        self._stamps: dict[Any, tuple[Any, ...]] = {}
        self._posed: dict[str, tuple[int, Floats]] = {}
        self._scales: Floats = np.zeros(0)
        self.epoch = 0.0
        """The sway's time at which the uploaded phases hold."""
        self.tilt = False
        """Whether any card has leant yet. It stays on, as each variant costs a compile."""
        self.tiers: NDArray[np.int8] | None = None
        """The shader that each row needs, or None if all are plain. A new array on a change."""

    def posed(self, name: str) -> Floats:
        """`Store.posed`, worked out once for each change."""
        stamp = self._store.stamp(name)
        held = self._posed.get(name)
        if held is None or held[0] != stamp or len(held[1]) != self._store.top:
            held = self._posed[name] = (stamp, self._store.posed(name))
        return held[1]

    def largest_scales(self) -> Floats:
        """The larger of each row's two scales, without sign."""
        if self._changed("scales", ("scale_x", "scale_y"), self._store.top):
            self._scales = np.maximum(np.abs(self.posed("scale_x")), np.abs(self.posed("scale_y")))
        return self._scales

    def _changed(self, key: Any, names: tuple[str, ...], *more: Any) -> list[str]:
        stamps = (*map(self._store.stamp, names), *more)
        before = self._stamps.get(key)
        if stamps == before:
            return []
        self._stamps[key] = stamps
        if before is None or before[len(names) :] != more:
            return list(names)
        return [name for name, old, new in zip(names, before, stamps, strict=False) if old != new]

    def upload(self, overlays: Ints | int) -> None:
        """Bring the GPU up to date. `overlays` is the picture laid over each row."""
        store = self._store
        texture = self._hold(store.top)
        if self._changed("tiers", _DRESS):
            self._sort_into_tiers()
        if not self.tilt:
            moved = self._changed("tilt", ("lean_x", "lean_y", "sheen", "sway"))
            self.tilt = any(self.posed(name)[1:].any() for name in moved)
        layers: tuple[int, ...] = _BASIC
        if self.tiers is not None:
            layers += _TILTED + _HALOED
        elif self.tilt:
            layers += _TILTED
        self.epoch = store.sway_time // _EPOCH * _EPOCH
        for layer in layers:
            names = _LAYERS[layer]
            changed = self._changed(layer, names, self.epoch if names is _PHASE else 0)
            if not changed:
                continue
            if layer not in self._packed:
                self._packed[layer] = np.zeros((texture.height * ROW, 4), np.float32)
            packed = self._packed[layer]
            with np.errstate(over="ignore"):  # what float32 can't hold is far off screen
                self._pack(names, changed, packed[: store.top], overlays)
            width, height = min(store.top, ROW), -(-store.top // ROW)
            texture.write(packed[: width * height].data, viewport=(0, 0, layer, width, height))
            self._stats.bytes_uploaded += width * height * 16

    def _pack(
        self,
        names: tuple[str, ...],
        changed: list[str],
        out: NDArray[np.float32],
        overlays: Ints | int,
    ) -> None:
        flags, top = self._store.flags, self._store.top
        if names is _TINT:
            if changed != ["opacity"]:
                gain = np.maximum(self.posed("brightness"), 0.0) / 255
                for channel in range(3):
                    out[:, channel] = np.clip(self.posed(names[channel]), 0, 255) * gain
            out[:, 3] = self.posed("opacity")
        elif names is _PICTURES:
            shown, back = flags["shown"][:top], flags["back"][:top]
            out[:, 0] = 2 * np.where(shown, shown, back)
            out[:, 1] = 2 * back
            out[:, 2] = overlays
            out[:, 3] = flags["finish"][:top]
        elif names is _PHASE:
            out[:, 0] = self.posed("sway")
            if "id" in changed:
                ids = flags["id"][:top]
                out[:, 1] = sway_phase(ids, self.epoch)
                out[:, 2] = sway_rate(ids)
                out[:, 3] = ids * 0.618034 % 1.0
        else:
            sources = [(name, names.index(name), self.posed(name)) for name in changed]
            for start in range(0, top, _CHUNK):
                for name, place, source in sources:
                    values = source[start : start + _CHUNK]
                    if name == "angle":  # a card that has spun for hours stays as smooth
                        values = values - 360 * np.rint(values * (1 / 360))
                    out[start : start + _CHUNK, place] = values

    def _sort_into_tiers(self) -> None:
        flags, top = self._store.flags, self._store.top
        tiers = np.full(top, PLAIN, np.int8)
        tiers[(self.posed("glow") > 0) | (self.posed("outline") > 0)] = HALO
        tiers[self.posed("ring") > 0] = HALO
        tiers[flags["overlay"][:top] != 0] = OVERLAY
        tiers[(flags["finish"][:top] != 0) | (self.posed("dissolve") > 0)] = FINISH
        tiers[flags["id"][:top] == 0] = PLAIN
        if not tiers.any():
            self.tiers = None
        elif self.tiers is None or not np.array_equal(tiers, self.tiers):
            self.tiers = tiers

    def _hold(self, count: int) -> TextureArray:
        if self._texture is None or count > self._texture.height * ROW:
            self.release()
            height = min(-(-count * 5 // 4 // ROW), 2048)
            nearest = (self._ctx.NEAREST, self._ctx.NEAREST)
            self._texture = self._ctx.texture_array(
                (ROW, height, len(_LAYERS)), dtype="f4", filter=nearest
            )
        return self._texture

    def use(self) -> None:
        if self._texture is not None:
            self._texture.use(COLUMNS_UNIT)

    def release(self) -> None:
        free(self._texture)
        self._texture = None
        self._packed.clear()
        self._stamps.clear()

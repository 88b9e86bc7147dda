"""From a tween's properties to the formulas and end values of its clips."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Numbers
from cardfx.common.validation import one_or_each
from cardfx.motion.steps.targets import COLOUR, NUMBER, Field, Targets
from cardfx.motion.steps.values import Bezier, Keyframes, RelativeValue
from cardfx.motion.tracks.clip import ABSOLUTE, RELATIVE
from cardfx.motion.tracks.kernels import ARC, LINE, Path


class ChannelGroup(NamedTuple):
    """Channels that one formula drives."""

    kernel: Any
    """A kernel, or the keyframes that make one once their curve is known."""
    channels: tuple[Hashable, ...]
    end_values: list[Numbers]
    relatives: list[tuple[int, int, int]]
    """As in `Plan`."""


def split(name: str, value: Numbers, field: Field, count: int, *, ranged: bool) -> list[Numbers]:
    """A value as one number, or one array over the targets, for each of the field's channels."""
    width = len(field.channels)
    shape = np.shape(value) if isinstance(value, np.ndarray) else ()
    if field.kind == COLOUR:
        if shape not in ((3,), (4,), (count, 3), (count, 4)):
            raise ValueError(
                f"{name} takes a colour as (red, green, blue), or one for each of {count} targets"
            )
        if ranged and value.size and not 0 <= value.min() <= value.max() <= 255:
            raise ValueError(f"{name} takes a colour whose parts are from 0 to 255")
    elif field.kind == NUMBER or shape not in ((width,), (count, width)):
        each = one_or_each(name, value, count)
        return [each.item() if count == 1 and isinstance(each, np.ndarray) else each] * width
    if len(shape) == 1 or count == 1:
        return value.ravel()[:width].tolist()  # type: ignore[no-any-return]
    return list(value.T[:width])


def _end_values(
    name: str, value: Any, field: Field, count: int, *, ranged: bool
) -> list[tuple[Any, int]]:
    how = value.how if isinstance(value, RelativeValue) else ABSOLUTE
    parts = split(name, value.value if how else value, field, count, ranged=ranged and not how)
    return [(part, how) for part in parts]


def _group(kernel: Any, end_values: dict[Hashable, list[tuple[Any, int]]]) -> ChannelGroup:
    values: list[Numbers] = []
    relatives = []
    for j, channel_ends in enumerate(end_values.values()):
        for value, how in channel_ends:
            if how:
                relatives.append((len(values), j, how))
            values.append(value)
    return ChannelGroup(kernel, tuple(end_values), values, relatives)


def bind_properties(
    properties: dict[str, Any],
    targets: Targets,
    arc: Numbers,
    path: Bezier | None,
    *,
    additive: bool,
) -> list[ChannelGroup]:
    if additive:
        properties = targets.blend(properties)
    count = targets.count
    fields = {name: targets.field(name) for name in properties}
    lines: dict[Hashable, list[tuple[Any, int]]] = {}
    keyed: dict[Hashable, tuple[Keyframes, list[tuple[Any, int]]]] = {}
    # The wider property first, so that `scale_x` overrides its half of `scale`.
    for name in sorted(properties, key=lambda name: -len(fields[name].channels)):
        value, field = properties[name], fields[name]
        if type(value) is float and field.kind != COLOUR and not keyed:
            lines |= {channel: [(value, ABSOLUTE)] for channel in field.channels}
            continue
        frames = value.values if isinstance(value, Keyframes) else (value,)
        columns = zip(
            *(_end_values(name, frame, field, count, ranged=not additive) for frame in frames),
            strict=False,
        )
        for channel, end_values in zip(field.channels, columns, strict=False):
            lines.pop(channel, None)
            keyed.pop(channel, None)
            if isinstance(value, Keyframes):
                keyed[channel] = value, list(end_values)
            else:
                lines[channel] = list(end_values)

    groups = []
    if path is not None or isinstance(arc, np.ndarray) or arc:
        if (place := targets.place) is None:
            raise ValueError("an arc or a path needs a target that has x and y, or a position")
        if path is not None:
            groups.append(_along(path, targets, place))
            if any(channel in lines or channel in keyed for channel in groups[0].channels):
                raise ValueError(
                    "a path sets x and y (and the angle, with turn=), so leave them out"
                )
        elif place[1] in keyed:
            raise ValueError("an arc cannot go with keyframes on y; put the hop in the keyframes")
        else:
            height = _end_values("arc", arc, Field(NUMBER, place[1:]), count, ranged=False)
            groups.append(_group(ARC, {place[1]: lines.pop(place[1], [(0.0, RELATIVE)]) + height}))
    if lines:
        groups.append(_group(LINE, lines))
    shapes: dict[Any, dict[Hashable, list[tuple[Any, int]]]] = {}
    for channel, (frames_of, ends_of) in keyed.items():
        shapes.setdefault((frames_of.times, frames_of.each), {})[channel] = ends_of
    return groups + [_group(shape, end_values) for shape, end_values in shapes.items()]


def _along(path: Bezier, targets: Targets, place: tuple[Hashable, Hashable]) -> ChannelGroup:
    end_values = {
        channel: [
            _end_values(
                "path", point[axis], Field(NUMBER, (channel,)), targets.count, ranged=False
            )[0]
            for point in path.points
        ]
        for axis, channel in enumerate(place)
    }
    if path.heading is not None:
        end_values[targets.field("angle").channels[0]] = []
    return _group(Path(path.heading), end_values)

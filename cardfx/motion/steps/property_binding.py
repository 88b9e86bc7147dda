"""From a tween's properties to the formulas and aims of its clips."""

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
    """Wires that one formula drives."""

    kernel: Any
    """A kernel, or the keyframes that make one once their curve is known."""
    wires: tuple[Hashable, ...]
    aims: list[Numbers]
    bends: list[tuple[int, int, int]]


def split(name: str, value: Numbers, field: Field, count: int, *, ranged: bool) -> list[Numbers]:
    """A value as one number, or one array over the targets, for each of the field's wires."""
    width = len(field.wires)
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


def _aims(
    name: str, value: Any, field: Field, count: int, *, ranged: bool
) -> list[tuple[Any, int]]:
    how = value.how if isinstance(value, RelativeValue) else ABSOLUTE
    parts = split(name, value.value if how else value, field, count, ranged=ranged and not how)
    return [(part, how) for part in parts]


def _strand(kernel: Any, aims: dict[Hashable, list[tuple[Any, int]]]) -> ChannelGroup:
    values: list[Numbers] = []
    bends = []
    for j, wire_aims in enumerate(aims.values()):
        for value, how in wire_aims:
            if how:
                bends.append((len(values), j, how))
            values.append(value)
    return ChannelGroup(kernel, tuple(aims), values, bends)


def wire_up(
    properties: dict[str, Any], cast: Targets, arc: Numbers, path: Bezier | None, *, additive: bool
) -> list[ChannelGroup]:
    if additive:
        properties = cast.blend(properties)
    count = cast.count
    fields = {name: cast.field(name) for name in properties}
    lines: dict[Hashable, list[tuple[Any, int]]] = {}
    keyed: dict[Hashable, tuple[Keyframes, list[tuple[Any, int]]]] = {}
    # The wider property first, so that `scale_x` overrides its half of `scale`.
    for name in sorted(properties, key=lambda name: -len(fields[name].wires)):
        value, field = properties[name], fields[name]
        if type(value) is float and field.kind != COLOUR and not keyed:
            lines |= {wire: [(value, ABSOLUTE)] for wire in field.wires}
            continue
        frames = value.values if isinstance(value, Keyframes) else (value,)
        columns = zip(
            *(_aims(name, frame, field, count, ranged=not additive) for frame in frames),
            strict=False,
        )
        for wire, aims in zip(field.wires, columns, strict=False):
            lines.pop(wire, None)
            keyed.pop(wire, None)
            if isinstance(value, Keyframes):
                keyed[wire] = value, list(aims)
            else:
                lines[wire] = list(aims)

    strands = []
    if path is not None or isinstance(arc, np.ndarray) or arc:
        if (place := cast.place) is None:
            raise ValueError("an arc or a path needs a target that has x and y, or a position")
        if path is not None:
            strands.append(_along(path, cast, place))
            if any(wire in lines or wire in keyed for wire in strands[0].wires):
                raise ValueError(
                    "a path sets x and y (and the angle, with turn=), so leave them out"
                )
        elif place[1] in keyed:
            raise ValueError("an arc cannot go with keyframes on y; put the hop in the keyframes")
        else:
            height = _aims("arc", arc, Field(NUMBER, place[1:]), count, ranged=False)
            strands.append(
                _strand(ARC, {place[1]: lines.pop(place[1], [(0.0, RELATIVE)]) + height})
            )
    if lines:
        strands.append(_strand(LINE, lines))
    shapes: dict[Any, dict[Hashable, list[tuple[Any, int]]]] = {}
    for wire, (frames_of, aims_of) in keyed.items():
        shapes.setdefault((frames_of.times, frames_of.each), {})[wire] = aims_of
    return strands + [_strand(shape, aims) for shape, aims in shapes.items()]


def _along(path: Bezier, cast: Targets, place: tuple[Hashable, Hashable]) -> ChannelGroup:
    aims = {
        wire: [
            _aims("path", point[axis], Field(NUMBER, (wire,)), cast.count, ranged=False)[0]
            for point in path.points
        ]
        for axis, wire in enumerate(place)
    }
    if path.heading is not None:
        aims[cast.field("angle").wires[0]] = []
    return _strand(Path(path.heading), aims)

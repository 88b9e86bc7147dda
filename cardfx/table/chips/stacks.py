"""The cards that show an amount of chips, and where each of them lies."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.face import exact_face
from cardfx.entities.world_impl import WorldImpl
from cardfx.table.chips.amounts import Amount

MAX_STACKS, MAX_HEIGHT = 5, 10
CHIP_Z = 1e6
"""Chips lie on any card."""

# In chips' widths and heights: from one stack to the next, and from the front row to the back.
_PITCH, _ROW = 0.98, 0.72
_WOBBLE = (0.0, 0.5, -0.4, 0.2, -0.5, 0.4, 0.0, -0.3, 0.5, -0.2)  # pixels


class ChipArt(Protocol):
    """The pictures of chips, which a view supplies. A table without them makes no cards."""

    @property
    def size(self) -> tuple[float, float]:
        """Of a chip, and of the dealer's button, in pixels at scale 1."""

    @property
    def rise(self) -> float:
        """How much higher each chip of a stack is drawn than the one under it."""

    @property
    def turns(self) -> int:
        """How many pictures there are of each chip."""

    def chip_face(self, value: Amount, turn: int) -> str:
        """The name of a face that the world can draw from now on."""

    def button_face(self) -> str:
        """The same for the dealer's button."""


class Chip(NamedTuple):
    """One chip on the table. Only its pile or its payment can destroy it, so its row stays good."""

    value: Amount
    row: int


class Formation(NamedTuple):
    """Chips' values, and a row for each: x and y from the formation's foot at scale 1, and z."""

    values: list[Amount]
    places: Floats

    def at(self, x: float, y: float, scale: float) -> Floats:
        """The places on the canvas. What is lower on it is nearer, and so is drawn later."""
        return np.asarray(self.places * (scale, scale, 1) + (x, y, CHIP_Z - 4 * y))

    def scale_within(self, width: float, height: float, art: ChipArt) -> float:
        """The largest scale at which it fits a width, and a height above its foot."""
        across, up = np.abs(self.places[:, :2]).max(axis=0, initial=0.0).tolist()
        return float(min(width / (2 * across + art.size[0]), height / (up + art.size[1] / 2)))


def side_by_side(counts: dict[Amount, int], art: ChipArt) -> Formation:
    """A stack for each value, or several, in one row or two with the tallest at the back."""
    stacks = [
        (value, min(count - done, MAX_HEIGHT))
        for value, count in counts.items()
        for done in range(0, min(count, MAX_STACKS * MAX_HEIGHT), MAX_HEIGHT)
    ][:MAX_STACKS]
    by_height = sorted(range(len(stacks)), key=lambda k: -stacks[k][1])
    back = by_height[: len(stacks) // 2 if len(stacks) > 2 else 0]
    front = by_height[len(back) :]
    stagger = 0.25 if len(back) == len(front) else 0.0
    values, places = [], []
    for row, members, shift in ((1, back, stagger), (0, front, -stagger)):
        for column, k in enumerate(sorted(members)):
            x = (column - (len(members) - 1) / 2 + shift) * _PITCH * art.size[0]
            y, (value, height) = row * _ROW * art.size[1], stacks[k]
            values += [value] * height
            places += [
                (x + _WOBBLE[level], y + level * art.rise, level - row * MAX_HEIGHT)
                for level in range(height)
            ]
    return Formation(values, np.array(places).reshape(-1, 3))


def in_hand(counts: dict[Amount, int], art: ChipArt) -> Formation:
    """As a player pushes chips: in one stack, the largest at the bottom, if they make just one."""
    if sum(counts.values()) > MAX_HEIGHT:
        return side_by_side(counts, art)
    values = [value for value, count in counts.items() for _ in range(count)]
    places = [(_WOBBLE[level], level * art.rise, level) for level in range(len(values))]
    return Formation(values, np.array(places).reshape(-1, 3))


def rows_of(chips: Iterable[Chip]) -> Ints:
    return np.array([chip.row for chip in chips], np.int64)


def pick(values: Sequence[Amount], chips: Iterable[Chip]) -> tuple[list[Chip | None], list[Chip]]:
    """The first unused chip of each of some values, or None; and the chips that are left."""
    spare: dict[Amount, list[Chip]] = {}
    for chip in reversed(list(chips)):
        spare.setdefault(chip.value, []).append(chip)
    picked = [spare[value].pop() if spare.get(value) else None for value in values]
    return picked, [chip for left in spare.values() for chip in reversed(left)]


def make_up(
    world: WorldImpl,
    art: ChipArt,
    values: Sequence[Amount],
    picked: Sequence[Chip | None],
    places: Floats,
    **properties: float,
) -> list[Chip]:
    """The picked chips, with a new one at its place for each that is missing."""
    missing = [k for k, chip in enumerate(picked) if chip is None]
    turns = (math.floor(k * 2.6) % art.turns for k in missing)
    faces = [art.chip_face(values[k], turn) for k, turn in zip(missing, turns, strict=True)]
    x, y, z = places[missing].T
    rows = iter(spawn_pieces(world, art, faces, x=x, y=y, z=z, **properties).tolist())
    return [chip or Chip(value, next(rows)) for value, chip in zip(values, picked, strict=True)]


def spawn_pieces(world: WorldImpl, art: ChipArt, faces: list[str], **properties: object) -> Ints:
    """Make chips or a button, which the game and the pointer never meet."""
    if not faces:
        return np.zeros(0, np.int64)
    properties |= {"size": art.size, "shape": "alpha", "pickable": False, "face_up": True}
    return world.spawn([exact_face(face) for face in faces], properties, internal=True)


def destroy(world: WorldImpl, chips: Sequence[Chip]) -> None:
    if chips:
        world.destroy(rows_of(chips))

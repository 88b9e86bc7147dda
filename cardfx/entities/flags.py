"""The properties of cards that are not animatable: checking a value, and storing it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.validation import one_or_each, shown, suggest
from cardfx.entities.face import Face, as_face, as_faces
from cardfx.entities.store import FINISHES

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl


def _is_one(value: Any) -> bool:
    return isinstance(value, str | Face) or not isinstance(value, Iterable)


def _check_count(name: str, values: list[Any], count: int) -> None:
    if len(values) != count:
        raise ValueError(f"{name} has {len(values)} values for {count} cards")


def face_numbers(world: WorldImpl, faces: list[Face | None]) -> list[int]:
    """Each face's number in the store, once the world's art is known to have them all."""
    distinct = {id(face): face for face in faces}
    if world.check_face:
        for face in filter(None, distinct.values()):
            world.check_face(face)
    number = world.store.names.number
    numbers = {key: number(None if face is None else str(face)) for key, face in distinct.items()}
    return [numbers[id(face)] for face in faces]


def _finish_number(finish: Any) -> int:
    if not isinstance(finish, str | None) or finish not in FINISHES:
        hint = suggest(str(finish), filter(None, FINISHES))
        raise ValueError(f"unknown finish {shown(finish)}{hint}")
    return FINISHES.index(finish)


def encode(world: WorldImpl, name: str, value: Any, count: int) -> Any:
    """An assignment to `count` cards, checked, as what the store holds."""
    if name in ("face", "back"):
        if name == "face" and isinstance(value, str) and count > 1 and len(as_faces(value)) > 1:
            value = as_faces(value)
        if _is_one(value):
            face = as_face("back" if name == "back" and value is None else value)
            return face_numbers(world, [face])[0]
        faces = as_faces(value)
        _check_count(name, faces, count)
        return face_numbers(world, faces)
    if name == "finish":
        if _is_one(value):
            return _finish_number(value)
        finishes = [_finish_number(each) for each in value]
        _check_count(name, finishes, count)
        return finishes
    number = one_or_each(name, value, count)
    if isinstance(number, np.ndarray) and count == 1:
        number = number.item()
    return number if name == "z" else number != 0


def write(world: WorldImpl, name: str, rows: Any, value: Any) -> None:
    """Store what `encode` gave."""
    store = world.store
    store.set_flag(name, rows, value[0] if type(rows) is int and type(value) is list else value)
    if name == "face":
        store.set_flag("shown", rows, store.flags["face"][rows])
    elif name == "face_up":
        store.assign("flip", rows, value * 1.0)


def assign(world: WorldImpl, name: str, rows: Any, value: Any) -> None:
    """The game's own assignment, to one row or an array of them."""
    write(world, name, rows, encode(world, name, value, np.size(rows)))
    if name == "face_up":
        world.sides_changed(np.atleast_1d(rows))


def decode(world: WorldImpl, name: str, number: Any) -> Any:
    """One card's flag, as the game sees it."""
    if name in ("face", "back"):
        return as_face(world.store.names.items[number])
    return FINISHES[number] if name == "finish" else number

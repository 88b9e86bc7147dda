"""The properties of cards that are not animatable: checking a value, and storing it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.validation import finite_array, one_of, one_or_each, shown
from cardfx.entities.face import Face, as_face, as_faces, exact_face
from cardfx.entities.finish import BUILTIN_FINISHES, Finish, finish_number, finish_of
from cardfx.entities.params import set_finishes
from cardfx.entities.schema import CHOICES, SETTINGS

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl


LISTED = ("face", "back", "finish", *CHOICES)
"""The properties that a group gives as a list, and not as an array."""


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


def _finish_number(world: WorldImpl, finish: Any) -> int:
    if not isinstance(finish, Finish | str | None):
        raise ValueError(f"unknown finish {shown(finish)}; give a name, a Finish or None")
    number = finish_number(finish)
    if number > len(BUILTIN_FINISHES) and world.check_finish:
        world.check_finish(finish_of(number))
    return number


def choice_number(name: str, word: Any) -> int:
    """The index of a `Choice`'s word."""
    return CHOICES[name].index(one_of(name, word, CHOICES[name]))


def _numbered(name: str, value: Any, count: int, number: Callable[[Any], int]) -> int | list[int]:
    if _is_one(value):
        return number(value)
    values = list(value)
    numbers = {key: number(each) for key, each in {id(each): each for each in values}.items()}
    _check_count(name, values, count)
    return [numbers[id(each)] for each in values]


def _sizes(value: Any, count: int) -> Any:
    sizes = finite_array("size", value)
    if sizes.shape not in ((2,), (count, 2)):
        each = f", or one of those for each of {count} cards" if count != 1 else ""
        raise ValueError(f"size is (width, height){each}, not {shown(value)}")
    if (sizes <= 0).any():
        raise ValueError(f"a size must be more than 0 each way, and has {sizes.min():g}")
    return sizes.reshape(2) if count == 1 else sizes


def encode(world: WorldImpl, name: str, value: Any, count: int) -> Any:
    """An assignment to `count` cards, checked, as what the store holds."""
    if name in ("face", "back"):
        exact = world.rows
        if name == "face" and isinstance(value, str) and count > 1:
            value = faces if len(faces := as_faces(value, exact)) > 1 else value
        if _is_one(value):
            face = as_face("back" if name == "back" and value is None else value, exact)
            return face_numbers(world, [face])[0]
        faces = as_faces(value, exact)
        _check_count(name, faces, count)
        return face_numbers(world, faces)
    if name == "finish":
        return _numbered(name, value, count, lambda each: _finish_number(world, each))
    if name in CHOICES:
        return _numbered(name, value, count, lambda each: choice_number(name, each))
    if name == "size":
        return _sizes(value, count)
    number = one_or_each(name, value, count)
    if isinstance(number, np.ndarray) and count == 1:
        number = number.item()
    return number if name == "z" else number != 0


def write(world: WorldImpl, name: str, rows: Any, value: Any) -> None:
    """Store what `encode` gave."""
    store = world.store
    if type(rows) is int and type(value) is list:
        value = value[0]
    if name == "face":
        set_faces(world, rows, value)
        store.set_flag("shown", rows, store.flags["face"][rows])
    elif name == "size":
        store.set_flag("width", rows, value[..., 0])
        store.set_flag("height", rows, value[..., 1])
    elif name == "finish":
        set_finishes(store, rows, value)
    else:
        store.set_flag(SETTINGS[name][0], rows, value)
        if name == "face_up":
            store.assign("flip", rows, value * 1.0)


def set_faces(world: WorldImpl, rows: Any, numbers: Any) -> None:
    """Change what cards are, but not yet the picture that they show. Their fields start over."""
    before = world.store.flags["face"][rows] if world.fields else None
    world.store.set_flag("face", rows, numbers)
    if before is not None:
        for row, old in zip(np.ravel(rows).tolist(), np.ravel(before).tolist(), strict=True):
            world.face_changed(row, old)


def assign(world: WorldImpl, name: str, rows: Any, value: Any) -> None:
    """The game's own assignment, to one row or an array of them."""
    encoded = encode(world, name, value, np.size(rows))
    if name == "layer":
        _check_pinned_layers(world, np.atleast_1d(rows), encoded)
    write(world, name, rows, encoded)
    if name == "face_up":
        world.sides_changed(np.atleast_1d(rows))
    elif name == "layer":
        world.pins.pass_down_layers(np.ravel(rows).tolist())
    elif name == "size":
        world.sizes_changed(np.atleast_1d(rows))


def _check_pinned_layers(world: WorldImpl, rows: Any, numbers: Any) -> None:
    store = world.store
    if len(pinned := rows[store.flags["parent"][rows] != 0]):
        layers = store.flags["layer_number"].copy()
        layers[rows] = numbers
        for row in pinned.tolist():
            if layers[row] != layers[store.lineage(row)[0]]:
                raise ValueError(
                    f"{world.card(row)!r} is pinned, and so takes its parent's layer; "
                    "assign the parent's, or unpin it first"
                )


def read_one(world: WorldImpl, name: str, row: int) -> Any:
    """One card's property, as the game sees it."""
    flags = world.store.flags
    if name == "size":
        return flags["width"].item(row), flags["height"].item(row)
    return decode(world, name, flags[SETTINGS[name][0]].item(row))


def read(world: WorldImpl, name: str, rows: Any) -> Any:
    """The same for an array of rows."""
    arrays = [world.store.flags[flag][rows] for flag in SETTINGS[name]]
    if name in LISTED:
        return [decode(world, name, number) for number in arrays[0].tolist()]
    return np.stack(arrays, 1) if name == "size" else arrays[0]


def decode(world: WorldImpl, name: str, number: Any) -> Any:
    """What a number in a property's flag stands for."""
    if name in ("face", "back"):
        stored = world.store.names.items[number]
        return None if stored is None else exact_face(stored)
    if name == "finish":
        if number > len(BUILTIN_FINISHES):
            return finish_of(number)
        return BUILTIN_FINISHES[number - 1] if number else None
    return CHOICES[name][number] if name in CHOICES else number

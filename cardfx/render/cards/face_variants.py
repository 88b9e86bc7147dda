"""Pictures that single cards show in place of their face's, such as one with changed text."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from cardfx.art.images.source import Source
    from cardfx.common.arrays import Ints


@attrs.frozen(eq=False)
class FaceVariant:
    """Another picture for a face. Its place in the atlas is freed once nothing refers to it."""

    number: int
    face: int
    """The store's number for the face that it stands in for."""
    source: Source


class FaceVariants:
    """Which cards show a variant. Cards that look alike share one."""

    def __init__(self) -> None:
        self.by_row: dict[int, FaceVariant] = {}
        self.by_number = weakref.WeakValueDictionary[int, FaceVariant]()
        self.version = 0
        """Goes up whenever `by_row` changes."""
        self._by_key = weakref.WeakValueDictionary[Hashable, FaceVariant]()
        self._numbers = itertools.count(1)

    def find(self, key: Hashable) -> FaceVariant | None:
        return self._by_key.get(key)

    def add(self, key: Hashable, face: int, source: Source) -> FaceVariant:
        """A new variant, which no card shows yet. Equal keys mean equal pictures."""
        variant = FaceVariant(next(self._numbers), face, source)
        self._by_key[key] = self.by_number[variant.number] = variant
        return variant

    def show(self, row: int, variant: FaceVariant | None) -> None:
        """Give a card a variant, or with None its own face again."""
        if self.by_row.get(row) is variant:
            return
        self.version += 1
        if variant is None:
            del self.by_row[row]
        else:
            self.by_row[row] = variant

    def numbers(self, faces: NDArray[Any]) -> Ints:
        """The number of each row's variant, or 0 unless it has one for the face that it shows."""
        numbers = np.zeros(len(faces), np.int64)
        entries = [(row, each.face, each.number) for row, each in self.by_row.items()]
        rows, own_faces, variants = np.array(entries).T
        numbers[rows] = variants * (faces[rows] == own_faces)
        return numbers

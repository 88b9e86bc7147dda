"""`Stock`: the faces that a shoe has yet to deal."""

from __future__ import annotations

import copy
import itertools
import random
from collections import Counter, deque
from collections.abc import Callable, Iterable

from cardfx.entities.face import Face, standard_deck
from cardfx.table.moves.move import MoveError

MAX_DECKS = 1000


class Stock:
    """Shuffled standard decks, which never put more copies of a face in play than they have.

    `in_play` gives the faces of the cards that are on the table.
    """

    def __init__(self, seed: int | str | None, in_play: Callable[[], list[Face | None]]) -> None:
        self.random, self._in_play = random.Random(seed), in_play
        self.faces: deque[Face | None] = deque(self.random.sample(standard_deck(), 52))
        """First face out first."""
        self.decks = 1
        self.refills = True
        """Whether it refills from its decks when it runs out. A loaded stock does not."""

    def open(self, decks: int) -> None:
        """Start again with this many decks, less the faces that are in play."""
        self.decks, self.refills = decks, True
        self.faces = deque(self._unused(self.random, ()))

    def load(self, faces: Iterable[Face | None]) -> None:
        self.faces, self.refills = deque(faces), False

    def shuffle(self) -> None:
        faces = list(self.faces)
        self.random.shuffle(faces)
        self.faces = deque(faces)

    def put_under(self, faces: list[Face | None]) -> None:
        """Add faces at the bottom, in a random order."""
        self.faces += self.random.sample(faces, len(faces))

    def offer(self, count: int) -> tuple[list[Face | None], Callable[[], None]]:
        """The next faces, and a function that takes them. Until it is called, nothing changes."""
        faces, chance = self.faces, self.random
        if self.refills and len(others := self._without_doubles()) >= count:
            faces = others  # else the game has a pack of its own on the table, and this is a second
        if self.refills and len(faces) < count:
            chance = copy.copy(chance)
            faces = faces + deque(self._unused(chance, faces))
        if len(faces) < count:
            more = f"set shoe.decks to more than {self.decks}" if self.refills else "load() more"
            raise MoveError(
                f"the shoe has {len(faces)} cards and the deal needs {count}; "
                f"collect() some, or {more}"
            )

        def take() -> None:
            self.faces, self.random = faces, chance
            for _ in range(count):
                faces.popleft()

        return list(itertools.islice(faces, count)), take

    def _without_doubles(self) -> deque[Face | None]:
        """The faces, less any that the game has put in play by itself, as with `fill`."""
        counts = Counter(itertools.chain(self._in_play(), self.faces))
        faces = self.faces.copy()
        for face, copies in counts.items():
            if copies > self.decks:
                for _ in range(min(copies - self.decks, faces.count(face))):
                    faces.remove(face)
        return faces

    def _unused(self, chance: random.Random, stocked: Iterable[Face | None]) -> list[Face | None]:
        """The faces of its decks that are neither in play nor `stocked`, shuffled."""
        counts = Counter[Face | None](dict.fromkeys(standard_deck(), self.decks))
        counts.subtract(itertools.chain(self._in_play(), stocked))
        unused = list(counts.elements())
        return chance.sample(unused, len(unused))

"""`Claims`: which moves wait for which, and the changes that are shown once they have ended."""

from __future__ import annotations

import math
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl

_Value = TypeVar("_Value")


class Claims:
    """A line of moves, oldest first, for each card, pile, queue or pile of chips in use.

    A move stands in the line of each thing that it `holds`. It starts once no older move stands in
    the line of anything that it `needs`. Most moves hold just what they need.
    """

    def __init__(self) -> None:
        # A plain dict would be slow to give its first key after many had been deleted.
        self.lines: dict[Hashable, OrderedDict[MoveImpl, None]] = {}
        self._followers: dict[Hashable, deque[MoveImpl]] = {}
        """The moves that wait for a line without standing in it."""
        self._changes: dict[Hashable, deque[tuple[int, Callable[[], object]]]] = {}
        """What `in_turn` holds back, each with the ticket of the last move before it."""

    def __contains__(self, claim: object) -> bool:
        return claim in self.lines

    def __len__(self) -> int:
        return len(self.lines)

    def last(self, claim: Hashable) -> MoveImpl | None:
        """The newest move that holds something."""
        return next(reversed(self.lines.get(claim, ())), None)

    # Moves.

    def add(self, move: MoveImpl) -> None:
        for claim in move.needs:
            if claim in self.lines and claim not in move.holds:
                self._followers.setdefault(claim, deque()).append(move)
        for claim in move.holds:
            self.lines.setdefault(claim, OrderedDict())[move] = None

    def is_next(self, move: MoveImpl) -> bool:
        """Whether all that a move waits for has ended."""
        return all(self._first_ticket(claim) >= move.ticket for claim in move.needs)

    def ahead_of(self, move: MoveImpl) -> list[MoveImpl]:
        """The moves that must end before this one can start, oldest first."""
        found, seen = [move], {move}
        reached: dict[Hashable, int] = {}
        for later in found:
            for claim in later.needs:
                if reached.get(claim, 0) < later.ticket:
                    reached[claim] = later.ticket
                    earlier = [m for m in self.lines.get(claim, ()) if m.ticket < later.ticket]
                    found += [each for each in earlier if each not in seen]
                    seen.update(earlier)
        return sorted(found[1:], key=lambda each: each.ticket)

    def remove(self, move: MoveImpl) -> set[MoveImpl]:
        """Take an ended move out of its lines. Returns the moves that may now be able to start."""
        behind = set()
        for claim in move.holds:
            line = self.lines[claim]
            del line[move]
            if line:
                behind.add(next(iter(line)))
            else:
                del self.lines[claim]
            if followers := self._followers.get(claim):
                while followers and followers[0].ticket <= self._first_ticket(claim):
                    behind.add(followers.popleft())
                if not followers:
                    del self._followers[claim]
        self.show_due(move.holds)
        return behind

    def release(self, claim: Hashable) -> Iterable[MoveImpl]:
        """Take a card out of every line. Returns the moves that held it."""
        moves = self.lines.pop(claim, ())
        for move in moves:
            del move.holds[claim]
        self.show_due([claim])
        return moves

    def _first_ticket(self, claim: Hashable) -> float:
        line = self.lines.get(claim)
        return next(iter(line)).ticket if line else math.inf

    # Changes.

    def in_turn(self, claim: Hashable, show: Callable[[], object]) -> None:
        """Call `show` once the moves that now hold `claim` have ended; at once if none does.

        `claim` is a card, for that card's moves, or a table's queue, for its blocking moves. The
        calls for one claim are made in order. `show` must run none of the game's code.
        """
        if last := self.last(claim):
            self._changes.setdefault(claim, deque()).append((last.ticket, show))
            self.show_due([claim])
        else:
            show()

    def hit(self, claim: Hashable) -> None:
        """The running move on a card has struck: what waits for that move need wait no longer."""
        move = next(iter(self.lines.get(claim, ())), None)
        if move and move.started:
            move.has_hit = True
            self.show_due(move.holds)

    def show_due(self, claims: Iterable[Hashable]) -> None:
        for claim in claims if self._changes else ():
            if changes := self._changes.get(claim):
                first = next(iter(self.lines.get(claim, ())), None)
                limit = first.ticket + first.has_hit if first else math.inf
                while changes and changes[0][0] < limit:
                    changes.popleft()[1]()
                if not changes:
                    self._changes.pop(claim, None)


class ShownInTurn(Generic[_Value]):
    """A value that changes at once, and is `shown` after the moves that held `claim` by then."""

    __slots__ = ("_claim", "_claims", "_on_shown", "shown", "value")

    def __init__(
        self, claims: Claims, claim: Hashable, value: _Value, on_shown: Callable[[], object]
    ) -> None:
        self._claims, self._claim, self._on_shown = claims, claim, on_shown
        self.value = self.shown = value

    def set(self, value: _Value) -> None:
        def show() -> None:
            self.shown = value
            self._on_shown()

        self.value = value
        self._claims.in_turn(self._claim, show)

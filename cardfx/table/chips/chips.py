"""`Chips`: an amount of chips at a place on a table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from cardfx.common.copying import NotCopyable
from cardfx.common.formats import Format, check_format
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.stick import stick_origin
from cardfx.common.validation import finite, shown
from cardfx.entities.storage.store import ON_TABLE
from cardfx.motion.steps.tween import Tween
from cardfx.table.chips import stacks
from cardfx.table.chips.amounts import (
    DENOMINATIONS,
    Amount,
    break_down,
    check_amount,
    check_denominations,
)
from cardfx.table.chips.spots import Spot
from cardfx.table.chips.stacks import Chip

if TYPE_CHECKING:
    from cardfx.table.chips.table_chips import TableChips
    from cardfx.table.moves.move import MoveImpl

# How many chips a pile of each kind would rather show than a few large ones.
_PLENTY = {"chips": 16, "bet": 0, "pot": 8, "own": 12}
_LABEL_DROP = 32.0  # pixels under the centre of the bottom chips


class Chips(WarnsOfNearMisses, NotCopyable):
    """A pile of chips: a seat's `chips` or `bet`, a pot, or one from `Table.add_chips`.

    It shows once it holds something. `Table.pay` moves chips from pile to pile.
    """

    def __init__(self, impl: ChipsImpl) -> None:
        self._impl = impl

    @property
    def name(self) -> str:
        """What snapshots and errors call it."""
        return self._impl.name

    @property
    def amount(self) -> int | Decimal:
        """What it holds, with every payment so far. Assigning it does not animate."""
        return self._impl.amount

    @amount.setter
    def amount(self, amount: int | Decimal) -> None:
        self._impl.reset(check_amount(f"the amount of {self.name!r}", amount))

    @property
    def x(self) -> float:
        """Pixels from the left, or from its `stick`. Once assigned, seating leaves it alone."""
        self._impl.owner.place()
        return self._impl.assigned.get("x", self._impl.x)

    @x.setter
    def x(self, x: float) -> None:
        self._impl.assign_place("x", x)

    @property
    def y(self) -> float:
        """Pixels from the bottom, or from its `stick`, to the foot of its stacks."""
        self._impl.owner.place()
        return self._impl.assigned.get("y", self._impl.y)

    @y.setter
    def y(self, y: float) -> None:
        self._impl.assign_place("y", y)

    @property
    def title(self) -> str | None:
        """Text that a table view shows with its figure."""
        return self._impl.title

    @title.setter
    def title(self, title: str | None) -> None:
        if not isinstance(title, str | None):
            raise ValueError(f"the title of {self.name!r} is text or None, not {shown(title)}")
        self._impl.set_title(title)

    @property
    def rich(self) -> bool:
        """Whether its `title` is markup, as a rich label's text is."""
        return self._impl.rich

    @rich.setter
    def rich(self, rich: bool) -> None:
        self._impl.rich = bool(rich)
        self._impl.owner.stamp += 1

    @property
    def format(self) -> Format:
        """How its amount is shown, such as ``"{:,} gold"``. None is the table's `chip_format`."""
        return self._impl.format

    @format.setter
    def format(self, format: Format) -> None:
        self._impl.format = check_format("format", format)
        self._impl.owner.stamp += 1

    @property
    def denominations(self) -> tuple[int | Decimal, ...]:
        """The values of the chips that it is shown in, smallest first. Assign a list."""
        return self._impl.denominations

    @denominations.setter
    def denominations(self, values: Iterable[int | Decimal]) -> None:
        self._impl.denominations = check_denominations(values)
        self._impl.restack()

    def __repr__(self) -> str:
        return f"<Chips {self.name!r}: {self.amount}>"


def chips_impl(chips: Chips) -> ChipsImpl:
    """The inside of a pile."""
    return chips._impl


class ChipsImpl:
    """A pile's amount, and the picture that lags it. `Chips` documents the members they share."""

    def __init__(self, owner: TableChips, name: str, kind: str, hand: int | None = None) -> None:
        self.owner, self.name = owner, name
        self.kind = kind
        """``"chips"``, ``"bet"``, ``"pot"`` or ``"own"``."""
        self.hand = hand
        """The index of the seat that it belongs to."""
        self.amount: Amount = 0
        self.balance: Amount = 0
        """The amount, but for the payments that are yet to come or go."""
        self.claim = object()
        """What payments into it hold. Assigning the amount renews it, which disowns those."""
        self.title: str | None = None
        self.rich = False
        self.format: Format = None
        self.denominations = DENOMINATIONS
        self.x, self.y, self.scale = 0.0, 0.0, 1.0
        """On the canvas."""
        self.spot = Spot()
        """Where the seating puts it. Its stacks and its figure keep within that room."""
        self.assigned: dict[str, float] = {}
        """The game's own x and y, measured from `stick`."""
        self.stick: str | None = None
        self.chips: list[Chip] = []
        self.handle = Chips(self)

    @property
    def shown(self) -> Amount:
        """What is on the felt. A cancelled payment may take chips that have yet to arrive."""
        return max(self.balance, 0)

    @property
    def label_y(self) -> float:
        """The middle of a line of text just under the stacks."""
        return self.y - _LABEL_DROP * self.scale

    def reset(self, amount: Amount) -> None:
        if amount:
            self.owner.place()
        self.amount = self.balance = amount
        self.claim = object()
        self.restack()

    def set_title(self, title: str | None) -> None:
        self.owner.stamp += title != self.title
        self.title = title

    def assign_place(self, name: str, value: Any) -> None:
        self.assigned[name] = finite(f"the {name} of {self.name!r}", value)
        self.seat(self.spot, self.scale)

    def seat(self, spot: Spot, scale: float) -> None:
        """Go to a place, but for what the game has assigned."""
        left, bottom = stick_origin(self.stick, self.owner.table.canvas)
        x = left + self.assigned["x"] if "x" in self.assigned else spot.x
        y = bottom + self.assigned["y"] if "y" in self.assigned else spot.y
        spot = Spot(x, y) if len(self.assigned) == 2 else spot
        if (x, y, scale, spot) != (self.x, self.y, self.scale, self.spot):
            self.x, self.y, self.scale, self.spot = x, y, scale, spot
            self.restack()

    def restack(self, arrived: Sequence[Chip] = ()) -> None:
        """Show `shown` at once."""
        stacks.destroy(self.owner.world, self.settle(arrived, None))

    def settle(self, arrived: Sequence[Chip], move: MoveImpl | None) -> list[Chip]:
        """Sort its chips, and some that have arrived, into the stacks that show `shown`.

        Within a `move` they slide there, and the change that is made fades in and out. Gives the
        chips that are left over, for the caller to destroy.
        """
        world, art = self.owner.world, self.owner.art
        self.owner.stamp += 1
        if art is None or not (self.shown or self.chips or arrived):
            spare, self.chips = [*self.chips, *arrived], []
            return spare
        counts = break_down(self.shown, self.denominations, _PLENTY[self.kind])
        formation = stacks.side_by_side(counts, art)
        scale = min(self.scale, formation.scale_within(self.spot.width, self.spot.height, art))
        places = formation.at(self.x, self.y, scale)
        picked, spare = stacks.pick(formation.values, [*self.chips, *arrived])
        self.chips = stacks.make_up(
            world, art, formation.values, picked, places, scale=scale, opacity=0.0
        )
        rows, (x, y, z) = stacks.rows_of(self.chips), places.T
        world.store.set_flag("z", rows, z)
        world.store.set_flag("band", rows, ON_TABLE)
        pose: dict[str, Any] = {"x": x, "y": y, "scale_x": scale, "scale_y": scale}
        if move is None:
            for name, value in (pose | {"opacity": 1.0}).items():
                world.store.assign(name, rows, value)
            return spare
        # New chips are solid before the old ones go, so the felt never shows through a stack.
        time = world.timing.card.fade
        for each, step in (
            (rows, Tween(duration=time, ease="move", **pose)),
            (rows, Tween(opacity=1.0, duration=time / 2, ease="fade")),
            (stacks.rows_of(spare), Tween(opacity=0.0, duration=time, ease="fade")),
        ):
            if len(each):
                move.companions.append(self.owner.glide(each, step))
        return spare

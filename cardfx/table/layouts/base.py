"""What a layout is, and how a zone asks one for its slots.

Slots are in pixels from the zone's position, before the zone's angle and scale.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeGuard

import attrs
import numpy as np

from cardfx.common.arrays import Floats, Numbers
from cardfx.common.validation import finite, shown
from cardfx.entities.card import Card

_USUAL_SIZE = (140.0, 196.0)

Columns = tuple[Numbers, Numbers, Numbers, Numbers]


class Slot(NamedTuple):
    """Where a card rests: its centre in pixels, degrees clockwise, and its scale."""

    x: float
    y: float
    angle: float = 0.0
    scale: float = 1.0


class Layout(Protocol):
    """What a zone asks of its layout."""

    def slots(self, cards: Sequence[Card], /) -> Iterable[Sequence[float]]:
        """A `Slot` or an ``(x, y)`` pair for each card."""


@attrs.frozen(eq=False)
class LayoutInput:
    """What an `ArrayLayout` is told of a zone's cards: an array element for each, bottom first.

    Attributes:
        widths: In pixels.
        heights: In pixels.
        room: The width and the height that the cards may take up, in pixels.
        scroll: The zone's `scroll`.
    """

    widths: Floats
    heights: Floats
    _get_sides: Callable[[], Any]
    _get_bearings: Callable[[], list[float | None]] = list
    room: tuple[float, float] = (np.inf, np.inf)
    scroll: float = 0.0

    def __len__(self) -> int:
        return len(self.widths)

    @property
    def face_up(self) -> Any:
        """Whether each shows its face. A zone that reads this is laid out as its cards turn."""
        return self._get_sides()

    @property
    def bearings(self) -> list[float | None]:
        """The way to the zone that each came from, in degrees clockwise from the top, or None."""
        return self._get_bearings()


class ArrayLayout:
    """The base of the built-in layouts, and of a game's own that must be as fast.

    Its slots may depend only on the `LayoutInput`, so a zone asks again only when that changes.
    """

    __slots__ = ()

    @property
    def places(self) -> int:
        """How many of its slots are outlined, and take drops, though they are empty."""
        return 0

    def arrange(self, cards: LayoutInput) -> Columns:
        """The x, y, angle and scale of one card or more: each one number, or an array."""
        raise NotImplementedError

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests. A subclass that overrides this is asked as any `Layout` is."""
        if not len(cards):
            return []
        if isinstance(cards, _Cards) and len(cards) == len(cards.input):
            given = cards.input
        else:
            sizes = np.array([c.size if isinstance(c, Card) else _USUAL_SIZE for c in cards], float)
            sides = np.array([getattr(card, "face_up", True) for card in cards])
            given = LayoutInput(sizes[:, 0], sizes[:, 1], lambda: sides)
        return [Slot(*each) for each in _arranged(self, given).tolist()]


class _Cards(list[Any]):
    """The list that `Layout.slots` is given. Any `ArrayLayout` that it calls reads `input`."""

    input: LayoutInput


def check_layout(layout: Any) -> Layout:
    if isinstance(layout, type) or not callable(getattr(layout, "slots", None)):
        raise ValueError(
            "a layout is Row(), Fan(), Grid(rows, columns), Stack(), Cascade(), Trick() or an "
            f"object with a slots(cards) method, not {shown(layout)}"
        )
    return layout  # type: ignore[no-any-return]


def takes_arrays(layout: object) -> TypeGuard[ArrayLayout]:
    """Whether a layout works from a `LayoutInput` alone. Any other may depend on any state."""
    return getattr(type(layout), "slots", None) is ArrayLayout.slots


def ask_layout(layout: Layout, given: LayoutInput, cards: Callable[[], Iterable[Any]]) -> Floats:
    """A row of x, y, angle and scale for each of one card or more. A game's layout may raise."""
    if takes_arrays(layout):
        return _arranged(layout, given)
    listed = _Cards(cards())
    listed.input = given
    return _checked_slots(layout, list(layout.slots(listed)), len(given))


def _arranged(layout: ArrayLayout, cards: LayoutInput) -> Floats:
    slots, columns = np.empty((len(cards), 4)), layout.arrange(cards)
    try:
        slots[:, 0], slots[:, 1], slots[:, 2], slots[:, 3] = columns
        if np.isfinite(slots).all():
            return slots + 0.0  # no negative zeros
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"{type(layout).__name__}.arrange() must give x, y, angle and scale, each a finite number "
        f"or an array of {len(cards)}, not {shown(columns)}"
    )


def _checked_slots(layout: object, slots: Sequence[Any], count: int) -> Floats:
    name = f"{type(layout).__name__}.slots()"
    if len(slots) != count:
        raise ValueError(f"{name} gave {len(slots)} slots for {count} cards")
    checked, each_number = [], f"each number from {name}"
    for slot in slots:
        if hasattr(slot, "x") and hasattr(slot, "y"):
            slot = (slot.x, slot.y, getattr(slot, "angle", 0.0), getattr(slot, "scale", 1.0))
        if not isinstance(slot, Sequence | np.ndarray) or not 2 <= len(slot) <= 4:
            raise ValueError(f"{name} must give a Slot or (x, y) for each card, not {shown(slot)}")
        checked.append(Slot(*(finite(each_number, number) for number in slot)))
    return np.array(checked)
